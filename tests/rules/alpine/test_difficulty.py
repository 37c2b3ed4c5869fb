import pytest

from rules.alpine.modifiers import climbing, modifier, skill
from rules.climbing.climb import Climb
from rules.climbing.routes import AddRoute, EditRoute
from rules.gear.inventory import AddGear
from rules.gm.adjust import AdjustCDF
from rules.gm.setup import ChangeSettings
from rules.refusal import Refusal
from tests.dice import d10, d20
from tests.game import told


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("glog", {1: -3, 3: -2, 8: -1, 9: 0, 11: 0, 12: 1, 18: 3, 25: 5}),
        ("bx", {3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3}),
        ("5e", {1: -5, 9: -1, 10: 0, 11: 0, 12: 1, 20: 5}),
    ],
)
def test_modifiers(system, expected):
    assert {score: modifier(score, system) for score in expected} == expected


@pytest.mark.parametrize(("experience", "bonus"), [("none", 0), ("some", 3), ("expert", 5)])
def test_climbing_takes_the_worse_score_and_skill_the_better(game, experience, bonus):
    zoe = game.add("Zoë", STR=18, DEX=6, INT=6, WIS=15, experience=experience)
    settings = game.campaign.settings
    assert (climbing(zoe, settings), skill(zoe, settings)) == (bonus - 1, bonus + 2)


@pytest.mark.parametrize(
    ("typed", "difficulty", "shown"),
    [
        ("5.0", 1, "5.0"),
        ("5.1", 2, "5.1"),
        ("5.10", 11, "5.10"),
        (" 5.10A ", 11, "5.10a"),
        ("5,10 a", 11, "5.10a"),
        ("10d", 11, "5.10d"),
        ("5.9+", 10, "5.9+"),
        ("5.11−", 12, "5.11-"),
        ("5.15d", 16, "5.15d"),
        ("11", 11, "5.10"),
        ("D16", 16, "5.15"),
    ],
)
def test_grades(game, typed, difficulty, shown):
    [pitch] = game.route("alpine", 50, name="New", grade=typed, protection=1).pitches
    assert (pitch.grade, pitch.grade_name) == (difficulty, shown)


@pytest.mark.parametrize("typed", ["5.16", "17", "0", "6z", "hard", "5.10e", "V4"])
def test_what_is_not_a_grade_is_refused(game, typed):
    with pytest.raises(Refusal, match=r"Grades run from 5\.0 to 5\.15d"):
        game.route("alpine", 50, name="New", grade=typed)


def test_protection_is_never_over_difficulty(game):
    with pytest.raises(Refusal, match="P is at most 3, not 4"):
        game.route("alpine", 50, name="New", grade="5.2", protection=4)
    game.do(AddRoute(ruleset="alpine", height="50", name="New", grade="5.2"), d10(10, 4, 3))
    assert game.campaign.routes[game.campaign.shown_route].pitches[0].protection == 3


@pytest.mark.parametrize(
    ("shape", "face", "difficulty"),
    [
        ("slab", 1, 1),
        ("slab", 8, 7),
        ("vertical", 8, 8),
        ("overhang", 7, 10),
        ("overhang", 9, 11),
        ("roof", 8, 13),
        ("roof", 13, 17),
    ],
)
def test_random_pitches(game, shape, face, difficulty):
    game.do(AddRoute(ruleset="alpine", height="50", grade="random", shape=shape), d20(face), d10(1))
    assert game.campaign.routes[game.campaign.shown_route].pitches[0].grade == difficulty


@pytest.mark.parametrize("how", ["lead", "follow", "aid", "solo"])
def test_nobody_climbs_past_16(game, how):
    game.do(EditRoute(grade="random", shape="roof"), d20(13))
    with pytest.raises(Refusal, match="cannot be climbed"):
        game.do(Climb(how=how))


@pytest.mark.parametrize(
    ("surface", "circumstance", "dc"),
    [
        ("rock", "crumbling", 18),
        ("rock", "wet", 18),
        ("rock", "icy", 20),
        ("rock", "Wet exposed", 19),
        ("ice", "fragile", 18),
        ("ice", "melting", 18),
        ("ice", "rotten, exposed", 20),
    ],
)
def test_circumstances(game, surface, circumstance, dc):
    game.do(ChangeSettings(gear="off"))
    game.do(EditRoute(surface=surface, circumstances=circumstance))
    assert f"needs {dc}\n" in told(game.do(Climb(), d20(20)))


def test_one_edit_wets_a_mixed_face_and_another_dries_it(game):
    def circumstances():
        return [pitch.circumstances for pitch in game.campaign.routes[face.id].pitches]

    face = game.route("alpine", "40 ft 5.7, 40 ft WI3", name="Face", protection=1)
    game.do(EditRoute(route="Face", add="wet"))
    assert circumstances() == [("wet",), ("melting",)]
    game.do(EditRoute(route="Face", remove="wet"))
    assert circumstances() == [(), ()]


def test_rock_does_not_melt(game):
    with pytest.raises(Refusal, match="Only ice can be melting"):
        game.do(EditRoute(add="melting"))


@pytest.mark.parametrize(
    ("choice", "dc"),
    [
        ({}, 17),  # 3 slots of rack and tied rope
        ({"pack": True}, 20),  # 6, since the rope in use weighs a third
        ({"pack": False}, 17),
        ({"how": "solo"}, 20),  # 6 2/3
        ({"how": "solo", "pack": False}, 17),
    ],
)
def test_each_whole_slot_over_three_adds_one(game, choice, dc):
    assert f"needs {dc}\n" in told(game.do(Climb(**choice), d20(20), then=1))


def test_a_fourth_slot_of_rack_counts(game):
    game.do(AddGear(item="3 cams"))
    assert "1 load" in told(game.do(Climb(), d20(20), then=1))


@pytest.mark.parametrize(
    ("experience", "grade", "rolls"),
    [
        ("none", 1, True),
        ("some", 6, False),
        ("some", 7, True),
        ("expert", 10, False),
        ("expert", 11, True),
    ],
)
def test_easy_ground_needs_no_roll(game, experience, grade, rolls):
    game.set("Mara", experience=experience)
    game.do(EditRoute(grade=str(grade), circumstances="none"))
    assert ("no roll needed" in told(game.do(Climb(), then=20))) != rolls


@pytest.mark.parametrize(
    "choice", [{"how": "solo", "pack": False}, {"circumstances": "wet"}, {"force_roll": True}]
)
def test_even_easy_ground_is_rolled_when_anything_makes_it_harder(game, choice):
    game.do(EditRoute(grade="5.3", circumstances="none"))
    assert "Climb: d20 [20]" in told(game.do(Climb(**choice), then=20))


@pytest.mark.parametrize(("fatigue", "bonus"), [("on", 3), ("off", 4)])
def test_penalties_carry_on_to_the_climb(game, fatigue, bonus):
    game.do(ChangeSettings(fatigue=fatigue))
    game.do(AdjustCDF(attribute="Str", amount="-10"))
    text = told(game.do(Climb(), d20(20), then=1))
    assert f"d20 [20] + {bonus}" in text
    assert ("STR 13 → 11" in text) == (fatigue == "on")


def test_protection_is_rolled_on_a_d10(game):
    report = game.do(AddRoute(ruleset="alpine", name="Blank", height="50", grade="5.14"), d10(10))
    assert "Protection: d10 [10] → P 10" in told(report)
