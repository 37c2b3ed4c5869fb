"""Scripted dice. `d20(3), d4(4, 1)` is a d20 that shows 3, and then two d4 that show 4 and 1."""

import random
from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class Roll:
    sides: int
    faces: tuple[int, ...]

    def __repr__(self):
        return f"d{self.sides}({', '.join(map(str, self.faces))})"


def die(sides):
    return lambda *faces: Roll(sides, faces)


d2, d3, d4, d6, d8, d10, d12, d20, d100, d1000 = map(die, (2, 3, 4, 6, 8, 10, 12, 20, 100, 1000))


class Script(random.Random):
    """Dice that show the faces they were loaded with. Another die, or one more, fails the test."""

    def __init__(self):
        super().__init__(0)
        self.load()

    def load(self, *rolls, then=None):
        """`then` covers any further dice: a roll to repeat, "random", or a face that any die
        shows as nearly as it can, for dice that the test is not about."""
        self.faces, self.then = deque(), then
        for roll in rolls:
            assert isinstance(roll, Roll), f"say which die shows {roll}, as in d20({roll})"
            self.faces += (Roll(roll.sides, (face,)) for face in roll.faces)

    def randint(self, low, high):
        assert low == 1
        roll = self.faces.popleft() if self.faces else self.then
        if isinstance(roll, Roll):
            assert roll.sides == high, f"a d{high} was rolled where the script has {roll}"
            [face] = roll.faces
            assert 1 <= face <= high, f"a d{high} cannot show {face}"
            return face
        assert roll, f"an unexpected d{high} was rolled"
        return super().randint(low, high) if roll == "random" else min(roll, high)

    def assert_spent(self):
        assert not self.faces, f"{list(self.faces)} were never rolled"
