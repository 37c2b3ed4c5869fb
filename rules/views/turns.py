"""Whose move it is. Nobody is held to it: it is for the recap, and for whom to ping."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from operator import attrgetter

from rules.adventures.itinerary import reachable
from rules.adventures.revealing import being_crossed, ready_at
from rules.assist import help_needed
from rules.campaign.adventure import ends
from rules.campaign.character import Character
from rules.campaign.patch import changed_characters
from rules.campaign.places import (
    groups,
    has_footing,
    is_committed,
    nearest_site,
    party_by_height,
    party_on,
    show_crossing,
    show_who,
    site_of,
    together,
)
from rules.campaign.pursuit import is_within_reach
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.attempt import attempt_from_here
from rules.climbing.ruleset import ruleset_of
from rules.endurance.rescue import can_swim_to, is_sinking
from rules.engine.prompts import who_answers
from rules.engine.report import THE_GM, Heading
from rules.engine.several import show_names
from rules.refusal import Refusal
from rules.ropes.team import lines_across, lines_up
from rules.survival.quests import at_the_ending, completed_at, newly_completed, show_waiting
from rules.views.ways import has_direction, mostly_at, route_ahead, sites_stood_at, ways_on_from
from rules.wording import listing


def newly_awaited(before: Campaign, after: Campaign, heading: Heading | None) -> tuple[int, ...]:
    """Those whose move it has just become, or who are hurt, but not for a question."""
    called = (_rescuers(after) - _rescuers(before)) | _newly_hurt(before, after)
    if _has_a_pursuer_struck(before, after) or (after.obstacles and _is_round_due(before, after)):
        called.add(THE_GM)
    if before.adventures or after.next_id != before.next_id:
        called |= _called_on_a_journey(before, after)
    if heading and heading.route in before.routes:
        was, now = ({c.id for c in _followers(state, heading)} for state in (before, after))
        called |= now - was
        if was and not now:  # The party has closed up, so those who waited can go on.
            on_route = after.on_route(after.routes[heading.route])
            called |= {c.id for c in on_route if c.can("climb") and is_committed(after, c)} - was
    return tuple(sorted(called))


def _called_on_a_journey(before: Campaign, after: Campaign) -> set[int]:
    """Players hear of a new stage, the GM of one that waits for them, and everyone of the end."""
    if newly_completed(before, after):
        return {THE_GM, *(character.id for character in after.party)}
    known = {stage.id for stage in before.stages}
    starts = {ends(s)[0] for s in after.stages if s.prepared and s.id not in known}
    called = {character.id for character in after.party if site_of(after, character) in starts}
    tasks = {*_loose_ends(after)}
    if tasks and _gathered_at(after) in (None, _gathered_at(before)):  # Or the last has come.
        tasks -= {*_loose_ends(before)}
    return called | {THE_GM} if tasks else called


def _is_round_due(before: Campaign, after: Campaign) -> bool:
    """Between rounds, someone has settled a choice or is the first to change how they go."""
    settled = before.prompts.keys() - after.prompts.keys()
    pairs = ((before.obstacles.get(now.id), now) for now in after.obstacles.values())
    between = [(was, now) for was, now in pairs if was and was.round == now.round]
    unheard = ((was, now) for was, now in between if was.chosen_for <= was.round)
    changed = (
        was.chosen_for != now.chosen_for or any(c not in now.crossers for c in was.crossers)
        for was, now in unheard
    )
    return not after.prompts and bool((settled and between) or any(changed))


def whose_move(campaign: Campaign, heading: Heading | None) -> Iterator[str]:
    """The most pressing first. With no line, it is anyone's."""
    for prompt in campaign.prompts.values():
        who = who_answers(campaign, prompt) if prompt.answerers else "The GM"
        yield f"{who}: {prompt.question}"
    if sinking := list(filter(is_sinking, campaign.party)):
        rescuers = show_names(campaign.characters[key] for key in sorted(_rescuers(campaign)))
        yield f"{rescuers or 'The GM'}, to rescue {show_names(sinking)}"
    yield from _for_the_helpless(campaign)
    if at_the_ending(campaign):
        yield show_waiting(campaign)
    yield from _for_the_players(campaign, heading)
    for crossing in campaign.obstacles.values():
        if not crossing.within:
            yield f"The GM, for the next round of {show_crossing(crossing)}"
    for route in campaign.routes.values():
        if prey := _prey(campaign, route):
            yield f"The GM, for the pursuer, which can reach {_names(prey)}"
    yield from (f"The GM, to {task}" for task in _loose_ends(campaign))
    if any(completed_at(campaign, site_of(campaign, c)) for c in campaign.party):
        yield "The GM, to choose what comes next"


