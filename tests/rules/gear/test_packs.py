from fractions import Fraction

import pytest

from rules.campaign.load import is_encumbered, is_overburdened, load
from rules.gear.inventory import AddGear, DropGear, GiveGear
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.game import ALICE, BOB


@pytest.fixture
def game(game):
    game.add("Mara", by=ALICE)
    game.add("Tobin", by=BOB)
    return game


@pytest.mark.parametrize(
    ("typed", "slots"),
    [
        ("Ice Axe", "1"),
        ("climbing shoes (carried)", "1"),
        ("drill", "1"),
        ("static rope", "1"),
        ("2 ropes", "2"),
        ("50 ft of rope", "1"),
        ("belay device", "1/3"),
        ("ice tools", "1/3"),
        ("crampons (carried)", "1/3"),
        ("3x nuts", "1"),
        ("30 ft of cordelette", "1"),
        ("10 PITONS", "1"),
        ("bolt", "1/10"),
        ("ice screws", "1/10"),
        ("crampons", "0"),
        ("netting", "0"),
        ("10 ft pole", "1"),
    ],
)
def test_slots(game, typed, slots):
    before = load(game.campaign, game["Mara"])
    game.do(AddGear(item=typed), by=ALICE)
    assert load(game.campaign, game["Mara"]) - before == Fraction(slots)


@pytest.mark.parametrize(
    ("slots", "encumbered", "overburdened"),
    [("1 1/3", False, False), ("1,4", True, False), ("5 1/3", True, False), ("6", True, True)],
)
def test_encumbered_past_eight_and_overburdened_past_twelve(game, slots, encumbered, overburdened):
    game.do(AddGear(item="idol", slots=slots), by=ALICE)
    assert is_encumbered(game.campaign, game["Mara"]) == encumbered
    assert is_overburdened(game.campaign, game["Mara"]) == overburdened
    assert not is_encumbered(game.campaign, game["Mara"], pack=False)


def test_giving_conserves_gear(game):
    game.do(AddGear(item="torch", count=3, slots="1/3"), by=ALICE)
    game.do(GiveGear(item="2 Torches", to="Tobin"), by=ALICE)
    game.do(GiveGear(item="200 ft dynamic rope", to="Tobin"), by=ALICE)
    assert (game.count("Mara", "torch"), game.count("Tobin", "torch")) == (1, 2)
    assert len(game.campaign.ropes_of(game["Tobin"])) == len(game.campaign.ropes) == 2


def test_giving_needs_both_in_one_place(game):
    game.route("alpine", 80, grade="5.5", protection=1)
    game.do(AdjustPlace(character="Tobin", height="top"))
    with pytest.raises(Refusal, match="Meet up first"):
        game.do(GiveGear(item="hammer", to="Tobin"), by=ALICE)


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        (DropGear(item="piton", count=21), "has 20 piton"),
        (DropGear(item="static rope"), "has no static rope"),
        (DropGear(item="hamer"), "Did you mean hammer"),
        (DropGear(item="3 days of food"), "/food give"),
        (AddGear(item="5 pitons", count=5), "given twice"),
        (AddGear(item="idol", slots="1/0"), "fraction"),
        (AddGear(item="piton", slots="1"), "takes 1/10"),
        (AddGear(item="piton", count=9999), "limit is 9,999"),
    ],
)
def test_refusals(game, action, problem):
    with pytest.raises(Refusal, match=problem):
        game.do(action, by=ALICE)
