import pytest

from rules.endurance.jump import Jump
from rules.endurance.move import move_of
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import ALICE, Game, told


@pytest.mark.parametrize(
    ("feet", "running", "faces"),
    [
        (12, False, ()),
        (13, False, (d6(5),)),
        (24, True, ()),
        (25, True, (d6(5),)),
        (36, False, (d6(6),)),
    ],
)
def test_only_a_long_jump_needs_a_roll(game, feet, running, faces):
    game.add("Mara")
    assert game.do(Jump(distance=str(feet), running=running), *faces).story.summary == "Clears it."
    assert (game["Mara"].time, game["Mara"].effort) == (10, 0)


def test_more_than_move_paces_is_refused(game):
    game.add("Mara")
    with pytest.raises(Refusal, match="36 ft at most"):
        game.do(Jump(distance="37", running=True))


def test_a_third_of_move_is_not_rounded(game):
    game.add("Mara", move=10)
    assert "no roll needed" in told(game.do(Jump(distance="10")))


@pytest.mark.parametrize(
    ("sheet", "move"),
    [
        ({"calling": "fighter", "level": 5}, 12),
        ({"calling": "fighter", "level": 9}, 18),
        ({"calling": "thief", "level": 9}, 12),
        ({"calling": "fighter", "level": 9, "traits": "burdened"}, 3),
        ({"move": 2, "traits": "burdened"}, 2),
    ],
)
def test_a_fighters_level_counts_before_the_load(game, sheet, move):
    mara = game.add("Mara", **sheet)
    assert move_of(game.campaign, mara).feet == move * 3


def test_a_miss_falls_the_drop(game):
    game.add("Mara")
    assert "2d6 [2, 3] = 5" in told(game.do(Jump(distance="20", drop="25 ft"), d6(4), d6(2, 3)))
    assert game["Mara"].hp == 3


@pytest.mark.parametrize(("drop", "height"), [(10, 60), (30, 30), (45, 30), (60, 0)])
def test_a_miss_from_a_route_lands_as_a_fall_does(game, drop, height):
    game.add("Mara")
    game.route("tree", 60, pitches=2)
    game.do(AdjustPlace(height="top"))
    assert "lowlife fall table" in told(game.do(Jump(distance="20", drop=str(drop)), then=1))
    assert game["Mara"].place.height == height


def test_a_miss_with_no_drop_is_left_to_the_gm(game):
    game.add("Mara")
    assert "use /fall" in told(game.do(Jump(distance="20"), d6(4)))
    assert game["Mara"].hp == 8


def test_only_the_gm_forces_or_shifts_the_roll(game):
    game.add("Mara", by=ALICE)
    jump = Jump(character="Mara", distance="5", force_roll=True, modifier=2)
    assert game.do(jump, d6(3)).story.summary == "Clears it."
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(jump, by=ALICE)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"distance": "0"}, "how wide"),
        ({"distance": "far"}, "not a length"),
        ({"distance": "20", "drop": "9 km"}, "The limit is"),
    ],
)
def test_bad_lengths_are_refused(game, fields, cause):
    game.add("Mara")
    with pytest.raises(Refusal, match=cause):
        game.do(Jump(**fields))


@pytest.mark.parametrize(("rules", "dice"), [("veins", "d6 [1] × d50 [1]"), ("alpine", "8d6")])
def test_a_miss_falls_on_the_table_that_fall_would_use(rules, dice):
    game = Game(rules)
    game.add("Mara")
    assert dice in told(game.do(Jump(distance="20", drop="80"), then=1))
