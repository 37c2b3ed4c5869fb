"""The four paces: the faster, the riskier."""

from typing import NamedTuple

from rules.campaign.lengths import STORY

_STORY = float(STORY)


class Pace(NamedTuple):
    name: str
    stories: float
    """Climbed in a round."""
    chance: int
    """In 6, before modifiers."""

    @property
    def feet(self) -> float:
        return self.stories * _STORY

    @property
    def slower(self) -> "Pace | None":
        return next((p for p in reversed(PACES.values()) if p.stories < self.stories), None)


PACES = {
    pace.name: pace
    for pace in (
        Pace("careful", 0.5, 4),  # [R]
        Pace("half", 1, 3),
        Pace("full", 2, 2),
        Pace("double", 4, 1),
    )
}
"""Slowest first."""
