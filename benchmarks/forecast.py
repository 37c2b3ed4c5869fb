"""Simulated ascents, by the rule code that plays real ones."""

from random import Random
from time import process_time

from benchmarks.results import Row
from rules import AddRoute, CreateCharacter, Game
from rules.party.forecast import Sandbox, forecast

SECONDS = 2
TARGET = 400
TRIALS = 200
SHEET = {"STR": 13, "DEX": 13, "CON": 12, "INT": 11, "WIS": 11, "CHA": 9, "hp": 20}


def ascents():
    game = Game(Random(0))
    for number, experience in enumerate(("expert", "some", "some", "none")):
        game.play(CreateCharacter(name=f"Climber {number}", experience=experience, **SHEET))
    game.play(AddRoute(ruleset="alpine", height="360", pitches=6, grade="5.8", protection=2))
    campaign, [route] = game.campaign, game.campaign.routes.values()
    began = process_time()
    played = len(forecast(campaign, campaign.party, route, TRIALS, Sandbox(Random(0))).trials)
    count = int(SECONDS * played / (process_time() - began))
    measure = f"Simulated ascents of four climbers and six pitches, in {SECONDS} s of CPU"
    return [Row(measure, f"{count:,}", target=f"at least {TARGET}", met=count >= TARGET)]
