"""How an attempt ends, before any damage is rolled, and the odds of each ending."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.dice.amount import Amount, average, chance_to_reach

Ending = Literal["success", "safe", "undecided", "caught", "fall"]
NEVER = Fraction(0)


@dataclass(frozen=True, slots=True)
class Fate:
    """A ruleset's own fate extends this with whatever it needs to settle the attempt."""

    ending: Ending
    harm: tuple[Amount, ...] = ()
    """To the climber."""
    dies: bool = False


@dataclass(frozen=True, slots=True)
class Odds:
    """The first five add up to 1."""

    success: Fraction
    safe: Fraction
    undecided: Fraction
    caught: Fraction
    fall: Fraction
    damage: Fraction
    """On average, over every ending."""
    down: Fraction
    """Reaching 0 HP, or dying."""
    dead: Fraction


def weigh(fates: Iterable[tuple[Fate, Fraction]], hp: int, zero_kills: bool = False) -> Odds:
    endings = dict.fromkeys(("success", "safe", "undecided", "caught", "fall"), NEVER)
    damage = down = dead = NEVER
    for fate, chance in fates:
        endings[fate.ending] += chance
        damage += chance * sum(map(average, fate.harm))
        if fate.dies:
            dead += chance
        elif fate.harm:
            down += chance * chance_to_reach(fate.harm, hp)
    return Odds(
        **endings, damage=damage, down=down + dead, dead=down + dead if zero_kills else dead
    )
