"""Chart 5: a ceiling. Every entry is a fall."""

from typing import ClassVar

from rules.campaign.clock import ROUND
from rules.campaign.condition import Condition
from rules.dice.checks import Total
from rules.veins.chart import Chart, ChartEntry
from rules.veins.fate import HELPLESS, Aftermath, Entries
from rules.veins.grades import HUMAN_LIMIT


class HumanLimit(Chart):
    grade = HUMAN_LIMIT
    entries: ClassVar = {
        "STR": ChartEntry("falls, drained", "cannot act for d20 rounds"),
        "DEX": ChartEntry("falls on the spine", "an injury that only magic heals"),
        "INT": ChartEntry("falls, beaten", "may never try this pitch again"),
        "WIS": ChartEntry("falls screaming", "something may hear"),
        "CHA": ChartEntry("falls shamefully", "onlookers lose heart"),
    }

    def leave_marks(self, entries: Entries, after: Aftermath) -> None:
        if "STR" in entries:
            after.disable_for("too weak to act", Total("Rounds too weak to act", 20), ROUND)
        if "DEX" in entries and not after.rope_prevents_injury():
            effect = "cannot climb, help or rig; only magic heals it"  # [R]
            after.mark(Condition("injured in the spine", effect, bars=HELPLESS))
        if "INT" in entries:
            effect = f"may never try {after.pitch_name} again"
            after.mark(Condition("beaten", effect, bars=("climb",), pitch=after.climb.leg.pitch))
        if "WIS" in entries:
            after.remind_gm("the scream may draw an encounter")
        if "CHA" in entries:
            after.remind_gm(
                "onlookers test morale, retainers may flee, and the party may fight a level lower"
                " for a day"
            )
