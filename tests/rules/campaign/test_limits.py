import pytest

from rules.gear.inventory import AddGear
from rules.gm.adjust import AddCondition, AdjustClock
from rules.refusal import Refusal


@pytest.fixture
def game(game):
    game.add("Mara")
    return game


def test_twenty_conditions_and_no_more(game):
    for number in range(20):
        game.do(AddCondition(name=f"curse {number}"))
    with pytest.raises(Refusal, match="limit is 20"):
        game.do(AddCondition(name="one too many"))


def test_a_rope_is_at_most_a_thousand_feet(game):
    game.do(AddGear(item="1000 ft rope"))
    with pytest.raises(Refusal, match="1 to 1,000 ft"):
        game.do(AddGear(item="1001 ft rope"))


def test_the_clock_moves_by_as_little_as_a_second(game):
    game.do(AdjustClock(time="1 min 30 s"))
    assert game["Mara"].time == 90
