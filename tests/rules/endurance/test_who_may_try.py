import pytest

from rules.campaign.condition import Condition
from rules.endurance.jump import Jump
from rules.endurance.swim import Swim
from rules.refusal import Refusal
from tests.dice import d6
from tests.game import told

FEATS = [Jump(character="Mara", distance="5 ft"), Swim(character="Mara", distance="36 ft")]


@pytest.mark.parametrize("feat", FEATS)
def test_what_stops_every_climb_stops_a_jump_or_a_swim(game, feat):
    game.add("Mara")
    game.set("Mara", conditions=(Condition("trapped", bars=("climb",)),))
    with pytest.raises(Refusal, match=r"Mara cannot (jump|swim): trapped"):
        game.do(feat)


@pytest.mark.parametrize("feat", FEATS)
def test_being_beaten_by_one_pitch_does_not(game, feat):
    game.add("Mara")
    game.set("Mara", conditions=(Condition("beaten", bars=("climb",), pitch=99),))
    assert game.do(feat).story.tone == "good"


def test_the_spent_are_told_to_rest_but_not_while_they_sink(game):
    game.add("Mara")
    assert "/rest" not in told(game.do(Swim(character="Mara", distance="1764 ft")))
    assert "/rest" in told(game.do(FEATS[1]))
    sunk = game.do(FEATS[1], d6(1), d6(3))
    assert "/rest" not in told(sunk)
    [grant] = [offer.request for offer in sunk.offers if "grant" in offer.label]
    assert "/rest" in told(game.do(grant))
