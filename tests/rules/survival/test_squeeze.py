"""The cave's tight passage stops a pack of over 8 slots, and any pack animal."""

from rules.food.packs import AddFood
from tests.dice import d6, d100
from tests.rules.survival.trek import CALM, FULL, play_round, set_out, sp_left

TIGHT, BRAVE = d100(51), d100(1)


def laden(game):
    set_out(game, "cave")
    game.do(AddFood(days=6))
    play_round(game, CALM, FULL)
    play_round(game, TIGHT, BRAVE)


def test_a_big_pack_is_dragged_through_in_ten_minutes(game):
    laden(game)
    game.answer("Drag", FULL)
    assert (sp_left(game), game["Mara"].time, game["Mara"].larder.total) == ([8], 30 * 60, 54)


def test_or_it_is_left_and_stays_behind(game):
    laden(game)
    report = game.answer("Leave", FULL)
    assert "cache left at a spot in the cave" in report.story.changes[0]
    play_round(game, CALM, FULL)
    assert (sp_left(game), game["Mara"].larder.total, game.count("Mara", "piton")) == ([7], 0, 0)


def test_an_animal_goes_round_or_is_left(game):
    game.add("Mule", kind="pack animal")
    set_out(game, "cave")
    play_round(game, TIGHT, BRAVE, BRAVE)
    game.answer("Find a way round", d6(2, 3), FULL, FULL)
    assert sp_left(game) == [14, 14]
    play_round(game, TIGHT, BRAVE, BRAVE)
    game.answer("Leave", FULL)
    assert sp_left(game) == [13]
