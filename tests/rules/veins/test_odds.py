import random
from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from rules.campaign.character import ABILITIES
from rules.climbing.climb import Climb
from rules.play import play
from tests.game import GM
from tests.rules.veins import oracle
from tests.rules.veins.shaft import join, make_dynamic, put, shaft

SECOND = {"STR": 10, "DEX": 9, "CON": 8, "INT": 16, "WIS": 12, "CHA": 8}
EIGHT_HP = {"hp": 8, "max_hp": 8}
STUDY = {"none": "CON", "glance": "STR", "minute": "DEX", "turn": "INT", "hour": "WIS"}
_seeded = random.Random(3)
SHEETS = [
    dict.fromkeys(ABILITIES, 1),
    dict.fromkeys(ABILITIES, 25),
    dict(zip(ABILITIES, (7, 5, 3, 8, 6, 4), strict=True)),
    dict(zip(ABILITIES, (16, 12, 18, 9, 6, 3), strict=True)),
    *({ability: _seeded.randint(3, 18) for ability in ABILITIES} for _ in range(6)),
]


@pytest.mark.parametrize(
    ("grade", "height", "how", "sheet", "expected"),
    [
        (3, 60, "minute", {}, "49/125 0 36/125 441/125 22/125"),
        (4, 60, "turn", {}, "47917/100000 729/50000 1161/4000 56889/16000 1419/8000"),
        (3, 100, "glance", SECOND, "91681/500000 5043/62500 8159/20000 628243/80000 24477/80000"),
    ],
)
def test_worked_odds(grade, height, how, sheet, expected):
    odds = shaft(grade, height, "none", **EIGHT_HP, **sheet).odds(character="Mara", how=how)
    found = odds.success, odds.undecided, odds.fall, odds.damage, odds.down
    assert found == tuple(map(Fraction, expected.split()))


@pytest.mark.parametrize("grade", range(1, 7))
@pytest.mark.parametrize("number", range(len(SHEETS)))
def test_odds_agree_with_icepool(grade, number):
    scores, height = SHEETS[number], (20, 60, 100)[number % 3]
    hows = list(STUDY)[: 1 + (number + grade) % 5]
    game = shaft(grade, height, climb_percent=0, **EIGHT_HP, **scores)
    put(game, "Mara", height if grade == 1 else 0)
    odds = game.odds(character="Mara", how=hows[-1], down=grade == 1)
    die = oracle.attempt(grade, scores, sum(scores[STUDY[how]] for how in hows), height)

    endings, damage, dead = (die.marginals[index] for index in range(3))
    for ending in ("success", "safe", "undecided", "caught", "fall"):
        assert getattr(odds, ending) == endings.probability(ending)
    assert odds.damage == damage.mean()
    assert odds.dead == dead.probability(True)
    assert odds.down == die.map(lambda o: o[1] >= 8 or o[2], star=False).probability(True)


@pytest.mark.parametrize(
    ("grade", "rope"), [*((grade, None) for grade in range(1, 7)), (3, "static"), (5, "dynamic")]
)
@pytest.mark.slow
def test_seeded_play_agrees_with_the_odds(grade, rope):
    game = shaft(grade, climb_percent=0, **EIGHT_HP, **SECOND)
    if rope:
        join(game)
    if rope == "dynamic":
        make_dynamic(game)
    choice = {"character": "Mara", "how": "glance", "partner": "Tobin" if rope else None}
    choice["down"], goal = grade == 1, 0 if grade == 1 else 60
    put(game, "Mara", 60 - goal)
    odds, dice, seen, plays = game.odds(**choice), random.Random(grade), Counter(), 400
    for _ in range(plays):
        mara = play(game.campaign, GM, Climb(**choice), dice).campaign.characters[game["Mara"].id]
        unhurt = mara.hp == 8 or grade != 1
        seen.update(success=mara.place.height == goal and unhurt, down=mara.hp == 0, dead=mara.dead)
    for name, count in seen.items():
        chance = getattr(odds, name)
        assert abs(count / plays - chance) <= 3.5 * sqrt(chance * (1 - chance) / plays)
