"""Whose move it is. Nobody is held to it: it is for the recap, and for whom to ping."""

from collections.abc import Iterator

from rules.campaign.character import Character
from rules.campaign.places import has_footing, is_committed, party_on, show_crossing, together
from rules.campaign.state import Campaign
from rules.endurance.rescue import can_swim_to, is_sinking
from rules.engine.prompts import who_answers
from rules.engine.report import Heading
from rules.engine.several import show_names


def newly_awaited(before: Campaign, after: Campaign, heading: Heading | None) -> tuple[int, ...]:
    """Those whose move it has just become, apart from any who are asked a question."""
    called = _rescuers(after) - _rescuers(before)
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
    for crossing in campaign.obstacles.values():
        if not crossing.within:
            yield f"The GM, for the next round of {show_crossing(crossing)}"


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
