"""The buttons that move people on, or back, from where they stand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.adventures.revealing import RevealStage, SetOut, being_crossed, ready_at
from rules.campaign.adventure import CrossingPlan
from rules.campaign.character import Character
from rules.campaign.places import (
    companions,
    groups,
    height_on,
    party_on,
    site_of,
    together,
)
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.climb import Climb, can_try
from rules.climbing.odds import ShowOdds
from rules.engine.view import CampaignView
from rules.request import Offer, Request
from rules.ropes.fixed import FixLine, LowerRope, Retrieve, is_finished_with
from rules.ropes.moves import Ascend, Descended, Rappel, Swing, Traverse, on_button
from rules.ropes.team import can_rappel, has_rope_to_hand, lines_up, still_above
from rules.ropes.travel import can_swing
from rules.survival.quests import completed_at
from rules.views.adventures import AFTER_THE_END
from rules.views.routes import ShowRoute, ways_across
from rules.views.ways import (
    climb_label,
    is_back,
    is_on_a_journey,
    mostly_at,
    named_way,
    rappel_label,
    route_ahead,
    ways_on_from,
)
from rules.wording import listing

_MOST_PLACES = 3
_MOST_WAYS = 4
_MOST_FOR_A_GROUP = 2


def at_the_end(campaign: Campaign, concerned: Sequence[Character]) -> tuple[Offer, ...]:
    """Where an adventure has been completed, the way back is not the next thing."""
    if not is_on_a_journey(campaign):
        return ()
    sites = {site_of(campaign, character) for character in concerned if not character.is_animal}
    if len(sites) != 1 or not completed_at(campaign, sites.pop()):
        return ()
    return *AFTER_THE_END, *_pull_down(campaign, concerned[0])


def journey_offers(view: CampaignView, concerned: Iterable[Character]) -> Iterator[Offer]:
    """At a site: the way on that the GM has yet to reveal, or the other ways of a fork."""
    campaign = view.campaign
    if not is_on_a_journey(campaign):
        return
    for first, *_ in groups(campaign, concerned)[:_MOST_PLACES]:
        site = site_of(campaign, first)
        if site is None or not (ready := ready_at(campaign, site)):
            continue
        if completed_at(campaign, site):
            yield from AFTER_THE_END
        if campaign.site(site).leads_on:
            is_due = site == mostly_at(campaign)
            yield Offer("GM: reveal the way on", RevealStage(site=site), primary=is_due)
        ways = ways_on_from(campaign, site)[-_MOST_WAYS:]
        for way in ways:
            if isinstance(way, CrossingPlan):
                names = listing((character.name[:20] for character in ready), most=2)
                deed = f"add {names} to" if being_crossed(campaign, way) else "set out across"
                yield Offer(f"GM: {deed} {way.name}", SetOut(crossing=way.id), True)
            elif ways[1:]:
                yield Offer(f"Turn to {way.name}", ShowRoute(route=way.id))


def free_to_climb(campaign: Campaign, characters: Iterable[Character]) -> list[Character]:
    return [c for c in characters if c.can("climb") and not campaign.prompt_for(c)]


def ways_on(
    view: CampaignView, concerned: Iterable[Character], alone: bool, odds: bool = True
) -> Iterator[Offer]:
    """For each group of them. In a split party, a shared card's buttons say whose they are."""
    campaign = view.campaign
    meant_for: dict[Offer, list[Character]] = {}
    everyone = free_to_climb(campaign, campaign.party)
    split = groups(campaign, free_to_climb(campaign, concerned))[:_MOST_PLACES]
    for group in split:
        site = site_of(campaign, group[0])
        awaits_the_gm = site is not None and campaign.site(site).leads_on
        ways = _ways_from(view, group, alone or len(group) < len(everyone), odds and not split[1:])
        for offer in _likeliest(campaign, ways) if split[1:] else ways:
            shown = replace(offer, primary=False) if awaits_the_gm else offer
            meant_for.setdefault(shown, []).extend(group)
    for offer, people in meant_for.items():
        moves_all = isinstance(offer.request, Rappel | Ascend | Traverse) and offer.request.who
        names = listing((c.name[:20] for c in people), "and" if moves_all else "or", most=2)
        whose = "" if alone or len(people) == len(everyone) else f" ({names})"
        yield replace(offer, label=offer.label[:48] + whose if whose else offer.label)


def _likeliest(campaign: Campaign, ways: Iterable[Offer]) -> list[Offer]:
    """For a card that several groups share. Each character's sheet has the rest."""
    onward = (offer for offer in ways if not _turns_back(campaign, offer.request))
    return sorted(onward, key=lambda offer: not offer.primary)[:_MOST_FOR_A_GROUP]


