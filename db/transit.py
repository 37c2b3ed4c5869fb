"""A campaign too large for one short transaction is imported or deleted in many, unseen.

While in transit it belongs to no server, and every look-up is confined to one.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db import rows
from db.database import Database
from db.errors import DatabaseError
from db.statements import write_all
from db.tables import campaigns, channels, in_transit, journal, members
from rules.campaign.patch import diff
from rules.campaign.state import Campaign

NO_SERVER = 0
LONGEST_IMPORT = timedelta(hours=1)
_ENTITIES_AT_ONCE = 10
_ENTRIES_AT_ONCE = 500


@asynccontextmanager
async def staging(database: Database, campaign: Campaign) -> AsyncIterator[int]:
    """Store the campaign and yield its id. It is deleted again unless `publish` is committed."""
    async with database.writing() as connection:
        campaign_id = await create(connection, NO_SERVER, campaign)
        await _note(connection, campaign_id, datetime.now(UTC) + LONGEST_IMPORT)
    try:
        changes = diff(Campaign(""), campaign)
        for at in range(0, len(changes), _ENTITIES_AT_ONCE):
            writes = rows.writes(campaign_id, changes[at : at + _ENTITIES_AT_ONCE])
            await database.write(NO_SERVER, partial(write_all, writes=writes))
        yield campaign_id
    finally:
        await discard(database, campaign_id)


async def create(connection: AsyncConnection, guild_id: int, campaign: Campaign) -> int:
    """The campaign's own row, and none of what it holds."""
    row = rows.header_values(campaign) | {"guild_id": guild_id, "last_entry": 0, "revision": 0}
    insert = campaigns.insert().values(**row).returning(campaigns.c.id)
    campaign_id: int = (await connection.execute(insert)).scalar_one()
    return campaign_id


async def publish(connection: AsyncConnection, campaign_id: int, guild_id: int) -> None:
    await connection.execute(in_transit.delete().where(in_transit.c.campaign_id == campaign_id))
    await _move(connection, campaign_id, guild_id)


async def withdraw(connection: AsyncConnection, campaign_id: int) -> None:
    """Once this is committed the campaign is gone, and `discard` only clears it away."""
    await _move(connection, campaign_id, NO_SERVER)
    for table in (channels, members):
        await connection.execute(table.delete().where(table.c.campaign_id == campaign_id))
    await _note(connection, campaign_id, datetime.now(UTC))


async def discard(database: Database, campaign_id: int) -> None:
    """Delete it if it is in transit. If the database fails, `sweep` will."""
    noted = select(in_transit).where(in_transit.c.campaign_id == campaign_id).with_for_update()
    ours = journal.c.campaign_id == campaign_id
    some = select(journal.c.number).where(ours).limit(_ENTRIES_AT_ONCE).correlate(None)
    with suppress(DatabaseError):
        while True:
            async with database.writing() as connection:
                if not (await connection.execute(noted)).first():
                    return
                batch = journal.delete().where(ours, journal.c.number.in_(some))
                if (await connection.execute(batch)).rowcount < _ENTRIES_AT_ONCE:
                    await connection.execute(
                        campaigns.delete().where(campaigns.c.id == campaign_id)
                    )
                    return


async def sweep(database: Database, now: datetime) -> None:
    """Clear away what a process that died had half imported or half deleted."""
    abandoned = select(in_transit.c.campaign_id).where(in_transit.c.abandoned_at <= now)
    async with database.reading() as connection:
        found = list(await connection.scalars(abandoned))
    for campaign_id in found:
        await discard(database, campaign_id)


async def _move(connection: AsyncConnection, campaign_id: int, guild_id: int) -> None:
    that = campaigns.c.id == campaign_id
    await connection.execute(campaigns.update().where(that).values(guild_id=guild_id))


async def _note(connection: AsyncConnection, campaign_id: int, abandoned_at: datetime) -> None:
    row = {"campaign_id": campaign_id, "abandoned_at": abandoned_at}
    await connection.execute(in_transit.insert(), row)
