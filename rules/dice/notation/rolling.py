"""From typed text to results."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from rules.dice.notation.evaluation import Table, Thrown
from rules.dice.notation.parser import parse
from rules.dice.notation.text import detail, expression
from rules.dice.notation.tree import COMPARISONS, Roll
from rules.refusal import Refusal

_parse = lru_cache(maxsize=256)(parse)


@dataclass(frozen=True, slots=True)
class Result:
    """One roll. `passed` is None unless it had a comparison. All its text is plain."""

    total: int
    passed: bool | None
    _roll: Roll
    _thrown: tuple[Thrown, ...] = field(repr=False, hash=False)

    @property
    def expression(self) -> str:
        """The roll as it was understood: 4d6kh3 + 2."""
        return expression(self._roll)

    @property
    def label(self) -> str:
        return self._roll.label

    @property
    def detail(self) -> str:
        """The dice and the arithmetic: 4d6kh3 [6, 5, 3, (1)] + 2."""
        return detail(self._roll, self._thrown)


def roll(text: str, die: Callable[[int], int]) -> tuple[Result, ...]:
    """Make every roll in the text. `die(sides)` gives a face from 1 to `sides`."""
    view = Table(die)
    return tuple([_throw(parsed, view) for parsed in _parse(text)])


def amount(text: str, die: Callable[[int], int]) -> Result:
    """Make the one roll that says how much something changes: -1d6, +3, 5."""
    first, *others = _parse(text, words_need_dice=False)
    if others:
        raise Refusal(f"An amount is one roll, and this is {len(others) + 1}. Try -1d6 or +3.")
    if first.check:
        raise Refusal(f"An amount has no comparison ({first.check.comparison}). Try -1d6 or +3.")
    return _throw(first, Table(die))


def _throw(parsed: Roll, view: Table) -> Result:
    total = view.total(parsed.value)
    check = parsed.check
    passed = COMPARISONS[check.comparison](total, view.total(check.target)) if check else None
    return Result(total, passed, parsed, view.clear())
