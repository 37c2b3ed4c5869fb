"""The Veins cascade: the climb roll, the chart, and what each combination of entries comes to."""

from dataclasses import replace

from rules.dice.checks import AtLeast
from rules.dice.rolling import Dice
from rules.dice.steps import NOTE, PASSED, ROPE, TIME, WARNING
from rules.veins.entries import Entries, roll_entries
from rules.veins.fate import Plight, VeinsFate, back, drops, falls, halted, through
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE, SUPERHUMAN, VERY_HARD
from rules.veins.seconds import FootholdsLast, Seconds
from rules.veins.situation import Situation
from rules.veins.study import STUDIES
from rules.wording import listing

SLIP_FEET = 10
ROPE_SHORT_FEET = 10
SLIDE_SHARE = 3


def roll_attempt(climb: Situation, dice: Dice) -> VeinsFate:
    if climb.new_study:
        dice.note(TIME, f"{climb.name} takes {STUDIES[climb.new_study].name}")
    if climb.belay:
        softens = "softens" if climb.cushioned else "does not soften"
        dice.note(ROPE, f"{climb.partner} holds a {climb.belay.rope} rope", f"it {softens} a fall")
    if climb.excused:
        dice.note(PASSED, f"{climb.roll.label}: no roll needed", climb.excused)
        return through(climb)
    return through(climb) if dice.read(climb.roll) else face_the_chart(climb, dice)


def face_the_chart(climb: Situation, dice: Dice) -> VeinsFate:
    entries = roll_entries(climb, dice)
    if not entries:
        dice.note(NOTE, "No entry applies, so nothing worse happens")
        return back(climb)
    return replace(_READINGS[climb.leg.grade](climb, entries, dice), entries=entries)


def _abseil(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    leg = climb.leg
    slip = SLIP_FEET if "DEX" in entries else 0
    if "INT" in entries and "WIS" not in entries:
        rope_end = leg.low + min(ROPE_SHORT_FEET, leg.length)
        slipped = drops(climb, min(slip, leg.length), rope_end, Plight.HANGING)
        return replace(slipped, ending="undecided")
    if "WIS" in entries and "INT" not in entries:
        dice.note(NOTE, "WIS without INT: the rope hangs free, so that does no harm")
    off_the_end = ROPE_SHORT_FEET if "INT" in entries else 0
    if feet := min(slip + off_the_end, leg.length):
        return drops(climb, feet, leg.low)
    return through(climb)


def _slope(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    if "STR" in entries:
        return falls(climb, Plight.SLID, SLIDE_SHARE)
    if "INT" in entries or "WIS" in entries:
        return halted(climb, Plight.STUCK)
    if "DEX" in entries:
        return _roll_to_go_on(climb, dice, "Turn round", hard=True)
    return back(climb)


def _hard(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    shaking, slipping = "STR" in entries, "DEX" in entries
    no_way_on, no_way_back = "INT" in entries, "WIS" in entries
    if slipping and no_way_on:
        dice.note(WARNING, "DEX with INT is a fall", "must go on, and cannot")
        return _falls_on_those_below(climb, entries)
    if no_way_on and no_way_back:
        dice.note(WARNING, "INT with WIS is a trap", "no way on, and no way back")
        return halted(climb, Plight.STUCK)
    if shaking and slipping:
        if not dice.read(FootholdsLast()):
            return _falls_on_those_below(climb, entries)
    elif shaking:
        dice.read(Seconds("Rests for", 20))
    elif slipping:
        dice.read(Seconds("The footholds go in", 6))
    else:
        return through(climb) if no_way_back else back(climb)
    if no_way_on:
        return _roll_to_go_back(climb, dice, hard=True)
    return _roll_to_go_on(climb, dice, "Go on", hard=True)


def _falls_on_those_below(climb: Situation, entries: Entries) -> VeinsFate:
    if "CHA" in entries and climb.someone_below and not climb.cushioned:
        return replace(falls(climb, share=2), lands_on_someone=True)
    return falls(climb)


def _very_hard(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    fate = _on_the_overhang(climb, tuple(entry for entry in entries if entry != "CHA"), dice)
    if fate.ending == "caught" and "CHA" in entries:
        return halted(climb, Plight.FALLING)
    return fate


def _on_the_overhang(climb: Situation, demands: Entries, dice: Dice) -> VeinsFate:
    match demands:
        case ():
            return back(climb)
        case ("STR",):
            dice.read(Seconds("The grip goes in", 6))
            return _dyno(climb, dice)
        case ("DEX",):
            return _roll_to_go_back(climb, dice)
        case ("INT",):
            dice.read(Seconds("Holds on for", 20))
            return _dyno(climb, dice)
        case ("WIS",):
            dice.read(Seconds("Must move within", 10))
            return _roll_to_go_on(climb, dice, "Go on")
    dice.note(WARNING, f"{listing(demands)} at once is a fall", "no one move answers them")
    return falls(climb)


def _human_limit(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    return falls(climb)


def _superhuman(climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
    lands_head_first = "DEX" in entries and not climb.cushioned
    save = AtLeast("Save against death", 20, climb.save_death, why="for landing head first")
    return replace(falls(climb), dies=lands_head_first and not dice.read(save))


def _roll_to_go_on(climb: Situation, dice: Dice, label: str, hard: bool = False) -> VeinsFate:
    passed = dice.read(climb.roll.follow_up(label, hard=hard))
    return through(climb) if passed else halted(climb, Plight.CLINGING)


def _roll_to_go_back(climb: Situation, dice: Dice, hard: bool = False) -> VeinsFate:
    passed = dice.read(climb.roll.follow_up("Go back", hard=hard))
    return back(climb) if passed else halted(climb, Plight.CLINGING)


def _dyno(climb: Situation, dice: Dice) -> VeinsFate:
    return through(climb, by_dyno=True) if dice.read(climb.roll.dyno()) else falls(climb)


_READINGS = {
    ABSEIL: _abseil,
    SLOPE: _slope,
    HARD: _hard,
    VERY_HARD: _very_hard,
    HUMAN_LIMIT: _human_limit,
    SUPERHUMAN: _superhuman,
}
