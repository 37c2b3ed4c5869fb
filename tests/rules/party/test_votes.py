"""What a vote is on, who counts in it, and what its cards say while things change."""

import pytest

from rules import Refusal
from rules.campaign.clock import DAY, HOUR
from rules.characters.away import SetAway
from rules.characters.roster import LendCharacter, UseCharacter
from rules.climbing.climb import Climb
from rules.engine.prompts import users_to_ping
from rules.gear.inventory import DropGear
from rules.gm.setup import AppointGM
from rules.party.climbing import PartyClimb
from rules.party.on_ropes import PartyRappel
from rules.party.orders import SetOrders
from rules.placing import AdjustPlace
from rules.ropes.fixed import FixLine, Retrieve
from rules.ropes.moves import Ascend
from rules.survival.forage import Forage
from rules.survival.rest import Camp, Rest
from tests.game import ALICE, BOB, GM, Caller, Game, told
from tests.rules.party.trips import ALL_THE_WAY, answers, heights, wall

CLEO, DEV, ERIN = Caller(4), Caller(5), Caller(6)
HALTS = [Camp(), Camp(who="me"), Rest(minutes=120), Forage(terrain="jungle")]
GO = "Go on without them"


def table(count):
    game, names = Game(), ("Ann", "Ben", "Cat", "Dov", "Eve")
    for name, player in zip(names[:count], (ALICE, BOB, CLEO, DEV, ERIN), strict=False):
        game.add(name, by=player, hp=40)
    wall(game, 1)
    return game


def the_prompt(game):
    [prompt] = game.campaign.prompts.values()
    return prompt


def asked(game):
    return [game.campaign.characters[key].name for key in the_prompt(game).answerers]


def who_spent_time(game):
    return [character.name for character in game.campaign.party if character.time]


@pytest.fixture
def apart():
    """Alice plays Ann, who is with Ben, and also Wen, who is at the top."""
    game = table(2)
    game.add("Wen", by=ALICE, hp=40)
    game.do(AdjustPlace(character="Wen", height="top"))
    game.do(UseCharacter(character="Ann"), by=ALICE)
    return game


@pytest.mark.parametrize("action", [*HALTS, PartyClimb(who="me, Ben")])
@pytest.mark.parametrize(
    ("change", "by"), [(UseCharacter(character="Wen"), ALICE), (AppointGM(user_id=2), GM)]
)
def test_a_proposal_means_whom_it_meant_when_it_was_made(apart, action, change, by):
    apart.do(action, by=ALICE)
    apart.do(change, by=by)
    apart.answer("Agree", by=BOB, then=20 if action.KIND == "PartyClimb" else 1)
    assert who_spent_time(apart) == ["Ann", "Ben"]


def test_a_proposal_is_not_passed_on_from_a_character_who_is_handed_back():
    game = table(3)
    game.do(AdjustPlace(character="Cat", height="top"))
    game.do(LendCharacter(to=CLEO.user_id), by=ALICE)
    game.do(UseCharacter(character="Ann"), by=CLEO)
    game.do(Camp(), by=CLEO)
    game.do(LendCharacter(), by=ALICE)
    with pytest.raises(Refusal, match="can no longer be carried out"):
        game.answer("Agree", by=BOB)


def test_a_move_is_on_the_route_that_was_named_in_the_vote():
    game = table(2)
    game.do(ALL_THE_WAY, by=ALICE)
    game.route("alpine", 40, "Other", grade="5.10", protection=2)
    assert "Wall" in game.answer("Agree", by=BOB, then=20).story.title


@pytest.mark.parametrize("halt", HALTS)
def test_a_proposer_who_is_made_a_gm_still_waits_for_those_who_are_there(halt):
    game = table(3)
    game.do(halt, by=ALICE)
    game.do(AppointGM(user_id=ALICE.user_id))
    game.do(AdjustPlace(character="Ben", height="top"))
    assert asked(game) == ["Cat"]


def test_the_gm_is_called_once_only_an_unclaimed_character_is_waited_for():
    game = table(4)
    game.set("Dov", owner=None)
    game.do(Camp(), by=ALICE)
    assert not game.answer("Agree", by=BOB).prompts
    report = game.answer("Agree", by=CLEO)
    assert [users_to_ping(game.campaign, p) for p in report.prompts] == [{GM.user_id}]
    assert not game.do(SetOrders(leads="never"), by=BOB).prompts


def test_withdrawing_a_proposal_is_no_refusal_to_go_along():
    game = table(2)
    game.do(SetOrders(goes_along=True), by=ALICE)
    game.do(Camp(), by=ALICE)
    game.answer("Not now", by=ALICE)
    game.do(ALL_THE_WAY, by=BOB, then=20)
    assert heights(game) == [40, 40]


def test_a_camp_together_puts_an_earlier_no_behind_them():
    game = table(2)
    game.do(SetOrders(goes_along=True), by=BOB)
    for answer in ("Not now", "Agree"):
        game.do(Camp(), by=ALICE)
        game.answer(answer, by=BOB, then=1)
    for name in "Ann", "Ben":
        game.set(name, time=DAY + 15 * HOUR)
    assert not game.do(Camp(), by=ALICE, then=1).prompts


