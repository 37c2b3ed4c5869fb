import pytest

from rules.campaign.clock import MINUTE
from rules.campaign.gear import PITON, SHOES, WEBBING
from rules.campaign.larder import Larder
from rules.campaign.load import load
from rules.climbing.climb import Climb
from rules.climbing.routes import RemoveRoute
from rules.endurance.jump import Jump
from rules.endurance.rescue import GrantRescue
from rules.endurance.swim import Swim
from rules.gear.inventory import AddGear, DropGear
from rules.gear.taking import TakeGear
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.tree.keep_climbing import KeepClimbing
from rules.views.party import ShowParty
from rules.views.routes import ShowRoute
from tests.dice import d6, d20
from tests.game import ALICE, BOB, told


@pytest.fixture
def game(game):
    game.add("Bo", by=BOB)
    game.add("Ann", by=ALICE)
    game.do(AddGear(item="anvil", slots="40"), by=ALICE)
    return game


def anvils(game):
    return game.count("Ann", "anvil"), game.count("Bo", "anvil")


def cliff(game, **terms):
    """Each pitch takes 10 minutes at Move 12."""
    game.route("endurance", 720, pitches=2, circumstances="handholds", **terms)


@pytest.mark.parametrize(
    "move",
    [
        Swim(distance="72", pack=False),
        Swim(distance="9", pack=False),
        Jump(distance="9", pack=False),
    ],
)
def test_the_anvil_stays_on_the_near_side_until_they_go_back(game, move):
    carried = load(game.campaign, game["Ann"])
    card = told(game.do(move, by=ALICE))
    same_place = move.distance == "9"
    assert f"pack left on the ground{', 9 ft behind' * same_place}" in card
    assert (load(game.campaign, game["Ann"]), game["Ann"].larder.total) == (0, 0)
    assert (game.count("Ann", SHOES), game.count("Ann", WEBBING)) == (1, 5)
    assert "anvil" in told(game.look(ShowParty()))
    with pytest.raises(Refusal, match="Nothing lies"):
        game.do(TakeGear(), by=ALICE)
    assert "pack picked up" in told(game.do(move, by=ALICE))
    assert (load(game.campaign, game["Ann"]), game["Ann"].left_packs) == (carried, ())


def test_the_card_offers_the_swim_back(game):
    back = game.do(Swim(distance="25 m", pack=False), by=ALICE).offers[0]
    game.do(back.request, by=ALICE)
    assert anvils(game) == (1, 0)


def test_a_friend_can_take_it_only_from_the_near_side(game):
    game.do(Swim(distance="72", pack=False), by=ALICE)
    game.do(Swim(distance="72"), by=BOB)
    with pytest.raises(Refusal, match="Nothing lies"):
        game.do(TakeGear(), by=BOB)
    game.do(Swim(distance="72"), by=BOB)
    assert game.do(TakeGear(), by=BOB).story.title == "Bo picks up Ann's pack"
    assert anvils(game) == (0, 1)


def test_a_swimmer_who_is_pulled_out_has_their_pack_again(game):
    game.do(Swim(character="Ann", distance="72", pack=False, force_roll=True), d6(1), d6(3))
    assert anvils(game) == (0, 0)
    game.do(GrantRescue(swimmer=game["Ann"].id))
    assert anvils(game) == (1, 0)


def test_a_rope_hauls_it_at_twenty_feet_a_minute_for_each_twelve_slots(game):
    game.route("endurance", 180, circumstances="handholds")
    assert "hauls their pack" in told(game.do(Climb(pack=False), by=ALICE))
    assert anvils(game) == (1, 0)
    assert game["Ann"].time == (5 + 4 * 9) * MINUTE  # 45 2/3 slots are four loads.


def test_with_too_short_a_rope_it_stays_until_they_come_back(game):
    cliff(game)
    assert "pack left on the ground" in told(game.do(Climb(pack=False), by=ALICE))
    assert not game.campaign.ropes_of(game["Ann"])
    assert "Ann's pack: the foot" in told(game.do(ShowRoute()))
    game.do(Climb(down=True), by=ALICE)
    assert (anvils(game), len(game.campaign.ropes_of(game["Ann"]))) == ((1, 0), 1)


def test_a_pack_on_a_ledge_is_out_of_reach_from_below_and_outlasts_its_route(game):
    cliff(game)
    game.do(AdjustPlace(character="Ann", height="360"))
    game.do(Climb(pack=False), by=ALICE)
    with pytest.raises(Refusal, match="Nothing lies"):
        game.do(TakeGear(), by=BOB)
    game.do(RemoveRoute(route="Wall"))
    game.do(TakeGear(), by=BOB)
    assert anvils(game) == (0, 1)


def test_in_a_tree_it_is_hauled_once_when_the_pitch_is_done(game):
    game.route("tree", 30)
    game.do(Climb(how="careful", pack=False), d6(1), by=ALICE)
    assert anvils(game) == (0, 0)
    card = told(game.do(KeepClimbing(how="careful", pack=False), d6(1), d6(1), d6(1), by=ALICE))
    assert (anvils(game), card.count("hauls their pack 30 ft")) == ((1, 0), 1)


def test_a_leader_keeps_the_pieces_that_they_place(game):
    game.route("alpine", 60, grade="5.10a", protection=3)
    game.do(Climb(how="lead", pack=False), d20(20), then=100, by=ALICE)
    assert (anvils(game), game.count("Ann", PITON)) == ((1, 0), 20 - 4 - 3)


def test_food_that_does_not_fit_stays_in_the_pack(game):
    game.do(DropGear(item="anvil"), by=ALICE)
    game.do(Swim(distance="72", pack=False), by=ALICE)
    game.set("Bo", larder=Larder(packed=66))
    game.do(TakeGear(), by=BOB)
    assert (game["Bo"].larder.total, game["Ann"].left_packs[0].larder.total) == (72, 12)