def _for_the_helpless(campaign: Campaign) -> Iterator[str]:
    for one in campaign.party:
        how = None if campaign.prompt_for(one) else help_needed(campaign, one)
        if how in ("free", "carry") or (how == "lower" and is_committed(campaign, one)):
            state = listing(condition.name for condition in one.conditions)
            yield f"Whoever can, to {how} {one.name}" + f", who is {state}" * bool(state)


def _for_the_players(campaign: Campaign, heading: Heading | None) -> Iterator[str]:
    """On each route that is under way: those who are behind, or else all who can go on."""
    facing: dict[int, list[Character]] = {}
    if heading and heading.route in campaign.routes:
        facing[heading.route] = []
    free = [c for c in campaign.party if _is_free(campaign, c) and not campaign.prompt_for(c)]
    for group in groups(campaign, free):
        route, fork = route_ahead(campaign, group[0]), _fork_before(campaign, group[0])
        if fork:
            yield f"{show_who(campaign, group)}, to choose between {listing(fork, most=3)}"
        elif route and (has_direction(route) or is_committed(campaign, group[0])):
            facing.setdefault(route.id, []).extend(group)
    for key, people in facing.items():
        route = campaign.routes[key]
        way = Heading(key, route.descent)
        if heading and heading.route == key and not _few_turn_back(campaign, heading):
            way = heading
        if behind := _followers(campaign, way):
            yield from _for_those_behind(campaign, behind, route, way.down)
        elif people:
            verb = "cross" if not route.level(route.height) else "go down" if way.down else "climb"
            who = show_who(campaign, (c for c in campaign.party if c in people))
            yield f"{who}, to {verb} {route.name}"


def _for_those_behind(
    campaign: Campaign, behind: list[Character], route: Route, down: bool
) -> Iterator[str]:
    alone = [c for c in behind if not down and _lacks_a_rope(campaign, c, route)]
    if following := [character for character in behind if character not in alone]:
        yield f"{show_who(campaign, following)}, to follow on {route.name}"
    if alone:
        who = show_who(campaign, alone)
        yield f"{who}, to climb {route.name} with no rope from above, unless one is brought"


def _lacks_a_rope(campaign: Campaign, one: Character, route: Route) -> bool:
    """Under rules where following takes a belay, there is none for them, and no fixed line."""
    ruleset = ruleset_of(route)
    lines = lines_up(campaign, one, route) or lines_across(campaign, one, route, down=False)
    if lines or "follow" not in ruleset.hows:
        return False
    with suppress(Refusal):
        ruleset.size_up(ruleset.plan(attempt_from_here(campaign, one, route, False, how="follow")))
        return False
    return True


def _is_free(campaign: Campaign, character: Character) -> bool:
    """To climb. Of a crossing's people, only those already on a route are."""
    in_a_crossing = campaign.obstacles_of(character) and not is_committed(campaign, character)
    return character.can("climb") and not in_a_crossing


def _fork_before(campaign: Campaign, character: Character) -> list[str]:
    """The names of its ways, while the whole party is there and has taken none."""
    site = site_of(campaign, character)
    ways = ways_on_from(campaign, site)
    return [way.name for way in ways] if ways[1:] and site == _gathered_at(campaign) else []


