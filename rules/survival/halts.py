"""Who stops for a rest or a camp, and whether they have anywhere to do it."""

from rules.campaign.character import Character
from rules.campaign.places import has_footing
from rules.campaign.state import Campaign
from rules.dice.steps import WARNING
from rules.engine.scene import Scene
from rules.engine.view import Who
from rules.engine.waiting import halting, require_time_to_spare
from rules.survival.kinds import kind_of
from rules.wording import listing


def halt(scene: Scene, who: Who, channel: int | None, deed: str | None) -> tuple[Character, ...]:
    """With no `deed` it is only a breather, which a player takes without asking anyone."""
    if who is None and scene.is_gm:
        who = _group_in(scene.campaign, channel) or None
    if deed:
        return halting(scene, who, deed)
    party = scene.actors(who)
    for character in party:
        require_time_to_spare(scene.campaign, character)
    if waiting := _kept_waiting(scene.campaign, party):
        scene.note(
            WARNING,
            f"Kept waiting, with no rest: {listing(c.name for c in waiting)}",
            "they cross together, so give the same command to share the halt",
        )
    return party


def can_lie_down(campaign: Campaign, character: Character) -> bool:
    for obstacle in campaign.obstacles_of(character):
        on_the_way = any(c.character == character.id and c.passed for c in obstacle.crossers)
        if on_the_way and kind_of(obstacle).vertical and not obstacle.on_ledge:
            return False
    return has_footing(campaign, character)


def _group_in(campaign: Campaign, channel: int | None) -> tuple[int, ...]:
    """Those on this channel's obstacles, if the party is split between channels."""
    outer = [obstacle for obstacle in campaign.obstacles.values() if not obstacle.within]
    here = [obstacle for obstacle in outer if obstacle.channel == channel]
    if here == outer:
        return ()
    return tuple(c.id for c in campaign.party if any(o.crosser(c.id) for o in here))


def _kept_waiting(campaign: Campaign, party: tuple[Character, ...]) -> list[Character]:
    """Companions who will lose the time at the next round, and have not already spent it."""
    pools = [o for c in party for o in campaign.obstacles_of(c) if o.together]
    now = max(character.time for character in party)
    others = (c for c in campaign.party if c not in party and c.time <= now)
    return [c for c in others if any(obstacle.crosser(c.id) for obstacle in pools)]
