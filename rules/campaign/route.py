"""A route: a stack of pitches under one ruleset. Heights are feet above its foot."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import limits
from rules.campaign.gear import Item
from rules.campaign.site import GROUND

Shape = Literal["slab", "vertical", "overhang", "roof"]
Surface = Literal["rock", "ice"]


@dataclass(frozen=True, slots=True)
class Pitch:
    id: int
    length: Annotated[int, Field(ge=1, le=limits.PITCH_FEET)]
    grade: int = 0
    """On the ruleset's own scale."""
    grade_name: str = ""
    protection: int = 0
    shape: Shape = "vertical"
    surface: Surface = "rock"
    circumstances: tuple[str, ...] = ()
    ledge: bool = True
    """Whether it starts from one."""
    natural_anchor: bool = False


@dataclass(frozen=True, slots=True)
class Span:
    """A pitch in its place on the route."""

    pitch: Pitch
    number: int
    """Counted from the end where the route starts."""
    foot: int
    top: int


@dataclass(frozen=True, slots=True)
class Dropped:
    item: Item
    height: float


@dataclass(frozen=True, slots=True)
class Anchor:
    """Left in the wall, for anyone to use again."""

    height: float
    builder: int | None


@dataclass(frozen=True, slots=True)
class Route:
    id: int
    name: str
    ruleset: str
    pitches: Annotated[tuple[Pitch, ...], Field(min_length=1, max_length=limits.PITCHES)]
    pursuer: int = 0
    """The hit dice of whatever waits at the foot."""
    dropped: tuple[Dropped, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    foot_site: int = GROUND
    top_site: int = GROUND
    descent: bool = False
    """It was met from above, so a bare /climb from its top goes down."""

    @property
    def height(self) -> int:
        return sum(pitch.length for pitch in self.pitches)

    @property
    def spans(self) -> tuple[Span, ...]:
        """Lowest first."""
        tops = accumulate(pitch.length for pitch in self.pitches)
        numbers = range(1, len(self.pitches) + 1)[:: -1 if self.descent else 1]
        return tuple(
            Span(pitch, number, top - pitch.length, top)
            for pitch, number, top in zip(self.pitches, numbers, tops, strict=True)
        )

    @property
    def ledges(self) -> tuple[int, ...]:
        """Everywhere to stand, lowest first, the foot and the top included."""
        return (0, *(span.foot for span in self.spans[1:] if span.pitch.ledge), self.height)

    def span_from(self, height: float, down: bool = False) -> Span:
        """The pitch that someone at this height faces, or the last one if the route ends there."""
        spans = self.spans
        if down:
            return next((span for span in reversed(spans) if span.foot < height), spans[0])
        return next((span for span in spans if span.top > height), spans[-1])

    def ledge_below(self, height: float) -> int:
        """Where a fall from this height stops [R]."""
        return max((ledge for ledge in self.ledges if ledge < height), default=0)

    def landing(self, height: float, feet: float) -> float:
        """The lowest ledge within a fall that long. Short of any, they end where they were [R]."""
        return min(
            (ledge for ledge in self.ledges if height - feet <= ledge < height), default=height
        )

    def site_at(self, height: float) -> int | None:
        return self.foot_site if height == 0 else self.top_site if height == self.height else None
