import pytest

from rules.assist import Assist
from rules.campaign.clock import HOUR, MINUTE
from rules.campaign.places import show_place, together
from rules.endurance.rescue import EndBreath, GrantRescue, Rescue, is_sinking
from rules.endurance.swim import Swim
from rules.engine.conditions import EndCondition
from rules.gm.adjust import AdjustClock
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import ALICE, BOB, told

FAR_SHORE = "at the far shore of a 1,980 ft swim"


@pytest.fixture
def game(game):
    game.add("Cy")
    game.add("Bo", by=BOB)
    game.add("Ann", by=ALICE)
    return game


def swim(game, name, feet, *faces, **options):
    return game.do(Swim(character=name, distance=str(feet), **options), *faces)


def sinks(game, name="Ann", breath=2):
    """After 50 minutes, 1,800 ft out and 180 ft from the far shore."""
    return swim(game, name, 1980, d6(1), d6(breath))


def rescue(game, *faces, name="Ann"):
    return game.do(Rescue(swimmer=game[name].id), *faces, by=BOB)


def where(game, name):
    return show_place(game.campaign, game[name])


def are_together(game, one, other):
    return together(game.campaign, game[one], game[other])


def test_the_same_swim_ends_on_the_same_shore_and_again_comes_back(game):
    assert swim(game, "Ann", 300).story.changes == ("Ann: now at the far shore of a 300 ft swim",)
    swim(game, "Cy", 200)
    assert not are_together(game, "Ann", "Bo")
    swim(game, "Bo", "100 yards")
    assert (are_together(game, "Ann", "Bo"), are_together(game, "Ann", "Cy")) == (True, False)
    for feet in (50, 50, 300):
        swim(game, "Ann", feet)
    assert where(game, "Ann") == "on the ground"


def test_a_pool_is_no_other_place(game):
    swim(game, "Ann", 10)
    assert are_together(game, "Ann", "Bo")


def test_a_rescuer_swims_out_and_both_end_on_the_nearer_shore(game):
    sinks(game)
    assert where(game, "Ann") == "at a spot in open water, 180 ft from a shore"
    assert "Bo swims 1,800 ft to Ann" in told(rescue(game, d6(5)))
    assert where(game, "Ann") == where(game, "Bo") == FAR_SHORE
    assert game["Ann"].time == game["Bo"].time == (50 + 1 + 5) * MINUTE
    assert game["Bo"].effort == 55 * MINUTE
    swim(game, "Cy", 1980, d6(5))
    assert are_together(game, "Ann", "Cy")


@pytest.mark.parametrize(("late", "saved"), [(0, True), (119, True), (120, False), (479, False)])
def test_a_late_rescuer_finds_that_much_less_breath(game, late, saved):
    sinks(game)
    game.set("Bo", time=late)
    rescue(game, *[d6(5)] * saved)
    assert (game["Ann"].hp, is_sinking(game["Ann"])) == (8 * saved, False)


@pytest.mark.parametrize("breath", [1, 6])
def test_a_rescuer_later_than_any_breath_is_refused_whatever_was_rolled(game, breath):
    sinks(game, breath=breath)
    game.set("Bo", time=HOUR)
    with pytest.raises(Refusal, match=r"before Day 1, 07:50, and .* since Day 1, 06:50"):
        rescue(game)


def test_moving_everyones_clock_on_does_not_move_the_sinking(game):
    swim(game, "Ann", 10, d6(1), d6(6), force_roll=True)
    game.do(AdjustClock(time="1 hour"))
    with pytest.raises(Refusal, match="No breath lasts that long"):
        rescue(game)
    assert "pulled out" in told(game.do(GrantRescue(swimmer=game["Ann"].id)))


def test_a_rescuer_is_warned_of_a_swim_that_can_sink_them(game):
    swim(game, "Ann", 2700, d6(5), d6(1), d6(3))
    with pytest.raises(Refusal, match="they may sink too") as warning:
        rescue(game)
    [anyway] = warning.value.offers
    assert anyway.label == "Swim out anyway, 33.3%"
    game.do(anyway.request, d6(1), d6(3), by=BOB)
    assert is_sinking(game["Bo"])
    assert where(game, "Bo") == "at a spot in open water, 900 ft from a shore"


def test_a_rescuer_on_another_shore_is_too_far(game):
    sinks(game)
    swim(game, "Bo", 36)
    with pytest.raises(Refusal, match="too far"):
        rescue(game)


def test_nobody_leaves_the_spot_while_a_friend_is_still_under(game):
    sinks(game)
    sinks(game, "Cy")
    rescue(game, d6(5))
    with pytest.raises(Refusal, match="out in the water"):
        swim(game, "Bo", 180)
    rescue(game, d6(5), name="Cy")
    assert {where(game, name) for name in ("Ann", "Bo", "Cy")} == {FAR_SHORE}


@pytest.mark.parametrize("ruling", [GrantRescue, EndBreath, None])
def test_however_the_gm_ends_it_the_swimmer_comes_ashore(game, ruling):
    sinks(game)
    ended = EndCondition(character="Ann", condition="sinking")
    game.do(ruling(swimmer=game["Ann"].id) if ruling else ended)
    assert where(game, "Ann") == FAR_SHORE


def test_a_gms_assist_sends_someone_who_can_swim_there(game):
    swim(game, "Cy", 36)
    sinks(game)
    assert game.do(Assist(target="Ann"), d6(5)).story.title == "Bo dives for Ann"


def test_a_pack_left_on_the_shore_waits_there(game):
    carried = game["Ann"].items
    [back] = [o for o in swim(game, "Ann", 300, pack=False).offers if "for the pack" in o.label]
    assert game.count("Ann", "piton") == 0
    game.do(back.request)
    assert (where(game, "Ann"), set(game["Ann"].items)) == ("on the ground", set(carried))
