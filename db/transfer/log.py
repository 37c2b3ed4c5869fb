"""The journal in bulk, each batch in a transaction of its own so that play goes on."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import UTC
from itertools import accumulate
from typing import Any

from sqlalchemy import ColumnElement, Row, Text, cast, func, select

from db.database import Database
from db.documents import parse_json
from db.journal import LogEntry, entry_row, read_cast
from db.tables import journal
from db.transfer import limits
from db.transfer.format import ExportedEntry
from db.transfer.packing import BATCH_BYTES, BATCH_LINES, Spool
from rules.dice.steps import NOTE
from rules.engine.render import ICONS
from rules.engine.report import Story, StoryLine

Rows = Sequence[Any]
_STORY = cast(journal.c.story, Text)


async def read_log(
    database: Database, campaign_id: int, last: int, *which: ColumnElement[bool]
) -> AsyncIterator[Rows]:
    """Newest first, from the number `last`."""
    columns = (column for column in journal.c if column is not journal.c.story)
    ours = journal.c.campaign_id == campaign_id, *which
    sizes = select(func.length(_STORY)).where(*ours).order_by(journal.c.number.desc())
    query = sizes.with_only_columns(*columns, _STORY.label("text"))
    while True:
        unread = journal.c.number <= last
        async with database.reading() as connection:
            totals = accumulate(await connection.scalars(sizes.where(unread).limit(BATCH_LINES)))
            count = 1 + sum(total < BATCH_BYTES for total in totals)
            rows = (await connection.execute(query.where(unread).limit(count))).all()
        if not rows:
            return
        yield rows
        last = rows[-1].number - 1


def as_exported(row: Row[Any]) -> ExportedEntry:
    written = row.written_at if row.written_at.tzinfo else row.written_at.replace(tzinfo=UTC)
    story = parse_json(Story, row.text)
    return ExportedEntry(row.number, written, story, read_cast(row.cast_ids), row.undone)


def within_limits(story: Story) -> Story:
    """Shortened if need be, since one outsize entry must not stop a campaign being imported."""
    end = limits.LONGEST_TEXT
    title, summary, footer = story.title[:end], story.summary[:end], story.footer[:end]
    steps = [replace(step, text=step.text[:end], why=step.why[:end]) for step in story.steps]
    changes = [line[:end] for line in story.changes]
    # The steps and the changes each get half of what the rest leaves.
    room, most = (limits.ENTRY.text - 4 * end) // 2, limits.LONGEST_LONG_LIST - 1000
    step_sizes = (len(step.icon + step.text + step.why) for step in steps[:most])
    kept = steps[: sum(total <= room for total in accumulate(step_sizes))]
    if len(kept) < len(steps):
        left_out = f"{len(steps) - len(kept):,} more steps are left out, for size"
        kept.append(StoryLine(ICONS[NOTE], left_out))
    changes = changes[: sum(total <= room for total in accumulate(map(len, changes[:most])))]
    if len(changes) < len(story.changes):
        changes.append(f"{len(story.changes) - len(changes):,} more changes are left out, for size")
    texts: dict[str, Any] = {"title": title, "summary": summary, "footer": footer}
    return replace(story, steps=tuple(kept), changes=tuple(changes), **texts)


async def write_log(database: Database, campaign_id: int, log: Spool) -> None:
    for lines in log.batches():
        rows = await asyncio.to_thread(_as_rows, campaign_id, lines)
        async with database.writing() as connection:
            await connection.execute(journal.insert(), rows)


def _as_rows(campaign_id: int, lines: list[bytes]) -> list[dict[str, Any]]:
    return [
        entry_row(campaign_id, LogEntry(old.number, old.story, None, old.cast, old.undone), None)
        | {"written_at": old.written_at.astimezone(UTC)}
        for old in (parse_json(ExportedEntry, line.decode()) for line in lines)
    ]
