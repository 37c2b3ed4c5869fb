import re

import pytest

from rules.characters.spreadsheet import read_spreadsheet
from rules.refusal import Refusal
from tests.data.files import PARTY

HEADER, BODY = PARTY.split("\n", 1)
SAVED = {
    "semicolons": PARTY.replace(",", ";"),
    "tabs": PARTY.replace(",", "\t"),
    "Excel's hint": "sep=;\n" + PARTY.replace(",", ";"),
    "Windows lines": PARTY.replace("\n", "\r\n"),
    "old Mac lines": PARTY.replace("\n", "\r"),
    "header case": HEADER.swapcase() + "\n" + BODY.replace("expert,thief", "EXPERT,Thief"),
    "long headings": PARTY.replace("STR", "Strength").replace("HP", "Hit Points"),
    "title": "The party; autumn,,\nName\n\n" + PARTY,
    "empty rows": PARTY.replace("\n", "\n,,,\n\n"),
    "padding": PARTY.replace(",", " ,\u00a0"),
    "quoted": re.sub("[^,\n]+", r'"\g<0>"', PARTY),
    "empty columns": re.sub("(?m)^(.+)$", r",\1,,", PARTY),
    "decimals": re.sub(r"\d+", r"\g<0>,0", PARTY.replace(",", ";")),
    "scientific": PARTY.replace("13", "1.3E+01"),
    "modifiers": PARTY.replace("16", "16 (+2)"),
    "padded to the sheet's end": PARTY + ",,,,,,,,,,\n" * 10_000,
    "header again": PARTY.replace("Tobin", HEADER + "\nTobin"),
    "classes": PARTY.replace("Calling", "Class").replace("other", "Wizard"),
}


def read(text, encoding="utf-8"):
    rows = read_spreadsheet(text.encode(encoding)).rows
    return [row.model_dump(exclude={"row"}, exclude_none=True) for row in rows]


def test_a_clean_file_is_read():
    assert [row["name"] for row in read(PARTY)] == ["Mara", "Tobin", "Zoë d'Arc"]
    assert list(read(PARTY)[1].values()) == [
        9,
        16,
        10,
        14,
        12,
        11,
        6,
        2,
        "expert",
        "thief",
        "Tobin",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("way", SAVED)
def test_a_saved_file_equals_the_clean_one(way, encoding):
    assert read(SAVED[way], encoding) == read(PARTY)


def test_a_column_that_is_ignored_may_be_long():
    assert read("Name,Story\nMara," + "Long ago. " * 5000) == [{"name": "Mara"}]


def test_other_columns_are_named():
    sheet = read_spreadsheet(b'Player,Name,HP,,\nSam,"Mara, the Bold",5/9,x,\n')
    [mara] = sheet.rows
    assert (mara.name, mara.hp, mara.max_hp) == ("Mara, the Bold", 5, 9)
    assert sheet.ignored == ("Player", "column 4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no Name column"),
        (BODY, "no Name column"),
        (HEADER, "no characters"),
        ("PK\3\4\0\0", "not a CSV"),
        ("Party\n\n" + PARTY.replace("16", "high"), "Row 5: DEX should be a whole number"),
        (PARTY.replace("16", "16.5"), "Row 3: DEX should be a whole number"),
        (PARTY.replace("16", "1.000"), "Row 3: DEX should be a whole number"),
        (PARTY.replace("thief", "theif"), "Row 3: .* Did you mean thief"),
        (PARTY.replace("Tobin", "Tobin, Jr"), "Row 3: It has more cells"),
        (PARTY.replace("Tobin", '"Tobin'), "Row 3: A quotation mark"),
        (PARTY.replace("DEX", "Strength"), "Row 1: .*STR.*Strength.* mean the same"),
        (PARTY + "Saved on Tuesday\n", "Row 5: .* looks like a note"),
        (PARTY.replace("Mara", ",,,,,,,,,,(job)\nMara"), "Row 2: .*job"),
        (PARTY.replace("Mara", ""), "Row 2: It has no name"),
        (PARTY + "Total,25\n", "Row 5: .* looks like a note or a sum"),
        ("Name,Traits\nMara," + "burdened " * 6700, "Row 2: The limit is 300 characters in a cell"),
        ("x\n" * 5000 + PARTY, "limit is 5,000 lines"),
        ("Name" + ",x" * 500 + "\nMara", "Row 1: The limit is 500 columns"),
        ("Name\n" + "x\n" * 101, "limit is 100 characters"),
    ],
    ids=lambda value: value[-25:].replace("\0", ""),
)
def test_a_doubtful_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
