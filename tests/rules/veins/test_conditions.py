import pytest

from rules.assist import Assist
from rules.campaign.clock import HOUR, ROUND, TURN
from rules.characters.roster import EditCharacter
from rules.climbing.routes import EditRoute
from rules.engine.conditions import EndCondition, WaitOut
from rules.refusal import Refusal
from rules.ropes.moves import Ascend, Rappel
from tests.dice import d6, d20
from tests.game import told
from tests.rules.veins.shaft import (
    CHART,
    FAIL,
    PASS,
    climb,
    failing,
    join,
    put,
    shaft,
    slip,
    state,
    wall,
)


@pytest.mark.parametrize(
    ("grade", "entries", "faces", "seconds"),
    [
        (1, "STR", (), TURN),
        (2, "STR DEX", (d6(1, 1), d20(12), d6(4)), 4 * ROUND),
        (5, "STR", (d6(1, 1), d20(17)), 17 * ROUND),
        (6, "STR", (d6(1, 1), d20(13), d20(3)), 3 * HOUR),
    ],
)
def test_a_timed_condition_bars_climbing_until_it_is_waited_out(grade, entries, faces, seconds):
    game = shaft(grade, **failing(entries))
    put(game, "Mara", 60 if grade == 1 else 0)
    slip(game, *faces, down=grade == 1)
    game.do(EditRoute(grade=str(max(grade, 2))))
    began = game["Mara"].time
    with pytest.raises(Refusal, match="until Day 1"):
        climb(game)
    game.do(WaitOut(character=game["Mara"].id))
    assert game["Mara"].time - began == seconds
    climb(game, PASS)
    assert game["Mara"].place.height == 60


@pytest.mark.parametrize(
    ("grade", "entries", "faces"),
    [
        (2, "STR DEX", (d6(3, 1), d20(13))),
        (6, "STR", (d6(1, 1), d20(14))),
        (6, "DEX", (d20(13), d6(1, 1))),
    ],
)
def test_a_save_that_is_made_leaves_only_the_damage(grade, entries, faces):
    game = shaft(grade, **failing(entries))
    slip(game, *faces)
    assert state(game) == (0, 1, set())


@pytest.mark.parametrize(
    ("grade", "entries", "name"),
    [
        (2, "INT", "tangled"),
        (2, "WIS", "frozen"),
        (3, "INT WIS", "trapped"),
        (5, "DEX", "injured in the spine"),
        (5, "INT", "beaten"),
    ],
)
def test_a_lasting_condition_bars_climbing_until_the_gm_ends_it(grade, entries, name):
    game = shaft(grade, **failing(entries))
    slip(game, then=1)
    with pytest.raises(Refusal, match=name):
        climb(game)
    game.do(EndCondition(character="Mara", condition=name))
    climb(game, PASS)
    assert game["Mara"].place.height == 60


def test_a_pitch_that_may_never_be_retried_bars_no_other():
    game = shaft(5, **failing("INT"))
    slip(game, d6(1, 1))
    game.route("veins", 20, name="Roof", grade="5")
    climb(game, PASS, route="Roof")
    assert game["Mara"].place.height == 20


def test_self_doubt_makes_every_climb_hard_until_the_next_level():
    game = shaft(6, **failing("INT"))
    slip(game, d6(1, 1))
    assert "Climb (hard)" in told(climb(game, PASS))
    game.do(EditCharacter(character="Mara", level=2))
    assert "Climb: " in told(climb(game, PASS, down=True))


@pytest.mark.parametrize(("entries", "start"), [("INT", 60), ("STR INT", 0)])
def test_someone_stuck_on_the_way_down_remembers_the_start_unless_they_slid(entries, start):
    game = shaft(2, **failing(entries))
    slip(game, then=1, down=True)
    assert game["Mara"].recall(wall(game).pitches[0].id, "start") == start


def test_the_tired_may_go_on_down_but_not_up_a_rope():
    game = shaft(1, **failing("STR"))
    game.route("veins", 60, grade="1", pitch=2, circumstances="pressed")
    put(game, "Mara", 120)
    game.do(Rappel(who="Mara", rope="single"), FAIL, CHART, PASS)
    assert state(game) == (0, 0, {"tired from abseiling"})
    with pytest.raises(Refusal, match="cannot climb up"):
        game.do(Ascend(who="Mara"))


@pytest.mark.parametrize(("down", "start"), [(False, 0), (True, 60)])
def test_a_friend_frees_the_trapped_to_where_they_started(down, start):
    game = shaft(3, **failing("INT WIS"))
    join(game, at=60)
    slip(game, down=down)
    game.do(Assist(target="Mara", character="Tobin"))
    assert state(game) == (start, 0, set())
