"""Reading the journal: the log, one entry in full, and telling the table a secret."""

from dataclasses import replace

from cogs.ui.cards import Card
from cogs.ui.visit import COUNTED_AND_LOGGED, Errand, Visit
from db import journal
from rules.engine.report import Report, Section, Story
from rules.refusal import Refusal
from rules.request import Offer, Ref

ENTRIES_A_PAGE = 10


class ShowLog(Errand, kind="ShowLog"):
    private = True

    character: Ref = None
    before: int | None = None

    async def run(self, visit: Visit) -> Card:
        table, cards = await visit.sit()
        character = None if self.character is None else table.character(self.character)
        who = character.id if character else None
        async with visit.store.database.reading() as connection:
            entries = await journal.read_entries(
                connection, cards.campaign_id, ENTRIES_A_PAGE + 1, self.before, who
            )
        shown = entries[:ENTRIES_A_PAGE]
        offers = [Offer(f"#{entry.number}", ShowEntry(entry=entry.number)) for entry in shown]
        if len(entries) > len(shown):
            offers.append(Offer("Older", ShowLog(character=who, before=shown[-1].number), True))
        title = f"The log of {character.name if character else table.campaign.name}"
        footer = "Newest first. Press a number for every step."
        story = Story(title, "" if shown else "Nothing has happened yet.", footer=footer)
        report = Report(story, tuple(map(_digest, shown)), offers=tuple(offers))
        return cards.paged(report, ShowLog(character=who, before=self.before), visit.page)


class ShowEntry(Errand, kind="ShowEntry"):
    private = True

    entry: int

    async def run(self, visit: Visit) -> Card:
        table, cards = await visit.sit()
        entry = await _read(visit, cards.campaign_id, self.entry)
        story, offers = replace(entry.story, title=_heading(entry)), []
        if story.has_secrets and entry.opens_for(table):
            offers.append(Offer("Reveal", RevealEntry(entry=self.entry)))
        elif story.has_secrets:
            story = replace(story.without_secrets(), footer="The rest is for the GM alone.")
        return cards.paged(Report(story, offers=tuple(offers)), self, visit.page)


class RevealEntry(Errand, kind="RevealEntry"):
    entry: int

    async def run(self, visit: Visit) -> Card:
        table, cards = await visit.sit()
        entry = await _read(visit, cards.campaign_id, self.entry)
        if not entry.opens_for(table):
            raise Refusal("Only a GM, or whoever rolled it, can reveal that.")
        if not entry.story.has_secrets:
            raise Refusal(f"That is already revealed: /log entry: {entry.number} shows it to all.")
        async with visit.store.database.writing(visit.address.guild_id) as connection:
            await journal.reveal(connection, cards.campaign_id, entry)
        visit.counted = COUNTED_AND_LOGGED
        steps = tuple(replace(step, secret=False) for step in entry.story.steps if step.secret)
        story = Story(f"Revealed: {_heading(entry)}", steps=steps)
        return cards.outcome(Report(story), ShowEntry(entry=entry.number))


async def _read(visit: Visit, campaign_id: int, number: int) -> journal.Entry:
    async with visit.store.database.reading() as connection:
        return await journal.read_entry(connection, campaign_id, number)


def _heading(entry: journal.Entry) -> str:
    return f"#{entry.number} {'(undone) ' if entry.undone else ''}{entry.story.title}"


def _digest(entry: journal.Entry) -> Section:
    story = entry.story
    return Section(_heading(entry), tuple(filter(None, (story.summary, story.footer))) or ("—",))
