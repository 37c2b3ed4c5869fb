"""Ways to read a few dice. A rule gets back only the meaning; the faces go on the card."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.dice.steps import ROLLED, Step, verdict
from rules.text import Text
from rules.wording import number, plus

Meaning = TypeVar("Meaning", bound=Hashable, covariant=True)
Faces = tuple[int, ...]
MOST_FACES_SHOWN = 20


class Check(Hashable, Protocol[Meaning]):
    """Frozen and hashable, so that exact odds can remember how its faces divide."""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order rolled."""

    def meaning(self, faces: Faces) -> Meaning: ...

    def step(self, faces: Faces) -> Step: ...


def thrown(sides: int, faces: Sequence[int]) -> str:
    """'d20 [7]' or '3d4 [2, 4, 1]'."""
    shown = ", ".join(map(str, faces[:MOST_FACES_SHOWN]))
    more = ", …" if len(faces) > MOST_FACES_SHOWN else ""
    return f"{len(faces) if len(faces) > 1 else ''}d{sides} [{shown}{more}]"


@dataclass(frozen=True, slots=True)
class AtLeast:
    """Passes when the die plus its bonus reaches the need."""

    label: Text
    sides: int
    need: int
    bonus: int = 0
    why: Text = ""

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,)

    def meaning(self, faces: Faces) -> bool:
        return faces[0] + self.bonus >= self.need

    def step(self, faces: Faces) -> Step:
        total = f"{plus(self.bonus)} = {number(faces[0] + self.bonus)}" if self.bonus else ""
        text = f"{thrown(self.sides, faces)}{total}, needs {number(self.need)}"
        return Step(verdict(self.meaning(faces)), text, self.why, label=self.label)


@dataclass(frozen=True, slots=True)
class AtMost:
    """Passes when the die shows no more than the target."""

    label: Text
    sides: int
    target: int
    why: Text = ""
    secret: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,)

    def meaning(self, faces: Faces) -> bool:
        return faces[0] <= self.target

    def step(self, faces: Faces) -> Step:
        text = f"{thrown(self.sides, faces)}, needs {number(self.target)} or less"
        return Step(verdict(self.meaning(faces)), text, self.why, self.secret, self.label)


@dataclass(frozen=True, slots=True)
class Total:
    """A plain roll that means its sum, scaled if need be: 'Shaft: d10 [4] × 2 = 8 m'."""

    label: Text
    sides: int
    count: int = 1
    times: int = 1
    unit: str = ""
    secret: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * self.count

    def meaning(self, faces: Faces) -> int:
        return sum(faces) * self.times

    def step(self, faces: Faces) -> Step:
        text = thrown(self.sides, faces)
        if self.times != 1:
            text += f" × {self.times}"
        if self.times != 1 or self.count != 1:
            text += f" = {self.meaning(faces)}"
        return Step(ROLLED, text + self.unit, secret=self.secret, label=self.label)
