"""The Alpine cascade: the climb, the belay, the fall."""

from dataclasses import dataclass

from rules.alpine.situation import Situation
from rules.campaign.falls import fall_damage
from rules.climbing.fate import Fate
from rules.dice.amount import Amount
from rules.dice.checks import Total
from rules.dice.rolling import Dice
from rules.dice.steps import PASSED

HEIGHT_OF_FALL = Total("How far up the pitch", 4, times=25, unit="%")


@dataclass(frozen=True, slots=True)
class AlpineFate(Fate):
    feet_fallen: float = 0


def roll_attempt(pitch: Situation, dice: Dice) -> AlpineFate:
    if pitch.climb is None:
        dice.note(PASSED, "Climb: no roll needed", "easy ground for a climber of this experience")
        return AlpineFate("success")
    if dice.read(pitch.climb):
        return AlpineFate("success")
    if pitch.style == "solo":
        return _falls(pitch, dice)
    belay_holds = dice.read(pitch.belay)
    if pitch.style == "lead":
        return _caught(pitch) if belay_holds else _falls(pitch, dice)
    return AlpineFate("safe") if belay_holds else _caught(pitch)


def _caught(pitch: Situation) -> AlpineFate:
    p = pitch.protection
    shock = Amount((4,) * p, bonus=-p) if pitch.rope == "dynamic" else Amount((6,) * p)
    return AlpineFate("caught", (shock,))


def _falls(pitch: Situation, dice: Dice) -> AlpineFate:
    feet = pitch.drop.feet
    if not pitch.drop.level:
        feet += pitch.length * dice.read(HEIGHT_OF_FALL) / 100
    return AlpineFate("fall", (fall_damage(feet, pitch.fall_table),), feet_fallen=feet)
