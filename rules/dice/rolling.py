"""Dice: the rules' only source of chance."""

from collections.abc import Hashable
from typing import Protocol, TypeVar

from rules.dice.checks import Check
from rules.dice.steps import Step

M = TypeVar("M", bound=Hashable)


class RandomSource(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Dice(Protocol):
    """All that an attempt may do with dice, so that odds can walk the same code."""

    def read(self, check: Check[M]) -> M: ...

    def note(self, icon: str, text: str, why: str = "", *, secret: bool = False) -> None: ...


class RolledDice:
    """Dice that are really rolled, and that keep the steps for the card."""

    def __init__(self, source: RandomSource) -> None:
        self._source = source
        self.steps: list[Step] = []

    def die(self, sides: int) -> int:
        """One unrecorded die: the caller notes what it meant."""
        return self._source.randint(1, sides)

    def read(self, check: Check[M]) -> M:
        faces = tuple(map(self.die, check.dice))
        self.steps.append(check.step(faces))
        return check.meaning(faces)

    def note(self, icon: str, text: str, why: str = "", *, secret: bool = False) -> None:
        self.steps.append(Step(icon, text, why, secret))
