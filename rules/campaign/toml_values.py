"""The values in a table's file that TOML has no type for: dice, spans, lengths and ranges."""

import re
from fractions import Fraction
from typing import Annotated, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from rules.campaign.character import ATTRIBUTES, Attribute, Cause
from rules.campaign.clock import DAY, parse_duration
from rules.campaign.gear import MOST_LITRES
from rules.campaign.lengths import METRE, parse_length
from rules.campaign.names import fold, tidy
from rules.campaign.toml_files import Name, Shift, checked, one_of
from rules.dice import notation
from rules.dice.amount import Amount
from rules.refusal import Refusal

MOST_DICE = 20
MOST_SIDES = 100
LARGEST_ROLL = 1000
_SLOTS = re.compile(r"(?:(?P<whole>\d{1,2}) )?(?P<part>\d{1,3}/[1-9]\d{0,2}|\d{0,2}\.?\d{1,3})")
_DICE = re.compile(r"[+-]?(\d{1,4}|(?P<count>\d{0,3})d[1-9]\d{0,2}(\*\d{1,3})?([+-]\d{1,3})?)")
_RANGE = re.compile(r"(\d{1,4})(?:(?:-|to|\.\.)(\d{1,4}))?")


def highest(dice: str) -> int:
    return abs(notation.amount(dice, lambda sides: sides).total)


def feet_in(length: str) -> Fraction:
    return parse_length(length, "by ruleset", METRE)


def _compact(value: object) -> str:
    return re.sub("[‐-―−]", "-", tidy(str(value))).lower().replace(" ", "")


def _dice(value: object) -> str:
    text = re.sub("[x×]", "*", _compact(value))
    if not (match := _DICE.fullmatch(text)):
        raise ValueError('Write a number, or dice such as "d6", "-2d10", "d10*2" or "2d6+1".')
    if int(match["count"] or 1) > MOST_DICE or checked(highest, text) > LARGEST_ROLL:
        raise ValueError(f"The limit is {MOST_DICE} dice, and {LARGEST_ROLL:,} on the roll.")
    return text


def _amount(value: object) -> Amount:
    """Damage or healing, in the forms for which there are exact odds."""
    text = re.sub("[x×]", "*", _compact(value))
    if product := re.fullmatch(r"1?d([1-9]\d{0,2})\*1?d([1-9]\d{0,2})", text):
        amount = Amount((int(product[1]), int(product[2])), multiplied=True)
    elif match := re.fullmatch(r"(?:([1-9]\d?)?d([1-9]\d{0,2})([+-]\d{1,3})?)|(\d{1,3})", text):
        dice = (int(match[2]),) * int(match[1] or 1) if match[2] else ()
        amount = Amount(dice, int(match[3] or match[4] or 0))
    else:
        raise ValueError('Write a number up to 999, or dice such as "d6", "2d4+1" or "d6*d8".')
    if len(amount.dice) > MOST_DICE or max(amount.dice, default=0) > MOST_SIDES:
        raise ValueError(f"The limit is {MOST_DICE} dice, of {MOST_SIDES} sides.")
    if len(amount.dice) + amount.bonus < 0:
        raise ValueError("It could come to less than nothing. Take off less.")
    return amount


def read_slots(text: str) -> Fraction:
    match = _SLOTS.fullmatch(tidy(text).replace(",", "."))
    if not match:
        raise Refusal("Write slots as a number or a fraction, such as 1, 0.5 or 1/3.")
    return int(match["whole"] or 0) + Fraction(match["part"])


def _span(value: object) -> str:
    if not 0 < checked(parse_duration, value) <= DAY:
        raise ValueError("It must be from 1 second to 1 day.")
    return str(value)


def _half_litres(value: object) -> int:
    if not re.fullmatch(r"\d{1,2}(\.[05])?", text := str(value)) or float(text) > MOST_LITRES:
        raise ValueError(f"Write whole or half litres up to {MOST_LITRES}, such as 2 or 1.5.")
    return round(2 * float(text))


def _length(value: object) -> str:
    if not checked(feet_in, value):
        raise ValueError("It must be more than nothing.")
    return str(value)


def _range(value: object) -> tuple[int, int]:
    if match := _RANGE.fullmatch(_compact(value)):
        # Percentile dice show 100 as 00, and printed tables follow them.
        low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
        if 0 <= low <= high <= LARGEST_ROLL:
            return low, high
    raise ValueError('Write a range from low to high, such as "26-40".')


def _cause(name: str) -> str:
    """The rules know some causes by name: rest recovers exertion, and camp spares hunger."""
    return next((cause for cause in get_args(Cause) if fold(cause) == fold(name)), name)


CauseName = Annotated[Name, AfterValidator(_cause)]
Dice = Annotated[str, BeforeValidator(_dice)]
Rolled = Annotated[Amount, PlainValidator(_amount)]
Slots = Annotated[Fraction, PlainValidator(lambda value: checked(read_slots, value))]
Span = Annotated[str, BeforeValidator(_span)]
Seconds = Annotated[int, PlainValidator(lambda value: parse_duration(_span(value)))]
HalfLitres = Annotated[int, BeforeValidator(_half_litres)]
Length = Annotated[str, BeforeValidator(_length)]
Range = Annotated[tuple[int, int], BeforeValidator(_range)]
AttributeName = Annotated[Attribute, one_of(ATTRIBUTES, "attribute")]
Amounts = Annotated[dict[AttributeName, Shift], Field(min_length=1)]
