import pytest

from rules.campaign.clock import HOUR
from rules.refusal import Refusal
from rules.survival.approaches import ForageOnTheMove
from rules.survival.files import ImportTable
from rules.survival.kinds import OUR_OBSTACLES
from rules.survival.rest import Rest
from rules.survival.setting_out import JoinObstacle
from tests.dice import d100
from tests.rules.survival.test_reading_files import MOOR
from tests.rules.survival.trek import CALM, FULL, play_round, set_out


def test_a_rest_is_twelve_hours_at_most(game):
    game.add("Mara")
    game.do(Rest(minutes=720))
    assert game["Mara"].time == 12 * HOUR
    with pytest.raises(Refusal, match="10 to 720 minutes"):
        game.do(Rest(minutes=721))


def test_twenty_rounds_at_once(game):
    set_out(game, "cave")
    with pytest.raises(Refusal, match="1 to 20 rounds"):
        play_round(game, count=21)


def test_thirty_on_an_obstacle(game):
    set_out(game, "cave", *(f"Walker {number}" for number in range(30)))
    game.add("Mara")
    with pytest.raises(Refusal, match="30 characters"):
        game.do(JoinObstacle(who="Mara"))


def test_twenty_files(game):
    for number in range(20):
        game.do(ImportTable(source=MOOR.replace("moor", f"moor {number}")))
    with pytest.raises(Refusal, match="20 files"):
        game.do(ImportTable(source=MOOR))


def test_five_features(game):
    features = "".join(f'[[feature]]\nname = "cairn {n}"\nchance = 1\n' for n in range(6))
    with pytest.raises(Refusal, match="feature: the limit is 5"):
        game.do(ImportTable(source=MOOR + features))


def test_twelve_searches_in_a_round_at_the_plain_target(game):
    game.do(ImportTable(source=OUR_OBSTACLES["swamp"].replace("[1, 2, 3, 4]", "[20, 20, 20, 20]")))
    game.add("Mara", skills="foraging 70")
    set_out(game, "swamp", length="30")
    game.do(ForageOnTheMove())
    play_round(game, CALM, FULL, *[d100(50, 51)] * 6)
    assert game["Mara"].larder.foraged == 6
