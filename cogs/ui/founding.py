"""Starting a campaign, by command or with one press, and sharing it with a forum."""

from dataclasses import replace
from itertools import count
from typing import ClassVar

from cogs.ui.answers import receipt_card
from cogs.ui.cards import Card, Cards
from cogs.ui.sight import forum_of, sight_of
from cogs.ui.visit import COUNTED, Errand, Visit
from db import directory
from db.directory import Listing
from db.store import Receipt
from rules.bookkeeping.setup import Found
from rules.campaign.names import exactly
from rules.campaign.state import Campaign
from rules.engine.report import Story
from rules.play import Outcome, play
from rules.refusal import Refusal
from rules.request import Offer


class ShareWithForum(Errand, kind="ShareWithForum"):
    """No command can be typed in a forum itself, so its campaign is chosen from a post."""

    stop: bool = False

    async def run(self, visit: Visit) -> Card:
        require_forum(visit)
        where = visit.store, visit.address, visit.caller, sight_of(visit.interaction)
        loaded = await directory.share(*where, stop=self.stop)
        visit.counted = COUNTED
        cards = Cards(loaded.id, loaded.campaign)
        if self.stop:
            return cards.notice(Story("Each post in this forum now chooses its own campaign"))
        title = f"Every post in this forum now plays {loaded.campaign.name}"
        story = Story(title, "A post that has a campaign of its own keeps it.")
        return cards.notice(story, [Offer("Stop sharing", ShareWithForum(stop=True))])


def require_forum(visit: Visit) -> None:
    if not forum_of(visit.interaction):
        raise Refusal(
            "This is not a post in a forum. A channel's threads already share its campaign."
        )


def forum_offers(visit: Visit) -> tuple[Offer, ...]:
    return (
        (Offer("Play it in every post", ShareWithForum()),) if forum_of(visit.interaction) else ()
    )


async def opening_card(visit: Visit, receipt: Receipt) -> Card:
    report = replace(receipt.report, offers=(*receipt.report.offers, *forum_offers(visit)))
    return await receipt_card(visit, replace(receipt, report=report))


class StartCampaign(Errand, kind="StartCampaign"):
    replacing: ClassVar[bool] = True

    name: str | None = None
    rules: str = "alpine"

    async def run(self, visit: Visit) -> Card:
        def found(blank: Campaign, others: list[Listing]) -> Outcome:
            unused = (f"Expedition {number}" for number in count(1))
            name = self.name or next(name for name in unused if not exactly(name, others))
            return play(blank, visit.caller, Found(name=name, rules=self.rules), visit.store.source)

        where, sight = (visit.address, visit.caller), sight_of(visit.interaction)
        receipt = await directory.start(
            visit.store, *where, found, visit.interaction.id, replacing=self.replacing, sight=sight
        )
        return await opening_card(visit, receipt)


class StartHere(StartCampaign, kind="StartHere"):
    """Unlike the command, this never replaces a campaign: it may be pressed twice."""

    replacing = False
