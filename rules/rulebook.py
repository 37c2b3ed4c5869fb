"""Every ruleset and every chapter of the manual. A new ruleset is registered here."""

import rules.alpine.ruleset
import rules.endurance.ruleset
import rules.endurance.swim
import rules.party.athletics
import rules.tree.ruleset
import rules.veins.ruleset  # noqa: F401
from rules.alpine import manual as alpine_manual
from rules.chapters import basics, expedition, glossary, world
from rules.endurance import manual as endurance_manual
from rules.food import manual as food_manual
from rules.manual import Chapter
from rules.party import manual as party_manual
from rules.ropes import manual as ropes_manual
from rules.survival import manual as survival_manual
from rules.tree import manual as tree_manual
from rules.veins import manual as veins_manual

CHAPTERS: tuple[Chapter, ...] = (
    basics.CHAPTER,
    world.CHAPTER,
    alpine_manual.CHAPTER,
    ropes_manual.CHAPTER,
    veins_manual.CHAPTER,
    tree_manual.CHAPTER,
    endurance_manual.CHAPTER,
    party_manual.CHAPTER,
    survival_manual.CHAPTER,
    food_manual.CHAPTER,
    expedition.CHAPTER,
    glossary.CHAPTER,
)