def _names(people: list[Character]) -> str:
    return listing((character.name for character in people), most=6)


def _newly_hurt(before: Campaign, after: Campaign) -> set[int]:
    """It may not have been their player who pressed."""
    pairs = changed_characters(before, after)
    return {now.id for was, now in pairs if now.hp < was.hp and was.present}


def _has_a_pursuer_struck(before: Campaign, after: Campaign) -> bool:
    """It has had its turn with someone in reach."""
    routes = () if after.routes is before.routes else after.routes.values()
    for route in (r for r in routes if r.pursuer and r.id in before.routes):
        was = before.routes[route.id].chase
        if route.chase != was and not {*was.moved} < {*route.chase.moved} and _prey(after, route):
            return True
    return False


def _prey(campaign: Campaign, route: Route) -> list[Character]:
    on_route = party_on(campaign, route) if route.pursuit != "waits" else ()
    return [c for c, height in on_route if is_within_reach(campaign, route, height)]


def _gathered_at(campaign: Campaign) -> int | None:
    """The site where the whole party stands, with no crossing begun."""
    sites = list(sites_stood_at(campaign))
    return sites.pop() if len(sites) == 1 else None


def _loose_ends(campaign: Campaign) -> Iterator[str]:
    """What only the GM can do for those who stand at a site."""
    site = mostly_at(campaign)
    if site is not None and campaign.site(site).leads_on:
        yield f"reveal the way on from {campaign.site(site).name}"
    if (there := at_the_ending(campaign)) and 2 * len(there) >= sites_stood_at(campaign).total():
        yield "finish without the rest, or wait"
    for plan in (plan for plan in campaign.crossings.values() if plan.prepared):
        late, start = ready_at(campaign, plan.start_site), plan.start_site
        if late and being_crossed(campaign, plan):
            yield f"add {_names(late)} to {show_crossing(plan)}"
        elif start == site and ways_on_from(campaign, site) == [plan]:
            yield f"set out across {show_crossing(plan)}"


def _few_turn_back(campaign: Campaign, heading: Heading) -> bool:
    """Where the way leads on, it takes most of the party to make a retreat of it [R]."""
    route = campaign.routes[heading.route]
    if heading.down == route.descent:
        return False
    leads_on = any(ends(stage)[0] == ends(route)[1] for stage in campaign.stages)
    onward = reachable(ends(route)[1], campaign.stages) - {ends(route)[0]}
    staying = {c.id for c in _behind(campaign, heading)}
    staying |= {c.id for c in campaign.party if nearest_site(campaign, c) in onward}
    return (leads_on or has_direction(route)) and 2 * len(staying) >= len(campaign.party)


def _followers(campaign: Campaign, heading: Heading) -> list[Character]:
    return [] if _few_turn_back(campaign, heading) else _behind(campaign, heading)


def _behind(campaign: Campaign, heading: Heading) -> list[Character]:
    """Those who are behind the foremost, and can climb."""
    route, sign = campaign.routes[heading.route], -1 if heading.down else 1
    at = party_by_height(campaign, route)
    footing = (height for height in at if any(has_footing(campaign, c) for c in at[height]))
    front = max((sign * height for height in footing), default=-inf)
    short = (c for height in at if sign * height < front for c in at[height] if c.can("climb"))
    behind = sorted(short, key=attrgetter("id"))
    return [c for c in behind if _is_free(campaign, c)] if route.prepared else behind


def _rescuers(campaign: Campaign) -> set[int]:
    return {
        friend.id
        for swimmer in campaign.party
        if swimmer.conditions and is_sinking(swimmer)
        for friend in campaign.party
        if friend.can("help") and not is_sinking(friend)
        if together(campaign, friend, swimmer) or can_swim_to(campaign, friend, swimmer)
    }
