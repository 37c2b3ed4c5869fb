import pytest

from rules.climbing.routes import EditRoute
from rules.refusal import Refusal
from tests.dice import d6, d20
from tests.game import told
from tests.rules.veins.shaft import (
    CHART,
    FAIL,
    PASS,
    buttons,
    choices,
    climb,
    failing,
    shaft,
    slip,
    state,
)


@pytest.fixture
def clinging():
    game = shaft(3, **failing("STR"))
    slip(game, d20(5), FAIL, how="minute", modifier=8)
    return game


def test_a_clinging_climber_can_do_nothing_else(clinging):
    with pytest.raises(Refusal, match="has a choice to make first"):
        climb(clinging)


def test_the_chart_is_rolled_again_with_the_same_target(clinging):
    report = clinging.answer("Roll", CHART, d20(5), PASS)
    assert "both must be under 40" in told(report)
    assert state(clinging) == (60, 0, set())
    assert "Rig it" in buttons(report)


@pytest.mark.parametrize(
    ("faces", "after", "left"),
    [
        ((d20(1),), (0, 0), 0),
        ((d20(20), d6(2, 3)), (0, 6), 0),
        ((CHART, d20(5), FAIL), (30, 0), 1),
    ],
)
def test_it_can_end_at_the_start_in_a_fall_or_in_another_roll(clinging, faces, after, left):
    clinging.answer("Roll", *faces)
    assert (state(clinging)[:2], len(choices(clinging))) == (after, left)


def test_a_pitch_that_changed_meanwhile_lets_the_climber_go_on(clinging):
    clinging.do(EditRoute(height="80"))
    assert "has changed" in told(clinging.answer("Roll"))
    climb(clinging, PASS)
    assert state(clinging) == (80, 0, set())


def test_a_climber_who_is_down_rolls_no_chart(clinging):
    clinging.set("Mara", hp=0)
    assert "/assist" in told(clinging.answer("Roll"))
    assert not choices(clinging)


@pytest.mark.parametrize(
    ("answer", "faces", "after"), [("Drop", (d6(5),), (0, 5)), ("Climb", (), (60, 0))]
)
def test_at_the_end_of_a_short_rope(answer, faces, after):
    game = shaft(1, **failing("INT"))
    slip(game, down=True)
    game.answer(answer, *faces)
    assert state(game)[:2] == after


def test_someone_knocked_down_by_the_slip_is_asked_nothing():
    game = shaft(1, hp=3, max_hp=8, **failing("DEX INT"))
    slip(game, d6(6), down=True)
    assert (state(game), choices(game)) == ((10, 8, set()), [])
