"""Whatever is typed gives results or a refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import roll
from rules.dice.notation.limits import MAX_DETAIL, MAX_ROLLS
from rules.refusal import Refusal
from tests.rules.dice.notation.dice import seeded

SHEET = {"STR": (13, 1), "DEX": (8, -1)}
PIECES = [
    *"0126 d%fkhlertxp!#;()[]+-*/<>=−²\0",
    *("d20", "4d6", "4dF", "kh", "ro", "rr1", "mi2", "t4", " adv", " fire", "+1", "+d4", ">="),
    *("max(", ",", "{", "}", "!!", "-L", " (min 1)", "+d66", "+STR", " score", "<=DEX", "-in-6"),
]
NEARLY_NOTATION = st.builds(
    lambda first, rest: first + "".join(rest),
    st.sampled_from(["", "d20", "4d6", "4dF"]),
    st.lists(st.sampled_from(PIECES), max_size=6),
)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.text() | NEARLY_NOTATION)
def test_text_is_refused_or_rolls_the_same_as_its_expression(text):
    try:
        results = roll(text, seeded(), SHEET)
    except Refusal as refusal:
        message = str(refusal)
    else:
        assert 1 <= len(results) <= MAX_ROLLS
        assert all(len(result.detail) <= MAX_DETAIL for result in results)
        (again,) = roll(results[0].expression, seeded(), SHEET)
        assert (again.total, again.passed) == (results[0].total, results[0].passed)
        return
    assert "Try " in message or "like " in message
