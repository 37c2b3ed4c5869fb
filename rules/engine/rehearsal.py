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
    for prompt in scene.campaign.prompts.values():
        if prompt.proposal:
            copy.remove(prompt)  # Or a move of the copy's would have it rehearsed in turn.
    with suppress(_DieNeededError):
        yield copy
