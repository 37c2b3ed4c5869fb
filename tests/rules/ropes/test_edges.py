"""Ropes at their limits: just long enough, already at the ground, or not there at all."""

import pytest

from rules.assist import Assist
from rules.campaign.gear import PITON
from rules.gear.inventory import AddGear, DropGear
from rules.gm.adjust import AdjustHP
from rules.gm.setup import ChangeSettings
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.ropes.failures import Stress
from rules.ropes.fixed import FixLine, LowerRope
from rules.ropes.moves import Rappel
from rules.survival.rounds import PlayRound
from rules.survival.setting_out import StartObstacle
from tests.dice import d20, d100
from tests.game import told


def test_a_rope_that_just_reaches_needs_no_second(game, cliff):
    cliff(200)
    game.do(AddGear(item="rope"))
    game.do(FixLine())
    assert len(game.campaign.ropes_of(game["Mara"])) == 1


def test_nothing_is_tied_on_to_a_line_that_reaches_the_ground(game, cliff):
    cliff(100)
    game.do(FixLine())
    with pytest.raises(Refusal, match="No line here ends short"):
        game.do(LowerRope(character="Tobin"))


def test_an_anchor_that_has_failed_must_be_built_again(game, cliff):
    cliff(100)
    game.do(FixLine())
    game.do(Stress(), d20(1))
    game.do(Rappel(who="Tobin"))
    assert game.count("Tobin", PITON) == 17


def test_letting_a_casualty_down_takes_a_rope_unless_gear_is_off(game, cliff):
    cliff(100)
    game.do(AdjustPlace(height="50"))
    game.do(AdjustHP(amount="-8"))
    for name in ("Mara", "Tobin"):
        game.do(DropGear(character=name, item="rope"))
    with pytest.raises(Refusal, match="with a rope that reaches"):
        game.do(Assist(target="Mara", character="Tobin"))
    game.do(ChangeSettings(gear="off"))
    assert "Tobin lowers Mara" in told(game.do(Assist(target="Mara")))


def test_someone_off_in_a_cave_does_not_join_a_rappel(game, cliff):
    cliff(100)
    game.do(StartObstacle(kind="cave", length="100 m", who="Mara"), then=1)
    game.do(PlayRound(), d100(1), d100(40))
    assert "Tobin rappels" in told(game.do(Rappel()))
    assert game["Mara"].place.route is None
