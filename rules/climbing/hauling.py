"""A climb made with `pack: False`."""

from collections.abc import Mapping

from rules.campaign.character import Haul
from rules.climbing.go import Go
from rules.engine.packs import put_down
from rules.engine.scene import Scene


def leave_pack(scene: Scene, go: Go, in_use: Mapping[str, int]) -> None:
    """It follows at the end of the pitch if the team has a rope that long, and otherwise stays."""
    ropes = [r for r in scene.campaign.ropes_of(*go.team) if scene.campaign.reach(r) >= go.length]
    can_haul = ropes or go.waive_gear
    haul = Haul(go.route.id, go.start, go.goal) if can_haul else None
    put_down(scene, go.climber, in_use, ropes, haul)
