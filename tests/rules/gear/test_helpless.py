"""Those who cannot act keep no books, and their friends can use what they carried."""

from dataclasses import replace

import pytest

from rules.campaign.gear import PITON
from rules.campaign.larder import Larder
from rules.characters.away import SetAway
from rules.characters.roster import CreateCharacter, EditCharacter, RetireCharacter
from rules.climbing.climb import Climb
from rules.endurance.swim import Swim
from rules.food.packs import AddFood, GiveFood
from rules.gear.inventory import AddGear, DropGear, GiveGear
from rules.gear.taking import TakeGear
from rules.gm.adjust import AddCondition, AdjustHP
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.dice import d6, d20
from tests.game import ALICE, BOB, GM, Game


@pytest.fixture
def game(game):
    game.add("Ann", by=ALICE)
    game.add("Bo", by=BOB)
    return game


def dead(game):
    game.do(AddCondition(character="Ann", name="dead"))


def down(game):
    game.do(AdjustHP(character="Ann", amount="-8"))


def dying(game):
    game.do(AdjustHP(character="Ann", amount="-99"))


def sinking(game):
    game.do(Swim(character="Ann", distance="72", force_roll=True), d6(1), d6(3))


def choosing(game):
    game.route("tree", 90)
    game.do(AdjustPlace(character="party", height="30"))
    game.do(Climb(how="careful"), d6(6), d20(1), by=ALICE)


HANDLING = [
    AddGear(item="lantern"),
    DropGear(item="piton"),
    GiveGear(item="piton", to="Bo"),
    AddFood(days=1),
    GiveFood(days=1, to="Bo"),
]
DODGES = [
    SetAway(),
    RetireCharacter(character="Ann"),
    EditCharacter(hp=20),
    EditCharacter(CON=18),
    AdjustHP(amount="+3"),
]
WHY = {
    dead: "is dead",
    down: "is down",
    sinking: "sinking",
    choosing: "choice to make",
    dying: "GM must rule",
}


@pytest.mark.parametrize("plight", [dead, down, sinking, choosing])
@pytest.mark.parametrize("action", HANDLING)
def test_they_handle_no_gear_or_food(game, plight, action):
    plight(game)
    with pytest.raises(Refusal, match=WHY[plight]):
        game.do(action, by=ALICE)


@pytest.mark.parametrize("plight", [dying, sinking, choosing])
@pytest.mark.parametrize("action", DODGES)
def test_what_is_pending_cannot_be_dodged(game, plight, action):
    plight(game)
    with pytest.raises(Refusal, match=WHY[plight]):
        game.do(action, by=ALICE)


@pytest.mark.parametrize(
    "action", [AdjustHP(character="Ann", amount="+3"), EditCharacter(character="Ann", hp=3)]
)
def test_a_gm_rules_on_death_before_healing_and_a_player_asks_afterwards(game, action):
    dying(game)
    with pytest.raises(Refusal, match="Dead or down"):
        game.do(action, by=GM)
    game.answer("Down")
    game.do(action, by=ALICE)
    assert game["Ann"].hp == 0
    game.answer("Heal 3")
    assert game["Ann"].hp == 3


def test_a_gm_can_retire_the_dying_and_the_question_goes_too(game):
    dying(game)
    game.do(RetireCharacter(character="Ann"))
    assert not game.campaign.prompts


def test_writing_zero_hp_on_the_sheet_kills_where_zero_does():
    game = Game(death="zero")
    game.add("Ann", by=ALICE)
    game.do(EditCharacter(hp=0), by=ALICE)
    assert game["Ann"].dead


@pytest.mark.parametrize("gift", [GiveGear(item="rope", to="Ann"), GiveFood(days=1, to="Ann")])
def test_the_dead_are_given_nothing(game, gift):
    dead(game)
    with pytest.raises(Refusal, match="Ann is dead"):
        game.do(gift, by=BOB)


@pytest.mark.parametrize("plight", [dead, down, dying])
def test_a_friend_takes_all_that_they_have_room_for(game, plight):
    plight(game)
    game.set("Bo", larder=Larder(packed=60))
    report = game.do(TakeGear(source="Ann"), by=BOB)
    assert report.story.title == (
        "Bo takes all the gear, 200 ft dynamic rope and 2 days of food from Ann"
    )
    assert (game.count("Bo", PITON), len(game.campaign.ropes_of(game["Bo"]))) == (40, 2)
    assert (game["Ann"].items, game["Ann"].larder.total, game["Bo"].larder.total) == ((), 6, 72)


def test_a_friend_takes_only_what_they_name(game):
    dead(game)
    game.do(TakeGear(source="Ann", item="5 pitons and a rope"), by=BOB)
    game.do(TakeGear(source="Ann", item="food", count=1), by=BOB)
    assert (game.count("Ann", PITON), game["Ann"].larder.total) == (15, 12)
    assert not game.campaign.ropes_of(game["Ann"])


def test_nothing_is_taken_from_the_able_or_from_afar(game):
    with pytest.raises(Refusal, match="dead or down"):
        game.do(TakeGear(source="Ann"), by=BOB)
    game.route("tree", 90)
    game.do(AdjustPlace(character="Ann", height="top"))
    dead(game)
    with pytest.raises(Refusal, match="Meet up first"):
        game.do(TakeGear(source="Ann"), by=BOB)


@pytest.mark.parametrize("name", ["party", "All", " everyone ", "ME"])
def test_a_word_that_commands_use_is_no_name(game, name):
    for action in (CreateCharacter(name=name), EditCharacter(name=name)):
        with pytest.raises(Refusal, match="already means something"):
            game.do(action, by=ALICE)


def test_someone_who_already_has_such_a_name_plays_on(game):
    game.campaign = game.campaign.with_entity(replace(game["Ann"], name="party"))
    game.do(EditCharacter(name="party", level=2), by=ALICE)
    assert game["party"].level == 2
