"""Which channel plays which campaign."""

import re
import secrets

from sqlalchemy import Text, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database, replace_text
from db.tables import campaigns, channels, obstacles, undo_steps

_DOCUMENTS = obstacles.c.details, undo_steps.c.images
"""Obstacles remember where they were started."""
_KEY = '"channel":'


async def bind(
    connection: AsyncConnection, channel_id: int, campaign_id: int, is_public: bool
) -> None:
    await unbind(connection, channel_id, is_public)
    await connection.execute(
        channels.insert(), {"channel_id": channel_id, "campaign_id": campaign_id}
    )


async def unbind(connection: AsyncConnection, channel_id: int, is_public: bool) -> None:
    """`is_public` decides who can still find the campaign, should that be its last channel."""
    binding = channels.delete().where(channels.c.channel_id == channel_id)
    if left := await connection.scalar(binding.returning(channels.c.campaign_id)):
        that = campaigns.c.id == left
        await connection.execute(campaigns.update().where(that).values(was_public=is_public))


async def list_stored(connection: AsyncConnection) -> set[tuple[int, int]]:
    """The server and id of every channel that is kept anywhere."""
    bound = select(campaigns.c.guild_id, channels.c.channel_id).join_from(campaigns, channels)
    found = {(guild_id, channel_id) for guild_id, channel_id in await connection.execute(bound)}
    for column in _DOCUMENTS:
        text = cast(column, Text)
        query = select(campaigns.c.guild_id, text).join_from(campaigns, column.table)
        async with connection.stream(query.where(text.contains(_KEY))) as rows:
            async for guild_id, document in rows.yield_per(100):
                found.update((guild_id, int(n)) for n in re.findall(f"{_KEY}([0-9]+)", document))
    return found


async def drop(database: Database, guild_id: int, channel_id: int, was_public: bool) -> None:
    """Keep nothing of a deleted channel."""
    named, unnamed = f"{_KEY}{channel_id}", f"{_KEY}null"
    ours = select(campaigns.c.id).where(campaigns.c.guild_id == guild_id)
    holders = {
        column: (column.table.c.campaign_id.in_(ours), cast(column, Text).contains(named))
        for column in _DOCUMENTS
    }
    # Few of a server's channels have anything to do with the bot, and those need no writer.
    async with database.reading() as connection:
        found = [(channels.c.channel_id == channel_id,), *holders.values()]
        if not any([await connection.scalar(select(func.count()).where(*f)) for f in found]):
            return
    async with database.writing_locked(guild_id) as connection:
        # This locks the campaigns, and no process will trust its cached copy of them.
        stale = campaigns.update().where(campaigns.c.guild_id == guild_id)
        await connection.execute(stale.values(revision=secrets.randbits(63)))
        await unbind(connection, channel_id, was_public)
        for column, where in holders.items():
            await replace_text(connection, column, named, unnamed, *where)
