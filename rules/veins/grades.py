"""The six grades, and what else can be true of a pitch."""

from dataclasses import dataclass

from rules.campaign.names import fold
from rules.campaign.route import Shape
from rules.refusal import Refusal
from rules.wording import listing


@dataclass(frozen=True, slots=True)
class Grade:
    name: str
    looks_like: str
    shape: Shape


ABSEIL, SLOPE, HARD, VERY_HARD, HUMAN_LIMIT, SUPERHUMAN = range(1, 7)
GRADES = {
    ABSEIL: Grade("abseil", "down a rope", "vertical"),
    SLOPE: Grade("slope", "45° or broken ground", "slab"),
    HARD: Grade("hard", "a vertical wall", "vertical"),
    VERY_HARD: Grade("very hard", "an overhang", "overhang"),
    HUMAN_LIMIT: Grade("human limit", "a ceiling, for thieves only", "roof"),
    SUPERHUMAN: Grade("superhuman", "a reverse overhang, for thieves only", "roof"),
}
THIEF_NEEDS_NO_ROLL = "a thief never rolls on grades 1 and 2"  # [R]
CIRCUMSTANCES = {
    "pressed": "combat, haste or changing conditions, so even easy ground needs a roll",
    "easy": "either order of the two d10 may pass",
    "hard": "both orders of the two d10 must pass",
    "unseen": "the whole pitch cannot be seen, so study does not help",
}


def parse_grade(text: str) -> int:
    typed = fold(text).removeprefix("grade").replace(":", "")
    for number, grade in GRADES.items():
        if typed in (str(number), fold(grade.name), fold(f"{number} {grade.name}")):
            return number
    choices = listing((f"{number} {grade.name}" for number, grade in GRADES.items()), "or")
    problem = f"“{text[:40]}” is not a Veins grade" if text else "A Veins pitch needs a grade"
    raise Refusal(f"{problem}. Choose {choices}.")
