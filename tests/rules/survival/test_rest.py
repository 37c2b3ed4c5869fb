import pytest

from rules.campaign.character import Penalty
from rules.campaign.clock import DAY, MINUTE
from rules.campaign.larder import Larder
from rules.campaign.ledger import show_ledger
from rules.gm.adjust import AddCondition
from rules.placing import AdjustPlace
from rules.survival.rest import Camp, Rest
from tests.dice import d100
from tests.game import ALICE, Game, told

TIRED = (Penalty("Str", -4, "exertion"), Penalty("Con", -6, "exertion"))


@pytest.mark.parametrize(
    ("face", "left"),
    [
        (56, "−4 Str −6 Con"),
        (55, "−3 Str −5 Con"),
        (27, "−2 Str −4 Con"),
        (6, "−2 Con"),
    ],
)
def test_a_rest_check_ignores_exertion_and_recovers_by_its_column(game, face, left):
    game.add("Mara")
    game.set("Mara", penalties=TIRED, effort=3000)
    game.do(Rest(), d100(face))
    assert show_ledger(game["Mara"]) == f"exertion {left}"
    assert (game["Mara"].effort, game["Mara"].time) == (0, 10 * MINUTE)


def test_checks_stop_when_nothing_is_left_to_recover(game):
    game.add("Mara")
    game.set("Mara", penalties=(*TIRED, Penalty("Con", -5, "venom")))
    assert "against 50" in told(game.do(Rest(minutes=60), d100(1, 1)))
    assert show_ledger(game["Mara"]) == "venom −5 Con"


def test_a_player_rests_alone_even_when_out_cold(game):
    game.add("Tobin")
    game.add("Mara", by=ALICE)
    game.do(AddCondition(character="Mara", name="out cold", lasts="15 min", bars="act"))
    game.do(Rest(minutes=20), by=ALICE)
    assert (game["Mara"].conditions, game["Tobin"].time) == ((), 0)


def test_camp_clears_all_but_hunger_and_the_gms_and_heals_the_downed():
    game = Game(healing=3)
    game.add("Mara")
    lasting = Penalty("Con", -3, "hunger"), Penalty("IQ", -1, "GM")
    game.set("Mara", hp=0, effort=99, penalties=(*TIRED, Penalty("Psy", -5, "rain"), *lasting))
    game.do(Rest(), d100(100))
    game.do(Camp(days=2))
    assert show_ledger(game["Mara"]) == "GM −1 IQ; hunger −1 Con"
    assert (game["Mara"].hp, game["Mara"].time, game["Mara"].effort) == (6, 2 * DAY, 0)


def test_camp_does_not_heal_the_starving(game):
    game.add("Mara")
    game.set("Mara", larder=Larder(0))
    game.do(Camp(days=20))
    # Con 55 is gone on the 11th dawn, so the 12th, 14th, 16th, 18th and 20th each cost 1 HP.
    assert game["Mara"].hp == 3


@pytest.mark.parametrize(("ruling", "hp", "tired"), [("No", 4, True), ("They", 5, False)])
def test_off_a_ledge_the_gm_says_whether_camp_helps(game, ruling, hp, tired):
    game.add("Mara")
    game.route("alpine", 80, grade="5.8", protection=3)
    game.do(AdjustPlace(height="40"))
    game.set("Mara", hp=4, penalties=TIRED)
    game.do(Camp())
    game.answer(ruling)
    assert (game["Mara"].hp, "exertion" in show_ledger(game["Mara"])) == (hp, tired)


def test_effort_that_idle_minutes_have_cleared_is_not_rested_off_again(game):
    game.add("Mara")
    game.set("Mara", effort=3000, effort_ended=0, time=10 * MINUTE)
    assert game.do(Rest()).story.summary == "Nobody had any exertion to recover from."
