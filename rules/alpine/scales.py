"""Grades as guidebooks write them: '5.10a/b R', '5.9 A2', '4th class', '6a+', 'VI+', 'WI4'."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from importlib.resources import files

from rules.campaign import limits
from rules.campaign.names import tidy
from rules.refusal import Refusal

HARDEST = 16
IMPOSSIBLE = "impossible"
LEAST_PROTECTION = {"PG13": 5, "R": 7, "X": 9, "A2": 5, "A3": 7, "A4": 9, "A5": 10}  # [H]
"""What a warning of long falls makes P at least. Clean aid, C2 to C5, counts as A2 to A5."""
EQUALS: dict[str, dict[str, str]] = {
    scale: {grade: yosemite for yosemite, grades in table.items() for grade in grades.split()}
    for scale, table in tomllib.loads((files(__package__) / "scales.toml").read_text()).items()
}
"""On each scale, the Yosemite grade of each of its own."""
_NUMERALS = [grade for grade in EQUALS["uiaa"] if grade.isalpha()]
_SCALES = ("yosemite", "ice", "class", "french", "uiaa")
"""Where a route has grades on several, the first of these decides."""

_PART = re.compile(
    r"[ ,;/()-]*(?:"
    # A letter makes '10a' a Yosemite grade even without its '5.'.
    r"(?P<yosemite>(?:5[.,] ?\d\d?(?!\d)|1\d(?=[a-d+-]))"
    r"(?: ?[a-d](?:[/-]?[a-d])?(?!\d|i\d))?(?:[+-](?:/[+-])?)?)"
    r"|(?P<class>(?:(?:easy|low) )?(?:1st|2nd|3rd|4th|5th)(?:[ -]class)?|class [1-5])"
    r"|(?P<ice>(?:wi|ai|m) ?\d\d?(?:[+-]?[/-]\d\d?(?![.\d]))?[+-]?)"
    r"|(?:f|fr|french)? ?(?P<french>[1-9][a-c]\+?(?:/(?:[a-c]\+?(?!\d)|\+))?)"
    r"|(?P<warning>pg[ -]?13|r(?![a-z])|[ac][0-5][+-]?|(?<!^)(?<!uiaa )x(?![a-z+-]))"
    # Boulder, snow and overall grades say nothing of one pitch.
    r"|(?P<remark>v-easy|v\d\d?(?:-\d\d?)?[+-]?|(?:easy|mod\.?|steep) snow|(?:p?g|[pate]d)\b[+-]?)"
    r"|(?:uiaa ?|grade )?(?P<uiaa>(?:[ivx]{1,4}\b|(?:(?<=uiaa)|(?<=uiaa ))\d\d?)[+-]?)"
    r"|yds"
    r")[ )]*"
)
# A route's page may follow its grade with the French, Ewbank, UIAA, South African and British ones.
_ON_EVERY_SCALE = re.compile(
    r" (?:yds )?[1-9][a-c]?[+-]? (?:french )?\d\d? (?:ewbanks )?[ivx]+[+-]? (?:uiaa )?"
    r"\d\d? (?:za )?(?:e\d\d?|[dhmsv]+)(?: [1-8][a-c])?(?: british)?"
)
_DIFFICULTY = re.compile(r"d? ?(\d\d?)")
_BARE_SIGN = re.compile(r"(?=.*[+-])(?:1[0-2]|[1-9]) ?[+-]?(?:/(?:1[0-2]|[1-9])[+-]?)?")


@dataclass(frozen=True, slots=True)
class Grade:
    difficulty: int
    name: str
    """The Yosemite grade, then the one that it was converted from, then any warning."""
    least_protection: int = 0
    is_ice: bool = False


def yosemite(difficulty: int) -> str:
    return f"5.{difficulty - 1}" if difficulty <= HARDEST else IMPOSSIBLE


def parse_grade(text: str) -> Grade:
    typed = re.sub("[−–]", "-", tidy(text).lower()).rstrip("? ")
    if typed == IMPOSSIBLE:
        return Grade(HARDEST + 1, IMPOSSIBLE)
    if _BARE_SIGN.fullmatch(typed):
        bare = typed.replace(" ", "")
        uiaa = _as_numeral(bare)
        raise Refusal(
            f"“{typed}” could be Yosemite 5.{bare}, or UIAA {uiaa}, which is"
            f" {_converted('uiaa', uiaa.split('/')[-1])}. Write 5.{bare} or {uiaa}."
        )
    if number := _DIFFICULTY.fullmatch(typed):
        grade: Grade | None = Grade(int(number[1]), yosemite(int(number[1])))
    else:
        grade = _from_parts(_parts(_ON_EVERY_SCALE.sub("", typed)))
    if not grade or not 1 <= grade.difficulty <= HARDEST or len(grade.name) > limits.NAME_LENGTH:
        raise Refusal(
            f"“{tidy(text)[:40]}” is not a grade. Grades run from 5.0 to {yosemite(HARDEST)}d:"
            f" write 5.10a, 6a+, VI+, WI4, a difficulty from 1 to {HARDEST}, or random."
        )
    return grade


def _parts(typed: str) -> dict[str, list[str]]:
    """By scale, each as it is properly written. Nothing, if any of the text is not understood."""
    parts: dict[str, list[str]] = defaultdict(list)
    typed = re.sub(r"(?<=[iv])-(?=[ivx])", "/", typed)  # In 'II-III' it is no minus.
    typed, at = re.sub(r"(?<=\.\d)(?:([+-]?)/|-)(?=\d\d?(?![.\d]))", r"\1/5.", typed), 0
    while match := _PART.match(typed, at):
        at = match.end()
        if scale := match.lastgroup:
            # Two rock grades with nothing to join them may be two pitches.
            joined = re.match(r" ?[/-]", match[0]) or typed[: match.start()].endswith("-")
            if scale in ("yosemite", "french") and scale in parts and not joined:
                return {}
            parts[scale].append(_proper(scale, match[scale]))
    return parts if at == len(typed) else {}


def _proper(scale: str, part: str) -> str:
    if scale == "yosemite":
        return "5." + re.sub("^5[.,]| ", "", part)
    if scale in ("class", "french") or "snow" in part:
        return part
    return _as_numeral(part) if scale == "uiaa" else re.sub(" |(?<=PG)-", "", part.upper())


def _as_numeral(uiaa: str) -> str:
    numerals = {str(number): numeral for number, numeral in enumerate(_NUMERALS, start=1)}
    return re.sub(r"\d+", lambda number: numerals.get(number[0], ""), uiaa).upper()


def _converted(scale: str, grade: str) -> str | None:
    """A split grade counts as its harder half. A sign that the table lacks is for show."""
    if scale in ("yosemite", "class"):
        return grade if scale == "yosemite" else yosemite(1)
    harder = re.sub(r"\d+[+-]?[/-](?=\d)|[a-c]\+?/(?=[a-c])|/", "", grade)
    return EQUALS[scale].get(harder) or EQUALS[scale].get(harder.rstrip("+-"))


def _difficulty(grade: str) -> int:
    return int(re.findall(r"\d+", grade)[1]) + 1


def _from_parts(parts: dict[str, list[str]]) -> Grade | None:
    scale = next((scale for scale in _SCALES if scale in parts), None)
    if scale is None:
        return None
    own = parts.pop(scale)
    equals = [equal for part in own if (equal := _converted(scale, part))]
    if len(equals) < len(own):
        return None
    hardest = max(equals, key=lambda equal: (_difficulty(equal), equal))
    name = "/".join(own) if scale == "yosemite" else f"{hardest} ({'/'.join(own)})"
    warnings = (part.replace("C", "A").rstrip("+-") for part in parts.get("warning", ()))
    return Grade(
        _difficulty(hardest),
        " ".join((name, *(part for rest in parts.values() for part in rest))),
        max((LEAST_PROTECTION.get(warning, 0) for warning in warnings), default=0),
        is_ice=scale == "ice",
    )
