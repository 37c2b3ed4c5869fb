"""Four rolled characters with the starting kit, pressing the buttons that they are offered.

`python -m tests.rules.test_sample_routes 1000` measures that many parties on each route.
"""

import sys
from random import Random

import pytest

from rules.assist import Assist
from rules.characters.roster import CreateCharacter
from rules.climbing.climb import Climb
from rules.climbing.routes import AddSampleRoutes
from rules.climbing.ruleset import RULESETS
from rules.engine.prompts import Answer
from rules.play import play
from rules.refusal import Refusal
from rules.veins.rigging import Rig
from tests.game import GM, Game

NAMES = ("Ann", "Bo", "Cy", "Di")
MOST_PRESSES = 400


def presses(campaign, route, card):
    """An open choice's default, then the card's way up, then Climb for whoever is lowest."""
    for prompt in campaign.prompts.values():
        yield Answer(prompt=prompt.id, option=0)
    offered = [offer.request for offer in card.offers]
    yield from (request for request in offered if isinstance(request, Rig | Assist))
    yield from (r for r in offered if isinstance(r, Climb) and not r.down and r.route == route.id)
    for character in sorted(campaign.party, key=lambda c: c.place.height):
        yield Climb(character=character.id, route=route.id)


def all_get_up(ruleset, seed):
    """With nobody ever at 0 HP, and no camp on the way."""
    dice, campaign = Random(seed), Game(ruleset).campaign
    for action in (*(CreateCharacter(name=name) for name in NAMES), AddSampleRoutes()):
        outcome = play(campaign, GM, action, dice)
        campaign = outcome.campaign
    [route] = [route for route in campaign.routes.values() if route.ruleset == ruleset]
    for _ in range(MOST_PRESSES):
        for action in presses(campaign, route, outcome.report):
            try:
                outcome = play(campaign, GM, action, dice)
                break
            except Refusal:
                continue
        else:
            return False
        campaign = outcome.campaign
        if any(character.hp == 0 for character in campaign.characters.values()):
            return False
        if all(character.place.height == route.height for character in campaign.party):
            return True
    return False


def share(ruleset, parties):
    return sum(all_get_up(ruleset, seed) for seed in range(parties)) / parties


@pytest.mark.parametrize("ruleset", ["alpine", "veins", "tree"])
def test_most_parties_get_up_and_it_is_still_a_risk(ruleset):
    assert 0.6 <= share(ruleset, 30) < 1


def test_a_steady_party_needs_no_roll_on_the_long_stair():
    assert share("endurance", 2) == 1


if __name__ == "__main__":
    for name, rules in RULESETS.items():
        print(f"{rules.sample[0]}: {share(name, int(sys.argv[1])):.1%}")
