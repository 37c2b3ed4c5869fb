"""Where each height of a route falls on the picture. Rock is to the left, air to the right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import TypeVar

from cogs.ui.pictures.canvas import Point, shares
from rules.campaign.route import Route, Shape, Span

T = TypeVar("T")

TWO_LINES, ONE_LINE = 54, 26
"""The height that a pitch's label needs."""
_THINNEST_PITCH = 6
_FURTHEST_IN, _FURTHEST_OUT = 276, 414
_TRUNK_EDGE = 392
_LEDGE_DEPTH = 30
# Each corner of a pitch: how far out from its foot, and how far up, as parts of its height.
_CORNERS: dict[Shape, tuple[Point, ...]] = {
    "slab": ((0, 0), (-0.45, 1)),
    "vertical": ((0, 0), (0, 1)),
    "overhang": ((0, 0), (0.4, 1)),
    "roof": ((0, 0), (0, 0.6), (0.6, 0.64), (0.6, 1)),
}


@dataclass(frozen=True, slots=True)
class Face:
    """One pitch's outline, from its foot to its top."""

    span: Span
    outline: tuple[Point, ...]

    @property
    def foot(self) -> Point:
        return self.outline[0]

    @property
    def top(self) -> Point:
        return self.outline[-1]


class Profile:
    def __init__(self, route: Route, top: float, ground: float) -> None:
        self.route, self.top, self.ground = route, top, ground
        self.is_tree = route.ruleset == "tree"
        room, spans = ground - top, route.spans
        each_labelled = len(spans) * ONE_LINE <= room
        self._in_a_band = 1 if each_labelled else ceil(len(spans) / (room // TWO_LINES))
        bands = _batches(spans, self._in_a_band)
        self.label_height = TWO_LINES if len(bands) * TWO_LINES <= room else ONE_LINE
        rises = _rises(bands, room, self.label_height)
        self.to_scale = all(
            abs(rise - room * span.pitch.length / route.height) < TWO_LINES / 4
            for rise, span in zip(rises, spans, strict=True)
        )
        outlines = _trunk(rises, ground) if self.is_tree else _fitted(_wall(spans, rises, ground))
        self.faces = tuple(map(Face, spans, outlines))
        self.outline = [corner for face in self.faces for corner in face.outline]

    @property
    def bands(self) -> list[Sequence[Face]]:
        """The pitches that share each label: just one, unless there are too many."""
        return _batches(self.faces, self._in_a_band)

    def y(self, height: float) -> float:
        height = min(max(height, 0), self.route.height)
        face = next(face for face in self.faces if height <= face.span.top)
        part = (height - face.span.foot) / face.span.pitch.length
        return face.foot[1] + (face.top[1] - face.foot[1]) * part

    def at(self, height: float) -> Point:
        """On the face, or at the lip if there is a ledge."""
        y = self.y(height)
        return x_on(self.outline, y), y


def x_on(path: Sequence[Point], y: float) -> float:
    """Where a path first reaches this level, or its nearest corner if it never does."""
    for (x1, y1), (x2, y2) in pairwise(path):
        if y1 != y2 and min(y1, y2) <= y <= max(y1, y2):
            return x1 + (x2 - x1) * (y - y1) / (y2 - y1)
    return min(path, key=lambda corner: abs(corner[1] - y))[0]


def _batches(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def _rises(bands: Sequence[Sequence[Span]], room: float, least: float) -> list[float]:
    lengths = [[span.pitch.length for span in band] for band in bands]
    heights = shares([sum(band) for band in lengths], room, least)
    return [
        rise
        for band, height in zip(lengths, heights, strict=True)
        for rise in shares(band, height, _THINNEST_PITCH)
    ]


def _trunk(rises: Sequence[float], y: float) -> Iterator[tuple[Point, ...]]:
    for rise in rises:
        yield (_TRUNK_EDGE, y), (_TRUNK_EDGE, y - rise)
        y -= rise


def _wall(spans: Sequence[Span], rises: Sequence[float], y: float) -> list[tuple[Point, ...]]:
    x, outlines = 0.0, []
    for span, rise in zip(spans, rises, strict=True):
        if span.pitch.ledge and span.foot > 0:
            x -= min(_LEDGE_DEPTH, rise / 3)
        corners = _CORNERS[span.pitch.shape]
        outlines.append(tuple((x + out * rise, y - up * rise) for out, up in corners))
        x, y = outlines[-1][-1]
    return outlines


def _fitted(outlines: list[tuple[Point, ...]]) -> Iterator[tuple[Point, ...]]:
    """Squeezed sideways to leave room for the labels on either side."""
    across = [x for outline in outlines for x, _ in outline]
    middle, spread = (max(across) + min(across)) / 2, max(across) - min(across)
    squeeze = min(1, (_FURTHEST_OUT - _FURTHEST_IN) / max(spread, 1))
    centre = (_FURTHEST_IN + _FURTHEST_OUT) / 2
    for outline in outlines:
        yield tuple((centre + (x - middle) * squeeze, y) for x, y in outline)
