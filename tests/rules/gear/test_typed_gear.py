import pytest

from rules.campaign.load import load
from rules.gear.inventory import AddGear, DropGear
from rules.gear.typed import read_list
from rules.refusal import Refusal
from tests.game import told


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("3 cams, 2 bolts", [("cams", 3), ("bolts", 2)]),
        ("a drill and a static rope", [("drill", 1), ("static rope", 1)]),
        ("lantern; 2 torches", [("lantern", 1), ("torches", 2)]),
        ("flint and steel", [("flint and steel", 1)]),
        ("1,000 ft rope", [("1,000 ft rope", 1)]),
        ("10 rope", [("10 rope", 1)]),
        ("9 rope", [("rope", 9)]),
    ],
)
def test_a_list_is_split_only_where_it_is_one(typed, things):
    assert read_list(typed, None, "feet") == things


def test_a_list_is_dropped_whole_or_not_at_all(game):
    game.add("Mara")
    with pytest.raises(Refusal, match="has 20 pitons"):
        game.do(DropGear(item="hammer, 21 pitons"))
    assert "drops hammer and 1 piton" in told(game.do(DropGear(item="hammer, piton")))


def test_a_misspelling_of_climbing_gear_is_pointed_out(game):
    game.add("Mara")
    assert "if you meant piton" in told(game.do(AddGear(item="pitn")))
    assert "if you meant" not in told(game.do(AddGear(item="lantern")))


def test_carabiners_prusiks_and_ascenders_weigh_nothing(game):
    game.add("Mara")
    before = load(game.campaign, game["Mara"])
    game.do(AddGear(item="10 carabiners, prusik knot, 2 mechanical ascenders"))
    assert load(game.campaign, game["Mara"]) == before
