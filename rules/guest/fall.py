"""/fall, for someone with no sheet."""

from dataclasses import asdict, replace

from rules.campaign.names import new_name
from rules.campaign.settings import FallTable
from rules.campaign.state import Campaign
from rules.climbing.fall import Fall
from rules.dice.rolling import RandomSource
from rules.engine.report import Story
from rules.game import Game
from rules.guest.climber import USUAL, seat
from rules.guest.wall import units_of


def guest_fall(
    name: str, height: str, table: FallTable | None, campaign: Campaign | None, dice: RandomSource
) -> Story:
    """By the campaign's fall table and units, if there is one. It is left as it was."""
    if campaign:
        game = Game(dice, campaign.rules, **asdict(campaign.settings))
    else:
        game = Game(dice, units=units_of(height))
    name = new_name(name, "creature")
    faller = seat(game, USUAL, name[0].upper() + name[1:])
    story = game.play(Fall(character=faller.id, height=height, table=table)).report.story
    return replace(story, changes=(), footer="No sheet is changed, and nothing is stored")
