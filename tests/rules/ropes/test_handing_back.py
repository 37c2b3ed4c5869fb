"""A lent rope's owner waits for it only as it comes to them."""

from dataclasses import replace

from rules.campaign.clock import MINUTE
from rules.survival.rest import Rest


def lent(game, minutes_ahead):
    """Ben has Ann's rope, and is later than she is."""
    ann, ben = game.add("Ann"), game.add("Ben")
    [rope] = game.campaign.ropes_of(ann)
    game.campaign = game.campaign.with_entity(replace(rope, carrier=ben.id, owner=ann.id))
    game.set("Ben", time=minutes_ahead * MINUTE)


def test_a_rest_is_no_longer_for_being_taken_first(game):
    lent(game, 65)
    game.do(Rest(who="Ann"))
    game.do(Rest(who="Ben"))
    assert (game["Ann"].time, game["Ben"].time) == (10 * MINUTE, 75 * MINUTE)


def test_it_comes_back_once_its_owner_has_caught_up(game):
    lent(game, 20)
    game.do(Rest(who="Ann", minutes=20))
    assert len(game.campaign.ropes_of(game["Ann"])) == 1
