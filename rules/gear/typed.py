"""Gear as people type it: '10 pitons', '30 ft of webbing', '3 cams and a static rope'."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction

from rules.campaign import gear, limits, names
from rules.campaign.lengths import is_unit, parse_feet
from rules.campaign.rope import STANDARD_LENGTH, Rope, RopeKind
from rules.campaign.settings import Units
from rules.refusal import Refusal

_ROPE = re.compile(r"(?:(?P<length>\d.*?) (?:of )?)?(?:(?P<kind>dynamic|static) )?ropes?")
_WEBBING = re.compile(r"(?P<length>\d+ ?\D+?) (?:of )?(?:webbing|cordelette)")
_COUNTED = re.compile(r"(?P<count>\d{1,4}) ?[x×]? (?P<name>.+)")
_ARTICLE = re.compile(r"^an? ", re.IGNORECASE)
_SLOTS = re.compile(r"(?:(?P<whole>\d{1,2}) )?(?P<part>\d{1,3}/[1-9]\d{0,2}|\d{0,2}\.?\d{1,3})")
_FOOD = {gear.singular(word) for word in ("food", "rations", "day of food", "days of food")}


@dataclass(frozen=True, slots=True)
class TypedRope:
    """As much as was said about it."""

    kind: RopeKind | None
    length: int | None

    def fits(self, rope: Rope) -> bool:
        return self.kind in (None, rope.kind) and self.length in (None, rope.length)


def read_list(text: str, count: int | None, units: Units) -> list[tuple[str, int]]:
    """Names and counts. A 'flint and steel' is one thing, since neither part is known gear."""
    listed = names.split_list(text)
    limits.require_room(len(listed), limits.KINDS_OF_ITEM, "things in a list", "Split it up.")
    parts = [_read_one(part, units) for part in listed]
    is_list = len(parts) > 1 and any(
        typed or gear.catalogue_name(name) or _ROPE.fullmatch(name.lower()) for name, typed in parts
    )
    if not is_list or re.search(r"\d,\d", text):
        parts = [_read_one(text, units)]
    if count and any(typed for _, typed in parts):
        raise Refusal("The count is given twice. Leave it out of the item's name.")
    return [(name, count or typed or 1) for name, typed in parts]


def read_rope(name: str, units: Units) -> TypedRope | None:
    if not (typed := _ROPE.fullmatch(name.lower())):
        return None
    return TypedRope(
        names.choose(typed["kind"], STANDARD_LENGTH, "kind of rope") if typed["kind"] else None,
        parse_feet(typed["length"], units) if typed["length"] else None,
    )


def read_slots(text: str) -> Fraction:
    match = _SLOTS.fullmatch(names.tidy(text).replace(",", "."))
    if not match:
        raise Refusal("Write slots as a number or a fraction, such as 1, 0.5 or 1/3.")
    return int(match["whole"] or 0) + Fraction(match["part"])


def misspelt(name: str) -> str | None:
    """The climbing gear that a name was probably meant to be."""
    known = {gear.singular(listed): listed for listed in (*gear.CATALOGUE, "webbing", "rope")}
    close = get_close_matches(gear.singular(name), known, n=1, cutoff=0.8)
    return known[close[0]] if close else None


def _read_one(text: str, units: Units) -> tuple[str, int | None]:
    name, count = _ARTICLE.sub("", names.tidy(text)), None
    if webbing := _WEBBING.fullmatch(name.lower()):
        feet = parse_feet(webbing["length"], units)
        name, count = gear.WEBBING, max(1, round(feet / gear.WEBBING_FEET))
    elif (counted := _COUNTED.fullmatch(name)) and _is_count(counted):
        name, count = counted["name"], int(counted["count"])
    if gear.singular(re.sub(r"^[\d ]+", "", name)) in _FOOD:
        raise Refusal("Food is kept apart from gear: use /food add and /food give.")
    return name, count


def _is_count(counted: re.Match[str]) -> bool:
    """The 10 of '10 torches' is a count, but that of '10 ft pole' is part of the name."""
    first = counted["name"].split()[0].lower()
    is_rope_length = first in ("rope", "dynamic", "static") and int(counted["count"]) >= 10
    return int(counted["count"]) > 0 and not is_unit(first) and not is_rope_length
