"""A state that a character is in for a while: tangled, unconscious, tired."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.clock import show_time

Deed = Literal["act", "climb", "help", "rig"]
"""What a condition can bar. Barring 'act' bars them all."""
Ending = Literal["time", "help", "gm", "level"]


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    effect: str = ""
    ends: Ending = "gm"
    until: int = 0
    """The character's own time at which it ends, if it ends with time.

    For a sinking swimmer, the time up to which their breath has been counted.
    """
    bars: tuple[Deed, ...] = ()
    pitch: int | None = None
    """The one pitch on which it applies, if it is tied to one."""
    breath: int = 0
    """Minutes left to a sinking swimmer. For GMs only, so no text or button is made from it."""

    def forbids(self, deed: Deed, pitch: int | None = None) -> bool:
        return ("act" in self.bars or deed in self.bars) and self.pitch in (None, pitch)

    @property
    def ending(self) -> str:
        return {
            "time": f"until {show_time(self.until)}",
            "help": "until helped",
            "gm": "until the GM ends it",
            "level": "until the next level",
        }[self.ends]

    def __repr__(self) -> str:
        """Written out, because posted buttons hold a digest of it."""
        return (
            f"Condition(name={self.name!r}, effect={self.effect!r}, ends={self.ends!r},"
            f" until={self.until}, bars={self.bars}, pitch={self.pitch})"
        )

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(filter(None, (self.effect, self.ending)))})"
