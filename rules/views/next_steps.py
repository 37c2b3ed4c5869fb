"""The buttons on a card that has none of its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.assist import Assist, help_needed
from rules.campaign.character import Character
from rules.campaign.places import Elsewhere, groups, has_footing, height_on, is_committed
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.climb import Climb, can_try
from rules.climbing.odds import ShowOdds
from rules.climbing.routes import AddSampleRoutes
from rules.endurance.rescue import is_sinking, rescue_offers
from rules.engine.action import Action
from rules.engine.view import CREATE_CHARACTER, CampaignView
from rules.placing import WalkThere
from rules.refusal import Refusal
from rules.request import Offer
from rules.ropes.fixed import FixLine, Retrieve, is_finished_with
from rules.ropes.moves import Ascend, Rappel, able_at, on_button, ways_off_the_rope
from rules.ropes.team import can_rappel, has_rope_to_hand, lines_up
from rules.veins.rigging import Rig
from rules.views.obstacles import CAMP, obstacle_offers

SAMPLE_ROUTES = Offer("Add sample routes", AddSampleRoutes())
_MOST_PLACES = 3


def next_steps(view: CampaignView, character: Character | None) -> tuple[Offer, ...]:
    """For one character, or with None for whoever presses."""
    campaign = view.campaign
    concerned = [character] if character else list(campaign.party)
    if any(map(is_sinking, concerned)):
        return _help_for(view, concerned)
    if crossing := obstacle_offers(campaign, concerned):
        return (*crossing, *_help_for(view, concerned))
    if not campaign.characters or not campaign.routes:
        joining = () if campaign.characters else (CREATE_CHARACTER,)
        samples = () if campaign.routes or campaign.clock else (SAMPLE_ROUTES,)
        return (*joining, *samples, *_camp(campaign, concerned))
    able = [c for c in concerned if c.can("climb") and not campaign.prompt_for(c)]
    places = groups(campaign, able)[:_MOST_PLACES]
    ways = (offer for group in places for offer in _ways_on(view, group, bool(character)))
    distinct = {offer.label: offer for offer in ways}.values()
    return (*_help_for(view, concerned), *distinct, *_camp(campaign, concerned))


def _ways_on(view: CampaignView, group: tuple[Character, ...], alone: bool) -> Iterator[Offer]:
    """Up and down from where they are. Unless `alone`, the buttons are for whoever presses."""
    campaign, climber = view.campaign, group[0]
    key = climber.id if alone else None
    up, down = view.route(None, climber, down=False), view.route(None, climber, down=True)
    if climber.place.line:
        yield from ways_off_the_rope(campaign, climber)
        return
    foot, top = height_on(campaign, climber, up), height_on(campaign, climber, down)
    can_go_up = foot is not None and foot < up.height
    if can_go_up:
        if any(can_try(campaign, c, up, down=False) for c in group):
            yield Offer(f"Climb {up.name}", Climb(character=key, route=up.id), primary=True)
        if lines_up(campaign, climber, up):
            yield Offer("Ascend the line", Ascend(route=up.id))
    if top and can_rappel(campaign, climber, down):
        team = on_button(able_at(campaign, climber)) if alone else None
        yield Offer("Rappel", Rappel(route=down.id, who=team), primary=not can_go_up)
    if top and not can_go_up:
        yield from _from_the_top(campaign, group, down, key)
    for line in campaign.lines.values():
        if line.doubled and is_finished_with(campaign, climber, line):
            yield Offer("Pull the rope down", Retrieve(line=line.id))
    if can_go_up or top:
        route = up if can_go_up else down
        yield Offer("Odds", ShowOdds(character=key, route=route.id, down=not can_go_up))


def _from_the_top(
    campaign: Campaign, group: tuple[Character, ...], route: Route, key: int | None
) -> Iterator[Offer]:
    if any(can_try(campaign, c, route, down=True) for c in group):
        yield Offer("Climb down", Climb(character=key, route=route.id, down=True))
    pitch = route.span_from(route.height, down=True).pitch.id
    if has_rope_to_hand(campaign, group[0]) and any(c.can("rig", pitch) for c in group):
        yield Offer("Fix a line", FixLine(character=key, route=route.id))


def _camp(campaign: Campaign, concerned: list[Character]) -> tuple[Offer, ...]:
    """Once the day has begun, wherever there is somewhere to lie down."""
    ready = campaign.clock and any(c.present and has_footing(campaign, c) for c in concerned)
    return (CAMP,) if ready and not any(map(is_sinking, campaign.party)) else ()


def _help_for(view: CampaignView, cast: Iterable[Character]) -> tuple[Offer, ...]:
    """Those on an obstacle have buttons of their own."""
    offers: list[Offer] = []
    for character in cast:
        how = help_needed(view.campaign, character)
        if how == "rescue":
            offers += rescue_offers(character)
        elif how in ("free", "lower") and not view.campaign.prompt_for(character):
            label = f"{how.capitalize()} {character.name[:40]}"
            offers.append(Offer(label, Assist(target=character.id), True))
    return tuple(offers)


def closing_offers(
    view: CampaignView, cast: list[Character], own: list[Offer]
) -> tuple[Offer, ...]:
    """What follows an action's own buttons: the odds of a climb that it offers, or a next step."""
    campaign = view.campaign
    offered = {offer.request.target for offer in own if isinstance(offer.request, Assist)}
    helping = _help_for(view, (character for character in cast if character.id not in offered))
    if climbs := [offer.request for offer in own if isinstance(offer.request, Climb)]:
        whereabouts = climbs[0].model_dump(include={"character", "route", "down", "pack"})
        hurt = [character for character in cast if 2 * character.hp <= character.max_hp]
        return (Offer("Odds", ShowOdds(**whereabouts)), *helping, *_camp(campaign, hurt))
    crossing = obstacle_offers(campaign, cast)
    leads_on = any(not isinstance(offer.request, Rig) for offer in own)
    if leads_on or crossing or any(map(is_sinking, cast)):
        return (*helping, *(() if any(map(is_sinking, cast)) else crossing))
    alone = len(cast) == 1 and cast[0].can("act")
    return next_steps(view, cast[0] if alone else None)


def offers_after_refusal(
    view: CampaignView, refused: Action, refusal: Refusal
) -> tuple[Offer, ...]:
    """For a refused move: the way to its route, the other ways up its pitch, or what to do."""
    if isinstance(refusal, Elsewhere):
        if is_committed(view.campaign, refusal.character):
            return next_steps(view, refusal.character)
        label = "Walk them there" if view.is_gm else "Ask the GM to walk us there"
        return (Offer(label, WalkThere.after(refusal, refused), primary=True),)
    if isinstance(refused, Assist) and (helper := view.active) and helper.can("climb"):
        ways = next_steps(view, helper)  # Of getting to them.
        return tuple(o for o in ways if isinstance(o.request, Climb | Rappel | Ascend))
    if isinstance(refused, Climb):
        with suppress(Refusal):
            climber = view.actor(refused.character)
            if not view.campaign.routes:
                return next_steps(view, climber)
            route = view.route(refused.route, climber, refused.down)
            odds = ShowOdds(character=climber.id, route=route.id, down=refused.down)
            if climber.can("climb") and odds.show(view).offers:
                return (Offer(f"Other ways {'down' if refused.down else 'up'}", odds),)
    return ()
