"""Lengths as they are typed and shown. Inside the rules they are feet."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil

from rules.campaign.names import tidy
from rules.campaign.settings import Units
from rules.refusal import Refusal
from rules.text import UNITS, Phrase

FOOT = Fraction(1)
METRE = Fraction(1250, 381)
KILOMETRE = 1000 * METRE
MILE = Fraction(5280)
PACE = Fraction(3)
STORY = Fraction(15)

_UNITS = {
    spelling: feet
    for spellings, feet in (
        ("ft feet foot ' ’ ′", FOOT),
        ("m metre metres meter meters", METRE),
        ("km kms kilometre kilometres kilometer kilometers", KILOMETRE),
        ("mi mile miles", MILE),
        ("pace paces yd yds yard yards", PACE),
        ("story stories storey storeys", STORY),
    )
    for spelling in spellings.split()
}
_LENGTH = re.compile(
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:[, ]\d{3}){1,2}(?:\.\d{1,4})?)"
    r"|(?P<plain>\d{1,9}(?:[.,]\d{1,2}|\.\d{4})?|0?[.,]\d{1,4}))"
    r"[ -]?(?P<unit>[a-z'’′]*)\.?"
)
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
LENGTH_IN_TEXT = re.compile(rf"(?<![\w.,])~?\d(?:[.,]?\d)*[ -]?(?:{_UNIT})(?!\w)\.?", re.IGNORECASE)
"""A number with its unit, among other words."""
_ROUGHLY = re.compile(r"^(?:[~≈]|about|around|approx\.?|ca?\.) ?")
_TWICE = re.compile(r"(.*[a-z'’′]\.?) ?(?:\((.+)\)|/ ?(.+))")
_POINT_OR_THOUSANDS = re.compile(r"([1-9]\d{0,2})\.(\d{3})(\D*)")
_ROUNDING = Fraction(6, 5)
"""How far apart a length and its rough conversion may be."""


def parse_length(text: str, units: Units, bare: Fraction = FOOT) -> Fraction:
    """Exact feet. A number with no unit is in `bare`, unless the units setting says otherwise."""
    typed = tidy(text)
    plain = unicodedata.normalize("NFKC", typed).lower()
    if not (twice := _TWICE.fullmatch(plain)):
        return _one_length(plain, typed, units, bare)
    first, again = (_one_length(part, typed, units, bare) for part in filter(None, twice.groups()))
    if max(first, again) > min(first, again) * _ROUNDING:
        raise Refusal(f"“{typed[:40]}” is two different lengths. Give one of them.")
    return first


def _one_length(text: str, typed: str, units: Units, bare: Fraction) -> Fraction:
    text = _ROUGHLY.sub("", text.strip())
    if unclear := _POINT_OR_THOUSANDS.fullmatch(text):
        whole, part, unit = unclear.groups()
        small = f"{whole}.{part}".rstrip("0").rstrip(".") if part[2] == "0" else f"{whole}.{part}0"
        raise Refusal(
            f"“{typed[:40]}” could be {whole}{part}{unit[:12]} or {small}{unit[:12]}. Write the one"
            " that you mean."
        )
    match = _LENGTH.fullmatch(text)
    if not match or (match["unit"] and match["unit"] not in _UNITS):
        raise Refusal(f"“{typed[:40]}” is not a length. Write 80, 80 ft, 25 m, 2 km or 3 stories.")
    digits = re.sub("[, ]", "", match["grouped"] or "") or match["plain"].replace(",", ".")
    if match["unit"].startswith("pace"):
        return Fraction(digits) * pace_in(units)
    return Fraction(digits) * (_UNITS[match["unit"]] if match["unit"] else _bare_unit(units, bare))


def parse_feet(text: str, units: Units) -> int:
    """To the nearest foot, as routes and ropes are measured."""
    return int(parse_length(text, units) + Fraction(1, 2))


def pace_in(units: Units) -> Fraction:
    return METRE if units == "metres" else PACE  # [R]


def as_meant(feet: float | Fraction, units: Units) -> Fraction:
    """In metres, undo the rounding to whole feet: a pitch kept as 131 ft was typed as 40 m."""
    exact = Fraction(feet)
    if units != "metres":
        return exact
    # Heights on a route come in quarter feet, which a length just typed in metres never does.
    if (4 * exact).denominator == 1:
        # A sum of pitches, or a share of one height, can be most of a foot out.
        slack = FOOT if exact.denominator == 1 else FOOT / 2
        for step, within in ((METRE, slack), (METRE / 2, FOOT / 2)):
            nearest = round(exact / step) * step
            if nearest and abs(nearest - exact) < within:
                return nearest
    return round(exact / METRE, 1) * METRE


def split_feet(text: str, units: Units, parts: int = 1, beside: int = 0) -> list[int]:
    """Even pitches, in whole feet, for a route whose other pitches come to `beside`.

    In metres it is each ledge's height that is rounded, so that the errors do not add up.
    """
    each, spare = divmod(parse_feet(text, units), parts)
    even = [each + (index < spare) for index in range(parts)]
    share, start = parse_length(text, units) / parts, as_meant(beside, units)
    if units != "metres" or (share / METRE).denominator != 1:
        return even
    ledges = [beside, *(round(start + share * (index + 1)) for index in range(parts))]
    lengths = [top - foot for foot, top in pairwise(ledges)]
    return lengths if all(as_meant(feet, units) == share for feet in lengths) else even


def reach(ropes: Sequence[int], units: Units, doubled: bool = False) -> float:
    """How far ropes this long go. A 40 m rope spans 40 m, kept as 131 ft or as 132."""
    strands = 2 if doubled else 1
    feet = sum(ropes) / strands
    if units != "metres":
        return feet
    return max(feet, ceil(sum(as_meant(rope, units) for rope in ropes) / strands))


def _bare_unit(units: Units, usual: Fraction) -> Fraction:
    if usual >= KILOMETRE:
        return MILE if units == "feet" else KILOMETRE
    return {"feet": FOOT, "metres": METRE}.get(units, usual)


@lru_cache(maxsize=1024, typed=True)
def show_length(feet: float | Fraction, units: Units, usual: Fraction = FOOT) -> str:
    """In the unit that a bare number would mean."""
    unit = _bare_unit(units, usual)
    name = {FOOT: "ft", METRE: "m", KILOMETRE: "km", MILE: "mi"}[unit]
    size = float((as_meant(feet, units) if unit == METRE else feet) / unit)
    return f"{size:,.{1 if size < 1000 else 0}f}".removesuffix(".0") + f" {name}"


def write_length(feet: Fraction) -> str:
    """With a unit, so that it reads back the same under any setting."""
    units = {"km": KILOMETRE, "mi": MILE, "ft": FOOT, "m": METRE}
    fitting = (name for name, unit in units.items() if unit <= feet and not 100 * feet % unit)
    name = next(fitting, "ft")
    return f"{float(feet / units[name]):.2f}".rstrip("0").rstrip(".") + f" {name}"


class Length(Phrase):
    def __init__(self, feet: float | Fraction, usual: Fraction = FOOT) -> None:
        super().__init__(show_length, feet, UNITS, usual)
