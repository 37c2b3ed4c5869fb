"""What a cell means, as other games write it: 'Thief 3', '7 [12]', '18/76', "120' (40')"."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from rules.campaign.character import ABILITIES, Calling, Character, Experience, Scores
from rules.campaign.house import OUR_HOUSE, House
from rules.campaign.names import choose, fold, split_list
from rules.characters.sheet import Sheet
from rules.refusal import Refusal

CLASSES: dict[Calling, str] = {
    "thief": "thief|rogue|burglar|assassin|specialist|thf",
    "fighter": "fighter|fighting[ -]?(?:wo)?man|warrior|ftr",
}
"""Where someone has both, the first counts."""
UNARMOURED = {"descending": 9, "ascending": 10}
AC_SUM = sum(UNARMOURED.values())
USUAL_MOVE, USUAL_SPEED = 12, 30
"""A walker's Move, and the same in feet a round."""
FEET_A_TURN_FROM = 60
HIGHEST_MODIFIER = 5

# 13, 13.0, 87% and 13 (+1) are all whole numbers. Three zeros might be thousands.
_NUMBER = re.compile(r"'?([+-]?\d{1,9})(?:[.,]00?)? ?%?(?: ?(?:\([+-]?\d+\)|[/ ] ?[+-]\d))?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+0?\d")
_PAIR = re.compile(r"(-?\d{1,9}) ?(?:[(\[] ?(-?\d{1,9}) ?[)\]]|(?:/|of) ?(\d{1,9}))")
_EXCEPTIONAL = re.compile(r"18 ?(?:/ ?\d{2,3}%?|\(\d{2,3}%?\))")
_MODIFIER_FIRST = re.compile(r"[+-]\d ?\((\d\d?)\)")
_REMARK = re.compile(r" ?\([^()]*[^\W\d][^()]*\)$")
_MOVE = re.compile(
    r"(\d{1,3}) ?(?:(['’′]|ft\.?|feet)|[\"”″])?( ?[(/] ?\d{1,3} ?(?:['’′]|ft\.?)?\)?)?"
)
_BLANK_SHEET = Character(0, "", Scores(*[10] * 6))


@dataclass(slots=True)
class Reading:
    """One character's values, and what the card should say of how they were read."""

    house: House = OUR_HOUSE
    values: dict[str, Any] = field(default_factory=dict)
    converted: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def read(self, column: str, heading: str, cell: str, descending: bool) -> None:
        """A value that a later cell gives outright replaces one that was only implied."""
        cell = re.sub(rf"(?i)^{re.escape(heading)}:? (?=[\d+-])", "", _plain(cell))
        if column in ("skills", "percentiles", "traits"):
            self._read_list(column, heading, cell)
            return
        values = _values(column, heading, cell, descending)
        self.values = values | self.values | {column: values[column]}
        if [*map(str, values.values())] != [cell.lower()] and not _is_plain(cell, values):
            meant = ", ".join(_show(name, value, values) for name, value in values.items())
            self.converted.append(f"{heading} {cell[:40]} → {meant}")

    def ignore(self, heading: str, cell: str) -> None:
        self.ignored.append(f"{heading} “{cell[:40]}”")

    def _read_list(self, column: str, heading: str, cell: str) -> None:
        """Another game's skills are no reason to refuse a sheet."""
        known, unknown = [], []
        for part in split_list(cell):
            try:
                Sheet.model_validate({column: part}).written_on(_BLANK_SHEET, self.house)
                known.append(part)
            except Refusal:
                unknown.append(part)
        if known:
            self.values[column] = ", ".join(known)
        if unknown:
            self.ignore(heading, ", ".join(unknown))

    def require_scores(self) -> None:
        scores = [self.values[ability] for ability in ABILITIES if ability in self.values]
        if len(scores) > 2 and max(scores) <= HIGHEST_MODIFIER:
            raise Refusal("These look like modifiers. Give the scores themselves, such as 14.")


def is_descending(armour_classes: Iterable[str]) -> bool:
    """Judged by the whole party: nobody is better than unarmoured, counting upwards."""
    cells = (_REMARK.sub("", _plain(cell)) for cell in armour_classes)
    bare = [
        int(found[1])
        for cell in cells
        if not _both_ways(cell) and (found := _NUMBER.fullmatch(cell))
    ]
    if not bare or min(bare) > UNARMOURED["descending"]:
        return False
    if max(bare) > UNARMOURED["ascending"] and min(bare) <= HIGHEST_MODIFIER:
        raise Refusal(
            f"The ACs run from {min(bare)} to {max(bare)}, so they could count either way. Head"
            " them Ascending AC or Descending AC."
        )
    return max(bare) <= UNARMOURED["ascending"]


