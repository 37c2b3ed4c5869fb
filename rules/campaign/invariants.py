"""What every action keeps true of the campaign as a whole, and an undo out of turn might not."""

from rules.campaign import limits
from rules.campaign.names import fold
from rules.campaign.patch import loose_ends
from rules.campaign.state import Campaign


def flaw(campaign: Campaign) -> str | None:
    """What is wrong with it, if anything, worded to follow 'that would leave'."""
    if any(loose_ends(campaign)):
        return "something without what it depends on"
    if not campaign.has_gm:
        return "no GM"
    for what in ("characters", "routes", "obstacles", "obstacle_files"):
        names = [fold(thing.name) for thing in getattr(campaign, what).values()]
        if len(set(names)) < len(names):
            return f"two {what.replace('_', ' ')} with one name"
    if len(campaign.characters) > limits.CHARACTERS or len(campaign.routes) > limits.ROUTES:
        return "more than a campaign may hold"
    return None
