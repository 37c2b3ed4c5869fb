"""A climb made with `pack: False`."""

from collections.abc import Mapping

from rules.campaign.character import Haul
from rules.climbing.attempt import Attempt
from rules.engine.packs import put_down
from rules.engine.scene import Scene


def leave_pack(scene: Scene, attempt: Attempt, in_use: Mapping[str, int]) -> None:
    """It follows at the end of the pitch if the team has a rope that long, and otherwise stays."""
    ropes = [
        r
        for r in scene.campaign.ropes_of(*attempt.team)
        if scene.campaign.reach(r) >= attempt.length
    ]
    can_haul = ropes or attempt.waive_gear
    haul = Haul(attempt.route.id, attempt.start, attempt.goal) if can_haul else None
    put_down(scene, attempt.climber, in_use, ropes, haul)
