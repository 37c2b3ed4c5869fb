import pytest

from rules.campaign.falls import FallChart, fall_damage
from rules.campaign.lengths import parse_feet, show_length
from rules.climbing.climb import Climb
from rules.climbing.fall import Fall
from rules.climbing.odds import ShowOdds
from rules.endurance.jump import Jump
from rules.endurance.swim import Swim
from rules.gear.inventory import AddGear, DropGear
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.ropes.moves import Rappel
from tests.dice import d6
from tests.game import Game, told


@pytest.fixture
def game():
    game = Game(units="metres")
    game.add("Ann", hp=99)
    return game


@pytest.mark.parametrize(("metres", "dice"), [("2.9", 0), ("3", 1), ("6", 2), ("30", 10)])
def test_three_metres_are_a_step_of_the_fall_table(game, metres, dice):
    report = game.do(Fall(height=metres), *[d6(1)] * dice)
    assert game["Ann"].hp == 99 - dice
    assert report.story.title == f"Ann falls {metres} m"


def test_every_whole_or_half_metre_is_shown_and_fallen_as_it_was_typed():
    for halves in range(1, 610):
        typed = f"{halves / 2:g} m"
        kept = parse_feet(typed, "metres")
        assert show_length(kept, "metres") == typed
        assert len(fall_damage(kept, FallChart("classic", "metres")).dice) == halves // 6


def test_a_height_that_was_rounded_down_still_falls_its_full_steps(game):
    game.route("tree", 12)
    game.do(AdjustPlace(height="top"))
    game.do(Fall(height="12", table="classic"), d6(1, 1, 1, 1))
    assert game["Ann"].hp == 95


def test_pitches_that_share_a_height_show_their_share(game):
    route = game.route("tree", 120, pitches=3)
    assert [game.campaign.length(pitch.length) for pitch in route.pitches] == ["40 m"] * 3


def test_a_pace_is_a_metre(game):
    assert game.do(Jump(distance="4")).story.summary == "Clears it."
    assert game.do(Jump(distance="4.5"), d6(1)).story.tone == "mixed"
    assert game.do(Swim(distance="24 paces")).story.summary == "Gets across in 2 minutes."


def test_an_endurance_climb_takes_the_time_of_the_length_as_typed(game):
    game.route("endurance", 120, circumstances="handholds")
    assert game.do(Climb()).story.summary == "Gets to the top in 10 minutes."


def test_a_trees_paces_are_told_in_metres(game):
    game.route("tree", 20)
    text = told(game.look(ShowOdds()))
    assert "2.3 m a round" in text
    assert " ft" not in text


@pytest.mark.parametrize("metres", [20, 30, 40])
def test_pitches_add_up_whether_split_or_added_one_by_one(game, metres):
    split = game.route("tree", 10 * metres, name="Split", pitches=10)
    built = game.route("tree", metres)
    for number in range(2, 11):
        built = game.route("tree", metres, pitch=number)
    for route in (split, built):
        assert {game.campaign.length(pitch.length) for pitch in route.pitches} == {f"{metres} m"}
        shown = [game.campaign.length(ledge) for ledge in route.ledges]
        assert shown == [f"{metres * count} m" for count in range(11)]


@pytest.mark.parametrize(("rope", "manner", "stages"), [(80, "double", 3), (120, "single", 1)])
def test_a_rope_reaches_as_far_as_its_length_in_metres(game, rope, manner, stages):
    game.do(DropGear(item="rope"))
    game.do(AddGear(item=f"{rope} m rope"))
    game.route("tree", 120, pitches=3, start="top")
    for _ in range(stages):
        game.do(Rappel(rope=manner))
    assert game["Ann"].place.height == 0


def test_a_40_m_rope_leads_every_40_m_pitch_and_no_longer_one(game):
    game.add("Bo")
    for name in ("Ann", "Bo"):
        game.do(DropGear(item="rope", character=name))
    game.do(AddGear(item="40 m rope"))
    route = game.route("alpine", 120, pitches=3, grade="5.9", protection=10, natural_anchor=True)
    game.do(AddGear(item="20 bolts, drill, 10 cams"))
    for span in route.spans:
        game.do(AdjustPlace(character="party", height=f"{span.foot} ft"))
        game.do(Climb(how="lead"), then=20)
        assert game["Bo"].place.height == span.top
    game.do(AdjustPlace(character="party", height="foot"))
    game.route("alpine", "40.5", name="Longer", grade="5.9", protection=10)
    with pytest.raises(Refusal, match=r"a rope of 40\.5 m"):
        game.do(Climb(how="lead"))
