import pytest

from rules import Answer, Refusal
from rules.campaign.clock import DAY, HOUR
from rules.characters.roster import SetAway
from rules.gm.adjust import AdjustHP
from rules.party.athletics import PartyJump, PartySwim
from rules.party.climbing import PartyClimb
from rules.party.crossing import PressOn
from rules.party.orders import SetOrders
from rules.ropes.moves import Rappel
from rules.survival.rest import Camp
from tests.game import ALICE, BOB, GM, Caller, Game
from tests.rules.party.trips import button, heights, labels, wall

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


def test_nobody_waits_for_the_agreement_of_someone_who_is_away(game):
    game.set("Cat", away=True)
    game.do(PartyClimb(who="Ann, Ben, Cat"), by=ALICE)
    [proposal] = game.campaign.prompts.values()
    assert proposal.answerers == (game["Ben"].id,)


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


def test_the_proposer_is_asked_about_a_mule_before_the_others_are_asked_to_go(game):
    game.add("Mule", by=ALICE, kind="pack animal")
    with pytest.raises(Refusal, match="Mule cannot climb") as asked:
        game.do(ONE_PITCH, by=ALICE)
    game.do(asked.value.offers[0].request, by=ALICE)
    game.answer("Agree", by=BOB)
    game.answer("Agree", by=CLEO, then=20)
    assert heights(game) == [40] * 4


def test_the_way_on_from_a_proposal_that_cannot_go_ahead_replaces_it(game):
    game.do(ONE_PITCH, by=ALICE)
    game.answer("Agree", by=BOB)
    game.add("Mule", by=ALICE, kind="pack animal")
    with pytest.raises(Refusal, match="Mule cannot climb") as asked:
        game.answer("Agree", by=CLEO)
    [prompt] = game.do(asked.value.offers[0].request, by=CLEO).prompts
    assert "Mule cannot climb" in prompt.question
    game.answer("Agree", by=ALICE)
    game.answer("Agree", by=BOB, then=20)
    assert heights(game) == [40] * 4


def test_asking_to_climb_down_is_no_agreement_to_rappel(game):
    game.do(ONE_PITCH, then=20)
    game.do(Rappel(who="party"), by=ALICE)
    game.answer("Agree", by=BOB)
    report = game.do(PartyClimb(who="party", down=True), by=CLEO)
    assert report.story.title == "Cat proposes to go down Wall together"
    assert heights(game) == [40, 40, 40]


def test_someone_who_is_away_is_not_asked(game):
    game.do(SetAway(), by=BOB)
    with pytest.raises(Refusal, match="Ben is away"):
        game.do(PartyClimb(who="Ann, Ben"), by=ALICE)


@pytest.mark.parametrize(
    "move", [PartySwim(who="party", distance="20", pack=False), PartyClimb(who="party", pack=False)]
)
def test_going_along_is_no_agreement_to_leave_a_pack(game, move):
    for player in (BOB, CLEO):
        game.do(SetOrders(goes_along=True), by=player)
    [prompt] = game.do(move, by=ALICE).prompts
    assert prompt.question.endswith("together, with no packs?")
    game.answer("Agree", by=BOB)
    assert not game.do(Answer(prompt=prompt.id, option=0), by=CLEO, then=20).prompts
    assert game["Ben"].time


@pytest.fixture
def willing(game):
    for player in (BOB, CLEO):
        game.do(SetOrders(goes_along=True), by=player)
    return game


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"how": "solo"}, "style: solo"),
        ({"fix_lines": False}, "with no fixed lines"),
        ({"circumstances": "wet"}, "circumstances: wet"),
        ({"anyway": True}, "despite the warning"),
    ],
)
def test_going_along_is_no_agreement_to_a_riskier_way(willing, options, words):
    [prompt] = willing.do(PartyClimb(who="party", **options), by=ALICE).prompts
    assert prompt.question == f"Do you agree to go up Wall together, {words}?"
    assert len(prompt.answerers) == 2


def test_asking_for_one_pitch_is_no_agreement_to_all_of_them(game):
    [prompt] = game.do(PartyClimb(who="party", until="end"), by=ALICE).prompts
    assert prompt.question == "Do you agree to go up Wall together, all the way?"
    assert labels(game.answer("Agree", by=BOB)) == ["Agree", "Not now"]
    assert "Cat proposes" in game.do(ONE_PITCH, by=CLEO).story.title
    assert heights(game) == [0, 0, 0]


def test_nobody_else_presses_on_past_a_players_own_limit(willing):
    hurt = willing.do(AdjustHP(character="Ben", amount="-20"))
    assert hurt.story.called == (willing["Ben"].id,)
    report = willing.do(ONE_PITCH, by=ALICE)
    [prompt] = report.prompts
    assert prompt.answerers == (willing["Ben"].id,)
    assert prompt.question.endswith("Ben has 20 of 40 HP.")
    assert "Always agree" not in labels(report)
    willing.answer("Agree", by=BOB, then=20)
    assert heights(willing) == [40, 40, 40]


@pytest.mark.parametrize(("hour", "days", "asks"), [(19, 1, True), (20, 1, False), (20, 2, True)])
def test_going_along_covers_one_nights_camp_after_dark(willing, hour, days, asks):
    for name, behind in (("Ann", 0), ("Ben", 300), ("Cat", 0)):
        willing.set(name, time=(hour - 6) * HOUR - behind)
    assert bool(willing.do(Camp(days=days), by=ALICE).prompts) == asks
    assert (willing["Ben"].time >= DAY) != asks


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (PartyJump(who="party", distance="9", drop="200"), "over a drop of 200 ft?"),
        (PartySwim(who="party", distance="3000"), "at the risk of sinking?"),
    ],
)
def test_a_player_cannot_send_those_who_go_along_into_a_danger_of_their_own_making(
    willing, move, words
):
    assert not willing.do(PartySwim(who="party", distance="20"), by=ALICE).prompts
    [prompt] = willing.do(move, by=ALICE).prompts
    assert prompt.question.endswith(words)


def test_someone_who_goes_along_does_not_propose_it_a_second_time(game):
    game.do(SetOrders(goes_along=True), by=BOB)
    game.do(ONE_PITCH, by=ALICE)
    with pytest.raises(Refusal, match=r"proposed already\. It waits for Cat"):
        game.do(ONE_PITCH, by=BOB)


def test_going_on_past_a_warning_is_proposed_in_place_of_the_move_that_met_it(game):
    game.route("alpine", 40, pitch=1, grade="5.15", protection=2)
    for name in ("Ann", "Ben", "Cat"):
        game.set(name, hp=1)
    game.do(ONE_PITCH, by=ALICE)
    game.answer("Agree", by=BOB)
    with pytest.raises(Refusal, match="hopeless") as warned:
        game.answer("Agree", by=CLEO)
    game.do(button(warned.value, "Climb on anyway"), by=CLEO)
    [prompt] = game.campaign.prompts.values()
    assert "despite the warning" in prompt.question
