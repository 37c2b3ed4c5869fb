"""Damage that has not been rolled yet, so that play can roll it and odds can weigh it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, groupby
from math import inf, prod
from operator import add, mul, sub

from rules.dice.checks import thrown
from rules.dice.rolling import RolledDice
from rules.text import Phrase, Text
from rules.wording import plus


@dataclass(frozen=True, slots=True)
class Amount:
    """The dice added or multiplied, plus the bonus, over the divisor and rounded down."""

    dice: tuple[int, ...] = ()
    bonus: int = 0
    multiplied: bool = False
    divisor: int = 1

    def __str__(self) -> str:
        return self._written(
            f"{count if count > 1 else ''}d{sides}" for sides, count in self._handfuls()
        )

    def roll(self, dice: RolledDice) -> tuple[int, Text]:
        """The total, and its working: '3d4 [2, 4, 1] − 3 = 4'."""
        handfuls = [(s, [dice.die(s) for _ in range(count)]) for s, count in self._handfuls()]
        faces = [face for _, handful in handfuls for face in handful]
        total = self._total(prod(faces) if self.multiplied else sum(faces))
        return total, Phrase(self._working, handfuls, total)

    def _working(self, handfuls: list[tuple[int, list[int]]], total: int) -> str:
        return f"{self._written(thrown(*handful) for handful in handfuls)} = {total}"

    def _total(self, rolled: int) -> int:
        return max(0, rolled + self.bonus) // self.divisor

    def _handfuls(self) -> list[tuple[int, int]]:
        if self.multiplied:
            return [(sides, 1) for sides in self.dice]
        return [(sides, len(list(same))) for sides, same in groupby(self.dice)]

    def _written(self, terms: Iterable[str]) -> str:
        text = ((" × " if self.multiplied else " + ").join(terms) or "0") + plus(self.bonus)
        return text if self.divisor == 1 else f"({text}) ÷ {self.divisor}"


@lru_cache(maxsize=512)
def average(amount: Amount) -> Fraction:
    if amount.divisor > 1 or len(amount.dice) + amount.bonus < 0:
        ways = _ways_under(amount, inf)
        return Fraction(sum(total * count for total, count in ways.items()), prod(amount.dice))
    means = [Fraction(sides + 1, 2) for sides in amount.dice]
    return Fraction((prod(means) if amount.multiplied else sum(means)) + amount.bonus)


@lru_cache(maxsize=512)
def chance_to_reach(amounts: tuple[Amount, ...], need: int) -> Fraction:
    """The chance that the amounts together come to `need` or more."""
    short: Mapping[int, int] = {0: 1} if need > 0 else {}
    for amount in amounts:
        short = _combine(short, _ways_under(amount, need), need, add)
    return 1 - Fraction(sum(short.values()), prod(prod(amount.dice) for amount in amounts))


@lru_cache(maxsize=512)
def chances_under(amount: Amount, cap: int) -> Mapping[int, float]:
    """The chance of each total under the cap."""
    throws = prod(amount.dice)
    return {total: ways / throws for total, ways in _ways_under(amount, cap).items()}


def _ways_under(amount: Amount, cap: float) -> Mapping[int, int]:
    """The ways to roll each total under the cap, which keeps a hundred dice quick."""
    roll = _products_under if amount.multiplied else _sums_under
    rolled = roll(amount.dice, cap * amount.divisor - amount.bonus)
    totals: Counter[int] = Counter()
    for value, ways in rolled.items():
        totals[amount._total(value)] += ways
    return totals


def _sums_under(dice: Iterable[int], cap: float) -> Mapping[int, int]:
    """With one more die, a sum has as many ways as the `sides` sums below it had together."""
    ways = [1]
    for sides in dice:
        below = list(accumulate(ways + [0] * (sides - 1), initial=0))
        ways = list(map(sub, below, [0] * sides + below))
        if len(ways) > cap:
            del ways[max(0, int(cap)) :]
    return {total: count for total, count in enumerate(ways) if count}


def _products_under(dice: Iterable[int], cap: float) -> Mapping[int, int]:
    rolled: Mapping[int, int] = {1: 1}
    for sides in dice:
        rolled = _combine(rolled, dict.fromkeys(range(1, sides + 1), 1), cap, mul)
    return rolled


def _combine(
    left: Mapping[int, int], right: Mapping[int, int], cap: float, join: Callable[[int, int], int]
) -> Mapping[int, int]:
    combined: Counter[int] = Counter()
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            if (value := join(a, b)) < cap:
                combined[value] += a_ways * b_ways
    return combined
