"""Starting a campaign, by command or with one press."""

from itertools import count
from typing import ClassVar

from cogs.ui.answers import receipt_card
from cogs.ui.cards import Card
from cogs.ui.visit import Errand, Visit
from db import directory
from db.directory import Listing
from rules.bookkeeping.setup import Found
from rules.campaign.names import exactly
from rules.campaign.state import Campaign
from rules.play import Outcome, play


class StartCampaign(Errand, kind="StartCampaign"):
    replacing: ClassVar[bool] = True

    name: str | None = None
    rules: str = "alpine"

    async def run(self, visit: Visit) -> Card:
        def found(blank: Campaign, others: list[Listing]) -> Outcome:
            unused = (f"Expedition {number}" for number in count(1))
            name = self.name or next(name for name in unused if not exactly(name, others))
            return play(blank, visit.caller, Found(name=name, rules=self.rules), visit.store.source)

        where = visit.address, visit.caller
        receipt = await directory.start(
            visit.store, *where, found, visit.interaction.id, replacing=self.replacing
        )
        return await receipt_card(visit, receipt)


class StartHere(StartCampaign, kind="StartHere"):
    """Unlike the command, this never replaces a campaign: it may be pressed twice."""

    replacing = False
