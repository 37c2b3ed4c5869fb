"""The tags in a topo's right margin, each with a dotted line to what it names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import WIDTH, Canvas, Point
from cogs.ui.pictures.lettering import SMALL, width_of

_LEFT, _RIGHT = 496, WIDTH - 12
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
        _draw_tag(canvas, tag, y)


def _draw_tag(canvas: Canvas, tag: Tag, top: float) -> None:
    bottom = top + tag.height - _GAP
    x, y = tag.points_at
    canvas.dots((min(x, _LEFT), y), (_LEFT, min(max(y, top + 10), bottom - 10)), tag.colour)
    canvas.box((_LEFT, top), (_RIGHT, bottom), palette.GROUND, 8)
    canvas.box((_LEFT, top), (_LEFT + 4, bottom), tag.colour)
    left, right = _LEFT + 13, _RIGHT - 8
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
