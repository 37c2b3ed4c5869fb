"""What each spelling means."""

import pytest

from rules.dice.notation import EXAMPLES, roll
from tests.dice import d6, d8, d20, d100
from tests.rules.dice.notation.dice import highest, lowest, scripted, seeded


@pytest.mark.parametrize(
    ("typed", "understood", "on_ones", "on_top_faces"),
    [
        ("d20", "1d20", 1, 20),
        ("D20", "1d20", 1, 20),
        ("1d20 + 5", "1d20 + 5", 6, 25),
        ("1d20 -2", "1d20 - 2", -1, 18),
        ("1d20+-2", "1d20 - 2", -1, 18),
        ("1d20--2", "1d20 + 2", 3, 22),
        ("1d20−2", "1d20 - 2", -1, 18),
        ("1d20 – 2", "1d20 - 2", -1, 18),
        ("２Ｄ６＋３", "2d6 + 3", 5, 15),
        ("2d6\xa0+\u200b3", "2d6 + 3", 5, 15),
        ("2D6+3", "2d6 + 3", 5, 15),
        ("2 d6", "2d6", 2, 12),
        ("2 d 6", "2d6", 2, 12),
        ("d%", "1d100", 1, 100),
        ("d100", "1d100", 1, 100),
        ("d00", "1d100", 1, 100),
        ("d66", "1d66", 11, 66),
        ("4d3 fudge", "4dF", -4, 4),
        ("3d6 x 1,000", "3d6 × 1000", 3000, 18000),
        ("4d6 - -2", "4d6 + 2", 6, 26),
        ("-1d6", "-1d6", -1, -6),
        ("20d2", "20d2", 20, 40),
        ("1d1", "1d1", 1, 1),
        ("d50", "1d50", 1, 50),
        ("4dF", "4dF", -4, 4),
        ("4dfkh2", "4dFkh2", -2, 2),
        ("25 - 3d6", "25 - 3d6", 22, 7),
        ("(1d8+4)*2", "(1d8 + 4) × 2", 10, 24),
        ("2+1d6*3", "2 + 1d6 × 3", 5, 20),
        ("2d6x10", "2d6 × 10", 20, 120),
        ("d6 x 10", "1d6 × 10", 10, 60),
        ("1d6×10", "1d6 × 10", 10, 60),
        ("d6*d8", "1d6 × 1d8", 1, 48),
        ("d6xd8", "1d6 × 1d8", 1, 48),
        ("4d6/2", "4d6 / 2", 2, 12),
        ("4d6//2", "4d6 / 2", 2, 12),
        ("(d6-4)/2", "(1d6 - 4) / 2", -2, 1),
        ("4d6kh3", "4d6kh3", 3, 18),
        ("4d6k3", "4d6kh3", 3, 18),
        ("4d6 k3", "4d6kh3", 3, 18),
        ("4d6dl1", "4d6dl1", 3, 18),
        ("4d6d1", "4d6dl1", 3, 18),
        ("4d6pl1", "4d6dl1", 3, 18),
        ("4d6dh1", "4d6dh1", 3, 18),
        ("2d20kl1-2", "2d20kl1 - 2", -1, 18),
        ("2d20kh", "2d20kh1", 1, 20),
        ("1d20 - (2d6 k1)", "1d20 - (2d6kh1)", 0, 14),
        ("adv", "2d20kh1", 1, 20),
        ("dis+2", "2d20kl1 + 2", 3, 22),
        ("1d20+1 adv", "2d20kh1 + 1", 2, 21),
        ("1d20-3 dis", "2d20kl1 - 3", -2, 17),
        ("d20 + 5 advantage", "2d20kh1 + 5", 6, 25),
        ("d20 adv + 5", "2d20kh1 + 5", 6, 25),
        ("adv d20+5", "2d20kh1 + 5", 6, 25),
        ("d4 + d20 adv", "1d4 + 2d20kh1", 2, 24),
        ("d20+5>=15 adv", "2d20kh1 + 5 >= 15", 6, 25),
        ("4d6ro<3", "4d6ro<3", 4, 24),
        ("4d6 r2", "4d6ro<=2", 4, 24),
        ("4d6mi2", "4d6mi2", 8, 24),
        ("6d10 t7", "6d10t7", 0, 6),
        ("d100 ≤ 45", "1d100 <= 45", 1, 100),
    ],
)
def test_spelling(typed, understood, on_ones, on_top_faces):
    (low,), (high,) = roll(typed, lowest), roll(typed, highest)
    assert (low.expression, low.label) == (understood, "")
    assert (low.total, high.total) == (on_ones, on_top_faces)


def test_a_subtracted_pool_has_the_opposite_extremes():
    assert scripted("1d20 - (2d6 k1)", d20(1), d6(6, 6))[0].total == -5
    assert scripted("1d20 - (2d6 k1)", d20(20), d6(1, 1))[0].total == 19


@pytest.mark.parametrize(
    ("typed", "face", "passed"),
    [
        ("1d20+5>=15", d20(10), True),
        ("1d20+5>=15", d20(9), False),
        ("d100<=45", d100(45), True),
        ("d100<=45", d100(46), False),
        ("d20>10", d20(10), False),
        ("d20<10", d20(9), True),
        ("d20==7", d20(7), True),
        ("d20 != 7", d20(7), False),
        ("d6! >= 4", d6(4), True),
        ("d20", d20(7), None),
        ("2-in-6", d6(2), True),
        ("2 in 6", d6(3), False),
    ],
)
def test_comparison(typed, face, passed):
    assert scripted(typed, face)[0].passed is passed


@pytest.mark.parametrize("typed", ["6 4d6 k3", "6#4d6d1", "6 # 4d6d1", "6 (4d6k3)"])
def test_each_repeat_throws_its_own_dice(typed):
    faces = [d6(face, face, face, face) for face in range(1, 7)]
    assert [result.total for result in scripted(typed, *faces)] == [3, 6, 9, 12, 15, 18]


def test_a_semicolon_separates_rolls_and_their_labels():
    results = scripted("2d6 # ice ; 3d8 rock;", d6(1, 2), d8(8, 7, 6))
    assert [(result.total, result.label) for result in results] == [(3, "ice"), (21, "rock")]


@pytest.mark.parametrize("typed", [typed for typed, _ in EXAMPLES])
def test_the_examples_roll(typed):
    assert roll(typed, seeded(), {"STR": (13, 1), "DEX": (12, 1)})