def _turns_back(campaign: Campaign, request: Request) -> bool:
    if isinstance(request, Traverse):
        return request.back
    if isinstance(request, Climb | Rappel | Ascend) and isinstance(request.route, int):
        down = request.down if isinstance(request, Climb) else isinstance(request, Rappel)
        return is_back(campaign.routes[request.route], bool(down))
    return False


def _ways_from(
    view: CampaignView, group: tuple[Character, ...], theirs: bool, odds: bool
) -> Iterator[Offer]:
    """Up and down from where they are. Unless `theirs`, the buttons are for whoever presses."""
    campaign, climber = view.campaign, group[0]
    key = climber.id if theirs and len(group) == 1 else None
    team = _team(campaign, climber) if theirs else None
    if climber.place.line:
        yield from _ways_off_the_rope(campaign, climber)
        return
    ahead = route_ahead(campaign, climber)
    up = ahead or view.route(None, climber, down=False)
    down = ahead if ahead and ahead.descent else view.route(None, climber, down=True)
    foot, top = height_on(campaign, climber, up), height_on(campaign, climber, down)
    can_go_up = foot is not None and foot < up.height
    heads_down = bool(top) and (down.descent or not can_go_up)
    if can_go_up:
        if any(can_try(campaign, c, up, down=False) for c in group):
            label = climb_label(campaign, up, foot or 0, down=False)
            is_next = not (heads_down or is_back(up, down=False))
            yield Offer(label, Climb(character=key, route=up.id), is_next)
        if lines_up(campaign, climber, up):
            yield Offer("Ascend the line", Ascend(route=up.id))
    retreat = is_back(down, down=True)
    if rappels := bool(top and can_rappel(campaign, climber, down)):
        rappel = Rappel(route=down.id, who=team)
        yield Offer(rappel_label(campaign, down), rappel, heads_down and not retreat)
    if top and heads_down:
        if not (retreat and rappels) and any(can_try(campaign, c, down, down=True) for c in group):
            label = climb_label(campaign, down, top, down=True)
            is_next = down.descent and not rappels
            yield Offer(label, Climb(character=key, route=down.id, down=True), is_next)
        pitch = down.span_from(down.height, down=True).pitch.id
        needless = down.is_level(top, down=True) and (down.descent or campaign.lines_on(down))
        needless = needless or (retreat and all(h == top for _, h in party_on(campaign, down)))
        has_rope = top == down.height and has_rope_to_hand(campaign, climber)
        if has_rope and not needless and any(c.can("rig", pitch) for c in group):
            yield Offer("Fix a line", FixLine(character=key, route=down.id))
    yield from ways_across(campaign, (climber,), (up, down), team)
    yield from _pull_down(campaign, climber)
    route = down if heads_down else up
    if odds and (can_go_up or top) and not is_back(route, heads_down):
        yield Offer("Odds", ShowOdds(character=key, route=route.id, down=heads_down))


def saying_back(route: Route, offers: list[Offer]) -> list[Offer]:
    """The others are not urged to follow someone who has rappelled back the way they came."""
    if not is_back(route, down=True):
        return offers
    return [Offer(named_way("Follow", route, down=True), offer.request) for offer in offers]


def ways_down(campaign: Campaign, descent: Descended) -> Iterator[Offer]:
    """For those who have just come down a rope, and are not yet at the foot."""
    first, route = campaign.characters[descent.first.id], campaign.routes[descent.route.id]
    there = free_to_climb(campaign, (first, *companions(campaign, first)))
    if first.place.line:
        yield from _ways_off_the_rope(campaign, first)
    elif first.place.height and there:
        if can_rappel(campaign, first, route):
            onward = Rappel(route=route.id, who=_team(campaign, first), rope=descent.manner)
            yield Offer("Rappel on", onward, not still_above(campaign, route, first.place.height))
        if any(can_try(campaign, c, route, down=True) for c in there):
            alone = None if there[1:] else there[0].id
            yield Offer(
                climb_label(campaign, route, first.place.height, down=True),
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
        is_free = line.doubled and all(c.place.line != line.id for c in campaign.party)
        if is_free and is_finished_with(campaign, climber, line):
            yield Offer("Pull the rope down", Retrieve(line=line.id), not climber.place.height)


def _team(campaign: Campaign, climber: Character) -> tuple[int, ...] | None:
    return on_button(
        [c for c in campaign.party if c.can("climb") and together(campaign, c, climber)]
    )
