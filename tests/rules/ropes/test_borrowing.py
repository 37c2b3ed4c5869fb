"""Ann and Ben have a 200 ft rope each, and each is their own player's to spend."""

import pytest

from rules.climbing.climb import Climb
from rules.gear.inventory import AddGear, DropGear
from rules.placing import AdjustPlace
from rules.ropes.fixed import FixLine
from rules.ropes.moves import Rappel
from rules.veins.rigging import Rig
from tests.game import ALICE, BOB, Caller, Game
from tests.rules.party.trips import button, heights, wall


@pytest.fixture
def game():
    game = Game()
    game.add("Ben", by=BOB)
    game.add("Ann", by=ALICE)
    return game


def ropes(game):
    return [len(game.campaign.ropes_of(character)) for character in game.campaign.party]


@pytest.mark.parametrize(("action", "feet"), [(Rappel(), 195), (FixLine(), 300)])
def test_anothers_rope_is_asked_for(game, action, feet):
    wall(game, 1, length=feet, start="top")
    [prompt] = game.do(action, by=ALICE).prompts
    assert ("It takes a rope from Ben" in prompt.question, ropes(game)) == (True, [1, 1])
    game.answer("Agree", by=BOB)
    assert ropes(game) == [0, 0]


def test_a_lender_stays_where_they_are_though_the_button_named_them(game):
    wall(game, 1, length=195, start="top")
    asked = game.do(Rappel(who=(game["Ben"].id, game["Ann"].id)), by=ALICE)
    assert "let Ann borrow rope to rappel down Wall?" in asked.prompts[0].question
    game.answer("Agree", by=BOB)
    assert (heights(game), game["Ben"].time) == ([195, 0], 0)


def test_a_lender_is_not_said_to_do_it(game):
    game.add("Cat", by=Caller(4))
    game.do(DropGear(item="rope"), by=ALICE)
    wall(game, 1, length=195, start="top")
    game.do(Rappel(), by=ALICE)
    title = game.answer("Agree", by=BOB).story.title
    assert title == "Ben will let Ann borrow rope to rappel down Wall"


def test_asking_for_a_loan_is_not_agreeing_to_one(game):
    wall(game, 1, length=195, start="top")
    game.do(Rappel(), by=ALICE)
    game.do(Rappel(), by=BOB)
    assert (heights(game), len(game.campaign.prompts)) == ([195, 195], 2)


def test_whoever_lends_a_rope_is_told_of_their_gear_too(game):
    wall(game, 1, length=195, start="top")
    game.do(DropGear(item="50 ft of webbing"), by=ALICE)
    [prompt] = game.do(Rappel(), by=ALICE).prompts
    assert "It takes a rope from Ben. It takes gear from Ben" in prompt.question
    game.answer("Agree", by=BOB)
    assert heights(game) == [195, 0]


def test_nobody_need_wait_for_it(game):
    wall(game, 1, length=195, start="top")
    game.do(button(game.do(Rappel(), by=ALICE), "Use only my own rope"), by=ALICE)
    assert (heights(game), ropes(game), len(game.campaign.prompts)) == ([195, 0], [1, 0], 0)


@pytest.mark.parametrize("action", [Rappel(), FixLine()])
def test_ones_own_is_used_if_it_will_do_though_anothers_is_longer(game, action):
    game.do(AddGear(item="static rope"), by=BOB)
    wall(game, 3, length=90, start="top")
    game.do(action, by=ALICE)
    assert ropes(game) == [2, 0]


def test_what_is_left_in_an_anchor_is_asked_for_in_the_same_vote(game):
    game.add("Cat", by=Caller(4))
    wall(game, 1, length=195, start="top")
    for name in ("Ann", "Ben"):
        game.do(DropGear(character=name, item="50 ft of webbing"))
    [prompt] = game.do(Rappel(), by=ALICE).prompts
    assert "It takes a rope from Ben. It takes gear from Cat" in prompt.question
    game.answer("Agree", by=BOB)
    game.answer("Agree", by=Caller(4))
    assert heights(game) == [195, 0, 195]


def test_someone_who_is_down_is_not_asked(game):
    wall(game, 1, length=195, start="top")
    game.set("Ben", hp=0)
    game.do(Rappel(), by=ALICE)
    assert heights(game) == [195, 0]


def test_a_veins_pitch_is_not_rigged_with_anothers_rope_unasked(game):
    game.route("veins", 60, grade="3")
    game.do(Climb(), by=ALICE, then=1)
    game.do(AdjustPlace(character="Ben", height="top"))
    game.do(DropGear(item="rope"), by=ALICE)
    [prompt] = game.do(Rig(), by=ALICE).prompts
    assert (prompt.answerers, ropes(game)) == ((game["Ben"].id,), [1, 0])
