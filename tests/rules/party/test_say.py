import pytest

from rules import Refusal
from rules.party.athletics import PartySwim
from rules.party.climbing import PartyClimb
from rules.party.crossing import PressOn
from rules.party.orders import SetOrders
from rules.survival.rest import Camp
from tests.game import ALICE, BOB, GM, Caller, Game
from tests.rules.party.trips import button, heights, wall

CLEO = Caller(4)
ONE_PITCH = PartyClimb(who="party")


@pytest.fixture
def game():
    game = Game()
    for name, player in (("Ann", ALICE), ("Ben", BOB), ("Cat", CLEO)):
        game.add(name, by=player, hp=40)
    wall(game, 3)
    return game


def test_a_players_move_waits_for_the_others(game):
    proposed = game.do(ONE_PITCH, by=ALICE)
    assert proposed.story.title == "Ann proposes to go up Wall together"
    game.answer("Agree", by=BOB)
    assert heights(game) == [0, 0, 0]
    game.answer("Agree", by=CLEO, then=20)
    assert heights(game) == [40, 40, 40]


def test_a_gm_agrees_for_all(game):
    game.do(ONE_PITCH, by=ALICE)
    game.answer("Agree", by=GM, then=20)
    assert heights(game) == [40, 40, 40]


def test_always_agree_saves_being_asked_again(game):
    always = button(game.do(ONE_PITCH, by=ALICE), "Always agree")
    game.do(always, by=BOB)
    climbed = game.do(always, by=CLEO, then=20)
    game.do(button(climbed, "On to the top"), by=ALICE, then=20)
    assert heights(game) == [120, 120, 120]


def test_going_along_is_no_licence_for_anything_else(game):
    for player in (BOB, CLEO):
        game.do(SetOrders(goes_along=True), by=player)
    assert "proposes" in game.do(Camp(), by=ALICE).story.title
    for action in (PartyClimb(who="Ben, Cat"), PartySwim(who="Ben", distance="100")):
        with pytest.raises(Refusal, match="not your character"):
            game.do(action, by=ALICE)


@pytest.mark.parametrize(
    "action",
    [SetOrders(character="Ben", goes_along=True), PartyClimb(who="party", modifier=5), PressOn()],
)
def test_a_player_cannot_do_what_is_anothers_to_do(game, action):
    with pytest.raises(Refusal, match=r"not your character|Only a GM"):
        game.do(action, by=ALICE)
