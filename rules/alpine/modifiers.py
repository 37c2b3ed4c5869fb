"""A character's two Alpine modifiers."""

from bisect import bisect_right

from rules.campaign.character import Character, Experience
from rules.campaign.ledger import effective_scores
from rules.campaign.settings import Modifiers, Settings

EXPERIENCE_BONUS: dict[Experience, int] = {"none": 0, "some": 3, "expert": 5}
_BX_STEPS = (4, 6, 9, 13, 16, 18)


def modifier(score: int, system: Modifiers) -> int:
    if system == "bx":
        return bisect_right(_BX_STEPS, score) - 3
    return (score - 10) // 2 if system == "5e" else score // 3 - 3  # [R]


def climbing(character: Character, settings: Settings) -> int:
    """For the moves themselves: the weaker of STR and DEX holds a climber back."""
    scores = effective_scores(character, settings)
    weaker = min(scores.STR, scores.DEX)
    return modifier(weaker, settings.modifiers) + EXPERIENCE_BONUS[character.experience]


def skill(character: Character, settings: Settings) -> int:
    """For belays and anchors."""
    scores = effective_scores(character, settings)
    better = max(scores.INT, scores.WIS)
    return modifier(better, settings.modifiers) + EXPERIENCE_BONUS[character.experience]
