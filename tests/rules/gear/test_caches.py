"""Leaving things on purpose, hauling them and picking them up. A load goes 20 ft a minute."""

import pytest

from rules.campaign.left_packs import show_where
from rules.gear.caches import Cache
from rules.gear.hauling import Haul
from rules.gear.inventory import AddGear
from rules.gear.taking import TakeGear
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.survival.rest import Rest
from tests.game import ALICE, BOB, Game


@pytest.fixture
def game():
    game = Game()
    game.add("Mara", by=ALICE)
    game.add("Pike", by=BOB)
    game.route("endurance", 300, pitches=3)
    return game


def button(report, label):
    return next(offer.request for offer in report.offers if offer.label == label)


def lies(game, name="Mara"):
    return [show_where(game.campaign, game[name], pack) for pack in game[name].left_packs]


def test_a_cache_stays_until_it_is_asked_for(game):
    before = game["Mara"]
    report = game.do(Cache(item="15 pitons, 2 days of food, rope"), by=ALICE)
    game.do(Rest(minutes=10), by=ALICE)
    assert (game.count("Mara", "piton"), game["Mara"].larder.total) == (5, 6)
    assert not game.campaign.ropes_of(game["Mara"])
    game.do(button(report, "Pick up Mara's cache"), by=ALICE)
    assert (game["Mara"].items, game["Mara"].larder) == (before.items, before.larder)
    assert len(game.campaign.ropes_of(game["Mara"])) == 1


@pytest.mark.parametrize("item", ["21 pitons", "15 pitons, 15 pitons", "4 days of food", "2 ropes"])
def test_nobody_leaves_more_than_they_have(game, item):
    with pytest.raises(Refusal, match="Mara"):
        game.do(Cache(item=item), by=ALICE)


def test_a_cache_needs_a_ledge(game):
    game.do(AdjustPlace(character="Mara", height="50"))
    with pytest.raises(Refusal, match="no ledge"):
        game.do(Cache(), by=ALICE)


def test_anothers_cache_needs_their_word_and_is_not_had_before_it_was_left(game):
    game.do(Rest(minutes=50), by=ALICE)
    game.do(Cache(item="hammer"), by=ALICE)
    game.do(TakeGear(), by=BOB)
    assert game.count("Pike", "hammer") == 1
    game.answer("Agree", by=ALICE)
    assert (game.count("Pike", "hammer"), game["Pike"].time) == (2, 50 * 60)


def test_each_picks_up_only_their_own(game):
    game.do(Cache(character="party"))
    game.do(TakeGear(), by=BOB)
    assert (lies(game), lies(game, "Pike")) == (["on the ground"], [])


def test_heavy_gear_is_hauled_a_load_at_a_time(game):
    game.do(AddGear(item="idol", slots="20"), by=ALICE)
    game.do(Cache(item="idol"), by=ALICE)
    report = game.do(AdjustPlace(character="Mara", height="100"))
    game.do(button(report, "Haul Mara's cache"), by=ALICE)
    assert (lies(game), game["Mara"].time) == (["100 ft up Wall"], 2 * 5 * 60)


def test_a_haul_reaches_only_as_far_as_a_rope(game):
    game.do(Cache(item="hammer"), by=ALICE)
    game.do(AdjustPlace(character="Mara", height="top"))
    with pytest.raises(Refusal, match="rope of 300 ft"):
        game.do(Haul(), by=ALICE)


def test_only_a_gm_has_a_cache_fetched_from_afar(game):
    game.do(Cache(item="hammer"), by=ALICE)
    game.do(AdjustPlace(character="Mara", height="top"))
    with pytest.raises(Refusal, match="lies on the ground"):
        game.do(TakeGear(source="Mara"), by=ALICE)
    game.do(TakeGear(source="Mara"))
    assert game.count("Mara", "hammer") == 1
