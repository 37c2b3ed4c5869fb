from fractions import Fraction

import pytest

from rules.campaign.gear import Item
from rules.climbing.climb import Climb
from rules.endurance.swim import Swim
from rules.gm.adjust import AdjustClock
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import ALICE, told


def swim(minutes, move=12, **options):
    return Swim(character="Mara", distance=f"{minutes * move} paces", **options)


def minutes(game):
    """On the clock, and of effort."""
    return game["Mara"].time / 60, game["Mara"].effort / 60


@pytest.mark.parametrize(("length", "rolls"), [(1, 0), (50, 0), (51, 1), (60, 1), (61, 2)])
def test_each_ten_minutes_or_part_past_fifty_needs_a_roll(game, length, rolls):
    game.add("Mara")
    assert "Gets across" in told(game.do(swim(length), *[d6(5)] * rolls))
    assert minutes(game) == (length, length)


def test_a_75_minute_swim_sinks_after_70(game):
    game.add("Mara")
    assert "with 180 ft to go" in told(game.do(swim(75), d6(5), d6(6), d6(4), d6(3)))
    assert minutes(game) == (70, 70)
    assert game["Mara"].condition("sinking")


@pytest.mark.parametrize(("length", "after"), [(50, (50, 50)), (75, (85, 25)), (120, (140, 20))])
def test_places_to_rest_cost_time_instead_of_rolls(game, length, after):
    game.add("Mara")
    game.do(swim(length, rests=True))
    assert minutes(game) == after


def test_the_overburdened_last_forty_minutes_and_rest_twenty(game):
    game.add("Mara", traits="burdened")
    game.do(swim(50, move=3, rests=True))
    assert minutes(game) == (70, 10)
    assert "after 40 minutes" in told(game.do(swim(31, move=3), d6(5)))


def test_effort_carries_over_and_so_does_a_passed_roll(game):
    game.add("Mara")
    for length, faces in ((30, ()), (25, (d6(5),)), (5, ()), (1, (d6(5),))):
        game.do(swim(length), *faces)
    assert minutes(game) == (61, 61)
    game.do(swim(5, rests=True))
    assert minutes(game) == (76, 5)


@pytest.mark.parametrize(
    ("slots", "pack", "taken"), [(9, None, 20), (13, None, 40), (13, False, 10)]
)
def test_load_slows_a_swimmer(game, slots, pack, taken):
    game.add("Mara")
    game.set("Mara", items=(Item("anvil", 1, Fraction(slots - 4)),))
    game.do(swim(10, pack=pack))
    assert minutes(game) == (taken, taken)


def test_a_thief_swims_no_faster(game):
    game.add("Mara", calling="thief")
    game.do(swim(10))
    assert minutes(game) == (10, 10)


def test_only_the_gm_calls_a_roll_and_it_comes_halfway(game):
    game.add("Mara", by=ALICE)
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(swim(10, modifier=1), by=ALICE)
    assert "Sinks after 5 minutes" in told(
        game.do(swim(10, force_roll=True, modifier=-1), d6(5), d6(3))
    )


@pytest.mark.parametrize(("length", "cause"), [(0, "how far"), (24 * 60 + 1, "24 hours")])
def test_a_swim_of_no_length_or_of_days_is_refused(game, length, cause):
    game.add("Mara")
    with pytest.raises(Refusal, match=cause):
        game.do(swim(length))


def test_nobody_swims_from_halfway_up_a_wall(game):
    game.add("Mara")
    game.route("endurance", 100)
    game.do(AdjustPlace(height="50"))
    with pytest.raises(Refusal, match="50 ft up"):
        game.do(swim(1))


@pytest.mark.parametrize(("idle", "faces"), [("9 min", (d6(5),)), ("10 min", ()), ("2 days", ())])
def test_ten_idle_minutes_are_a_rest(game, idle, faces):
    game.add("Mara")
    game.do(swim(50))
    game.do(AdjustClock(time=idle), then=1)
    assert "Gets across" in told(game.do(swim(1), *faces))


def test_the_overburdened_need_twenty(game):
    game.add("Mara", traits="burdened")
    game.do(swim(40, move=3))
    game.do(AdjustClock(time="19 min"))
    assert "after 40 minutes" in told(game.do(swim(1, move=3), d6(5)))


def test_hanging_on_with_no_ledge_is_no_rest(game):
    game.add("Mara")
    game.route("endurance", 1980, pitches=2, ledge=False, circumstances="handholds")
    game.do(Climb())
    game.do(AdjustClock(time="1 hour"))
    assert game.odds().success == Fraction(1, 3)
