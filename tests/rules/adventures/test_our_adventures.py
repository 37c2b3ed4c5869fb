"""The three that ship. docs/adventures.md has their figures from many more trips."""

import tomllib

import pytest

from rules.adventures.importing import OUR_ADVENTURES, BeginOurAdventure
from rules.adventures.revealing import RevealStage
from rules.climbing.odds import ShowOdds
from rules.climbing.ruleset import RULESETS
from tests.game import told
from tests.rules.adventures.simulation import travel

FILES = {key: tomllib.loads(source) for key, source in OUR_ADVENTURES.items()}


def test_between_them_they_use_every_ruleset():
    assert {route["rules"] for file in FILES.values() for route in file["route"]} == set(RULESETS)
    assert all(file["crossing"] for file in FILES.values())


@pytest.mark.slow
@pytest.mark.parametrize("which", OUR_ADVENTURES)
def test_four_new_characters_usually_come_through_with_a_scare(which):
    trips = [travel(which, seed) for seed in range(10)]
    assert sum(trip.through for trip in trips) >= 7
    assert sum(trip.scared for trip in trips) >= 2
    assert any(trip.dark for trip in trips) == (which == "delve")


def test_the_delves_ledge_is_a_risk_and_its_flood_a_surprise(game):
    game.add("Mara")
    game.do(BeginOurAdventure(which="delve"))
    assert "flood" not in told(game.do(RevealStage(stage="The Root Chimney")))
    game.do(RevealStage(stage="The Ledge"))
    assert "fall" in told(game.look(ShowOdds(route="The Ledge")))
