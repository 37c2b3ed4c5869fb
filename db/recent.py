"""What the journal says of late. Only its newest entries are searched, however long it is."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.documents import parse
from db.tables import journal
from rules.engine.report import Heading, Story

SEARCHED = 2000
MOST_NOTABLE = 100

_story, _when = journal.c.story, journal.c.written_at
_STANDS = ~journal.c.undone
_IN_THE_OPEN = _story["steps", 0, "secret"].as_boolean().is_not(True)
"""Not a GM's preparation, which is secret from its first step."""
_NOTABLE = or_(
    _story["moments", 0, "kind"].as_string().is_not(None),
    and_(_story["moments"].as_string().is_(None), _story["tone"].as_string().in_(("good", "bad"))),
)
_GIST = ("title", "summary", "tone", "moments")


@dataclass(frozen=True, slots=True)
class Lately:
    played_at: datetime | None
    heading: Heading | None
    notable: list[tuple[datetime, Story]]
    """Newest first, and without their steps."""


async def read_lately(connection: AsyncConnection, campaign_id: int, last: int) -> Lately:
    def newest(*columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        return _newest(campaign_id, last, *columns).where(_STANDS)

    played_at = await connection.scalar(newest(_when).where(_IN_THE_OPEN).limit(1))
    headed = _story["heading", "route"].as_string().is_not(None)
    heading = await connection.scalar(newest(_story["heading"]).where(headed).limit(1))
    gists = newest(_when, *(_story[key] for key in _GIST)).where(_NOTABLE).limit(MOST_NOTABLE)
    notable = [
        (_in_utc(when), parse(Story, dict(zip(_GIST, gist, strict=True))))
        for when, *gist in await connection.execute(gists)
    ]
    return Lately(played_at and _in_utc(played_at), heading and parse(Heading, heading), notable)


async def read_attention(
    connection: AsyncConnection, campaign_id: int, last: int, since: datetime
) -> tuple[set[int], set[int]]:
    """The members who have acted since then, and the characters who have been called on."""
    query = _newest(campaign_id, last, journal.c.member, _story["called"]).where(_when > since)
    rows = (await connection.execute(query)).all()
    return {who for who, _ in rows if who}, {key for _, called in rows for key in called or ()}


def _newest(campaign_id: int, last: int, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    number = journal.c.number
    ours = journal.c.campaign_id == campaign_id, number.between(last - SEARCHED + 1, last)
    return select(*columns).where(*ours).order_by(number.desc())


def _in_utc(when: datetime) -> datetime:
    """SQLite keeps no zone."""
    return when if when.tzinfo else when.replace(tzinfo=UTC)
