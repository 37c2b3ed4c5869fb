from datetime import UTC, datetime

import pytest

from db.transfer.chronicle import chronicle
from db.transfer.format import ExportedEntry
from rules.campaign.state import Campaign
from rules.engine.report import Story


def told(*stories, room=10_000):
    log = [ExportedEntry(n, datetime.now(UTC), story) for n, story in enumerate(stories, start=1)]
    return chronicle(Campaign("The Deep"), reversed(log), room, str)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("*Mara*", r"\*Mara\*"),
        ("![a](b)", r"!\[a\](b)"),
        ("<script>&amp;", r"\<script\>\&amp;"),
        ("https://www.example.com", r"https\://www\.example.com"),
        ("# Mara", r"\# Mara"),
        ("1. Mara", r"1\. Mara"),
        ("Zoë: HP 8 → 4 at 06:14", "Zoë: HP 8 → 4 at 06:14"),
    ],
)
def test_text_stays_text(typed, written):
    assert f"\n- {written}\n" in told(Story("A climb", changes=(typed,))).data.decode()


def test_the_oldest_entries_give_way_and_it_says_so():
    made = told(*[Story("x" * 400)] * 5, room=1100)
    assert len(made.data) <= 1100
    assert made.left_out == 3
    assert b"the oldest 3 of the entries.*\n\n### 4. " in made.data
