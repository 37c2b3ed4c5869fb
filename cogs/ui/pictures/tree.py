"""A tree at the edge of a wood, and whatever waits at its foot."""

from collections.abc import Container
from math import sin

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import MARGIN, WIDTH, Canvas, Point
from cogs.ui.pictures.profile import Profile

TRUNK = 46
_BETWEEN_BOUGHS = 60
# Each clump of the crown: across from the trunk, down from the top, and its radius.
_CROWN = (
    (-84, 44, 42), (84, 40, 42), (-48, 4, 48), (46, 0, 48), (0, -12, 48),
    (-44, 68, 40), (46, 66, 40), (0, 36, 50),
)  # fmt: skip
# A beast rearing up against the trunk, one unit high.
_BEAST = (
    (-0.62, 0), (-0.6, 0.1), (-0.68, 0.2), (-0.8, 0.16), (-0.9, 0.24), (-0.78, 0.27),
    (-0.68, 0.33), (-0.64, 0.48), (-0.54, 0.65), (-0.43, 0.76), (-0.42, 0.86), (-0.46, 1),
    (-0.33, 0.93), (-0.22, 0.95), (-0.05, 1), (-0.03, 0.94), (-0.18, 0.86), (-0.05, 0.85),
    (-0.08, 0.8), (-0.22, 0.76), (-0.2, 0.69), (0, 0.74), (0, 0.64), (-0.2, 0.57),
    (0, 0.53), (0, 0.45), (-0.27, 0.44), (-0.33, 0.33), (-0.27, 0.21), (-0.37, 0.08),
    (-0.26, 0.05), (-0.25, 0),
)  # fmt: skip
_BEAST_EYE = -0.27, 0.89
_SMALLEST_BEAST, _WIDEST_BEAST = 30, 130


def draw_tree(canvas: Canvas, profile: Profile, occupied: Container[float]) -> None:
    top, ground = profile.top, profile.ground
    edge = profile.at(0)[0]
    middle = edge - TRUNK / 2
    for colour, rise, step in ((palette.FAR_HILLS, 70, 66), (palette.NEAR_HILLS, 10, 52)):
        canvas.box((0, ground - rise), (WIDTH, ground), colour)
        for x in range(0, WIDTH + step, step):
            canvas.disc((x, ground - rise - 14 * sin(x)), 46, colour)
    for band in profile.bands:
        y = band[-1].top[1]
        canvas.line([(MARGIN, y), (middle, y)], palette.STAR, 1)
    draw_crown(canvas, middle, top)
    last = top - _BETWEEN_BOUGHS
    for ledge in reversed(profile.route.ledges[1:]):
        y = profile.y(ledge)
        if ledge in occupied or last + _BETWEEN_BOUGHS <= y <= ground - _BETWEEN_BOUGHS / 2:
            _draw_bough(canvas, middle, y)
            last = y
    draw_trunk(canvas, middle, top, ground)
    for across, down, radius in (
        (-46, 44, 24),
        (-22, 22, 26),
        (-68, 24, 19),
        (70, 56, 18),
        (-12, -8, 22),
    ):
        canvas.disc((middle + across, top + down), radius, palette.LEAVES[2])


def draw_crown(canvas: Canvas, middle: float, top: float, size: float = 1) -> None:
    clumps = [(middle + x * size, top + y * size, radius * size) for x, y, radius in _CROWN]
    for x, y, radius in clumps:
        canvas.disc((x, y), radius, palette.LEAVES[0])
    for x, y, radius in clumps:
        canvas.disc((x - 5, y - 7), radius * 0.74, palette.LEAVES[1])


def draw_pursuer(canvas: Canvas, profile: Profile, reach: float) -> None:
    """As tall as its reach, from wherever it has climbed to."""
    (x, y), at = profile.at(profile.route.chase.height), profile.route.chase.height
    draw_beast(canvas, (x - TRUNK, y), max(y - profile.y(at + reach), _SMALLEST_BEAST))


def draw_beast(canvas: Canvas, at: Point, tall: float) -> None:
    (paws, ground), wide = at, min(tall, _WIDEST_BEAST)
    *body, eye = ((paws + x * wide, ground - y * tall) for x, y in (*_BEAST, _BEAST_EYE))
    canvas.polygon(body, palette.BEAST)
    canvas.line(body, palette.DANGER, 2)
    canvas.disc(eye, max(1.5, wide / 40), palette.DANGER)


def draw_trunk(canvas: Canvas, middle: float, top: float, ground: float) -> None:
    half = TRUNK / 2
    side = (half + 26, ground), (half + 7, ground - 16), (half, ground - 52), (half - 7, top + 4)
    right = [(middle + out, y) for out, y in side]
    left = [(middle - out, y) for out, y in reversed(side)]
    canvas.polygon([*right, *left], palette.BARK)
    for y in range(int(top) + 60, int(ground) - 40, 26):
        x = middle + 13 * sin(y * y)
        canvas.line([(x, y), (x + 1, y + 28)], palette.BARK_SHADE, 3)


def _draw_bough(canvas: Canvas, middle: float, y: float) -> None:
    """A branch to stand on, and a leafy one on the other side."""
    standing = (middle, y), (middle + 66, y), (middle + 96, y - 10), (middle + 68, y + 8)
    canvas.polygon([*standing, (middle, y + 20)], palette.BARK)
    canvas.polygon([(middle, y + 6), (middle - 74, y - 24), (middle, y + 26)], palette.BARK)
    for across, down, radius, shade in ((-84, -22, 17, 1), (-66, -32, 15, 2), (96, -13, 12, 2)):
        canvas.disc((middle + across, y + down), radius, palette.LEAVES[shade])
