"""How hard a pitch is to climb (D) and to protect (P)."""

from dataclasses import replace

from rules.alpine.scales import parse_grade, yosemite
from rules.campaign.names import fold
from rules.campaign.route import Pitch, Shape, Surface
from rules.climbing.ruleset import PitchTerms
from rules.dice.checks import thrown
from rules.dice.rolling import RolledDice
from rules.dice.steps import NOTE, ROLLED
from rules.refusal import Refusal
from rules.wording import plus

WORST_PROTECTION = 10
SHAPE_MODIFIER: dict[Shape, int] = {"slab": -1, "vertical": 0, "overhang": 2, "roof": 4}
SHAPE_MINIMUM: dict[Shape, int] = {"slab": 1, "vertical": 1, "overhang": 10, "roof": 13}  # [R]
CIRCUMSTANCES: dict[str, tuple[Surface | None, int]] = {
    "crumbling": ("rock", 2),
    "wet": ("rock", 2),
    "icy": ("rock", 4),
    "fragile": ("ice", 2),
    "melting": ("ice", 2),
    "rotten": ("ice", 3),
    "exposed": (None, 1),
}
"""The surface that each belongs to, if only one, and what it adds to the DC."""
ON_ICE = {"wet": "melting", "icy": "fragile"}
"""What the weather that does this to rock does to ice [R]."""


def suited(circumstances: tuple[str, ...], pitch: Pitch) -> tuple[str, ...]:
    words = ON_ICE if pitch.surface == "ice" else {}
    return tuple(dict.fromkeys(words.get(word, word) for word in circumstances))


def graded(pitch: Pitch, terms: PitchTerms, dice: RolledDice) -> Pitch:
    typed, least = fold(terms.grade or ""), 0
    if typed == "random":
        difficulty = _random_difficulty(pitch.shape, dice)
        pitch = replace(pitch, grade=difficulty, grade_name=yosemite(difficulty))
    elif typed:
        grade = parse_grade(terms.grade or "")
        surface = "ice" if grade.is_ice and terms.surface is None else pitch.surface
        pitch = replace(pitch, grade=grade.difficulty, grade_name=grade.name, surface=surface)
        least = min(grade.least_protection, grade.difficulty)
    elif not pitch.grade:
        raise Refusal("An Alpine pitch needs a grade, such as 5.10a, 6a+, WI4 or random.")
    pitch = replace(pitch, circumstances=suited(pitch.circumstances, pitch))
    require_suited(pitch.circumstances, pitch.surface)

    protection = terms.protection or pitch.protection or _random_protection(pitch.grade, dice)
    if protection < least and not terms.protection:
        dice.note(NOTE, f"Protection: P {protection} → {least}", f"as it is {pitch.grade_name}")
        protection = least
    if protection > pitch.grade:
        if terms.protection and typed != "random":
            raise Refusal(
                f"Protection cannot be harder than the climb: {pitch.grade_name} is D"
                f" {pitch.grade}, so P is at most {pitch.grade}, not {protection}."
            )
        dice.note(NOTE, f"Protection: P {protection} → {pitch.grade}", "P is at most D")
    return replace(pitch, protection=min(protection, pitch.grade))


def require_suited(circumstances: tuple[str, ...], surface: Surface) -> None:
    for circumstance in circumstances:
        if (only := CIRCUMSTANCES[circumstance][0]) not in (None, surface):
            raise Refusal(
                f"Only {only} can be {circumstance}, and this pitch is {surface}. Change the"
                " surface or the circumstances."
            )


def _random_difficulty(shape: Shape, dice: RolledDice) -> int:
    face = dice.die(20)
    difficulty = max(face + SHAPE_MODIFIER[shape], SHAPE_MINIMUM[shape])
    dice.note(
        ROLLED,
        f"Difficulty: {thrown(20, [face])}{plus(SHAPE_MODIFIER[shape])} → D {difficulty},"
        f" {yosemite(difficulty)}",
        f"{shape}: at least D {SHAPE_MINIMUM[shape]}" if shape != "vertical" else "",
    )
    return difficulty


def _random_protection(difficulty: int, dice: RolledDice) -> int:
    faces = [dice.die(WORST_PROTECTION)]
    while faces[-1] > difficulty:
        faces.append(dice.die(WORST_PROTECTION))
    again = f"rolled again while over D {difficulty}" if len(faces) > 1 else ""
    dice.note(ROLLED, f"Protection: {thrown(WORST_PROTECTION, faces)} → P {faces[-1]}", again)
    return faces[-1]
