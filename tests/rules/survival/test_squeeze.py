"""The cave's tight passage stops a pack of over 8 slots, and any pack animal."""

import pytest

from rules import Refusal
from rules.endurance.rescue import GrantRescue
from rules.endurance.swim import Swim
from rules.food.packs import AddFood
from rules.gear.caches import Cache
from rules.gear.taking import TakeGear
from tests.dice import d6, d100
from tests.game import ALICE, BOB, told
from tests.rules.survival.trek import CALM, FULL, MISS, play_round, set_out, sp_left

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


def test_a_gm_can_have_it_fetched_with_nothing_missing(game):
    laden(game)
    game.answer("Leave", FULL)
    game.do(TakeGear(character="Mara", source="Mara"))
    assert (game["Mara"].larder.total, game.count("Mara", "piton")) == (54, 20)


def test_an_animal_goes_round_or_is_left(game):
    game.add("Mule", kind="pack animal")
    set_out(game, "cave")
    play_round(game, TIGHT, BRAVE, BRAVE)
    game.answer("Find a way round", d6(2, 3), FULL, FULL)
    assert sp_left(game) == [14, 14]
    play_round(game, TIGHT, BRAVE, BRAVE)
    game.answer("Leave", FULL)
    assert sp_left(game) == [13]


def test_the_choice_says_what_leaving_it_means(game):
    laden(game)
    [prompt] = game.campaign.prompts.values()
    assert "food, water, light and rope. A crossing has no way back" in prompt.question


def test_so_does_a_cache_made_on_the_way(game):
    set_out(game, "cave")
    assert "A crossing has no way back" in told(game.do(Cache()))


def test_leaving_it_and_picking_it_up_takes_as_long_as_dragging_it(game):
    laden(game)
    game.answer("Leave", MISS)
    game.do(TakeGear())
    assert (game["Mara"].time, game["Mara"].larder.total) == (30 * 60, 54)


def test_nobody_leaves_another_players_animal(game):
    game.add("Mara", by=ALICE)
    game.add("Mule", by=ALICE, kind="pack animal")
    game.add("Tobin", by=BOB)
    set_out(game, "cave")
    play_round(game, TIGHT, BRAVE, BRAVE, BRAVE)
    with pytest.raises(Refusal, match="That choice is for"):
        game.answer("Leave", by=BOB)
    game.answer("Leave", FULL, FULL, by=ALICE)
    assert sp_left(game) == [9, 9]


def test_a_round_does_not_go_on_while_someone_is_sinking(game):
    laden(game)
    game.do(Swim(character="Mara", distance="72", force_roll=True), then=1)
    with pytest.raises(Refusal, match="Mara is sinking"):
        game.answer("Drag")
    game.do(GrantRescue(swimmer=game["Mara"].id), then=1)
    game.answer("Drag", then=1)
    assert not game.campaign.prompts
