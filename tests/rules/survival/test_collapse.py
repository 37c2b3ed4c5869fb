import pytest

from rules.campaign.character import Penalty
from rules.gm.adjust import AdjustHP
from rules.refusal import Refusal
from rules.survival.collapse import CarryCasualty, needs_carrying
from rules.survival.rest import Camp
from tests.dice import d6, d100
from tests.game import told
from tests.rules.survival.trek import CALM, FULL, MISS, play_round, set_out, sp_left


def wear_out(game, name="Mara", con=-56):
    game.set(name, penalties=(Penalty("Con", con, "venom"),))


def carry(game, name="Mara"):
    return game.do(CarryCasualty(casualty=game[name].id))


@pytest.mark.parametrize(("con", "collapsed"), [(-55, False), (-56, True)])
def test_penalties_must_exceed_con(game, con, collapsed):
    set_out(game, "cave")
    wear_out(game, con=con)
    assert needs_carrying(game.campaign, game["Mara"]) == collapsed


def test_a_collapse_stops_a_run_of_rounds_and_offers_a_rescue(game):
    set_out(game, "cave", "Mara", "Tobin")
    wear_out(game, con=-54)
    report = play_round(game, CALM, MISS, FULL, count=5)
    assert "Mara must be rescued" in report.story.summary
    assert "Carry Mara" in [offer.label for offer in report.offers]


def test_the_carried_make_no_checks_until_they_recover(game):
    set_out(game, "cave", "Mara", "Tobin")
    wear_out(game)
    assert carry(game).story.title == "Tobin carries Mara"
    assert "carried by Tobin" in told(play_round(game, d100(63), FULL, FULL))
    game.do(Camp())
    play_round(game, CALM, FULL, FULL)
    assert sp_left(game) == [8, 8]


def test_going_on_and_failing_str_in_a_cave_is_a_ten_foot_fall(game):
    set_out(game, "cave", approach="climb", apart=True)
    wear_out(game)
    play_round(game, CALM, FULL)
    play_round(game, CALM, MISS, d6(4))
    assert game["Mara"].hp == 4


def test_on_a_wall_they_fall_the_height_climbed(game):
    set_out(game, "rock wall")
    play_round(game, CALM, d100(8))
    wear_out(game)
    play_round(game, CALM, MISS, d6(1, 2))  # 8 m is 26 ft
    assert (game["Mara"].hp, sp_left(game)) == (5, [10])


def test_going_down_they_fall_to_the_foot(game):
    set_out(game, "rock wall", down=True, length="12")
    play_round(game, CALM, d100(8))
    wear_out(game)
    play_round(game, CALM, MISS, d6(3))  # 4 m is 13 ft
    assert (game["Mara"].hp, game.campaign.obstacles) == (5, {})


def test_a_party_together_does_not_walk_off_without_its_downed(game):
    set_out(game, "cave", "Mara", "Tobin")
    game.do(AdjustHP(character="Mara", amount="-8"))
    with pytest.raises(Refusal, match="cannot go on while Mara") as refused:
        play_round(game)
    game.do(refused.value.offers[0].request)
    play_round(game, CALM, FULL)
    assert sp_left(game) == [9, 9]


def test_someone_already_up_the_wall_goes_back_for_a_casualty(game):
    set_out(game, "rock wall", "Mara", "Tobin", length="8")
    play_round(game, CALM, FULL, d100(8))
    game.do(AdjustHP(character="Mara", amount="-8"))
    with pytest.raises(Refusal, match="Nobody left"):
        play_round(game)
    carry(game)
    assert sp_left(game) == [3, 3]
    play_round(game, CALM, d100(8))
    assert not game.campaign.obstacles


def test_the_collapsed_carry_nobody(game):
    set_out(game, "cave", "Mara", "Tobin")
    wear_out(game)
    wear_out(game, "Tobin")
    with pytest.raises(Refusal, match="/rest or /camp"):
        carry(game)


def test_picking_someone_up_takes_no_time(game):
    set_out(game, "cave", "Mara", "Tobin")
    wear_out(game)
    carry(game)
    assert (game["Mara"].time, game["Tobin"].time) == (0, 0)
