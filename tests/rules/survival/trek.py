"""Setting out on an obstacle in a test. The usual sheet has Str 65, Con 55, Agi 60 and Psy 45."""

from rules.campaign.ledger import show_ledger
from rules.campaign.names import exactly
from rules.survival.rounds import PlayRound
from rules.survival.setting_out import StartObstacle
from tests.dice import d100

CALM = d100(1)
"""No hazard, on any of our tables."""
FULL, MISS = d100(40), d100(100)
"""A pass on the Full column of Str, Con, Agi, Ref, IQ or Psy, and a failure of any."""
LENGTHS = {"cave": "100", "swamp": "10", "rock wall": "20"}


def set_out(game, kind, *names, entering=100, **options):
    """Ten SP of it, for Mara unless others are named."""
    for name in names or ["Mara"]:
        if not exactly(name, game.campaign.characters.values()):
            game.add(name)
    start = StartObstacle(kind=kind, **{"length": LENGTHS.get(kind)} | options)
    return game.do(start, then=entering)


def play_round(game, *faces, **options):
    return game.do(PlayRound(**options), *faces)


def sp_left(game):
    """For each of those on the newest obstacle."""
    *_, obstacle = game.campaign.obstacles.values()
    return [crosser.sp for crosser in obstacle.crossers]


def ledger(game, name="Mara"):
    return show_ledger(game[name])


def secrets(report):
    return "\n".join(step.text for step in report.story.steps if step.secret)


def labels(prompt):
    return [option.label for option in prompt.options]
