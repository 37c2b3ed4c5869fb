"""A table that is rolled on: any dice, and rows that cover each result once."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from rules.campaign.toml_files import Name, TomlTable
from rules.campaign.toml_values import Dice, Range
from rules.dice import notation
from rules.dice.rolling import RolledDice

MOST_ROWS = 100


class RolledRow(TomlTable):
    roll: Range
    name: Name

    @property
    def faces(self) -> str:
        return _show_range(*self.roll)


R = TypeVar("R", bound=RolledRow)


def results_of(dice: str) -> Sequence[int]:
    if dice in ("d66", "d666"):
        return [int("".join(digits)) for digits in product("123456", repeat=len(dice) - 1)]
    match = re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", dice)
    if not match or (lowest := int(match[1] or 1) + int(match[3] or 0)) < 0:
        raise ValueError('Write dice that cannot go below 0, such as "d20", "2d6" or "d66".')
    return range(lowest, int(match[1] or 1) * int(match[2]) + int(match[3] or 0) + 1)


def _table_dice(dice: str) -> str:
    dice = dice.removeprefix("+")
    dice = dice[1:] if dice.startswith("1d") else dice
    results_of(dice)
    return dice


TableDice = Annotated[Dice, AfterValidator(_table_dice)]


def roll_on(rows: Sequence[R], dice: str, rolled: RolledDice) -> tuple[R, str]:
    """The row, and the roll as a card shows it."""
    result = notation.amount(dice, rolled.die)
    row = next(row for row in rows if row.roll[0] <= result.total <= row.roll[1])
    shown = re.sub("^1d", "d", result.detail)
    return row, shown if shown.endswith(f"[{result.total}]") else f"{shown} = {result.total}"


def require_covered_once(rows: Sequence[RolledRow], dice: str, what: str) -> None:
    results = results_of(dice)

    def require_no_gap(after: int, before: int, where: str) -> None:
        if gap := [result for result in results if after < result < before]:
            missed = _show_range(gap[0], gap[-1])
            raise ValueError(f"there is a gap: no {what} covers {missed}, just {where}.")

    reached, previous = -1, ""
    for number, row in sorted(enumerate(rows, 1), key=lambda numbered: numbered[1].roll):
        (low, high), this = row.roll, f"{what} {number} ({row.name}, {row.faces})"
        if low < results[0] or high > results[-1]:
            span = f"{results[0]} to {results[-1]}"
            raise ValueError(f"{this} is not within {span}, as {dice} rolls. Change it, or dice.")
        if low <= reached:
            shared = _show_range(low, min(high, reached))
            raise ValueError(f"{previous} and {this} overlap on {shared}.")
        require_no_gap(reached, low, f"before {this}")
        reached, previous = high, this
    require_no_gap(reached, results[-1] + 1, f"after {previous}")


def _show_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
