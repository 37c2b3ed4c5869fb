import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.play import play
from tests.game import GM
from tests.rules.tree.trees import climb, up_a_tree

PACES = {"careful": (4, 7.5), "half": (3, 15), "full": (2, 30), "double": (1, 60)}
SHEETS = [
    ({"STR": 3, "DEX": 3, "CON": 3, "experience": "none", "hp": 1}, 0),
    ({"STR": 1, "DEX": 1, "CON": 1, "experience": "none", "traits": "heavy armour"}, -1),
    ({"STR": 10, "DEX": 9, "CON": 8, "experience": "none", "hp": 4}, 0),
    ({"STR": 13, "DEX": 12, "CON": 11, "experience": "some"}, 1),
    ({"STR": 18, "DEX": 7, "CON": 16, "experience": "expert", "hp": 30}, 3),
    ({"STR": 12, "DEX": 25, "CON": 20, "experience": "none"}, 0),
]


def test_full_pace_from_45_ft_with_no_experience(game):
    up_a_tree(game, sheet={"experience": "none"})
    odds = game.odds(how="full")
    expected = ("1/3", "11/75", "3/10", "63/10", "1137/4000")
    found = (odds.success, odds.undecided, odds.fall, odds.damage, odds.down)
    assert found == tuple(map(Fraction, expected))


def lowlife(feet):
    tens = int(feet // 10)
    return (tens // 3) @ icepool.d20 + (0, icepool.d6, icepool.d12)[tens % 3]


def endings(sheet, chance, pace, at):
    def ending(d6, con, dex):
        if d6 <= chance:
            return "success"
        if con > sheet["CON"]:
            return "fall"
        slower = dex <= sheet["DEX"] and pace != "careful"
        return "safe" if slower or at == 0 else "undecided"

    return icepool.map(ending, icepool.d6, icepool.d20, icepool.d20)


@pytest.mark.parametrize(("sheet", "bonus"), SHEETS)
@pytest.mark.parametrize(("at", "down"), [(0, False), (45, False), (140, False), (50, True)])
def test_odds_agree_with_icepool(game, sheet, bonus, at, down):
    up_a_tree(game, at=at, sheet=sheet)
    for (pace, (base, feet)), wet in product(PACES.items(), (False, True)):
        odds = game.odds(how=pace, down=down, circumstances="wet" * wet)
        expected = endings(sheet, base + bonus - wet, pace, at)
        for ending in ("success", "safe", "undecided", "fall"):
            assert getattr(odds, ending) == expected.probability(ending)
        end = max(0, at - feet) if down else min(150, at + feet)
        damage = (expected == "fall").if_else(lowlife((at + end) / 2), 0)
        assert odds.damage == damage.mean()
        assert odds.down == damage.probability(">=", sheet.get("hp", 8))


@pytest.mark.parametrize(("sheet", "pace"), [(SHEETS[2][0], "careful"), (SHEETS[3][0], "full")])
@pytest.mark.slow
def test_odds_agree_with_seeded_play(game, sheet, pace):
    up_a_tree(game, sheet=sheet)
    odds, dice, seen, tries = game.odds(how=pace), random.Random(3), Counter(), 1500
    for _ in range(tries):
        after = play(game.campaign, GM, climb(pace), dice).campaign
        [mara] = after.characters.values()
        seen["success"] += mara.place.height == 45 + PACES[pace][1]
        seen["undecided"] += bool(after.prompt_for(mara))
        seen["fall"] += mara.place.height == 0
        seen["down"] += mara.hp == 0
    for name, count in seen.items():
        assert count / tries == pytest.approx(float(getattr(odds, name)), abs=0.04)
