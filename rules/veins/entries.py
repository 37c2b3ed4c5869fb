"""The one d20 that picks a failure chart's entries."""

from dataclasses import dataclass

from rules.campaign.character import Ability, Scores
from rules.campaign.lengths import in_units
from rules.dice.checks import Faces, thrown
from rules.dice.rolling import Dice
from rules.dice.steps import FAILED, PASSED, ROLLED, Step
from rules.veins.charts import CHARTS
from rules.veins.percentile import is_under
from rules.veins.situation import Situation

IGNORED = "➖"
IN_TURN: tuple[Ability, ...] = ("CON", "STR", "DEX", "INT", "WIS", "CHA")
Entries = tuple[Ability, ...]


@dataclass(frozen=True, slots=True)
class ChartRoll:
    """Means the scores that the d20 fails, in turn."""

    name: str
    grade: int
    scores: Scores
    ties_pass: bool

    @property
    def dice(self) -> tuple[int, ...]:
        return (20,)

    def meaning(self, faces: Faces) -> Entries:
        return tuple(a for a in IN_TURN if not is_under(faces[0], self.scores[a], self.ties_pass))

    def step(self, faces: Faces) -> Step:
        need = "at or under" if self.ties_pass else "under"
        roll = f"{self.name} on the grade {self.grade} chart: {thrown(20, faces)}"
        return Step(ROLLED, roll, f"must be {need} each score in turn")


def roll_entries(climb: Situation, dice: Dice) -> Entries:
    """While CON holds, just the first score to fail counts."""
    grade, scores = climb.leg.grade, climb.scores
    failed = dice.read(ChartRoll(climb.name, grade, scores, climb.roll.ties_pass))
    if "CON" in failed:
        entries = failed[1:]
        dice.note(FAILED, f"CON {scores.CON} fails → every other failure applies")
    else:
        entries = failed[:1]
        dice.note(PASSED, f"CON {scores.CON} holds → only the first failure applies")
    for ability in IN_TURN[1:]:
        score = f"{ability} {scores[ability]}"
        if ability in entries:
            entry = CHARTS[grade][ability]
            dice.note(
                FAILED,
                f"{score} fails → {entry.trouble}",
                in_units(entry.rule, climb.fall_table.units),
            )
        elif ability in failed:
            dice.note(IGNORED, f"{score} fails too, and is ignored")
        else:
            dice.note(PASSED, f"{score} holds")
    return entries
