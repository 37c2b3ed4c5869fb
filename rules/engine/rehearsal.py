"""Trying an action out as far as its first die, to learn what is known beforehand."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from rules.dice.rolling import RolledDice
from rules.engine.scene import Scene


class _DieNeededError(Exception):
    pass


class _NoDice:
    def randint(self, a: int, b: int, /) -> int:
        raise _DieNeededError


@contextmanager
def rehearsal(scene: Scene, agreed: Iterable[int]) -> Iterator[Scene]:
    """A copy to throw away, in which those characters are willing. A die ends the block."""
    copy = Scene(scene.campaign, scene.caller, RolledDice(_NoDice()))
    copy.agreed = frozenset(agreed)
    with suppress(_DieNeededError):
        yield copy
