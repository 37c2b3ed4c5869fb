import pytest

from rules import Answer, Refusal
from rules.campaign.clock import DAY, HOUR
from rules.characters.away import SetAway
from rules.climbing.climb import Climb
from rules.gm.adjust import AdjustClock, AdjustHP
from rules.party.athletics import PartyJump, PartySwim
from rules.party.climbing import PartyClimb
from rules.party.crossing import PressOn
from rules.party.orders import SetOrders
from rules.placing import AdjustPlace
from rules.ropes.moves import Rappel
from rules.survival.rest import Camp, Rest
from tests.dice import d4, d6, d20
from tests.game import ALICE, BOB, GM, Caller
from tests.rules.party.trips import CLEO, answers, button, heights, three_players

ONE_PITCH = PartyClimb(who="party")


@pytest.fixture
def game():
    return three_players()


def test_a_players_move_waits_for_the_others(game):
    proposed = game.do(ONE_PITCH, by=ALICE)
    assert proposed.story.title == "Ann proposes to go up Wall together"
    game.answer("Agree", by=BOB)
    assert heights(game) == [0, 0, 0]
    game.answer("Agree", by=CLEO, then=20)
    assert heights(game) == [40, 40, 40]


def test_nobody_waits_for_the_agreement_of_someone_who_is_away(game):
    game.set("Cat", away=True)
    with pytest.raises(Refusal, match="Cat is away") as refusal:
        game.do(PartyClimb(who="Ann, Ben, Cat"), by=ALICE)
    game.do(button(refusal.value, "Climb on without Cat"), by=ALICE)
    [proposal] = game.campaign.prompts.values()
    assert proposal.answerers == (game["Ben"].id,)


def test_a_gm_agrees_for_all(game):
    game.do(ONE_PITCH, by=ALICE)
    game.answer("Agree", by=GM, then=20)
    assert heights(game) == [40, 40, 40]


def test_always_agree_saves_being_asked_again(game):
    game.do(ONE_PITCH, by=ALICE)
    always = button(game.do(answers(game)["Always agree"], by=BOB), "Always agree")
    climbed = game.do(always, by=CLEO, then=20)
    game.do(button(climbed, "On to the top"), by=ALICE, then=20)
    assert heights(game) == [120, 120, 120]


def test_going_along_is_no_licence_for_anything_else(game):
    for player in (BOB, CLEO):
        game.do(SetOrders(goes_along=True), by=player)
    assert "proposes" in game.do(Camp(), by=ALICE).story.title
    for action in (PartyClimb(who="Ben, Cat"), PartySwim(who="Ben", distance="100")):
        with pytest.raises(Refusal, match=r"Ann is on the ground, and not in it"):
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
    lapsed = game.answer("Agree", by=CLEO)
    assert "Mule cannot climb" in lapsed.story.summary
    assert not game.campaign.prompts
    game.do(button(lapsed, "Go, and haul Mule"), by=CLEO)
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
    game.answer("Agree", by=BOB)
    assert "Cat proposes" in game.do(ONE_PITCH, by=CLEO).story.title
    assert heights(game) == [0, 0, 0]


def test_nobody_else_presses_on_past_a_players_own_limit(willing):
    hurt = willing.do(AdjustHP(character="Ben", amount="-20"))
    assert hurt.story.called == (willing["Ben"].id,)
    report = willing.do(ONE_PITCH, by=ALICE)
    [prompt] = report.prompts
    assert prompt.answerers == (willing["Ben"].id,)
    assert prompt.question.endswith("Ben has 20 of 40 HP.")
    assert "Always agree" not in answers(willing)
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
    with pytest.raises(Refusal, match=r"already agreed\. It waits for Cat"):
        game.do(ONE_PITCH, by=BOB)


