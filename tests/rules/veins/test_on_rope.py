import pytest

from rules.dice.rolling import RolledDice
from rules.engine.scene import Scene
from rules.ropes.moves import Rappel
from rules.veins.on_rope import is_pressed, roll_on_rope
from tests.dice import d6, d20
from tests.game import GM
from tests.rules.veins.shaft import (
    CHART,
    FAIL,
    PASS,
    choices,
    failing,
    join,
    put,
    shaft,
    state,
    wall,
)


def travel(game, start, goal, *faces):
    put(game, "Mara", start)
    game.dice.load(*faces)
    scene = Scene(game.campaign, GM, RolledDice(game.dice))
    arrived = roll_on_rope(scene, game["Mara"], wall(game), goal)
    game.dice.assert_spent()
    game.campaign = scene.campaign
    return arrived


def test_only_a_veins_pitch_is_pressed(game):
    routes = (
        wall(shaft(3)),
        wall(shaft(3, circumstances="none")),
        game.route("alpine", 60, grade="1", protection=1),
    )
    assert [is_pressed(route, route.pitches[0]) for route in routes] == [True, False, False]


@pytest.mark.parametrize(
    ("start", "goal", "entries", "faces", "arrived", "after"),
    [
        (60, 0, "", (PASS,), True, (0, 0)),
        (60, 0, "", (FAIL, d20(1)), False, (60, 0)),
        (60, 0, "DEX", (FAIL, CHART, d6(4)), True, (0, 4)),
        (60, 20, "INT", (FAIL, CHART), False, (30, 0)),
        (0, 60, "", (PASS,), True, (60, 0)),
        (0, 60, "DEX INT", (FAIL, CHART, d6(2, 3)), False, (0, 6)),
    ],
)
def test_down_is_grade_1_and_up_is_grade_3(start, goal, entries, faces, arrived, after):
    game = shaft(6, calling="other", **failing(entries))
    assert travel(game, start, goal, *faces) == arrived
    assert (state(game)[:2], game["Mara"].time) == (after, 0)
    assert bool(choices(game)) == (entries == "INT")


def test_a_thief_abseils_with_no_roll():
    assert travel(shaft(4, calling="thief"), 60, 0)


def test_a_rope_that_reaches_the_foot_and_stops_short_has_snagged():
    game = shaft(3, **failing("INT"))
    put(game, "Mara", 60)
    report = game.do(Rappel(who="Mara"), FAIL, CHART)
    assert "hangs where the rope has snagged, 10 ft up" in report.story.summary
    assert "has snagged, 10 ft short" in report.prompts[0].question


def test_a_partys_abseil_tells_only_the_mishap_in_full():
    game = shaft(3, **failing("INT"))
    put(game, "Mara", 60)
    join(game, "Tobin", at=60)
    join(game, "Wren", at=60)
    report = game.do(Rappel(who="Tobin, Wren, Mara"), PASS, PASS, FAIL, CHART)
    digest, steps = (" ".join(s.text for s in told) for told in (report.digest, report.story.steps))
    assert "Tobin and Wren: no mishap" in digest
    assert ("Mara abseils" in digest, "Wren abseils" in digest) == (True, False)
    assert "Wren abseils" in steps