@pytest.fixture
def puppets():
    """Five players, of whom Bob has three characters."""
    game = table(5)
    for name in ("Sock", "Puppet"):
        game.add(name, by=BOB, hp=40)
    return game


@pytest.mark.parametrize("lent_to", [None, CLEO.user_id])
def test_more_characters_make_no_majority_for_a_standing_order(puppets, lent_to):
    puppets.do(SetOrders(goes_along=True), by=ALICE)
    if lent_to:
        puppets.do(LendCharacter(character="Sock", to=lent_to), by=BOB)
    puppets.do(PartyClimb(who="Ben, Ann, Sock, Puppet"), by=BOB, then=20)
    assert asked(puppets) == ["Ann"]


def test_nor_for_going_on_without_the_rest(puppets):
    puppets.do(ALL_THE_WAY, by=BOB)
    puppets.answer("Agree", by=ALICE)
    assert GO not in answers(puppets)
    puppets.answer("Agree", by=CLEO)
    assert GO in answers(puppets)


def test_nor_for_keeping_votes(puppets):
    puppets.do(ALL_THE_WAY, by=BOB)
    puppets.answer("Agree", by=ALICE)
    puppets.do(PartyClimb(who="Ben, Ann, Sock, Puppet", until="end"), by=BOB, then=20)
    assert asked(puppets) == ["Ann"]


def test_nor_do_they_hold_the_others_back(puppets):
    puppets.do(ALL_THE_WAY, by=ALICE)
    for player in (CLEO, DEV):
        puppets.answer("Agree", by=player)
    assert GO in answers(puppets)


@pytest.mark.parametrize("by_button", [False, True])
def test_a_party_is_told_once_whom_it_leaves_at_the_foot_with_no_rope(by_button):
    game = table(4)
    game.do(DropGear(item="rope"), by=CLEO)
    game.do(ALL_THE_WAY if by_button else PartyClimb(who="Ann, Ben"), by=ALICE)
    report = game.answer("Agree", by=BOB, then=20)
    if by_button:
        report = game.do(answers(game)[GO], by=BOB, then=20)
    assert told(report).count("Cat: staying on the ground, with no rope") == 1
    assert "nobody to belay" not in told(report)
    assert ("Dov: staying" in told(report)) == by_button


@pytest.mark.parametrize("has_rope", [True, False])
def test_a_vote_warns_of_who_would_stay_only_if_it_would_cost_them(has_rope):
    game = table(4)
    if not has_rope:
        game.do(DropGear(item="rope"), by=CLEO)
    game.do(ALL_THE_WAY, by=ALICE)
    card = told(game.answer("Agree", by=BOB))
    assert ("Cat: would stay" in card, "Dov: would stay" in card) == (not has_rope, False)
    assert card.count("would stay") == (not has_rope)


def test_the_question_keeps_up_with_who_is_still_concerned():
    game = table(3)
    game.do(AdjustPlace(character="Ann", height="top"))
    game.do(FixLine(), by=ALICE)
    assert "Ben and Cat" in game.do(Retrieve(), by=ALICE).prompts[0].question
    game.do(Ascend(), by=BOB, then=20)
    assert ("Ben" in the_prompt(game).question, asked(game)) == (False, ["Cat"])
    game.do(SetAway(), by=CLEO)
    assert the_prompt(game).question == (
        "Nobody is left to ask. Does Ann still want to take in the line on Wall?"
    )
    game.answer("Go ahead", by=ALICE)
    assert (game.campaign.lines, game.campaign.prompts) == ({}, {})


def test_a_proposal_says_that_it_fixes_lines_and_a_standing_order_covers_that():
    game = table(3)
    game.do(SetOrders(goes_along=True), by=BOB)
    report = game.do(PartyClimb(who="party", fix_lines=True), by=ALICE)
    assert report.story.title == "Ann proposes to go up Wall together, fixing lines"
    assert asked(game) == ["Cat"]


def test_always_agree_is_offered_only_while_someone_who_is_asked_lacks_it():
    game = table(3)
    game.do(SetOrders(goes_along=True), by=BOB)
    game.set("Ben", hp=10)
    game.do(ALL_THE_WAY, by=ALICE)
    assert "Always agree" in answers(game)
    game.answer("Agree", by=CLEO)
    assert "Always agree" not in answers(game)


def test_a_proposer_who_is_there_already_names_who_would_go():
    game = table(2)
    game.do(AdjustPlace(character="Ben", height="top"))
    report = game.do(PartyRappel(who="party"), by=ALICE)
    assert report.story.title == "Ann proposes that Ben go down Wall on a rope"


def test_a_proposal_is_not_reviewed_again_within_its_own_rehearsal():
    """No die ends this rehearsal, and each of its hundred moves would start another."""
    game = Game()
    for name, player in (("Ann", ALICE), ("Ben", BOB), ("Cat", CLEO)):
        game.add(name, by=player)
    game.route("endurance", 250, pitches=50, circumstances="handholds")
    game.do(AdjustPlace(character="Ann", height="top"))
    game.do(ALL_THE_WAY, by=ALICE)
    game.do(Climb(), by=CLEO)
    assert asked(game) == ["Ben", "Cat"]
