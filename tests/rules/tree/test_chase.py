"""A pursuer of 3 HD reaches 9 ft, or 18 with a jump. It jumps, or climbs 15 ft, on 3 in 6."""

import pytest

from rules.climbing.climb import Climb
from rules.climbing.routes import EditRoute
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.tree.chase import PursuerTurn
from tests.dice import d6
from tests.game import ALICE, told

HALF = Climb(how="half")


def chased(game, pursuit, pursuer=3, **terms):
    game.add("Mara", experience="none")
    return game.route("tree", 60, "Oak", pursuer=pursuer, pursuit=pursuit, **terms)


def beast(game):
    return [(r.name, r.chase.height) for r in game.campaign.routes.values() if r.pursuer]


def test_one_that_jumps_reaches_twice_as_high_half_the_time(game):
    oak = chased(game, "jumps")
    report = game.do(HALF, d6(1, 3))
    assert "The pursuer can attack Mara" in told(report)
    assert report.story.summary.endswith("Within the pursuer's jump of 18 ft.")
    assert "can attack" not in told(game.do(PursuerTurn(route=oak.id), d6(4)))
    assert "waits below" in told(game.do(HALF, d6(1)))


def test_one_that_climbs_catches_whoever_is_slower(game):
    chased(game, "climbs")
    assert "can attack" not in told(game.do(HALF, d6(1, 4)))
    assert game.do(HALF, d6(1, 3)).story.summary.endswith("is 15 ft up, out of reach.")
    assert "can attack Mara" in told(game.do(Climb(how="careful"), d6(1, 3)))
    assert beast(game) == [("Oak", 30)]


def test_it_goes_once_a_round_however_many_climb(game):
    chased(game, "climbs")
    game.add("Pike", experience="none")
    game.do(AdjustPlace(character="party", height="30"))
    mara, pike = (Climb(character=name, how="careful") for name in ("Mara", "Pike"))
    game.do(mara, d6(1))
    game.do(pike, d6(1, 1))
    game.do(mara, d6(1))
    game.do(mara, d6(1, 4))  # Pike has let his round go by.
    assert beast(game) == [("Oak", 15)]


@pytest.mark.parametrize(("hit_dice", "gets_to"), [(4, 15), (5, 0)])
def test_it_follows_from_tree_to_tree_if_the_vine_will_bear_it(game, hit_dice, gets_to):
    oak = chased(game, "climbs", hit_dice)
    game.do(AdjustPlace(height="top"))
    game.route("tree", 90, "Vine", traverse=True, circumstances="level vine")
    game.do(AdjustPlace(height="45", route="Vine"))
    for _ in range(4):
        game.do(PursuerTurn(route=oak.id), d6(1))
    assert "follows on to Vine" in told(game.do(HALF, then=1))
    assert beast(game) == [("Vine", gets_to)]


def test_one_on_the_ground_reaches_a_low_vine_all_the_way_along(game):
    chased(game, None, traverse=True, drop="9")
    game.do(AdjustPlace(height="30"))
    assert "Within the pursuer's reach" in game.do(HALF, d6(1)).story.summary
    game.do(EditRoute(drop="10"))
    assert "Above the pursuer's reach" in game.do(Climb(how="careful"), d6(1)).story.summary


def test_only_a_gm_sets_it_on_and_only_with_hit_dice(game):
    oak = chased(game, "climbs")
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(PursuerTurn(route=oak.id), by=ALICE)
    game.do(EditRoute(pursuer=0))
    game.do(HALF, d6(1))
    with pytest.raises(Refusal, match="hit dice"):
        game.do(EditRoute(pursuit="jumps"))
