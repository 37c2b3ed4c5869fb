"""No vote or standing order covers a wait that nobody was told of."""

import pytest

from rules.campaign.clock import DAY, HOUR, MINUTE
from rules.party.climbing import PartyClimb
from rules.party.orders import SetOrders
from rules.survival.rest import Camp, Rest
from tests.game import ALICE, BOB, told
from tests.rules.party.trips import CLEO, heights, three_players

ONE_PITCH = PartyClimb(who="party")


@pytest.fixture
def game():
    game = three_players()
    for player in (ALICE, BOB, CLEO):
        game.do(SetOrders(goes_along=True), by=player)
    return game


def dawdle(game, hours):
    return [game.do(Rest(minutes=60), by=BOB) for _ in range(hours)][-1]


@pytest.mark.parametrize("proposer", [ALICE, BOB])
def test_a_wait_for_anothers_rests_is_told_and_asked(game, proposer):
    dawdle(game, 2)
    [asked] = game.do(ONE_PITCH, by=proposer).prompts
    wait = "Ann and Cat would first wait for Ben until Day 1, 08:00: up to 2 hours."
    assert asked.question.count(wait) == 1
    assert game.campaign.member(proposer.user_id).active not in asked.answerers
    if proposer == BOB:
        game.answer("Agree", by=ALICE)
    game.answer("Agree", by=CLEO, then=20)
    assert heights(game) == [40, 40, 40]
    game.set("Ben", time=game["Ben"].time + 2 * HOUR)  # Those rests are paid for.
    assert not game.do(ONE_PITCH, by=ALICE, then=20).prompts


def test_a_proposer_who_alone_would_wait_is_asked_first(game):
    game.set("Cat", away=True)
    dawdle(game, 2)
    [asked] = game.do(ONE_PITCH, by=ALICE).prompts
    assert (asked.answerers, game["Ann"].time) == ((game["Ann"].id,), 0)
    game.answer("Agree", by=ALICE, then=20)
    assert game["Ann"].place.height == 40


@pytest.mark.parametrize(("hours", "asks"), [(1, False), (2, False), (3, False), (4, True)])
def test_the_spread_that_climbing_leaves_asks_nobody(game, hours, asks):
    game.set("Ben", time=hours * HOUR)
    assert bool(game.do(ONE_PITCH, by=ALICE, then=20).prompts) == asks


def test_even_a_short_wait_is_asked_if_it_passes_dawn(game):
    for name in "Ann", "Ben", "Cat":
        game.set(name, time=DAY - 30 * MINUTE)
    dawdle(game, 1)
    [asked] = game.do(ONE_PITCH, by=BOB).prompts
    assert "past dawn" in asked.question


def test_a_vote_lapses_when_a_wait_arises_after_it_was_put(game):
    game.do(SetOrders(goes_along=False), by=BOB)
    game.do(ONE_PITCH, by=ALICE)
    assert "lapsed" not in told(dawdle(game, 1))
    assert "The proposal to go up Wall together has lapsed" in told(dawdle(game, 1))


def test_resting_until_dark_does_not_make_a_camp_routine(game):
    dawdle(game, 15)
    [asked] = game.do(Camp(), by=BOB).prompts
    assert asked.answerers == (game["Ann"].id, game["Cat"].id)


def test_a_long_rest_tells_of_the_wait_before_it(game):
    dawdle(game, 5)
    [asked] = game.do(Rest(minutes=90), by=BOB).prompts
    assert "wait for Ben until Day 1, 11:00" in asked.question
