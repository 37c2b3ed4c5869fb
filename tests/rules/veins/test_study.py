import pytest

from rules.climbing.climb import Climb
from rules.climbing.ruleset import RULESETS
from rules.refusal import Refusal
from tests.dice import d20
from tests.game import ALICE, told
from tests.rules.veins.shaft import FAIL, PASS, climb, put, shaft

CLIMBING = 180


@pytest.mark.parametrize(
    ("how", "target", "seconds"),
    [
        ("none", 11, 0),
        ("glance", 24, 10),
        ("minute", 36, 60),
        ("turn", 46, 600),
        ("hour", 55, 3600),
    ],
)
def test_each_study_has_its_total_and_its_time(how, target, seconds):
    game = shaft(3)
    assert f"needs under {target}" in told(climb(game, PASS, how=how))
    assert game["Mara"].time == seconds + CLIMBING


def test_the_sheet_lists_the_five_totals():
    game = shaft(3, calling="thief")
    line = RULESETS["veins"].sheet_line(game.campaign, game["Mara"])
    assert line == "Study: none 11 · glance 24 · minute 36 · turn 46 · hour 55 · thief 87"


@pytest.mark.parametrize("again", [None, "glance", "hour"])
def test_study_lasts_for_retries(again):
    game = shaft(3)
    climb(game, FAIL, d20(1), how="hour")
    assert "needs under 55" in told(climb(game, PASS, how=again))
    assert game["Mara"].time == 3600 + 2 * CLIMBING


@pytest.mark.parametrize(("circumstances", "target"), [("none", 46), ("pressed", 24)])
def test_the_usual_study_is_a_turn_or_a_glance_when_pressed(circumstances, target):
    assert f"under {target}" in told(climb(shaft(3, circumstances=circumstances), PASS))


@pytest.mark.parametrize(
    "hindrance", [{"circumstances": "unseen, pressed"}, {"traits": "burdened"}]
)
def test_the_hindered_get_con_alone_and_waste_no_time(hindrance):
    game = shaft(2, **hindrance)
    assert "needs under 11" in told(climb(game, PASS, how="hour"))
    assert game["Mara"].time == CLIMBING


@pytest.mark.parametrize(("percent", "how", "target"), [(87, None, 87), (40, "hour", 55)])
def test_a_thief_takes_the_better_of_percent_and_study(percent, how, target):
    game = shaft(3, calling="thief", climb_percent=percent)
    assert f"needs under {target}" in told(climb(game, PASS, how=how))


def test_nobody_studies_mid_climb():
    game = shaft(3)
    put(game, "Mara", 20)
    with pytest.raises(Refusal, match="Study needs a ledge"):
        climb(game, how="turn")
    assert "needs under 11" in told(climb(game, PASS))


def test_the_gm_moves_the_target():
    assert "needs under 46" in told(climb(shaft(3), PASS, how="minute", modifier=10))


def test_only_the_gm_makes_a_climb_easy():
    with pytest.raises(Refusal, match="Only a GM"):
        shaft(3).do(Climb(circumstances="easy"), by=ALICE)
