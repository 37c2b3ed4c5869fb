"""An obstacle that characters are crossing, and the kinds that a GM has added."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.campaign.site import GROUND

Count = Annotated[int, Field(ge=0)]

SAT_OUT = "sat out"
"""A memory of someone away whom a crossing has taken along: 1 + the id of its first site."""


@dataclass(frozen=True, slots=True)
class Crosser:
    character: int
    sp: Count = 1
    """Surmount Points left. Those who cross together all have the same."""
    passed: Count = 0
    approach: str = ""
    """Its name, or nothing for the obstacle's first."""
    foraging: bool = False
    carried_by: int | None = None
    pace: Count = 1
    """What this round's SP are multiplied by. At 0 they make no progress."""
    modifiers: tuple[tuple[str, int], ...] = ()
    """On their next check to surmount, each with its reason."""
    exposures: tuple[str, ...] = ()
    """The causes of the penalties that end when they leave."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Nothing here is a secret: those are kept in the journal's secret steps."""

    id: int
    name: str
    kind: str
    crossers: tuple[Crosser, ...] = ()
    round: Count = 0
    source: str = ""
    """The GM's file as it was at the start, or nothing for a built-in kind."""
    together: bool = True
    mapped: bool = False
    features: tuple[str, ...] = ()
    """Those in play, such as a boat."""
    paused: bool = False
    """The round's hazard is rolled, and its checks wait on a choice or a wall."""
    within: int | None = None
    """The obstacle that waits for this one, as a cave does for a wall."""
    descending: bool = False
    on_ledge: bool = False
    channel: int | None = None
    """Where it was started, which is where a command that names no obstacle means this one."""
    start_site: int = GROUND
    end_site: int = GROUND
    """Neither is read for an obstacle within another."""
    dark: bool = False
    resume_at: tuple[Count, Count] | None = None
    """While a paused round has effects to come: its hazard's row, and how many are past."""
    chosen_for: Count = 0
    """The latest round for which a player has chosen how to go. The GM hears of the first."""

    def without(self, character: int) -> "Obstacle":
        return replace(self, crossers=tuple(c for c in self.crossers if c.character != character))

    def crosser(self, character: int) -> Crosser | None:
        return next((c for c in self.crossers if c.character == character), None)


@dataclass(frozen=True, slots=True)
class ObstacleFile:
    """A GM's own kind of obstacle, their foraging table or their house rules, kept as TOML."""

    id: int
    name: str
    source: str
