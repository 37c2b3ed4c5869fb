from fractions import Fraction

import pytest

from rules.campaign.character import Penalty
from rules.campaign.gear import Item
from rules.campaign.rope import Line, Rope
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import ALICE, told
from tests.rules.tree.trees import climb, height, up_a_tree

NOVICE = {"experience": "none"}


def modifier(game, **choice):
    """How far the half pace is from its 3 in 6."""
    return game.odds(character="Mara", how="half", **choice).success * 6 - 3


@pytest.mark.parametrize(
    ("circumstances", "expected"),
    [
        *((name, 1) for name in ("rope", "vines", "handholds", "climb-shaped")),
        *((name, -1) for name in ("melee", "one hand full", "dark", "unseen trunk")),
        *((name, -1) for name in ("wet", "slick", "icy", "thin branch", "level vine")),
        ("both hands full", -2),
        ("one hand full, both hands full", -2),
        ("rope, vines, handholds", 1),
        ("wet, slick, icy", -1),
        ("dark, unseen trunk", -1),
        ("vines, climb-shaped", 2),
        ("wet, dark", -2),
    ],
)
def test_circumstances_count_once_for_each_kind(game, circumstances, expected):
    up_a_tree(game, sheet=NOVICE)
    assert modifier(game, circumstances=circumstances) == expected


@pytest.mark.parametrize(
    ("sheet", "circumstances", "expected"),
    [
        ({"experience": "some"}, None, 1),
        ({"experience": "expert"}, None, 2),
        ({"STR": 15}, None, 0),
        ({"STR": 16}, None, 1),
        ({"traits": "Llyfant"}, None, 1),
        ({"traits": "Llyfant"}, "one hand full", 0),
        ({"traits": "Llyfant"}, "both hands full", -2),
        ({"traits": "heavy armour"}, None, -1),
        ({"traits": "heavy armour, burdened"}, None, -2),
    ],
)
def test_the_sheet_counts(game, sheet, circumstances, expected):
    up_a_tree(game, sheet=NOVICE | sheet, circumstances=circumstances)
    assert modifier(game) == expected


def test_a_tired_climber_is_no_longer_very_strong(game):
    up_a_tree(game, sheet=NOVICE | {"STR": 16})
    game.set("Mara", penalties=(Penalty("Str", -5, "exertion"),))
    assert modifier(game) == 0


def test_a_heavy_pack_counts_unless_it_is_left(game):
    up_a_tree(game, sheet=NOVICE)
    game.set("Mara", items=(Item("anvil", 1, Fraction(9)),))
    assert (modifier(game), modifier(game, pack=False)) == (-1, 0)


def test_each_helper_adds_one_and_spends_the_round(game):
    game.add("Tobin")
    game.add("Wren")
    up_a_tree(game, at=0, sheet=NOVICE)
    assert modifier(game) == 0
    assert "+ 2 helpers" in told(game.do(climb("half", partner="Tobin, Wren"), d6(5)))
    assert (height(game), game["Wren"].time, game["Wren"].place.height) == (15, 10, 0)


@pytest.mark.parametrize(
    ("bottom", "top", "down", "expected"),
    [(45, 60, False, 1), (50, 150, False, 0), (0, 50, False, 0), (0, 50, True, 1)],
)
def test_a_fixed_rope_counts_where_it_hangs(game, bottom, top, down, expected):
    oak = up_a_tree(game, sheet=NOVICE)
    rope = Rope(900, "static", 250, line=Line(901, oak.id, top, bottom, None))
    game.campaign = game.campaign.with_entity(rope)
    assert modifier(game, down=down) == expected
    assert modifier(game, down=down, circumstances="vines") == 1


def test_melee_invites_an_attack(game):
    up_a_tree(game)
    assert "invites an attack" in told(game.do(climb("half", circumstances="melee"), d6(1)))


def test_a_player_can_own_up_to_full_hands_but_not_invent_vines(game):
    game.add("Mara", by=ALICE)
    game.route("tree", 60)
    assert "− 1 one hand full" in told(
        game.do(climb(circumstances="one hand full"), d6(1), by=ALICE)
    )
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(climb(circumstances="vines"), by=ALICE)


def test_the_gm_can_shift_the_chance_or_force_a_roll(game):
    up_a_tree(game, sheet=NOVICE)
    assert modifier(game, modifier=-2) == -2
    assert modifier(game, modifier=9, force_roll=True) == 2
    assert modifier(game, modifier=-9, force_roll=True) == -2
