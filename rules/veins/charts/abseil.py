"""Chart 1: going down a rope."""

from dataclasses import replace
from typing import ClassVar

from rules.campaign.character import Character
from rules.campaign.clock import TURN, Duration, seconds_to_cover
from rules.campaign.condition import Condition
from rules.campaign.lengths import Length
from rules.dice.rolling import Dice
from rules.dice.steps import NOTE, TIME
from rules.engine.action import Consequence
from rules.engine.conditions import WaitOut
from rules.refusal import Refusal
from rules.request import Offer
from rules.text import say
from rules.veins.cascade import Cascade
from rules.veins.chart import Chart, ChartEntry
from rules.veins.choices import PausedAttempt, ResumeAttempt, can_still_act
from rules.veins.climb_roll import ClimbRoll
from rules.veins.fate import Aftermath, EndState, Entries, VeinsFate, back, drops, through
from rules.veins.grades import ABSEIL
from rules.veins.situation import FEET_A_MINUTE, Leg, Situation

SLIP_FEET = 10
ROPE_SHORT_FEET = 10
TIRED = "tired from abseiling"


class Abseil(Chart):
    grade = ABSEIL
    entries: ClassVar = {
        "STR": ChartEntry("tired", "no going up or helping for a turn"),
        "DEX": ChartEntry("slips down the rope", say("{}, with fall damage", Length(SLIP_FEET))),
        "INT": ChartEntry("the rope snags", say("{} from the bottom", Length(ROPE_SHORT_FEET))),
        "WIS": ChartEntry("off the rope's end", "a drop, if the rope has snagged"),
        "CHA": ChartEntry("dislodges another", "who must make the climb roll"),
    }
    cha_dislodges = True

    def combine(self, climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
        """On INT the rope has snagged, however long it is. WIS does harm only then [R]."""
        leg = climb.leg
        slip = SLIP_FEET if "DEX" in entries else 0
        if "INT" in entries and "WIS" not in entries:
            rope_end = leg.low + min(ROPE_SHORT_FEET, leg.length)
            slipped = drops(climb, min(slip, leg.length), rope_end, EndState.HANGING)
            return replace(slipped, ending="undecided")
        if "WIS" in entries and "INT" not in entries:
            dice.note(NOTE, "WIS without INT: the rope hangs free, so that does no harm")
        off_the_end = ROPE_SHORT_FEET if "INT" in entries else 0
        if feet := min(slip + off_the_end, leg.length):
            return drops(climb, feet, leg.low)
        return through(climb)

    def leave_marks(self, entries: Entries, after: Aftermath) -> None:
        if "STR" in entries:
            effect = "cannot climb up or help, and acts a level lower"
            after.mark(Condition(TIRED, effect, "time", after.climber.time + TURN, ("help",)))

    def ask(self, entries: Entries, after: Aftermath) -> None:
        """Whoever hangs on the snagged rope may drop, or climb back [R]."""
        scene, climber = after.scene, after.climber
        if after.fate.state is not EndState.HANGING or not climber.can("act"):
            return
        paused = PausedAttempt.of(after)
        gap = scene.campaign.length(after.fate.height - after.climb.leg.low)
        question = f"{climber.name}'s rope has snagged, {gap} short of the bottom."
        options: dict[str, Consequence] = {f"Drop {gap}": DropOffTheRope(paused=paused)}
        if climber.condition(TIRED):
            question += " They are too tired to climb back."
        else:
            options = {"Climb back": ClimbBackUpTheRope(paused=paused), **options}
        scene.ask(question, options, answerers=[climber], subject=climber)

    def dislodged_at(self, leg: Leg, height: float) -> Leg | None:
        """Their trouble carries them on down."""
        down = replace(leg, start=height, goal=leg.low, middle=(height + leg.low) / 2)
        return down if height > leg.low else None

    def holds_on(self, name: str, roll: ClimbRoll, dice: Dice) -> bool:
        """They make the climb roll, even a thief, and stay put if it passes [R]."""
        return dice.read(replace(roll, label=f"{name} holds on"))


class DropOffTheRope(ResumeAttempt, kind="DropOffTheRope"):
    def resume(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        gap = min(ROPE_SHORT_FEET, climb.leg.length)
        cascade.apply_fate(climber, climb, drops(climb, gap, climb.leg.low))


class ClimbBackUpTheRope(ResumeAttempt, kind="ClimbBackUpTheRope"):
    def resume(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        if can_still_act(cascade, climber):
            seconds = seconds_to_cover(abs(climb.leg.start - climber.place.height), FEET_A_MINUTE)
            cascade.scene.spend([climber], seconds)
            cascade.scene.note(TIME, say("{} of climbing", Duration(seconds)))
            cascade.apply_fate(climber, climb, back(climb))


def require_rested(climber: Character) -> None:
    """The tired may go on down, but not back up."""
    if tired := climber.condition(TIRED):
        wait = Offer("Wait it out", WaitOut(character=climber.id), primary=True)
        raise Refusal(f"{climber.name} is {tired}.", wait)
