"""A forecast: the chance that all get through, and a bar for each place where it goes wrong."""

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import MARGIN, WIDTH, Canvas
from cogs.ui.pictures.lettering import LARGE, SMALL, legible
from cogs.ui.pictures.odds import ENDINGS
from rules.views.forecast import Danger, ForecastChart, roughly, show_chance

_HEAD, _ROW, _BAR = 124, 66, 18
_LENGTH = WIDTH - 2 * MARGIN
_THROUGH, _HURT, _ENDS = ENDINGS["success"], ENDINGS["caught"], ENDINGS["fall"]


def draw_forecast(chart: ForecastChart) -> Canvas:
    canvas = Canvas(_HEAD + _ROW * len(chart.dangers), palette.NIGHT, palette.NIGHT)
    canvas.write((MARGIN, 34), "All get through", LARGE)
    figure = f"{_THROUGH.sign} {show_chance(chart)}"
    canvas.write((WIDTH - MARGIN, 34), figure, LARGE, _THROUGH.colour, align="right")
    _draw_bar(canvas, 58, 42, (1, palette.NEAR_HILLS), (chart.through, _THROUGH.colour))
    ends = max(0, chart.through - chart.margin), min(1, chart.through + chart.margin)
    low, high = (MARGIN + _LENGTH * end for end in ends)
    if high - low >= _BAR:  # Any narrower, and the whiskers read as a letter.
        for stroke in ((low, 79), (high, 79)), ((low, 70), (low, 88)), ((high, 70), (high, 88)):
            canvas.line(stroke, palette.INK, 3)
    for index, danger in enumerate(chart.dangers):
        _draw_danger(canvas, _HEAD + index * _ROW, danger)
    return canvas


def describe_forecast(chart: ForecastChart) -> str:
    dangers = (
        f"{danger.where.capitalize()}: trouble {roughly(danger.hurt)},"
        f" ends there {roughly(danger.ends)}."
        for danger in chart.dangers
    )
    return " ".join(
        (f"Bar chart of the forecast. All get through: {show_chance(chart)}.", *dangers)
    )


def _draw_danger(canvas: Canvas, top: float, danger: Danger) -> None:
    right, y = float(WIDTH - MARGIN), top + 12
    for ending, words, chance in (_ENDS, "ends", danger.ends), (_HURT, "trouble", danger.hurt):
        if chance:
            text = f"{ending.sign} {words} {roughly(chance)}"
            right = canvas.write((right, y), text, SMALL, ending.colour, align="right").left - 16
    canvas.write((MARGIN, y), legible(danger.where, "?").capitalize(), LARGE, room=right - MARGIN)
    layers = (1, palette.NEAR_HILLS), (danger.hurt, _HURT.colour), (danger.ends, _ENDS.colour)
    _draw_bar(canvas, top + 30, _BAR, *layers)


def _draw_bar(canvas: Canvas, top: float, height: float, *layers: tuple[float, str]) -> None:
    for share, colour in layers:
        if share:
            canvas.box((MARGIN, top), (MARGIN + max(6, _LENGTH * share), top + height), colour, 3)