def _plain(cell: str) -> str:
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))


def _values(column: str, heading: str, cell: str, descending: bool) -> dict[str, Any]:
    if column in ABILITIES:
        return {column: _score(heading, cell)}
    match column:
        case "hp" if pair := _pair(cell):
            return {"hp": pair[0], "max_hp": pair[1]}
        case "ac":
            both = _both_ways(cell)
            number = both or _number(heading, cell)
            return {"ac": AC_SUM - number if descending and not both else number}
        case "move":
            return {"move": _move(heading, cell)}
        case "level" if re.fullmatch(r"(?i)\d\d?(?:st|nd|rd|th)|\d\d?(?: ?/ ?\d\d?)+", cell):
            return {"level": _highest(cell)}
        case "experience":
            return {column: choose(cell, get_args(Experience), "climbing experience")}
        case "calling":
            return _class(heading, cell)
    return {column: _number(heading, cell)}


def _is_plain(cell: str, values: dict[str, Any]) -> bool:
    """Whether only its spelling differs from what is kept."""
    if "max_hp" in values and "hp" in values:
        return "/" in cell
    if not (_NUMBER.fullmatch(cell) or _SCIENTIFIC.fullmatch(cell)) or _both_ways(cell):
        return False
    return [*values.values()] == [_number("", cell)]


def _show(name: str, value: object, values: dict[str, Any]) -> str:
    labels = {"max_hp": "max", "level": "level" if len(values) > 1 else ""}
    return f"{labels.get(name, '')} {value}".strip()


def _number(heading: str, cell: str) -> int:
    if match := _NUMBER.fullmatch(_REMARK.sub("", cell)):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
        return int(value)
    raise Refusal(f"{heading} should be a whole number, not “{cell[:40]}”.")


def _pair(cell: str) -> tuple[int, int] | None:
    match = _PAIR.fullmatch(cell)
    return match and (int(match[1]), int(match[2] or match[3]))


def _both_ways(armour_class: str) -> int | None:
    """The ascending one of '7 [12]'. Games differ by one in what the two add up to."""
    pair = _pair(armour_class)
    return max(pair) if pair and sum(pair) in (AC_SUM, AC_SUM + 1) else None


def _highest(text: str) -> int:
    return max(map(int, re.findall(r"\d+", text)))


def _score(heading: str, cell: str) -> int:
    if _EXCEPTIONAL.fullmatch(cell):
        return 18
    if swapped := _MODIFIER_FIRST.fullmatch(cell):
        return int(swapped[1])
    score = _number(heading, cell)
    if cell.lstrip("'")[0] in "+-" and score <= 2 * HIGHEST_MODIFIER:
        raise Refusal(f"{heading} {cell} is a modifier. Give the score itself, such as 14.")
    return score


def _move(heading: str, cell: str) -> int:
    if (move := read_move(cell)) is not None:
        return move
    number = _number(heading, cell)
    return read_move(str(number)) or number


def read_move(text: str) -> int | None:
    """Move 12 is 120 ft a turn in the old games, and 30 ft a round in the new [R]."""
    if not (match := _MOVE.fullmatch(_REMARK.sub("", text))):
        return None
    number = int(match[1])
    if number >= FEET_A_TURN_FROM or match[3]:
        return round(number / 10)
    if match[2] or (number > 2 * USUAL_MOVE and number % 5 == 0):
        return round(number * USUAL_MOVE / USUAL_SPEED)
    return number


def write_move(move: int) -> str:
    """So that `read_move` gives it back."""
    return str(move if read_move(str(move)) == move else move * 10)


def _is_named(calling: Calling, cell: str) -> bool:
    """In a word, or by its initial, as in 'F4/T5'."""
    word, initial = rf"\b(?:{CLASSES[calling]})(?![^\W\d])", rf"(?:^|/){calling[0]}(?: ?\d|/|$)"
    return bool(re.search(f"{word}|{initial}", cell, re.IGNORECASE))


def _class(heading: str, cell: str) -> dict[str, Any]:
    """Any class will do, but only two climb in their own way. A calling must be one of ours."""
    calling = next((calling for calling in CLASSES if _is_named(calling, cell)), None)
    if calling is None and fold(heading) == "calling":
        calling = choose(cell, get_args(Calling), "calling")
    level = {"level": _highest(cell)} if re.fullmatch(r"\D*(?:\d\d?(?!\d)\D*)+", cell) else {}
    return {"calling": calling or "other", **level}
