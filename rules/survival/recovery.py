"""Getting over exertion, a Con check at a time."""

from rules.campaign.character import Attribute, Character
from rules.campaign.ledger import net_penalty
from rules.engine.percentile import attribute_terms, penalise, roll_checks
from rules.engine.scene import Scene

RECOVERY = (1, 2, 3, 4)
_EXERTED: tuple[Attribute, ...] = ("Str", "Con")


def exertion(character: Character) -> dict[Attribute, int]:
    """The points of it on each attribute that has any."""
    points = {name: -net_penalty(character, name, "exertion") for name in _EXERTED}
    return {name: amount for name, amount in points.items() if amount > 0}


def catch_breath(scene: Scene, character: Character, checks: int = 1) -> None:
    """The checks stop once no exertion is left."""
    character = scene.current(character)
    if tired := exertion(character):
        label = f"{character.name}, Con to recover"
        terms = attribute_terms(character, "Con", ignoring="exertion")
        won = roll_checks(scene, label, terms, RECOVERY, "points", checks, max(tired.values()))
        regained = {name: min(points, won) for name, points in tired.items()}
        penalise(scene, character, regained, "exertion")
