"""From a request to its card."""

from dataclasses import replace
from functools import partial

from cogs.ui.cards import Card, Cards
from cogs.ui.history import ShowEntry
from cogs.ui.pictures.attach import illustrated
from cogs.ui.visit import COUNTED_AND_LOGGED, Errand, Visit
from db.store import Receipt
from rules.campaign.state import Campaign
from rules.engine.action import Action, Query
from rules.engine.report import Picture
from rules.play import look
from rules.request import Request

_LONG_STORY = 100
"""Steps and changes. Fewer are laid out sooner than a thread could be asked to."""


async def answer(visit: Visit, request: Request) -> Card:
    if isinstance(request, Action):
        where = visit.address, visit.caller
        guard = partial(_require_current, visit)
        receipt = await visit.store.act(*where, request, visit.interaction.id, guard)
        return await receipt_card(visit, receipt)
    if isinstance(request, Query):
        table, cards = await visit.sit()

        def view() -> tuple[Card, Picture | None]:
            report = look(table.campaign, table.caller, request)
            return cards.paged(report, report.again or request, visit.page), report.picture

        return await illustrated(*await visit.work_out(view), visit.page)
    if isinstance(request, Errand):
        return await request.run(visit)
    raise TypeError(f"Nothing answers {type(request).__name__}")


async def receipt_card(visit: Visit, receipt: Receipt) -> Card:
    if receipt.entry is not None:
        visit.counted = COUNTED_AND_LOGGED
    story, lay_out = receipt.report.story, partial(_card, receipt)
    is_long = len(story.steps) + len(story.changes) > _LONG_STORY
    card = await visit.work_out(lay_out) if is_long else lay_out()
    card.stands_by = receipt.repeated
    return await illustrated(card, receipt.report.picture)


def _card(receipt: Receipt) -> Card:
    cards, report = Cards(receipt.id, receipt.campaign), receipt.report
    if receipt.entry is None:
        return cards.paged(replace(report, story=report.story.without_secrets()), report.again)
    return cards.outcome(report, ShowEntry(entry=receipt.entry), f"#{receipt.entry}")


def _require_current(visit: Visit, campaign: Campaign) -> None:
    visit.require_wanted()
    if visit.press:
        visit.press.require_current(campaign)
