import pytest

from rules.campaign.falls import FallChart, fall_damage
from rules.climbing.fall import Fall
from rules.gm.setup import ChangeSettings
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.dice import d6, d8, d20, d100
from tests.game import ALICE, told

TABLES = {
    "classic": {9: "0", 10: "d6", 19.9: "d6", 20: "2d6", 250: "25d6"},
    "veins": {
        9: "0",
        10: "d6",
        20: "d6 × d6",
        30: "d6 × d6",
        40: "d6 × d8",
        50: "d6 × d10",
        60: "d6 × d12",
        70: "d6 × d20",
        80: "d6 × d50",
        90: "d6 × d100",
        500: "d6 × d100",
    },
    "lowlife": {
        9: "0",
        10: "d6",
        20: "d12",
        30: "d20",
        40: "d20 + d6",
        50: "d20 + d12",
        60: "2d20",
        70: "2d20 + d6",
        110: "3d20 + d12",
    },
}


@pytest.mark.parametrize("table", TABLES)
def test_every_row(table):
    assert {feet: str(fall_damage(feet, FallChart(table))) for feet in TABLES[table]} == TABLES[
        table
    ]


@pytest.mark.parametrize(
    ("table", "faces", "damage"),
    [
        ("classic", (d6(1, 2, 3, 4),), 10),
        ("veins", (d6(3), d8(8)), 24),
        ("lowlife", (d20(20), d6(6)), 26),
    ],
)
def test_a_forty_foot_fall_on_each_table(game, table, faces, damage):
    game.add("Mara", hp=30)
    game.do(Fall(height="40", table=table), *faces)
    assert game["Mara"].hp == 30 - damage


def test_hp_stops_at_zero_and_the_card_shows_all_the_damage(game):
    game.add("Mara")
    game.do(ChangeSettings(falls="veins"))
    assert "600 damage" in told(game.do(Fall(height="90"), d6(6), d100(100)))
    assert (game["Mara"].hp, game["Mara"].dead) == (0, False)


def test_a_fall_is_from_where_they_are_to_the_ledge_below(game):
    game.add("Mara")
    game.route("alpine", 100, grade="5.5", protection=1, pitches=2)
    with pytest.raises(Refusal, match="on the ground"):
        game.do(Fall())
    game.do(AdjustPlace(height="75"))
    game.do(Fall(), d6(1, 2))
    assert (game["Mara"].hp, game["Mara"].place.height) == (5, 50)


def test_only_a_gm_sets_aside_the_campaigns_table(game):
    game.add("Mara", by=ALICE)
    game.do(ChangeSettings(falls="veins"))
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(Fall(height="30", table="classic"), by=ALICE)
