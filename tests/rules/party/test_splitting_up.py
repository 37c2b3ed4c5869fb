"""Five players, of whom Ben always agrees. Not all of them are in each move."""

import pytest

from rules import Answer, Refusal
from rules.campaign.character import Condition
from rules.campaign.clock import HOUR
from rules.engine.prompts import GoWithout
from rules.gear.inventory import DropGear
from rules.party.climbing import PartyClimb
from rules.party.on_ropes import PartyRappel
from rules.party.orders import SetOrders
from rules.placing import AdjustPlace
from rules.play import look
from rules.ropes.moves import Rappel
from rules.survival.rest import Camp
from rules.views.party import ShowParty
from tests.dice import d4, d6, d20
from tests.game import ALICE, BOB, GM, Caller, Game, told
from tests.rules.party.trips import ALL_THE_WAY, button, heights, labels, lines, wall

CLEO, DEV, ERIN = Caller(4), Caller(5), Caller(6)
TANGLED = (Condition("tangled", "", "help", None, ("climb", "help")),)


@pytest.fixture
def game():
    game = Game()
    for name, player in zip(
        ("Ann", "Ben", "Cat", "Dov", "Eve"), (ALICE, BOB, CLEO, DEV, ERIN), strict=True
    ):
        game.add(name, by=player, hp=40)
    wall(game, 4)
    game.do(SetOrders(goes_along=True), by=BOB)
    game.do(AdjustPlace(character="party", height="80"))
    return game


def asked(game):
    [prompt] = game.campaign.prompts.values()
    return [game.campaign.characters[key].name for key in prompt.answerers]


def go_along(game, *players):
    for player in players:
        game.do(SetOrders(goes_along=True), by=player)


@pytest.mark.parametrize("move", [PartyClimb, PartyRappel, Rappel])
def test_going_along_does_not_cover_being_split_off(game, move):
    [prompt] = game.do(move(who="Ann, Ben"), by=ALICE).prompts
    assert (asked(game), heights(game)) == (["Ben"], [80] * 5)
    assert "Only Ann and Ben would go." in prompt.question


def test_nor_is_a_minority_made_by_going_on_without_a_third(game):
    [prompt] = game.do(PartyClimb(who="Ann, Ben, Cat"), by=ALICE).prompts
    assert asked(game) == ["Cat"]
    game.do(GoWithout(prompt=prompt.id), by=ALICE)
    assert (asked(game), heights(game)) == (["Ben"], [80] * 5)


def test_a_no_outranks_the_order_until_their_next_move(game):
    go_along(game, CLEO)
    game.do(PartyRappel(who="party"), by=ALICE)
    game.answer("Not now", by=BOB)
    game.do(PartyClimb(who="Ann, Ben, Cat"), by=ALICE)
    assert asked(game) == ["Ben"]
    game.answer("Agree", by=BOB, then=20)
    game.do(PartyClimb(who="Ann, Ben, Cat"), by=ALICE, then=20)
    assert heights(game) == [160, 160, 160, 80, 80]


def test_a_no_outranks_it_for_a_camp_too(game):
    go_along(game, CLEO, DEV)
    for character in game.campaign.party:
        game.set(character.name, time=15 * HOUR)
    game.do(Camp(), by=ALICE)
    game.answer("Not now", by=BOB)
    game.do(Camp(), by=ALICE)
    assert asked(game) == ["Ben", "Eve"]


def test_whoever_loses_any_hp_to_anothers_press_is_called(game):
    go_along(game, CLEO, DEV, ERIN)
    game.do(SetOrders(leads="first"), by=BOB)
    story = game.do(ALL_THE_WAY, d20(1, 1), d4(1), d6(1), by=ALICE, then=1).story
    assert (story.summary, story.called) == ("Stopped: Ben is hurt in a fall.", (game["Ben"].id,))


@pytest.mark.parametrize("move", [PartyClimb, PartyRappel, Rappel])
def test_a_list_that_strands_someone_is_put_to_a_gm(game, move):
    go_along(game, CLEO, DEV)
    game.set("Eve", conditions=TANGLED)
    [prompt] = game.do(move(who="Ann, Ben, Cat, Dov"), by=ALICE).prompts
    assert (asked(game), heights(game)) == ([], [80] * 5)
    assert "It would strand Eve" in prompt.question
    with pytest.raises(Refusal, match="waits for the GM"):
        game.answer("Agree", by=ALICE)
    game.answer("Agree", then=20)
    assert heights(game).count(80) == 1


def test_one_who_goes_alone_is_told_whom_they_leave(game):
    game.set("Eve", conditions=TANGLED)
    report = game.do(PartyRappel(who="me", until="end"), by=ALICE)
    assert "Eve: stranded 80 ft up Wall" in told(report)


def test_nobody_in_a_tree_is_stranded_for_want_of_a_rope(game):
    game.route("tree", 60, "Oak")
    game.do(AdjustPlace(character="party", route="Oak", height="30"))
    game.do(DropGear(item="rope"), by=ERIN)
    go_along(game, CLEO)
    report = game.do(PartyClimb(who="Ann, Ben, Cat", until="end"), by=ALICE, then=1)
    assert (report.story.summary, "stranded" in told(report)) == (
        "Ann, Ben and Cat are at the top.",
        False,
    )


