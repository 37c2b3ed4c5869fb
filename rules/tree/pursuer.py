"""The beast at the foot of the tree, and how high it reaches."""

from rules.campaign.lengths import Length
from rules.campaign.places import height_on
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.text import Text, say

FEET_A_HIT_DIE = 3


def reach(route: Route) -> int:
    return route.pursuer * FEET_A_HIT_DIE


def is_within_reach(route: Route, height: float) -> bool:
    return bool(route.pursuer) and height <= reach(route)


def with_pursuer(summary: Text, route: Route, height: float) -> Text:
    """A card's result, and whether that leaves the climber safe [R]."""
    if not route.pursuer:
        return summary
    where = "Within" if is_within_reach(route, height) else "Above"
    return say("{} {} the pursuer's reach of {}.", summary, where, Length(reach(route)))


def pursuer_facts(campaign: Campaign, route: Route) -> tuple[str, ...]:
    if not route.pursuer:
        return ()
    facts = [f"A {route.pursuer} HD pursuer reaches {campaign.length(reach(route))} up"]
    for climber in campaign.party:
        if (height := height_on(campaign, climber, route)) is not None:
            where = "within" if is_within_reach(route, height) else "above"
            facts.append(f"{climber.name} is {where} its reach")
    return tuple(facts)
