"""A roll as it was understood, before any die is thrown."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
FATE_FACES = range(-1, 2)
D20_FACES = range(1, 21)
DIGIT_FACES = {"66": range(11, 67), "666": range(111, 667)}
"""Dice that are thrown as one d6 for each digit."""


class Action(StrEnum):
    """What a modifier does to its pool. The value is its usual spelling."""

    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"
    KEEP_MATCHING = "k"
    DROP_MATCHING = "p"
    REROLL_ONCE = "ro"
    REROLL = "rr"
    REROLL_AND_ADD = "ra"
    EXPLODE = "e"
    COMPOUND = "!!"
    MINIMUM = "mi"
    MAXIMUM = "ma"
    SUCCESS = "t"
    FAILURE = "f"


KEEPS = frozenset({Action.KEEP_HIGHEST, Action.KEEP_LOWEST})
DROPS = frozenset({Action.DROP_HIGHEST, Action.DROP_LOWEST})
REROLLS = frozenset({Action.REROLL, Action.REROLL_ONCE})
EXPLOSIONS = frozenset({Action.EXPLODE, Action.COMPOUND})


@dataclass(frozen=True, slots=True)
class Modifier:
    """`number` is a count of dice for keeps and drops, and otherwise a face."""

    action: Action
    number: int
    comparison: str = "="

    def matches(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. The modifiers apply in order."""

    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Tagged:
    """A part with its own name, as in 1d10[cold]."""

    inner: "Node"
    tag: str


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of equal precedence, worked from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True, slots=True)
class Group:
    """Several totals, of which the highest or the lowest count: max(d8, d6), {d8, d6, d4}kh2."""

    parts: tuple["Node", ...]
    keep: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Bounded:
    """A total with a floor or a ceiling, as in 1d6-1 (min 1)."""

    inner: "Node"
    bound: int
    is_floor: bool


@dataclass(frozen=True, slots=True)
class Stat:
    """An ability on the roller's sheet: its score, or else its modifier."""

    ability: str
    is_score: bool


Node = int | Pool | Negated | Bracketed | Tagged | Chain | Group | Bounded | Stat


@dataclass(frozen=True, slots=True)
class Check:
    """What the total must be for the roll to pass."""

    comparison: str
    target: Node


@dataclass(frozen=True, slots=True)
class Roll:
    value: Node
    check: Check | None
    label: str
