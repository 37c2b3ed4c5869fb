"""The beast that is after the climbers, and whom it can reach."""

from rules.campaign.lengths import Length
from rules.campaign.places import party_on, say_height
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.text import Text, say

FEET_A_HIT_DIE = 3


def reach(route: Route) -> int:
    return route.pursuer * FEET_A_HIT_DIE


def leap(campaign: Campaign, route: Route) -> int:
    return reach(route) * (campaign.house.pursuer.jump if route.pursuit == "jumps" else 1)


def distance(route: Route, height: float) -> float:
    """Along the route from one that climbs. Any other keeps to the ground beneath [R]."""
    if route.pursuit == "climbs":
        return abs(height - route.chase.height)
    pitch = route.span_from(height, down=True).pitch
    return pitch.drop if pitch.traverse else route.level(height) + route.pitches[0].drop


def is_within_reach(campaign: Campaign, route: Route, height: float) -> bool:
    """Of its jump too, if it jumps."""
    return bool(route.pursuer) and distance(route, height) <= leap(campaign, route)


def with_pursuer(summary: Text, campaign: Campaign, route: Route, height: float | None) -> Text:
    """A card's result, and whether that leaves the climber safe [R]."""
    if not route.pursuer or height is None:
        return summary
    within = is_within_reach(campaign, route, height)
    if route.pursuit == "climbs":
        where = say_height(route, route.chase.height, at=True)
        verdict = "within" if within else "out of"
        return say("{} The pursuer is {}, {} reach.", summary, where, verdict)
    standing = route.pursuit == "waits" or distance(route, height) <= reach(route)
    what, feet = ("reach", reach(route)) if standing else ("jump", leap(campaign, route))
    where = "Within" if within else "Above"
    return say("{} {} the pursuer's {} of {}.", summary, where, what, Length(feet))


def pursuer_facts(campaign: Campaign, route: Route) -> tuple[str, ...]:
    if not route.pursuer:
        return ()
    climbs = route.pursuit == "climbs"
    where = campaign.word(say_height(route, route.chase.height, at=True))
    manner = {
        "waits": " up",
        "jumps": f" up, or {campaign.length(leap(campaign, route))} with a jump",
        "climbs": f", and climbs. It is {where}",
    }[route.pursuit]
    facts = [f"A {route.pursuer} HD pursuer reaches {campaign.length(reach(route))}{manner}"]
    for climber, height in party_on(campaign, route):
        safe = "out of" if climbs else "above"
        where = "within" if is_within_reach(campaign, route, height) else safe
        facts.append(f"{climber.name} is {where} its reach")
    return tuple(facts)
