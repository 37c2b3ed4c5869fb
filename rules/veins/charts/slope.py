"""Chart 2: a slope, or broken ground."""

from dataclasses import replace
from typing import ClassVar

from rules.campaign.clock import ROUND
from rules.dice.checks import AtLeast, Total
from rules.dice.rolling import Dice
from rules.veins.chart import Chart, ChartEntry, follow_up
from rules.veins.fate import Aftermath, EndState, Entries, VeinsFate, back, falls, halted, through
from rules.veins.grades import SLOPE
from rules.veins.situation import Situation


class Slope(Chart):
    grade = SLOPE
    entries: ClassVar = {
        "STR": ChartEntry("slides to the foot", "for a third of the fall damage"),
        "DEX": ChartEntry("spun round", "a hard roll, or in a slide a save"),
        "INT": ChartEntry("tangled in the pack", "stuck until helped"),
        "WIS": ChartEntry("frozen, leg trembling", "stuck until helped"),
        "CHA": ChartEntry("dislodges another", "who rolls on this chart"),
    }
    cha_dislodges = True

    def combine(self, climb: Situation, entries: Entries, dice: Dice) -> VeinsFate:
        if "STR" in entries:
            slide = falls(climb, EndState.SLID, share=3)
            return replace(slide, why_less="a third of it for a slide")
        if "INT" in entries or "WIS" in entries:  # They roll no more, even if spun round [R].
            return halted(climb, EndState.STUCK)
        if "DEX" in entries:
            return follow_up(climb, dice, "Turn round", through(climb), hard=True)
        return back(climb)  # CHA alone does them no harm [R].

    def leave_marks(self, entries: Entries, after: Aftermath) -> None:
        """In a slide, DEX is a save in place of the roll to turn round [R]."""
        if "DEX" in entries and "STR" in entries and not after.rope_prevents_injury():
            target = after.climber.save_death
            save = AtLeast("Save against death", 20, target, why="spun round in a slide")
            if not after.scene.dice.read(save):
                after.disable_for("knocked out", Total("Rounds out cold", 6), ROUND)
        if "INT" in entries:
            after.disable_until_helped("tangled")
        if "WIS" in entries:
            after.disable_until_helped("frozen")
