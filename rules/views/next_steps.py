"""What can be done next, worked out from the state and the last beat when a card is shown."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rules.adventures.revealing import RevealStage, SetOut, ready_at
from rules.assist import Assist, help_needed
from rules.campaign.adventure import CrossingPlan, ends
from rules.campaign.character import Character
from rules.campaign.places import (
    Elsewhere,
    companions,
    groups,
    has_footing,
    height_on,
    is_committed,
    site_of,
    spot,
    together,
)
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.choice import goes_down
from rules.climbing.climb import Climb, can_try
from rules.climbing.odds import ShowOdds
from rules.climbing.routes import AddSampleRoutes
from rules.endurance.rescue import is_sinking, rescue_offers
from rules.engine.action import Action
from rules.engine.conditions import WaitOut
from rules.engine.report import Beat
from rules.engine.view import CREATE_CHARACTER, CampaignView
from rules.gear.taking import TakeGear
from rules.party.journey import Journey
from rules.party.on_route import RouteMove
from rules.placing import AdjustPlace, WalkThere
from rules.refusal import Refusal
from rules.request import Offer
from rules.ropes.fixed import FixLine, LowerRope, Retrieve, is_finished_with
from rules.ropes.moves import Ascend, Descended, Rappel, Swing, on_button
from rules.ropes.team import can_rappel, has_rope_to_hand, lines_up, still_above
from rules.ropes.travel import can_swing
from rules.survival.light import light_offers
from rules.survival.rest import Camp
from rules.views.adventures import CHOOSE_AN_ADVENTURE
from rules.views.after_moves import after_move
from rules.views.loads import load_offers
from rules.views.obstacles import CAMP, obstacle_offers
from rules.views.party_moves import after_a_stop, party_offers
from rules.views.routes import ShowRoute, way_down, ways_across
from rules.wording import listing

SAMPLE_ROUTES = Offer("Add sample routes", AddSampleRoutes())
_MOST_PLACES = 3
_MOST_WAYS = 4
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
    if asks:
        return tuple(offers)
    alone = len(cast) == 1 and cast[0].can("act")
    spots = {spot(campaign, character) for character in cast}
    near = [character for character in campaign.party if spot(campaign, character) in spots]
    concerned = cast if alone else near if _able(campaign, near) else campaign.party
    anyone = {c.id: c for c in (*(cast or campaign.characters.values()), *concerned)}.values()
    helped = [offer.request.target for offer in offers if isinstance(offer.request, Assist)]
    helping = _help_for(campaign, (c for c in anyone if c.id not in helped))
    if climbs := [offer.request for offer in offers if isinstance(offer.request, Climb)]:
        if isinstance(move, Attempt) and all(c.character != move.climber.id for c in climbs):
            done = [c for c in cast if c.id == move.climber.id and not is_committed(campaign, c)]
            offers += (replace(o, primary=False) for o in _ways_on(view, done, True, odds=False))
        odds = ShowOdds(**climbs[0].model_dump(include={"character", "route", "down", "pack"}))
        hurt = [character for character in cast if 2 * character.hp <= character.max_hp]
        offers += Offer("Odds", odds), *helping, *_camp(campaign, hurt)
    elif any(map(is_sinking, anyone)):
        offers += helping
    elif crossing := obstacle_offers(campaign, cast) or obstacle_offers(campaign, concerned):
        others = [] if cast else [c for c in concerned if not campaign.obstacles_of(c)]
        offers += *crossing, *helping, *_journey(view, others)
        offers += _ways_on(view, others, False, odds=False) if campaign.routes else ()
    elif (halted := isinstance(move, Journey) and offers) or leads_on or helped:
        offers += *helping, *_camp(campaign, cast if halted else ())
    elif not campaign.characters or not campaign.routes:
        offers += () if campaign.characters else (CREATE_CHARACTER,)
        offers += () if campaign.stages or campaign.clock else (SAMPLE_ROUTES, CHOOSE_AN_ADVENTURE)
        offers += *helping, *_journey(view, concerned), *_camp(campaign, concerned)
    elif isinstance(move, Descended) and (down := list(_ways_down(campaign, move))):
        offers += *down, *helping
    else:
        offers += *helping, *_journey(view, concerned), *_ways_on(view, concerned, alone)
        offers += _camp(campaign, concerned)
        offers += () if alone else party_offers(view)
    offers += [offer for offer in after_a_stop(view, last) if offer not in offers]
    if not any(map(is_sinking, anyone)):
        offers += load_offers(campaign, concerned)
        offers += light_offers(campaign, concerned)
    camped = last and isinstance(last.request, Camp)
    return tuple(offer for offer in offers if not (camped and offer == CAMP))


def _journey(view: CampaignView, concerned: Iterable[Character]) -> Iterator[Offer]:
    """At a site: the way on that the GM has yet to reveal, or the other ways of a fork."""
    campaign = view.campaign
    for first, *_ in groups(campaign, concerned)[:_MOST_PLACES]:
        site = site_of(campaign, first)
        if site is None or not ready_at(campaign, site):
            continue
        if campaign.site(site).leads_on:
            yield Offer("GM: reveal the way on", RevealStage(site=site), primary=True)
        ways = [s for s in campaign.stages if s.prepared and ends(s)[0] == site][-_MOST_WAYS:]
        for way in ways:
            if isinstance(way, CrossingPlan):
                yield Offer(f"GM: set out across {way.name}", SetOut(crossing=way.id), True)
            elif ways[1:]:
                yield Offer(f"Turn to {way.name}", ShowRoute(route=way.id))


def _able(campaign: Campaign, characters: Iterable[Character]) -> list[Character]:
    return [c for c in characters if c.can("climb") and not campaign.prompt_for(c)]


def _ways_on(
    view: CampaignView, concerned: Iterable[Character], alone: bool, odds: bool = True
) -> Iterator[Offer]:
    """For each group of them. In a split party, a shared card's buttons say whose they are."""
    campaign = view.campaign
    meant_for: dict[Offer, list[Character]] = {}
    everyone = _able(campaign, campaign.party)
    for group in groups(campaign, _able(campaign, concerned))[:_MOST_PLACES]:
        site = site_of(campaign, group[0])
        awaits_the_gm = site is not None and campaign.site(site).leads_on
        for offer in _ways_from(view, group, alone or len(group) < len(everyone), odds):
            shown = replace(offer, primary=False) if awaits_the_gm else offer
            meant_for.setdefault(shown, []).extend(group)
    for offer, people in meant_for.items():
        names = listing((character.name[:20] for character in people), most=2)
        whose = "" if alone or len(people) == len(everyone) else f" ({names})"
        yield replace(offer, label=offer.label[:48] + whose if whose else offer.label)


