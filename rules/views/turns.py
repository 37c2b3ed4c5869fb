"""Whose move it is. Nobody is held to it: it is for the recap, and for whom to ping."""

from collections.abc import Iterator

from rules.adventures.revealing import ready_at
from rules.campaign.character import Character
from rules.campaign.places import has_footing, is_committed, party_on, show_crossing, together
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.endurance.rescue import can_swim_to, is_sinking
from rules.engine.prompts import who_answers
from rules.engine.report import THE_GM, Heading
from rules.engine.several import show_names
from rules.tree.pursuer import is_within_reach


def newly_awaited(before: Campaign, after: Campaign, heading: Heading | None) -> tuple[int, ...]:
    """Those whose move it has just become, or who are badly hurt, but not for a question."""
    called = (_rescuers(after) - _rescuers(before)) | _newly_hurt(before, after)
    if _is_the_gms_move(before, after):
        called.add(THE_GM)
    if heading and heading.route in before.routes:
        was, now = ({c.id for c in _followers(state, heading)} for state in (before, after))
        called |= now - was
        if was and not now:  # The party has closed up, so those who waited can go on.
            on_route = after.on_route(after.routes[heading.route])
            called |= {c.id for c in on_route if c.can("climb") and is_committed(after, c)} - was
    return tuple(sorted(called))


def whose_move(campaign: Campaign, heading: Heading | None) -> Iterator[str]:
    """The most pressing first. With no line, it is anyone's."""
    for prompt in campaign.prompts.values():
        who = who_answers(campaign, prompt) if prompt.answerers else "The GM"
        yield f"{who}: {prompt.question}"
    if sinking := list(filter(is_sinking, campaign.party)):
        rescuers = show_names(campaign.characters[key] for key in sorted(_rescuers(campaign)))
        yield f"{rescuers or 'The GM'}, to rescue {show_names(sinking)}"
    under_way = (campaign.route_of(c) for c in campaign.party if is_committed(campaign, c))
    headings = {route.id: Heading(route.id, route.descent) for route in under_way if route}
    if heading and heading.route in campaign.routes:
        headings[heading.route] = heading
    for way in headings.values():
        if behind := _followers(campaign, way):
            yield f"{show_names(behind)}, to follow on {campaign.routes[way.route].name}"
    yield from _for_the_gm(campaign)


def _for_the_gm(campaign: Campaign) -> Iterator[str]:
    for crossing in campaign.obstacles.values():
        if not crossing.within:
            yield f"The GM, for the next round of {show_crossing(crossing)}"
    for route in campaign.routes.values():
        if prey := _prey(campaign, route):
            yield f"The GM, for the pursuer, which can reach {show_names(prey)}"
    if site := _at_a_loose_end(campaign):
        yield f"The GM, to reveal the way on from {campaign.site(site).name}"


def _newly_hurt(before: Campaign, after: Campaign) -> set[int]:
    """Down, or past what their orders allow. It may not have been their player who pressed."""
    pairs = ((was, after.characters.get(was.id, was)) for was in before.party)
    return {
        now.id
        for was, now in pairs
        if now.hp < was.hp and now.calls_a_halt and not (now.hp and was.calls_a_halt)
    }


def _is_the_gms_move(before: Campaign, after: Campaign) -> bool:
    """A pursuer has had its turn with someone in reach, or everyone has got to a loose end."""
    for route in (r for r in after.routes.values() if r.pursuer and r.id in before.routes):
        was = before.routes[route.id].chase
        if route.chase != was and not {*was.moved} < {*route.chase.moved} and _prey(after, route):
            return True
    return _at_a_loose_end(after) not in (None, _at_a_loose_end(before))


def _prey(campaign: Campaign, route: Route) -> list[Character]:
    on_route = party_on(campaign, route) if route.pursuit != "waits" else ()
    return [c for c, height in on_route if is_within_reach(campaign, route, height)]


def _at_a_loose_end(campaign: Campaign) -> int | None:
    """The site that the whole party is at, if its way on has yet to be revealed."""
    for site in campaign.sites.values():
        there = ready_at(campaign, site.id) if site.leads_on else []
        if there and all(c in there for c in campaign.party if c.hp and not c.is_animal):
            return site.id
    return None


def _followers(campaign: Campaign, heading: Heading) -> list[Character]:
    """Those who are behind the foremost, and can climb."""
    route, sign = campaign.routes[heading.route], -1 if heading.down else 1
    progress = [(c, sign * height) for c, height in party_on(campaign, route)]
    front = max((far for c, far in progress if has_footing(campaign, c)), default=None)
    return [c for c, far in progress if front is not None and far < front and c.can("climb")]


def _rescuers(campaign: Campaign) -> set[int]:
    return {
        friend.id
        for swimmer in filter(is_sinking, campaign.party)
        for friend in campaign.party
        if friend.can("help") and not is_sinking(friend)
        if together(campaign, friend, swimmer) or can_swim_to(campaign, friend, swimmer)
    }
