"""What happens exactly at each limit."""

from fractions import Fraction

import pytest

from rules.campaign.clock import MINUTE
from rules.campaign.gear import Item
from rules.endurance.effort import Stint
from rules.endurance.jump import Jump
from rules.endurance.swim import Swim
from tests.dice import d6
from tests.game import Game, told

HIGHEST = 100
ANVIL = Item("anvil", 1, Fraction(5))
"""With the starting rope and food, one slot too many."""


def swim(game, feet, *faces, then=None, **options):
    return game.do(Swim(character="Mara", distance=f"{feet} ft", **options), *faces, then=then)


def test_breath_is_a_d6(game):
    game.add("Mara")
    assert "Breath: d6 [6]" in told(swim(game, 36, d6(1), then=HIGHEST, force_roll=True))


@pytest.mark.parametrize(("face", "icon", "minutes"), [(4, "❌", 3), (5, "✅", 4), (None, "✅", 4)])
def test_holding_on_longer_takes_five_on_a_d6(face, icon, minutes):
    game = Game(breath="roll")
    game.add("Mara")
    faces = (d6(1), d6(3), d6(face)) if face else (d6(1), d6(3))
    steps = swim(game, 36, *faces, then=HIGHEST, force_roll=True).story.steps
    assert (icon, f"1 minute more: d6 [{face or 6}], needs 5") in [(s.icon, s.text) for s in steps]
    assert game["Mara"].conditions[0].breath == minutes


def test_a_rest_taken_just_before_sinking_still_takes_its_time(game):
    start = game.add("Mara").time
    swim(game, 100 * 36, d6(1), d6(3), rests=True, force_roll=True)
    assert game["Mara"].time - start == (50 + 10) * MINUTE


def test_a_swim_of_exactly_a_day_is_allowed(game):
    game.add("Mara")
    assert swim(game, 24 * 60 * 36, then=6, rests=True).story.tone == "good"


def test_a_roll_forced_on_a_sure_jump_is_put_down_to_the_gm(game):
    game.add("Mara")
    jump = Jump(character="Mara", distance="12 ft", force_roll=True)
    assert "the GM calls for it" in told(game.do(jump, d6(5)))


@pytest.mark.parametrize(
    ("sheet", "pace"),
    [
        ({"calling": "fighter", "level": 6}, "Move 12:"),
        ({"move": 6, "items": (ANVIL,)}, "Move 6:"),
        ({"move": 3, "traits": ("burdened",)}, "Move 3:"),
        ({"move": 7, "items": (ANVIL,)}, "Move 6 (encumbered):"),
    ],
)
def test_move_is_explained_only_when_it_is_not_the_sheets(game, sheet, pace):
    game.add("Mara")
    game.set("Mara", **sheet)
    assert pace in told(swim(game, 36))


@pytest.mark.parametrize(("effort", "minutes", "rests"), [(0, 60, 0), (40, 10, 0), (41, 10, 1)])
def test_a_rest_comes_first_only_if_it_helps_and_is_needed(effort, minutes, rests):
    stint = Stint(minutes * MINUTE, effort * MINUTE, 10 * MINUTE, rests_at_the_start=True)
    assert len(stint.rests) == rests