def _ways_from(
    view: CampaignView, group: tuple[Character, ...], theirs: bool, odds: bool
) -> Iterator[Offer]:
    """Up and down from where they are. Unless `theirs`, the buttons are for whoever presses."""
    campaign, climber = view.campaign, group[0]
    key = climber.id if theirs and len(group) == 1 else None
    team = _team(campaign, climber) if theirs else None
    up, down = view.route(None, climber, down=False), view.route(None, climber, down=True)
    if climber.place.line:
        yield from _ways_off_the_rope(campaign, climber)
        return
    foot, top = height_on(campaign, climber, up), height_on(campaign, climber, down)
    can_go_up = foot is not None and foot < up.height
    if can_go_up:
        if any(can_try(campaign, c, up, down=False) for c in group):
            verb = "Cross" if up.is_level(foot or 0) else "Climb"
            yield Offer(f"{verb} {up.name}", Climb(character=key, route=up.id), primary=True)
        if lines_up(campaign, climber, up):
            yield Offer("Ascend the line", Ascend(route=up.id))
    if top and can_rappel(campaign, climber, down):
        yield Offer("Rappel", Rappel(route=down.id, who=team), primary=not can_go_up)
    if top and not can_go_up:
        if any(can_try(campaign, c, down, down=True) for c in group):
            label = way_down(down, top)
            yield Offer(label, Climb(character=key, route=down.id, down=True))
        pitch = down.span_from(down.height, down=True).pitch.id
        needless = down.is_level(top, down=True) and (down.descent or campaign.lines_on(down))
        has_rope = has_rope_to_hand(campaign, climber)
        if has_rope and not needless and any(c.can("rig", pitch) for c in group):
            yield Offer("Fix a line", FixLine(character=key, route=down.id))
    yield from ways_across(campaign, (climber,), (up, down), team)
    yield from _pull_down(campaign, climber)
    if odds and (can_go_up or top):
        route = up if can_go_up else down
        yield Offer("Odds", ShowOdds(character=key, route=route.id, down=not can_go_up))


