"""The tags in a topo's right margin, each with a dotted line to what it names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import WIDTH, Canvas, Point
from cogs.ui.pictures.lettering import SMALL, width_of

_LEFT, _RIGHT = 496, WIDTH - 12
IN_A_ROW = 3
_PADDING, _GAP, _ROW = 4, 4, 31


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    note: str = ""
    """Kept whole when the text is shortened."""
    size: int = SMALL
    colour: str = palette.FAINT_INK
    note_colour: str = palette.DANGER


@dataclass(frozen=True, slots=True)
class Tag:
    rows: Sequence[Row]
    feet: float
    """How far up the route it belongs."""
    points_at: Point
    colour: str = palette.CLIMBER

    @property
    def height(self) -> int:
        return tag_height(len(self.rows))


def tag_height(rows: int) -> int:
    return rows * _ROW + 2 * _PADDING + _GAP


def draw_tags(canvas: Canvas, tags: Iterable[Tag], top: float, bottom: float) -> None:
    ordered = sorted(tags, key=lambda tag: -tag.feet)
    wanted = [tag.points_at[1] - tag.height / 2 for tag in ordered]
    tops = _stacked(wanted, [tag.height for tag in ordered], top, bottom)
    for tag, y in zip(ordered, tops, strict=True):
        x, level = tag.points_at
        near = min(max(level, y + 10), y + tag.height - _GAP - 10)
        canvas.dots((min(x, _LEFT), level), (_LEFT, near), tag.colour)
        _draw_tag(canvas, tag, _LEFT, y)


def draw_row_of_tags(canvas: Canvas, tags: Iterable[Tag], top: float) -> None:
    """Side by side, each as nearly under what it names as the others allow."""
    ordered, pitch = sorted(tags, key=lambda tag: tag.points_at), _RIGHT - _LEFT + 2 * _GAP
    wanted = [tag.points_at[0] - pitch / 2 for tag in ordered]
    lefts = _stacked(wanted, [pitch] * len(ordered), WIDTH - _RIGHT, _RIGHT + 2 * _GAP)
    for tag, left in zip(ordered, lefts, strict=True):
        x, y = tag.points_at[0] - 24, tag.points_at[1] + 26
        canvas.dots((x, y), (min(max(x, left + 10), left + pitch - 20), top), tag.colour)
        _draw_tag(canvas, tag, left, top)


def _draw_tag(canvas: Canvas, tag: Tag, edge: float, top: float) -> None:
    bottom, far_edge = top + tag.height - _GAP, edge + _RIGHT - _LEFT
    canvas.box((edge, top), (far_edge, bottom), palette.GROUND, 8)
    canvas.box((edge, top), (edge + 4, bottom), tag.colour)
    left, right = edge + 13, far_edge - 8
    for index, row in enumerate(tag.rows):
        y = top + _PADDING + _ROW * (index + 0.5)
        room = right - left - (width_of(row.note, SMALL) + 8 if row.note else 0)
        size = row.size if width_of(row.text, row.size) <= room else SMALL
        canvas.write((left, y), row.text, size, row.colour, room=room)
        canvas.write((right, y), row.note, SMALL, row.note_colour, align="right")


def _stacked(
    wanted: Sequence[float], heights: Sequence[float], top: float, bottom: float
) -> list[float]:
    """The tops of boxes, highest first, moved from where they are wanted until none overlap."""
    tops = []
    for wish, height in zip(wanted, heights, strict=True):
        tops.append(max(wish, top))
        top = tops[-1] + height
    for index in reversed(range(len(tops))):
        bottom = tops[index] = min(tops[index], bottom - heights[index])
    return tops
