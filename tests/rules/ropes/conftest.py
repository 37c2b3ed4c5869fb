import pytest

from rules.placing import AdjustPlace


@pytest.fixture
def game(game):
    """Two characters with a 200 ft rope each. Mara is the GM's active one, and climbs better."""
    game.add("Tobin", DEX=9, INT=15)
    game.add("Mara")
    return game


@pytest.fixture
def cliff(game):
    """Pitches from the foot up, with both characters at the top unless `at` says otherwise."""

    def build(*lengths, at="top", **terms):
        for number, length in enumerate(lengths, start=1):
            game.route("alpine", length, pitch=number, **{"grade": "13", "protection": 2} | terms)
        game.do(AdjustPlace(character="Mara, Tobin", height=at))

    return build


@pytest.fixture
def heights(game):
    return lambda: (game["Mara"].place.height, game["Tobin"].place.height)