def _ways_down(campaign: Campaign, descent: Descended) -> Iterator[Offer]:
    """For those who have just come down a rope, and are not yet at the foot."""
    first, route = campaign.characters[descent.first.id], campaign.routes[descent.route.id]
    there = _able(campaign, (first, *companions(campaign, first)))
    if first.place.line:
        yield from _ways_off_the_rope(campaign, first)
    elif first.place.height and there:
        if can_rappel(campaign, first, route):
            onward = Rappel(route=route.id, who=_team(campaign, first), rope=descent.manner)
            yield Offer("Rappel on", onward, not still_above(campaign, route, first.place.height))
        if any(can_try(campaign, c, route, down=True) for c in there):
            alone = None if there[1:] else there[0].id
            yield Offer(
                way_down(route, first.place.height),
                Climb(character=alone, route=route.id, down=True),
            )
        yield from _pull_down(campaign, first)


def _ways_off_the_rope(campaign: Campaign, hanging: Character) -> Iterator[Offer]:
    line = campaign.lines[hanging.place.line or 0]
    if can_swing(campaign.routes[line.route], hanging.place.height):
        yield Offer("Swing again", Swing(character=hanging.id), primary=True)
    yield Offer("Ascend the rope", Ascend(route=line.route, who=(hanging.id,)))
    if line.bottom < hanging.place.height:
        yield Offer("Rappel on", Rappel(route=line.route, who=(hanging.id,)), primary=True)
    else:
        yield Offer("Lower another rope", LowerRope(line=line.id))


def _pull_down(campaign: Campaign, climber: Character) -> Iterator[Offer]:
    for line in campaign.lines.values():
        if line.doubled and is_finished_with(campaign, climber, line):
            yield Offer("Pull the rope down", Retrieve(line=line.id), not climber.place.height)


def _team(campaign: Campaign, climber: Character) -> tuple[int, ...] | None:
    return on_button(
        [c for c in campaign.party if c.can("climb") and together(campaign, c, climber)]
    )


def _camp(campaign: Campaign, concerned: Iterable[Character]) -> tuple[Offer, ...]:
    """Once the day has begun, wherever there is somewhere to lie down."""
    ready = campaign.clock and any(c.present and has_footing(campaign, c) for c in concerned)
    return (CAMP,) if ready and not any(map(is_sinking, campaign.party)) else ()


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
        if has_gear and _able(campaign, companions(campaign, one)):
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
    if isinstance(refusal, Elsewhere):
        if is_committed(view.campaign, refusal.character):
            return next_steps(view, refusal.character)
        label = "Walk them there" if view.is_gm else "Ask the GM to walk us there"
        return (Offer(label, WalkThere.after(refusal, refused), primary=True),)
    if isinstance(refused, Assist) and (helper := view.active) and helper.can("climb"):
        ways = next_steps(view, helper)  # Of getting to them.
        return tuple(o for o in ways if isinstance(o.request, Climb | Rappel | Ascend))
    if isinstance(refused, RouteMove):  # One at a time, they may yet find a way.
        return tuple(o for o in next_steps(view) if o.request.KIND != refused.KIND)
    if isinstance(refused, Climb):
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
