"""A party as people keep it in a spreadsheet: finding the header, and reading each row."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from rules.campaign import limits
from rules.campaign.character import RANGES, Calling, Experience
from rules.campaign.names import choose, fold, tidy
from rules.characters.sheet import Sheet
from rules.decoding import as_text
from rules.refusal import Refusal

LARGEST_FILE = 256 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 500
LONGEST_CELL = 300
"""In every column that is read. Those that are ignored may hold a whole backstory."""
_DELIMITERS = ",;\t|"
_SAVE_AS_CSV = "In your spreadsheet, save or download the sheet as CSV, and attach that."
_ALSO_CALLED = {
    "name": ("character", "character name", "PC"),
    "STR": ("strength",),
    "DEX": ("dexterity",),
    "CON": ("constitution",),
    "INT": ("intelligence",),
    "WIS": ("wisdom",),
    "CHA": ("charisma",),
    "hp": ("hit points", "current HP"),
    "max_hp": ("HP max", "maximum HP", "max hit points"),
    "level": ("lvl",),
    "experience": ("climbing experience",),
    "calling": ("class",),
    "climb_percent": ("climb", "climb %"),
    "move": ("movement",),
    "save_death": ("death save",),
    "save_paralysis": ("paralysis save",),
    "ac": ("armour class", "armor class"),
}
_FIELDS = {
    fold(heading): field
    for field in ("name", *Sheet.model_fields)
    for heading in (field, *_ALSO_CALLED.get(field, ()))
}
_BLANK = ("", "n/a", "#n/a")
_SUMS = ("total", "totals", "average", "sum")
# 13, 13.0, 87% and 13 (+1) are all whole numbers. Three zeros might be thousands.
_NUMBER = re.compile(r"'?([+-]?\d{1,9})(?:[.,]00?)? ?%?(?: ?\([+−-]?\d+\))?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+0?\d")


class SheetRow(Sheet):
    name: str
    row: int
    """As the spreadsheet numbers it."""


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    rows: tuple[SheetRow, ...]
    ignored: tuple[str, ...]
    """The columns that mean nothing here."""


@contextmanager
def on_row(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Row {number}: {refusal} Nothing was imported.") from None


def read_spreadsheet(data: bytes) -> Spreadsheet:
    text = as_text(data)
    if "\0" in text:
        raise Refusal(f"That is not a CSV file, or it is UTF-16 with no BOM. {_SAVE_AS_CSV}")
    # Empty rows at the end are a spreadsheet's padding.
    text = text.rstrip(f"{_DELIMITERS} \r\n")
    lines = max(text.count("\n"), text.count("\r")) + 1
    limits.require_room(lines, MOST_ROWS, "lines in a spreadsheet", "Save only the party's rows.")
    delimiter, start = _find_header(text)
    header, *body = _records(text, delimiter)[start:]
    with on_row(start + 1):
        limits.require_room(len(header), MOST_COLUMNS, "columns", "Delete those not in use.")
        columns = _columns(header)
    filled = [
        (number, cells)
        for number, cells in enumerate(body, start=start + 2)
        if any(cells) and cells != header
    ]
    if not filled:
        raise Refusal("That file has a header but no characters. Put one on each row below it.")
    limits.require_room(len(filled), limits.CHARACTERS, "characters", "Nothing was imported.")
    rows = []
    for number, cells in filled:
        with on_row(number):
            rows.append(SheetRow(row=number, **_values(header, columns, cells)))
    _require_no_notes(rows)
    ignored = (
        heading or f"column {index + 1}"
        for index, heading in enumerate(header)
        if index not in columns and (heading or any(any(c[index : index + 1]) for _, c in filled))
    )
    return Spreadsheet(tuple(rows), tuple(ignored))


def _field(heading: str) -> str | None:
    return _FIELDS.get(fold(heading[: limits.NAME_LENGTH]).strip(".:*#"))


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter and the row that between them name the most columns, the name among them."""
    best, found = 0, None
    for delimiter in _DELIMITERS:
        for index, cells in enumerate(_records(text, delimiter, strict=False)):
            fields = {_field(cell) for cell in {*cells[:MOST_COLUMNS]} if cell} - {None}
            if "name" in fields and len(fields) > best:
                best, found = len(fields), (delimiter, index)
    if found is None:
        raise Refusal(
            "That file has no Name column. It needs a header row, such as Name, STR, DEX, CON,"
            f" INT, WIS, CHA, HP, with one character on each row below. {_SAVE_AS_CSV}"
        )
    return found


def _records(text: str, delimiter: str, strict: bool = True) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    records: list[list[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            records.append([cell and tidy(cell) for cell in cells] if strict else cells)
    except csv.Error:
        if strict:
            with on_row(len(records) + 1):
                raise Refusal("A quotation mark is out of place, or a cell is huge.") from None
    return records


def _columns(header: list[str]) -> dict[int, str]:
    seen: dict[str, int] = {}
    for index, heading in enumerate(header):
        if (field := _field(heading)) and seen.setdefault(field, index) != index:
            raise Refusal(
                f"The columns “{header[seen[field]]}” and “{heading}” mean the same. Rename or"
                " remove one."
            )
    return {index: field for field, index in seen.items()}


def _values(header: list[str], columns: dict[int, str], cells: list[str]) -> dict[str, Any]:
    if any(cells[len(header) :]):
        raise Refusal(
            "It has more cells than the header. Put quotation marks round any that holds a comma."
        )
    values: dict[str, Any] = {"name": ""}
    for index, cell in enumerate(cells):
        field = columns.get(index)
        if field:
            what = f"characters in a cell, and {header[index][:40]} has {len(cell):,}"
            limits.require_room(len(cell), LONGEST_CELL, what, "Shorten it.")
        if field == "name":
            values[field] = cell
        elif field and fold(cell) not in _BLANK:
            values = _read_cell(field, header[index], cell) | values
    if not fold(values["name"]):
        raise Refusal("It has no name. Give the character one, or delete the row.")
    return values


def _read_cell(field: str, heading: str, cell: str) -> dict[str, Any]:
    if field == "hp" and cell.count("/") == 1:
        now, most = (_number(heading, part.strip()) for part in cell.split("/"))
        return {"hp": now, "max_hp": most}
    if field in RANGES:
        return {field: _number(heading, cell)}
    if field == "experience":
        return {field: choose(cell, get_args(Experience), "climbing experience")}
    if fold(heading) == "class":
        # Any class will do, but only these climb in their own way.
        callings = {"thief": "thief", "rogue": "thief", "fighter": "fighter"}
        return {field: callings.get(fold(cell), "other")}
    if field == "calling":
        return {field: choose(cell, get_args(Calling), "calling")}
    return {field: cell}


def _number(heading: str, cell: str) -> int:
    if match := _NUMBER.fullmatch(cell):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
        return int(value)
    raise Refusal(f"{heading} should be a whole number, not “{cell[:40]}”.")


def _require_no_notes(rows: list[SheetRow]) -> None:
    """A remark or a sum under the table must not join the party."""
    bare = [row for row in rows if row.model_fields_set == {"name", "row"}]
    suspects = [row for row in rows if fold(row.name).rstrip(":") in _SUMS]
    for row in suspects + (bare if len(bare) < len(rows) else []):
        with on_row(row.row):
            raise Refusal(
                f"“{row.name[:40]}” looks like a note or a sum. Delete the row or, for a"
                " character, give them a name and at least one more value."
            )
