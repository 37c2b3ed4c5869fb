"""The six failure charts."""

from typing import NamedTuple

from rules.campaign.character import Ability
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE, SUPERHUMAN, VERY_HARD


class Entry(NamedTuple):
    """Each half is short enough for one line of a phone's screen."""

    trouble: str
    rule: str


CHARTS: dict[int, dict[Ability, Entry]] = {
    ABSEIL: {
        "STR": Entry("tired", "no going up or helping for a turn"),
        "DEX": Entry("slips down the rope", "10 ft, with fall damage"),
        "INT": Entry("the rope snags", "10 ft from the bottom"),
        "WIS": Entry("off the rope's end", "a drop, if the rope has snagged"),
        "CHA": Entry("dislodges another", "who must make the climb roll"),
    },
    SLOPE: {
        "STR": Entry("slides to the foot", "for a third of the fall damage"),
        "DEX": Entry("spun round", "a hard roll, or in a slide a save"),
        "INT": Entry("tangled in the pack", "stuck until helped"),
        "WIS": Entry("frozen, leg trembling", "stuck until helped"),
        "CHA": Entry("dislodges another", "who rolls on this chart"),
    },
    HARD: {
        "STR": Entry("shaking", "rest d20 seconds, then a hard roll"),
        "DEX": Entry("feet slipping", "a hard roll to go on, in d6 seconds"),
        "INT": Entry("no holds ahead", "must go back, and may try again"),
        "WIS": Entry("no holds behind", "must finish, and cannot rig or help"),
        "CHA": Entry("drops an item", "or, in a fall, lands on someone"),
    },
    VERY_HARD: {
        "STR": Entry("grip failing", "d6 seconds to leap: a dyno"),
        "DEX": Entry("on fingertips", "cannot leap; a roll to go back"),
        "INT": Entry("no way on or back", "hold d20 seconds, then leap: a dyno"),
        "WIS": Entry("at full stretch", "cannot leap; a roll to go on"),
        "CHA": Entry("drags at the rope", "its holder lets go or is dislodged"),
    },
    HUMAN_LIMIT: {
        "STR": Entry("falls, drained", "cannot act for d20 rounds"),
        "DEX": Entry("falls on the spine", "an injury that only magic heals"),
        "INT": Entry("falls, beaten", "may never try this pitch again"),
        "WIS": Entry("falls screaming", "something may hear"),
        "CHA": Entry("falls shamefully", "onlookers lose heart"),
    },
    SUPERHUMAN: {
        "STR": Entry("falls exhausted", "a save, or out for d20 hours"),
        "DEX": Entry("falls head first", "a save against death, or dies"),
        "INT": Entry("falls, nerve gone", "every climb is hard until next level"),
        "WIS": Entry("falls with d6 rocks", "each attacks for d6 damage"),
        "CHA": Entry("falls absurdly", "no witness will forget it"),
    },
}
