"""Cat's player has gone quiet. Ann and Ben want to go on."""

import pytest

from rules import Refusal
from rules.gear.inventory import DropGear
from rules.party.athletics import PartySwim
from rules.party.climbing import PartyClimb
from rules.party.on_ropes import PartyRappel
from rules.placing import AdjustPlace
from rules.ropes.fixed import FixLine, Retrieve
from rules.ropes.moves import Rappel
from rules.survival.rest import Camp
from tests.game import ALICE, BOB, GM, Caller, Game, told
from tests.rules.party.trips import ALL_THE_WAY, answers, button, heights, wall
from tests.rules.veins.shaft import make_dynamic

CLEO = Caller(4)
GO = "Go on without them"


@pytest.fixture
def game():
    game = Game()
    for name, player in (("Cat", CLEO), ("Ann", ALICE), ("Ben", BOB)):
        game.add(name, by=player, hp=40)
    return game


def agreed_by_two(game, move=ALL_THE_WAY):
    game.do(move, by=ALICE)
    assert GO not in answers(game)
    return game.answer("Agree", by=BOB)


def all_of_cats(game):
    return game["Cat"], game.campaign.ropes_of(game["Cat"])


@pytest.mark.parametrize("by", [ALICE, BOB, GM])
def test_the_willing_go_on_and_the_card_says_what_is_left(game, by):
    wall(game)
    waiting, before = agreed_by_two(game), all_of_cats(game)
    left = "on the ground, with 200 ft dynamic rope and nobody to belay them"
    assert f"Cat: would stay {left}" in told(waiting)
    assert f"Cat: staying {left}" in told(game.do(button(waiting, GO), by=by, then=20))
    assert (heights(game), all_of_cats(game)) == ([0, 80, 80], before)
    assert not game.campaign.prompts


def test_a_list_without_them_keeps_the_votes(game):
    wall(game)
    agreed_by_two(game)
    report = game.do(PartyClimb(who="Ann, Ben", until="end"), by=ALICE, then=20)
    assert (heights(game), "Cat: staying" in told(report)) == ([0, 80, 80], True)


def test_a_list_without_someone_who_is_willing_is_a_new_proposal(game):
    game.add("Dot", by=Caller(5))
    wall(game)
    agreed_by_two(game)
    game.answer("Agree", by=Caller(5))
    [prompt] = game.do(PartyClimb(who="Ann, Ben", until="end"), by=ALICE).prompts
    assert prompt.answerers == (game["Ben"].id,)


def test_it_is_not_for_those_who_have_not_agreed(game):
    wall(game)
    with pytest.raises(Refusal, match="for those who have agreed"):
        game.do(button(agreed_by_two(game), GO), by=CLEO)


def test_a_halt_is_for_everyone_in_the_place(game):
    agreed_by_two(game, Camp())
    assert GO not in answers(game)


@pytest.mark.parametrize("move", [Rappel(who="party"), PartyRappel(who="party", until="end")])
def test_a_descent_takes_no_rope_or_anchor_of_theirs(game, move):
    wall(game, 1, length=190, start="top")
    waiting, before = agreed_by_two(game, move), all_of_cats(game)
    game.do(button(waiting, GO), by=BOB)
    assert (heights(game), all_of_cats(game)) == ([190, 0, 0], before)


def test_the_rest_come_all_the_way_down_and_keep_their_ropes(game):
    wall(game, 3, length=150, start="top")
    game.do(button(agreed_by_two(game, PartyRappel(who="party", until="end")), GO), by=BOB)
    ropes = [len(game.campaign.ropes_of(character)) for character in game.campaign.party]
    assert (heights(game), ropes) == ([450, 0, 0], [1, 1, 1])


def test_a_rope_stays_for_someone_who_has_none(game):
    wall(game, 1, start="top")
    game.do(DropGear(item="rope"), by=CLEO)
    go = button(agreed_by_two(game, PartyRappel(who="party", until="end")), GO)
    assert "with no rope and a fixed line" in told(game.do(go, by=BOB))
    assert game.do(Retrieve(), by=BOB).prompts[0].answerers == (game["Cat"].id,)


def test_they_hold_no_rope_in_a_shaft(game):
    make_dynamic(game, "Ann")
    game.route("veins", 60, grade="3")
    waiting, before = agreed_by_two(game), all_of_cats(game)
    game.do(button(waiting, GO), by=BOB, then=10)
    assert (heights(game), all_of_cats(game)) == ([0, 60, 60], before)


def test_their_mule_stays_with_them(game):
    game.add("Mule", by=CLEO, kind="pack animal")
    wall(game)
    waiting = agreed_by_two(game, PartyClimb(who="party", until="end", haul=True))
    game.do(button(waiting, GO), by=BOB, then=20)
    assert heights(game) == [0, 80, 80, 0]


def test_swimmers_go_without_them_too(game):
    game.do(button(agreed_by_two(game, PartySwim(who="party", distance="20")), GO), by=BOB)
    assert [bool(character.time) for character in game.campaign.party] == [False, True, True]


def test_a_line_that_hangs_for_them_is_not_taken_in(game):
    wall(game)
    game.do(AdjustPlace(character="Ann, Ben", height="40"))
    game.do(FixLine(in_passing=True), by=ALICE)
    game.do(button(agreed_by_two(game), GO), by=BOB, then=20)
    assert [(line.bottom, line.top) for line in game.campaign.lines.values()] == [(0, 40)]


def test_only_a_gm_leaves_someone_on_a_wall_with_no_rope(game):
    wall(game)
    game.do(AdjustPlace(character="party", height="40"))
    game.do(DropGear(item="rope"), by=CLEO)
    go = button(agreed_by_two(game), GO)
    with pytest.raises(Refusal, match="would strand Cat"):
        game.do(go, by=ALICE)
    assert "with no rope" in told(game.do(go, then=20))


def test_if_they_cannot_do_without_them_the_votes_stand(game):
    wall(game, 1, start="top")
    for player in (ALICE, BOB):
        game.do(DropGear(item="rope"), by=player)
    with pytest.raises(Refusal, match="Needs a rope"):
        game.do(button(agreed_by_two(game, Rappel(who="party")), GO), by=BOB)
    game.answer("Agree", by=CLEO)
    assert heights(game) == [0, 0, 0]
