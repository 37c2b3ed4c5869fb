from fractions import Fraction

import pytest

from rules.campaign.character import Scores
from rules.campaign.clock import HOUR, MINUTE
from rules.campaign.load import load
from rules.characters.away import SetAway
from rules.characters.roster import (
    CreateCharacter,
    EditCharacter,
    LendCharacter,
    RetireCharacter,
    UseCharacter,
)
from rules.characters.sheet import parse_scores
from rules.climbing.climb import Climb
from rules.engine.conditions import EndCondition
from rules.gm.adjust import AddCondition, AdjustClock, AdjustHP
from rules.refusal import Refusal
from rules.views.sheet import ShowSheet
from tests.dice import d6, d20
from tests.game import ALICE, BOB, Game, told


def test_scores_left_out_are_rolled_in_the_open(game):
    report = game.do(
        CreateCharacter(name="Mara", STR=13, DEX=12, CON=11, INT=10), d6(1, 2, 3), d6(6, 6, 6)
    )
    assert game["Mara"].scores == Scores(13, 12, 11, 10, 6, 18)
    assert "WIS: 3d6 [1, 2, 3] = 6" in told(report)


@pytest.mark.parametrize(
    ("rules", "kind", "feet"), [("alpine", "dynamic", 200), ("veins", "static", 250)]
)
def test_the_kit(rules, kind, feet):
    game = Game(rules)
    mara = game.add("Mara")
    assert load(game.campaign, mara) == 6 + Fraction(2, 3)
    assert [(rope.kind, rope.length) for rope in game.campaign.ropes_of(mara)] == [(kind, feet)]


@pytest.mark.parametrize("typed", ["zoë d'arc", "ZOE D’ARC", "  Zoe\u0308   d`Arc ", "zoe"])
def test_a_name_matches_however_it_is_typed(game, typed):
    game.add("Zoë d'Arc")
    game.add("Mara")
    assert game.look(ShowSheet(character=typed)).story.title == "Zoë d'Arc"


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        ({"name": "MARA"}, "already in use"),
        ({"name": "\0 "}, "needs a name"),
        ({"name": "x" * 101}, "100 letters"),
        ({"name": "Wen", "STR": 26}, "STR runs from 1 to 25"),
        ({"name": "Wen", "hp": 9, "max_hp": 8}, "over the maximum"),
        ({"name": "Wen", "skills": "forage"}, "with a number"),
        ({"name": "Wen", "skills": "foragin 70"}, "Did you mean foraging"),
    ],
)
def test_a_bad_sheet_is_refused(game, sheet, problem):
    game.add("Mara")
    with pytest.raises(Refusal, match=problem):
        game.add(**sheet)


def test_the_hundred_and_first_character_is_refused(game):
    for number in range(100):
        game.add(f"Climber {number}")
    with pytest.raises(Refusal, match="limit is 100 characters"):
        game.add("One more")


@pytest.mark.parametrize(
    "line", ["13 12 11 10 9 8", "13,12, 11/10;9\t8", "cha 8 Strength: 13 DEX=12 con11 int 10 wis 9"]
)
def test_a_line_of_scores(line):
    assert Scores(**parse_scores(line)) == Scores(13, 12, 11, 10, 9, 8)


@pytest.mark.parametrize("line", ["13 12 11", "13 12 11 10 9 -8", "str 1 str 2", "luck 13"])
def test_a_doubtful_line_of_scores_is_refused(line):
    with pytest.raises(Refusal, match="six scores"):
        parse_scores(line)


def test_editing_keeps_what_is_not_mentioned(game):
    game.add("Mara", skills="foraging 70, packing 20")
    report = game.do(
        EditCharacter(DEX=15, skills="packing none; cave navigation 40", traits="heavy armor")
    )
    mara = game["Mara"]
    assert dict(mara.skills) == {"foraging": 70, "cave navigation": 40}
    assert (mara.scores.STR, mara.scores.DEX, mara.traits) == (13, 15, ("heavy armour",))
    assert "DEX: 12 → 15" in told(report)


def test_a_loan_lets_another_player_act_but_not_keep(game):
    game.add("Mara", by=ALICE)
    hurt = AdjustHP(character="Mara", amount="-1")
    for action in (hurt, UseCharacter(character="Mara")):
        with pytest.raises(Refusal, match="not your character"):
            game.do(action, by=BOB)
    game.do(LendCharacter(to=BOB.user_id), by=ALICE)
    game.do(hurt, by=BOB)
    with pytest.raises(Refusal, match="only on loan"):
        game.do(RetireCharacter(character="Mara"), by=BOB)
    game.do(LendCharacter(), by=ALICE)
    with pytest.raises(Refusal, match="not your character"):
        game.do(hurt, by=BOB)
    assert game["Mara"].hp == 7


def test_someone_away_spends_nothing_and_comes_back_to_the_present(game):
    game.add("Tobin")
    game.add("Mara")
    game.do(SetAway())
    game.do(AdjustClock(time="2 days"))
    assert game["Mara"].time == 0
    game.do(SetAway())
    assert (game["Mara"].time, game["Mara"].larder.total) == (48 * HOUR, 18)


def test_retiring_the_latest_character_does_not_turn_back_the_clock(game):
    game.add("Mara")
    game.route("alpine", 20, grade="5.0", protection=1)
    game.do(Climb(how="solo"), d20(20))
    game.do(RetireCharacter(character="Mara"))
    assert game.add("Tobin").time == MINUTE
    assert len(game.campaign.ropes) == 1


def test_a_barring_condition_is_enforced_until_waited_out_or_ended(game):
    game.add("Mara")
    game.route("alpine", 20, grade="5.0", protection=1)
    game.do(AddCondition(name="stunned", lasts="5 min", bars="act"))
    with pytest.raises(Refusal, match="stunned") as refused:
        game.do(Climb(how="solo"))
    game.do(refused.value.offers[0].request)
    assert (game["Mara"].time, game["Mara"].conditions) == (5 * MINUTE, ())
    game.do(AddCondition(name="cursed", bars="climb"))
    game.do(EndCondition(character="Mara", condition="Cursed"))
    game.do(Climb(how="solo"), d20(20))
    assert game["Mara"].place.height == 20


def test_the_down_cannot_act_and_only_a_gm_raises_the_dead(game):
    game.add("Mara", by=ALICE)
    game.do(AdjustHP(amount="-2d6"), d6(6, 6), by=ALICE)
    with pytest.raises(Refusal, match="down at 0 HP"):
        game.do(Climb(), by=ALICE)
    game.do(AddCondition(character="Mara", name="Dead"))
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(AdjustHP(amount="+1"), by=ALICE)
    with pytest.raises(Refusal, match="is dead"):
        game.do(EditCharacter(hp=5), by=ALICE)
    game.do(AdjustHP(character="Mara", amount="99"))
    assert (game["Mara"].hp, game["Mara"].dead) == (8, False)
