"""Big rolls finish, and rolls past a limit are refused."""

import pytest

from rules.dice.notation import roll
from rules.dice.notation.limits import MAX_DETAIL, MAX_DICE, MAX_NESTING
from rules.refusal import Refusal
from tests.dice import d8
from tests.rules.dice.notation.dice import highest, lowest, refusal, scripted, seeded


@pytest.mark.parametrize(
    ("typed", "totals"), [("20 500d100", [50_000] * 20), ("999d100", [99_900])]
)
def test_big_pools_show_every_total_and_a_short_detail(typed, totals):
    results = roll(typed, highest)
    assert [result.total for result in results] == totals
    assert all(len(result.detail) <= MAX_DETAIL for result in results)
    assert results[0].detail.endswith(f"more = {totals[0]}]")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("9999999d999999999", "sides"),
        ("9999999d6", "20,000 dice"),
        ("20 1001d6", "20,000 dice"),
        ("9" * 400, "characters"),
        ("9" * 40, "Numbers go up to"),
        ("(" * 200 + "1" + ")" * 200, "characters"),
        ("(" * 200 + "1", "Brackets nest"),
        ("900d6" + "kh900" * 40, "modifiers"),
        ("21 1d6", "20 rolls"),
        ("20 1d6; d6", "20 rolls"),
        ("0#d6", "20 rolls"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit_nothing_is_thrown(typed, cause):
    assert cause in refusal(typed)


def test_the_limits_themselves_are_allowed():
    assert roll(f"{MAX_DICE}d6", lowest)[0].total == MAX_DICE
    assert roll("(" * MAX_NESTING + "d6" + ")" * MAX_NESTING, highest)[0].total == 6


def test_modifiers_apply_in_order_and_cannot_feed_each_other():
    assert scripted("d8e8rr<8", d8(8, 3, 5, 8))[0].total == 16


def test_rerolls_share_one_budget_across_the_command():
    thrown = []
    chance = seeded()
    with pytest.raises(Refusal, match="20,000 dice"):
        roll("20 100d20rr<20", lambda sides: thrown.append(sides) or chance(sides))
    assert len(thrown) == MAX_DICE


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("d6!", "20,000 dice"), ("d1000000*d1000000*2", "Totals"), ("6/(d2-2)", "by 0")],
)
def test_trouble_that_only_the_dice_reveal(typed, cause):
    with pytest.raises(Refusal, match=cause):
        roll(typed, highest)
