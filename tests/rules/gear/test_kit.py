from rules.campaign.gear import WEBBING
from rules.campaign.load import is_encumbered
from rules.food.packs import AddFood
from rules.placing import AdjustPlace
from rules.ropes.moves import Rappel


def test_four_days_of_food_do_not_encumber_and_five_do(game):
    game.add("Mara")
    game.do(AddFood(days=1))
    assert not is_encumbered(game.campaign, game["Mara"])
    game.do(AddFood(days=1))
    assert is_encumbered(game.campaign, game["Mara"])


def test_two_kits_get_down_ten_pitches(game):
    game.add("Mara")
    game.add("Tobin")
    game.route("alpine", 1500, pitches=10, grade="5.5", protection=1)
    game.do(AdjustPlace(character="party", height="top"))
    for _ in range(10):
        game.do(Rappel())
    assert [game[name].place.height for name in ("Mara", "Tobin")] == [0, 0]
    assert game.count("Mara", WEBBING) + game.count("Tobin", WEBBING) == 0