def test_a_warning_comes_to_the_proposer_before_any_vote(game):
    game.route("alpine", 40, pitch=1, grade="5.15", protection=2)
    for name in ("Ann", "Ben", "Cat"):
        game.set(name, hp=1)
    with pytest.raises(Refusal, match="hopeless") as warned:
        game.do(ONE_PITCH, by=ALICE)
    [prompt] = game.do(button(warned.value, "Climb on anyway"), by=ALICE).prompts
    assert f"despite the warning? {warned.value}" in prompt.question


def test_a_warning_that_comes_up_during_the_vote_is_told_to_everyone(game):
    game.do(ONE_PITCH, by=ALICE)
    game.answer("Agree", by=BOB)
    game.route("alpine", 40, pitch=1, grade="5.15", protection=2)
    for name in ("Ann", "Ben", "Cat"):
        game.set(name, hp=1)
    lapsed = game.answer("Agree", by=CLEO)
    assert "hopeless" in lapsed.story.summary
    assert button(lapsed, "Climb on anyway")


@pytest.mark.parametrize(("ruleset", "asked"), [("tree", "Cat"), ("alpine", "Ben, Cat")])
def test_whoever_is_there_already_is_asked_only_to_belay(game, ruleset, asked):
    terms = {"grade": "5.10", "protection": 2} if ruleset == "alpine" else {}
    game.route(ruleset, 40, "Other", **terms)
    game.do(AdjustPlace(character="Ben", route="Other", height="top"))
    [prompt] = game.do(PartyClimb(who="party", route="Other"), by=ALICE).prompts
    assert ", ".join(game.campaign.characters[key].name for key in prompt.answerers) == asked


def test_a_second_command_means_the_same_however_the_route_is_named(game):
    game.do(ONE_PITCH, by=ALICE)
    game.do(PartyClimb(who="Cat, Ann, Ben", route="wall", down=None), by=BOB)
    game.do(PartyClimb(who="all", route=max(game.campaign.routes)), by=CLEO, then=20)
    assert heights(game) == [40, 40, 40]


def stopped_by_a_fall(game):
    """Ann leads, and falls for 1 damage."""
    game.do(SetOrders(leads="first"), by=ALICE)
    game.do(PartyClimb(who="party", until="end"), by=ALICE)
    game.answer("Agree", by=BOB)
    stopped = game.answer("Agree", d20(1, 1), d4(1), d6(1), by=CLEO, then=1)
    assert stopped.story.summary == "Stopped: Ann is hurt in a fall."
    return button(stopped, "Climb on")


def test_agreement_outlasts_a_stop_that_was_anothers(game):
    game.do(stopped_by_a_fall(game), by=ALICE, then=20)
    assert heights(game) == [120, 120, 120]


def test_whoever_was_hurt_is_asked_again_and_so_is_whoever_has_done_something_since(game):
    onward = stopped_by_a_fall(game)
    game.do(Rest(), by=CLEO)
    [prompt] = game.do(onward, by=BOB).prompts
    assert prompt.answerers == (game["Ann"].id, game["Cat"].id)


def test_agreement_to_climb_on_is_none_to_anything_else(game):
    stopped_by_a_fall(game)
    [prompt] = game.do(PartyClimb(who="party", until="end", how="solo"), by=ALICE).prompts
    assert len(prompt.answerers) == 2


def test_nightfall_is_put_to_them_all_again(game):
    game.do(AdjustClock(time="day 1, 19:55"))
    game.do(PartyClimb(who="party", until="end"), by=ALICE)
    game.answer("Agree", by=BOB)
    onward = button(game.answer("Agree", by=CLEO, then=20), "Climb on")
    assert len(game.do(onward, by=ALICE).prompts[0].answerers) == 2


def test_a_partys_button_is_spent_by_a_partys_move_and_by_nothing_else(game):
    everyone = PartyClimb(route=max(game.campaign.routes), who="party", until="end")
    key = everyone.staleness_key(game.campaign)
    game.do(Climb(), by=BOB, then=20)
    game.add("Dot", by=Caller(5))
    game.do(everyone, by=ALICE)
    assert everyone.staleness_key(game.campaign) == key
    game.do(ONE_PITCH, then=20)
    assert everyone.staleness_key(game.campaign) != key
