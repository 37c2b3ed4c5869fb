"""What can be done next, worked out from the state and the last beat when a card is shown."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.adventures.revealing import Completed
from rules.assist import Assist, help_needed, may_need_help
from rules.campaign.character import Character
from rules.campaign.light import sharing_light
from rules.campaign.places import (
    Elsewhere,
    companions,
    groups,
    has_footing,
    is_committed,
    spot,
    together,
)
from rules.campaign.pursuit import is_hunted
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.choice import goes_down
from rules.climbing.climb import Climb
from rules.climbing.odds import ShowOdds
from rules.climbing.routes import AddSampleRoutes
from rules.endurance.rescue import is_sinking, rescue_offers
from rules.engine.action import Action
from rules.engine.conditions import WaitOut
from rules.engine.report import Beat
from rules.engine.view import CREATE_CHARACTER, CampaignView
from rules.gear.taking import TakeGear
from rules.party.journey import Journey
from rules.party.route_move import RouteMove
from rules.placing import AdjustPlace, WalkThere
from rules.refusal import Refusal
from rules.request import Offer
from rules.ropes.moves import Ascend, Descended, Rappel
from rules.survival.approaches import ChooseApproach, ForageOnTheMove
from rules.survival.arrival import FINISH
from rules.survival.light import LIGHT_SUPPLY, LightOn, light_offers
from rules.survival.quests import at_the_ending
from rules.survival.rest import Camp
from rules.views.adventures import AFTER_THE_END, CHOOSE_AN_ADVENTURE
from rules.views.after_moves import after_move
from rules.views.from_here import (
    at_the_end,
    free_to_climb,
    journey_offers,
    saying_back,
    ways_down,
    ways_on,
)
from rules.views.loads import load_offers
from rules.views.obstacles import CAMP, obstacle_offers
from rules.views.party_moves import after_a_stop, party_offers

SAMPLE_ROUTES = Offer("Add sample routes", AddSampleRoutes())
_MOST_NEWCOMERS = 5


def next_steps(
    view: CampaignView,
    *cast: Character,
    last: Beat | None = None,
    asks: bool = False,
    leads_on: bool = False,
) -> tuple[Offer, ...]:
    """For the cast and those with them, or with no cast for everyone.

    `asks` and `leads_on` are for a card that has a choice, or other buttons, of its own.
    """
    campaign, move = view.campaign, last.move if last else None
    offers = list(after_move(campaign, move))
    offers = saying_back(move.route, offers) if isinstance(move, Descended) else offers
    if asks:
        return tuple(offers)
    alone = len(cast) == 1 and cast[0].can("act")
    concerned = cast if alone else _near(campaign, cast)
    anyone = (*(cast or campaign.characters.values()), *concerned)
    in_trouble = {c.id: c for c in anyone if may_need_help(campaign, c)}.values()
    helped = [offer.request.target for offer in offers if isinstance(offer.request, Assist)]
    helping = _help_for(campaign, (c for c in in_trouble if c.id not in helped))
    sinking = any(map(is_sinking, in_trouble))
    if climbs := [offer.request for offer in offers if isinstance(offer.request, Climb)]:
        if isinstance(move, Attempt) and all(c.character != move.climber.id for c in climbs):
            done = [c for c in cast if c.id == move.climber.id and not is_committed(campaign, c)]
            offers += (replace(o, primary=False) for o in ways_on(view, done, True, odds=False))
        go = climbs[0]
        odds = ShowOdds(character=go.character, route=go.route, down=go.down, pack=go.pack)
        hurt = [character for character in cast if 2 * character.hp <= character.max_hp]
        offers += Offer("Odds", odds), *helping, *_camp(campaign, hurt)
    elif sinking:
        offers += helping
    elif crossing := obstacle_offers(campaign, cast) or obstacle_offers(campaign, concerned):
        others = [] if cast else [c for c in concerned if not campaign.obstacles_of(c)]
        offers += *crossing, *helping, *journey_offers(view, others)
        offers += ways_on(view, others, False, odds=False) if campaign.routes else ()
    elif ending := at_the_end(campaign, concerned):
        offers += *helping, *ending, *_camp(campaign, concerned)
    elif (halted := isinstance(move, Journey) and offers) or leads_on or helped:
        offers += *helping, *_camp(campaign, cast if halted else ())
    elif not campaign.characters or not campaign.routes:
        offers += () if campaign.characters else (CREATE_CHARACTER,)
        offers += () if campaign.stages or campaign.clock else (SAMPLE_ROUTES, CHOOSE_AN_ADVENTURE)
        offers += *helping, *journey_offers(view, concerned), *_camp(campaign, concerned)
    elif isinstance(move, Descended) and (down := list(ways_down(campaign, move))):
        offers += *down, *helping
    else:
        offers += *helping, *journey_offers(view, concerned), *ways_on(view, concerned, alone)
        offers += _camp(campaign, concerned)
        offers += () if alone else party_offers(view)
    offers += [offer for offer in after_a_stop(view, last) if offer not in offers]
    offers += () if sinking else _for_their_packs(campaign, concerned)
    there = at_the_ending(campaign)
    offers += (FINISH,) if there and any(c in concerned for c in there) else ()
    camped = last and isinstance(last.request, Camp)
    return tuple(offer for offer in offers if not (camped and offer == CAMP))


def _near(campaign: Campaign, cast: Sequence[Character]) -> Sequence[Character]:
    """Those who are with them, or everyone if none of those can move."""
    spots = {spot(campaign, character) for character in cast}
    near = [character for character in campaign.party if spot(campaign, character) in spots]
    return near if any(free_to_climb(campaign, [c]) for c in near) else campaign.party


def _for_their_packs(campaign: Campaign, concerned: Sequence[Character]) -> Iterator[Offer]:
    """A light is offered in the dark, and also once the warning has asked someone to add theirs."""
    yield from load_offers(campaign, concerned)
    yield from (offers := list(light_offers(campaign, concerned)))
    if not offers and (lit := next((c for c in campaign.party if c.light.on), None)):
        group = sharing_light(campaign, lit)
        is_low = LIGHT_SUPPLY.lasts(campaign, group) < LIGHT_SUPPLY.low(campaign)
        if is_low and LIGHT_SUPPLY.reserve(campaign, group):
            yield Offer("Light up", LightOn())


def _camp(campaign: Campaign, concerned: Iterable[Character]) -> tuple[Offer, ...]:
    """Once the day has begun, wherever there is somewhere to lie down."""
    ready = campaign.clock and any(_can_lie_down(campaign, c) for c in concerned)
    return (CAMP,) if ready and not any(map(is_sinking, campaign.party)) else ()


def _can_lie_down(campaign: Campaign, one: Character) -> bool:
    return one.present and has_footing(campaign, one) and not is_hunted(campaign, one)


def _help_for(campaign: Campaign, characters: Iterable[Character]) -> Iterator[Offer]:
    """Those on an obstacle have buttons of their own."""
    for one in characters:
        how, name = help_needed(campaign, one), one.name[:40]
        if how == "rescue":
            yield from rescue_offers(one)
        elif how in ("free", "lower") and not campaign.prompt_for(one):
            yield Offer(f"{how.capitalize()} {name}", Assist(target=one.id), True)
        stunned = [c for c in one.conditions if c.ends == "time" and c.forbids("act")]
        if stunned and one.hp and one.present and not is_sinking(one):
            yield Offer(f"Wait for {name} to recover", WaitOut(character=one.id))
        has_gear = one.dead and (one.items or campaign.ropes_of(one))
        if has_gear and free_to_climb(campaign, companions(campaign, one)):
            yield Offer(f"Take {name}'s gear", TakeGear(source=one.id))


def offers_to_rejoin(campaign: Campaign, before: Campaign) -> Iterator[Offer]:
    """For those who have just joined or come back, and are not where most of the others are."""
    known = {character.id for character in before.party}
    new = [character for character in campaign.party if character.id not in known]
    others = groups(campaign, (c for c in campaign.party if c.id in known)) if new else []
    for one in new[:_MOST_NEWCOMERS] if others else ():
        if not any(together(campaign, one, g[0]) for g in others if len(g) == len(others[0])):
            label = f"GM: bring {one.name[:40]} to the party"
            yield Offer(label, AdjustPlace(character=one.id, height="party"))


def offers_after_refusal(
    view: CampaignView, refused: Action, refusal: Refusal
) -> tuple[Offer, ...]:
    """For a refused move: the way to its route, the other ways up its pitch, or what to do."""
    if isinstance(refusal, Completed):
        return AFTER_THE_END
    if isinstance(refusal, Elsewhere):
        if is_committed(view.campaign, refusal.character):
            return next_steps(view, refusal.character)
        label = "Walk them there" if view.is_gm else "Ask the GM to walk us there"
        return (Offer(label, WalkThere.after(refusal, refused), primary=True),)
    if isinstance(refused, Assist) and (helper := view.active) and helper.can("climb"):
        ways = next_steps(view, helper)  # Of getting to them.
        return tuple(o for o in ways if isinstance(o.request, Climb | Rappel | Ascend))
    if isinstance(refused, ChooseApproach | ForageOnTheMove) and view.active:
        return tuple(journey_offers(view, (view.active,)))
    if isinstance(refused, RouteMove):  # One at a time, they may yet find a way.
        return tuple(o for o in next_steps(view) if o.request.KIND != refused.KIND)
    return _after_a_refused_climb(view, refused) if isinstance(refused, Climb) else ()


def _after_a_refused_climb(view: CampaignView, refused: Climb) -> tuple[Offer, ...]:
    with suppress(Refusal):
        if view.active and not view.controls(view.character(refused.character)):
            return next_steps(view, view.active)  # They pressed someone else's button.
        climber = view.actor(refused.character)
        if not view.campaign.routes:
            return next_steps(view, climber)
        route = view.route(refused.route, climber, bool(refused.down))
        down = goes_down(view.campaign, [climber], route, refused.down)
        odds = ShowOdds(character=climber.id, route=route.id, down=down)
        if climber.can("climb") and odds.show(view).offers:
            return (Offer(f"Other ways {'down' if down else 'up'}", odds),)
    return ()
