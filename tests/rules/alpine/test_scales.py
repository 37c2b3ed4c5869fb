from itertools import product

import pytest

from rules.alpine.scales import EQUALS, parse_grade
from rules.climbing.routes import AddRoute, EditRoute
from rules.refusal import Refusal
from tests.dice import d10
from tests.game import Game, told


@pytest.mark.parametrize(
    ("typed", "difficulty", "name"),
    [
        ("5.10 R", 11, "5.10 R"),
        ("5.9 pg-13", 10, "5.9 PG13"),
        ("5.11X", 12, "5.11 X"),
        ("5.9A2", 10, "5.9 A2"),
        ("5,10 A", 11, "5.10a"),
        ("10a", 11, "5.10a"),
        ("5.10b/c R/X", 11, "5.10b/c R X"),
        ("5.9/10", 11, "5.9/5.10"),
        ("5.10d/11a", 12, "5.10d/5.11a"),
        ("V 5.9 C1", 10, "5.9 V C1"),
        ("5.7 AI2-3 Mod. Snow", 8, "5.7 AI2-3 mod. snow"),
        ("5.12- V4", 13, "5.12- V4"),
        ("5.9 5c 17 VI 17 HVS 5a R", 10, "5.9 R"),
        ("5.9 YDS 5c French 17 Ewbanks VI UIAA 17 ZA HVS 5a British", 10, "5.9"),
        ("3rd", 1, "5.0 (3rd)"),
        ("4th class", 1, "5.0 (4th class)"),
        ("Easy 5th", 1, "5.0 (easy 5th)"),
        ("6a+", 11, "5.10b (6a+)"),
        ("F7a", 12, "5.11d (7a)"),
        ("6b/b+", 12, "5.11a (6b/b+)"),
        ("6c+/7a", 12, "5.11d (6c+/7a)"),
        ("6a/+", 11, "5.10b (6a/+)"),
        ("7a ?", 12, "5.11d (7a)"),
        ("5c/A0", 11, "5.10a (5c) A0"),
        ("5.9-10", 11, "5.9/5.10"),
        ("5.9+/10-", 11, "5.9+/5.10-"),
        ("II-III", 5, "5.4 (II/III)"),
        ("TD+ 5c", 11, "5.10a (5c) TD+"),
        ("VI+", 11, "5.10a (VI+)"),
        ("uiaa 7-", 11, "5.10b (VII-)"),
        ("III+", 5, "5.4 (III+)"),
        ("X", 14, "5.13c (X)"),
        ("IX+/X-", 14, "5.13b (IX+/X-)"),
        ("4th WI4", 10, "5.9 (WI4) 4th"),
        ("WI4", 10, "5.9 (WI4)"),
        ("III WI 3-4", 10, "5.9 (WI3-4) III"),
        ("6", 6, "5.5"),
    ],
)
def test_a_grade_is_shown_both_ways_and_its_name_means_the_same(typed, difficulty, name):
    grade = parse_grade(typed)
    assert (grade.difficulty, grade.name) == (difficulty, name)
    assert parse_grade(name).difficulty == difficulty


def test_every_yosemite_grade_with_any_suffix():
    letters = ("", "+", "-", "a", "d", "a/b", "c/d")
    others = ("", " A0", " C2+", " V0-", " V3-4", " WI3+ M4-5", " Steep Snow")
    for number, *rest in product(range(16), letters, others, ("", " PG13", " R", " X")):
        assert parse_grade(f"5.{number}{''.join(rest)}").difficulty == number + 1


def test_every_grade_of_the_other_scales_within_reach():
    for table in EQUALS.values():
        for grade, equal in table.items():
            assert equal == "5.16a" or parse_grade(grade).name == f"{equal} ({grade})"


@pytest.mark.parametrize("typed", ["V5", "A2", "HVS 5a", "9c+", "5.100", "WI9", "IIII", "5.7 5.9"])
def test_other_things_are_no_grade(typed):
    with pytest.raises(Refusal, match="is not a grade"):
        parse_grade(typed)


def test_a_bare_number_with_a_sign_names_both_scales():
    with pytest.raises(Refusal, match=r"Yosemite 5\.6\+, or UIAA VI\+, which is 5\.10a"):
        parse_grade("6+")
    with pytest.raises(Refusal, match=r"5\.6\+/7-, or UIAA VI\+/VII-, which is 5\.10b"):
        parse_grade("6+/7-")


def only_pitch(game):
    [route] = game.campaign.routes.values()
    return route.pitches[0]


@pytest.mark.parametrize(
    ("grade", "rolled", "protection"),
    [
        ("5.10", 2, 2),
        ("5.9 PG13", 2, 5),
        ("5.10 R", 2, 7),
        ("5.10 R", 8, 8),
        ("5.11 X", 2, 9),
        ("5.9 A2", 2, 5),
        ("5.3 X", 2, 4),
    ],
)
def test_a_warning_worsens_protection(grade, rolled, protection):
    game = Game()
    game.do(AddRoute(ruleset="alpine", height="80", grade=grade), d10(rolled))
    assert only_pitch(game).protection == protection


def test_protection_that_is_given_stands_until_the_grade_changes():
    game = Game()
    game.route("alpine", 80, grade="5.10 R", protection=2)
    game.do(EditRoute(add="wet"))
    assert only_pitch(game).protection == 2
    assert "P 2 → 9" in told(game.do(EditRoute(grade="5.10 X")))


def test_an_ice_grade_makes_the_pitch_ice():
    game = Game()
    game.route("alpine", 80, grade="WI4", protection=2, circumstances="rotten")
    assert only_pitch(game).surface == "ice"
