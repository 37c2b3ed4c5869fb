from fractions import Fraction

import pytest

from rules.campaign.rope import Line, Rope
from rules.climbing.climb import Climb
from rules.climbing.odds import ShowOdds
from rules.climbing.routes import EditRoute
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import told


def state(game):
    """Height, minutes on the clock, minutes of effort."""
    mara = game["Mara"]
    return mara.place.height, mara.time / 60, mara.effort / 60


def tired_at_a_cliff(game, circumstances="handholds", **terms):
    """Ten minutes of climbing ahead, and five left in her."""
    game.add("Mara", hp=200)
    game.set("Mara", effort=45 * 60)
    game.route("endurance", terms.pop("height", 360), circumstances=circumstances, **terms)


@pytest.mark.parametrize(
    ("sheet", "taken"), [({}, 5), ({"calling": "fighter", "level": 10}, 3), ({"move": 6}, 10)]
)
def test_a_climb_covers_move_paces_a_minute(game, sheet, taken):
    game.add("Mara", **sheet)
    game.route("endurance", 180)
    game.do(Climb())
    assert state(game) == (180, taken, taken)


def test_a_thief_is_faster_silent_and_needs_no_rope(game):
    game.add("Mara", calling="thief")
    game.route("endurance", 540)
    assert "without a sound" in told(game.do(Climb()))
    assert state(game) == (540, 10, 10)


def test_others_need_a_rope_handholds_or_the_gms_leave(game):
    game.add("Mara")
    cliff = game.route("endurance", 240)
    with pytest.raises(Refusal, match="Needs a rope of 240 ft"):
        game.do(Climb())
    assert game.odds(circumstances="handholds").success == game.odds(waive_gear=True).success == 1
    fixed = Rope(900, "static", 250, line=Line(901, cliff.id, 240, 0, None))
    game.campaign = game.campaign.with_entity(fixed)
    assert game.odds().success == 1


def test_a_steady_climber_rests_on_the_ledge_first(game):
    tired_at_a_cliff(game)
    game.do(Climb())
    assert state(game) == (360, 20, 10)


def test_a_pitch_with_rests_is_rested_on(game):
    tired_at_a_cliff(game, "handholds, rests")
    game.do(Climb())
    assert state(game) == (360, 20, 5)


def test_going_nonstop_takes_a_roll(game):
    tired_at_a_cliff(game, "handholds, rests")
    game.do(Climb(how="nonstop"), d6(5))
    assert state(game) == (360, 10, 55)


def test_with_no_ledge_a_failure_falls_from_where_effort_ran_out(game):
    tired_at_a_cliff(game, height=720, pitches=2, ledge=False)
    game.do(AdjustPlace(height="360"))
    odds = game.odds()
    assert (odds.success, odds.damage) == (Fraction(1, 3), Fraction(2, 3) * 54 * Fraction(7, 2))
    assert "falls 540 ft: 54 damage" in told(game.do(Climb(), d6(4), *[d6(1)] * 54))
    assert state(game) == (0, 5, 50)


def test_a_fall_on_the_way_down_is_what_was_left(game):
    tired_at_a_cliff(game, height=200)
    game.do(AdjustPlace(height="top"))
    assert "falls 20 ft" in told(game.do(Climb(how="nonstop", down=True), d6(1), d6(1, 1)))


def test_treacherous_going_takes_a_roll_halfway(game):
    game.add("Mara")
    game.route("endurance", 72, circumstances="treacherous")
    assert game.odds(modifier=1).success == Fraction(1, 2)
    assert "falls 36 ft" in told(game.do(Climb(), d6(4), d6(1, 1, 1)))


def test_a_steady_climber_rests_if_the_way_to_the_next_ledge_would_outlast_them(game):
    tired_at_a_cliff(game, height=144)
    game.route("endurance", 360, circumstances="handholds", pitch=2, ledge=False)
    game.do(Climb())
    assert state(game) == (144, 14, 4)


def test_they_take_the_last_rest_that_a_pitch_offers(game):
    tired_at_a_cliff(game, "handholds, rests", height=144)
    game.route("endurance", 360, circumstances="handholds", pitch=2, ledge=False)
    game.do(Climb())
    assert state(game) == (144, 14, 0)


def test_a_stretch_too_long_for_anyone_is_told_of_on_the_ledge_before_it(game):
    game.add("Mara")
    game.route("endurance", 360, circumstances="handholds")
    game.route("endurance", 1980, circumstances="handholds", pitch=2, pitches=2, ledge=False)
    game.do(EditRoute(pitch=2, ledge=True))
    warning = "no ledge until the top: 33.3% to get there"
    assert warning in told(game.do(Climb()))
    assert warning in told(game.look(ShowOdds()))
