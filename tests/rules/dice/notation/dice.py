"""Dice that do as a test tells them."""

import random

import pytest

from rules.dice.notation import roll
from rules.dice.rolling import RolledDice
from rules.refusal import Refusal
from tests.dice import Script


def lowest(sides):
    return 1


def highest(sides):
    return sides


def seeded(seed=1):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


def scripted(text, *rolls):
    """The results of a command that must use exactly these dice."""
    script = Script()
    script.load(*rolls)
    results = roll(text, RolledDice(script).die)
    script.assert_spent()
    return results


def refusal(text):
    """The message of a command that must be refused before any die is thrown."""
    with pytest.raises(Refusal) as caught:
        roll(text, lambda sides: pytest.fail("a die was thrown"))
    return str(caught.value)
