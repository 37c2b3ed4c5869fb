"""How a Veins attempt ends for the climber."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.campaign.falls import fall_damage
from rules.climbing.fate import Ending, Fate
from rules.dice.amount import Amount
from rules.veins.entries import Entries
from rules.veins.situation import Situation


class Plight(Enum):
    THROUGH = auto()
    BACK = auto()
    STUCK = auto()
    """Until helped."""
    CLINGING = auto()
    """After a failed follow-up, with the chart to roll again."""
    HANGING = auto()
    """On a rope that has snagged."""
    SLID = auto()
    FALLEN = auto()
    FALLING = auto()
    """How hard they land is up to whoever holds the rope."""


@dataclass(frozen=True, slots=True, kw_only=True)
class VeinsFate(Fate):
    plight: Plight
    height: float
    feet_fallen: float = 0
    entries: Entries = ()
    by_dyno: bool = False
    lands_on_someone: bool = False


def through(climb: Situation, by_dyno: bool = False) -> VeinsFate:
    return VeinsFate("success", plight=Plight.THROUGH, height=climb.leg.goal, by_dyno=by_dyno)


def back(climb: Situation) -> VeinsFate:
    return VeinsFate("safe", plight=Plight.BACK, height=climb.leg.start)


def halted(climb: Situation, plight: Plight) -> VeinsFate:
    ending: Ending = "safe" if plight is Plight.STUCK else "undecided"
    return VeinsFate(ending, plight=plight, height=climb.leg.middle)


def drops(
    climb: Situation, feet: float, to: float, plight: Plight = Plight.FALLEN, share: int = 1
) -> VeinsFate:
    """A softening rope absorbs the damage. Otherwise they take one `share` of it."""
    if climb.cushioned:
        return VeinsFate("caught", plight=plight, height=to, feet_fallen=feet)
    whole = fall_damage(feet, climb.fall_table)
    harm = Amount(whole.dice, whole.bonus, whole.multiplied, share if whole.dice else 1)
    return VeinsFate("fall", (harm,), plight=plight, height=to, feet_fallen=feet)


def falls(climb: Situation, plight: Plight = Plight.FALLEN, share: int = 1) -> VeinsFate:
    """From the mid-point to the ledge below, or on a softening rope to the pitch's foot."""
    end = climb.leg.foot if climb.cushioned else climb.leg.ledge
    return drops(climb, climb.leg.middle - end, end, plight, share)
