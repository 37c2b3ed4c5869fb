"""The six failure charts."""

from typing import NamedTuple

from rules.campaign.character import Ability
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE, SUPERHUMAN, VERY_HARD


class ChartEntry(NamedTuple):
    """Each half is short enough for one line of a phone's screen."""

    trouble: str
    rule: str


CHARTS: dict[int, dict[Ability, ChartEntry]] = {
    ABSEIL: {
        "STR": ChartEntry("tired", "no going up or helping for a turn"),
        "DEX": ChartEntry("slips down the rope", "10 ft, with fall damage"),
        "INT": ChartEntry("the rope snags", "10 ft from the bottom"),
        "WIS": ChartEntry("off the rope's end", "a drop, if the rope has snagged"),
        "CHA": ChartEntry("dislodges another", "who must make the climb roll"),
    },
    SLOPE: {
        "STR": ChartEntry("slides to the foot", "for a third of the fall damage"),
        "DEX": ChartEntry("spun round", "a hard roll, or in a slide a save"),
        "INT": ChartEntry("tangled in the pack", "stuck until helped"),
        "WIS": ChartEntry("frozen, leg trembling", "stuck until helped"),
        "CHA": ChartEntry("dislodges another", "who rolls on this chart"),
    },
    HARD: {
        "STR": ChartEntry("shaking", "rest d20 seconds, then a hard roll"),
        "DEX": ChartEntry("feet slipping", "a hard roll to go on, in d6 seconds"),
        "INT": ChartEntry("no holds ahead", "must go back, and may try again"),
        "WIS": ChartEntry("no holds behind", "must finish, and cannot rig or help"),
        "CHA": ChartEntry("drops an item", "or, in a fall, lands on someone"),
    },
    VERY_HARD: {
        "STR": ChartEntry("grip failing", "d6 seconds to leap: a dyno"),
        "DEX": ChartEntry("on fingertips", "cannot leap; a roll to go back"),
        "INT": ChartEntry("no way on or back", "hold d20 seconds, then leap: a dyno"),
        "WIS": ChartEntry("at full stretch", "cannot leap; a roll to go on"),
        "CHA": ChartEntry("drags at the rope", "its holder lets go or is dislodged"),
    },
    HUMAN_LIMIT: {
        "STR": ChartEntry("falls, drained", "cannot act for d20 rounds"),
        "DEX": ChartEntry("falls on the spine", "an injury that only magic heals"),
        "INT": ChartEntry("falls, beaten", "may never try this pitch again"),
        "WIS": ChartEntry("falls screaming", "something may hear"),
        "CHA": ChartEntry("falls shamefully", "onlookers lose heart"),
    },
    SUPERHUMAN: {
        "STR": ChartEntry("falls exhausted", "a save, or out for d20 hours"),
        "DEX": ChartEntry("falls head first", "a save against death, or dies"),
        "INT": ChartEntry("falls, nerve gone", "every climb is hard until next level"),
        "WIS": ChartEntry("falls with d6 rocks", "each attacks for d6 damage"),
        "CHA": ChartEntry("falls absurdly", "no witness will forget it"),
    },
}