def test_a_latecomer_is_named_and_can_be_left(game):
    game.do(AdjustPlace(character="Eve", height="0"))
    with pytest.raises(Refusal, match="For Eve: Needs a belayer") as refused:
        game.do(ALL_THE_WAY)
    without = button(refused.value, "Climb on without Eve")
    assert button(look(game.campaign, GM, ShowParty()), "All climb to the top").who == without.who
    game.do(without, then=20)
    assert heights(game) == [160, 160, 160, 160, 0]


def test_all_climb_is_not_offered_for_one_who_has_no_belayer(game):
    game.do(AdjustPlace(character="Ann, Ben, Cat, Dov", height="top"))
    assert "All climb to the top" not in labels(look(game.campaign, GM, ShowParty()))


@pytest.mark.parametrize(
    ("going", "warned"), [("Ann, Ben, Cat", False), ("Ann, Ben, Cat, Dov", True)]
)
def test_two_who_are_left_can_belay_each_other(game, going, warned):
    report = game.do(PartyClimb(who=going, until="end"), then=20)
    assert ("nobody to belay them" in told(report)) == warned


def test_agreement_that_outlasts_a_stop_is_to_go_with_the_same_people(game):
    game.do(SetOrders(leads="first"), by=ALICE)
    game.do(ALL_THE_WAY, by=ALICE)
    game.answer("Agree", by=CLEO)
    game.answer("Agree", by=DEV)
    game.answer("Agree", d20(1, 1), d4(1), d6(1), by=ERIN, then=1)
    game.do(PartyClimb(who="Cat, Dov", until="end"), by=CLEO)
    assert asked(game) == ["Dov"]


def test_going_alone_is_no_agreement_to_go_with_the_others():
    game = Game()
    game.add("Ann", by=ALICE, hp=40)
    game.add("Ben", by=BOB, hp=40)
    game.route("tree", 60, pursuer=12, pursuit="climbs")
    assert "Stopped" in game.do(PartyClimb(who="me", until="end"), by=BOB, then=1).story.summary
    game.do(ALL_THE_WAY, by=ALICE, then=1)
    assert asked(game) == ["Ben"]


def test_whoever_has_gone_is_not_waited_for_and_has_no_veto(game):
    [prompt] = game.do(PartyRappel(who="party", until="end"), by=ALICE).prompts
    game.do(PartyRappel(who="me", until="end"), by=DEV)
    assert asked(game) == ["Cat", "Eve"]
    with pytest.raises(Refusal, match="That choice is for Cat and Eve"):
        game.do(Answer(prompt=prompt.id, option=1), by=DEV)
    game.answer("Agree", by=CLEO)
    story = game.answer("Agree", by=ERIN).story
    assert story.title == "Ann, Ben, Cat and Eve rappel down Wall: 2 of 2 pitches"


def test_whoever_has_only_gone_part_of_the_way_is_still_asked(game):
    game.do(PartyRappel(who="party", until="end"), by=ALICE)
    game.do(AdjustPlace(character="Dov", height="40"))
    assert asked(game) == ["Cat", "Dov", "Eve"]


def test_once_the_last_to_be_asked_has_gone_any_of_the_rest_can_start_it(game):
    go_along(game, CLEO, ERIN)
    game.do(PartyRappel(who="party", until="end"), by=ALICE)
    game.do(AdjustPlace(character="Dov", height="0"))
    game.answer("Go ahead", by=CLEO)
    assert heights(game) == [0] * 5


def test_a_vote_to_go_with_everyone_is_none_to_go_with_one(game):
    game.do(ALL_THE_WAY, by=CLEO)
    game.answer("Agree", by=ALICE)
    game.do(PartyClimb(who="Ann, Cat", until="end"), by=CLEO)
    assert asked(game) == ["Ann"]


def test_a_player_who_is_elsewhere_is_told_so(game):
    game.route("alpine", 40, "Other", grade="5.10", protection=2)
    game.do(AdjustPlace(character="Eve", route="Other", height="top"))
    with pytest.raises(Refusal, match=r"for Ann, Ben, Cat and Dov.*Eve is at the top of Other"):
        game.do(PartyClimb(who="party", route="Wall"), by=ERIN)


def test_a_groups_button_is_spent_only_by_a_move_of_one_of_them(game):
    ours = PartyClimb(route=max(game.campaign.routes), who=(game["Ann"].id, game["Ben"].id))
    key = ours.staleness_key(game.campaign)
    game.do(PartyClimb(who="Cat, Dov"), then=20)
    assert ours.staleness_key(game.campaign) == key
    game.do(PartyClimb(who="Eve, Ben"), then=20)
    assert ours.staleness_key(game.campaign) != key


def test_a_new_proposal_says_which_it_replaces(game):
    game.do(Camp(), by=ALICE)
    assert "1: Agree to camp for 1 night" in labels(look(game.campaign, GM, ShowParty()))
    assert "place of their proposal to camp for 1 night" in told(game.do(ALL_THE_WAY, by=ALICE))


def test_one_climbers_long_run_is_folded_by_pitch():
    game = Game()
    game.add("Ann", hp=40)
    wall(game, 12)
    report = game.do(PartyClimb(who="me", until="end", how="solo"), then=20)
    assert [line.partition(":")[0] for line in lines(report)] == [
        f"Pitch {n}" for n in range(1, 13)
    ]
