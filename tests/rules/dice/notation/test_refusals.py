"""Mistakes are named and placed before any die is thrown."""

import pytest

from tests.rules.dice.notation.dice import refusal


@pytest.mark.parametrize(
    ("typed", "cause", "place"),
    [
        ("1d0", "sides", "at “1d0”"),
        ("1d6/0", "divided by 0", "at “/0”"),
        ("2d", "number of sides", "at “d”"),
        ("4d6kx3", "not a modifier", "at “kx3”"),
        ("hello", "Dice or a number", "at “hello”"),
        ("d20+", "Dice or a number", "after “d20+”"),
        ("(d20", "closing bracket", "after “(d20”"),
        ("d20)", "never opened", "at “)”"),
        ("0d6", "at least one die", "at “0d6”"),
        ("2d6kh3", "more dice than", "at “kh3”"),
        ("4d6rr", "a number after", "at “rr”"),
        ("2d6 adv", "single d20", "at “adv”"),
        ("d20; oops", "Dice or a number", "at “oops”"),
        ("1d1!", "never end", "at “!”"),
        ("1d6rr<7", "never end", "at “rr<7”"),
        ("d2\x000", "unprintable", "Character 3"),
    ],
)
def test_mistake(typed, cause, place):
    message = refusal(typed)
    assert cause in message
    assert place in message


@pytest.mark.parametrize("typed", ["", "  ", ";"])
def test_nothing(typed):
    assert "nothing to roll" in refusal(typed)


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("+d20", "2d20kh1", "+1d20"),
        ("-d20+3", "2d20kl1", "-1d20"),
        ("4d6--2", "4d6-8", "4d6+2"),
        ("4d6++2", "4d6+8", "4d6+2"),
        ("d20 - dex save", "d20 - DEX # save", "d20 # dex save"),
        ("3d6 e5", "e=5", "e>=5"),
    ],
)
def test_what_other_bots_read_differently_names_both_readings(typed, one, other):
    message = refusal(typed)
    assert one in message
    assert other in message


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("2d6daro", "Tunnels & Trolls"),
        ("3d6 taro + 4", "Tunnels & Trolls"),
        ("3d6!p", "HackMaster"),
        ("5k3", "Five Rings"),
        ("1y2g2p", "Genesys"),
        ("2dA + 1dP", "Genesys"),
        ("4cod", "World of Darkness"),
        ("sr6", "Shadowrun"),
        ("wng 4d6", "Wrath & Glory"),
        ("2d{1,1,2}", "faces of their own"),
    ],
)
def test_other_games_special_dice_are_refused_by_name(typed, game):
    assert game in refusal(typed)


@pytest.mark.parametrize("typed", ["7-in-6", "0-in-0", "max(d6)", "{4d6+d8}kh1", "{d6,d8}kh3"])
def test_impossible_chances_and_groups(typed):
    assert "Try " in refusal(typed)
