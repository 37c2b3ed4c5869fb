"""Servers that have removed the bot. Their campaigns wait a while in case it is asked back."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select

from db.database import Database
from db.store import Store
from db.tables import application, campaigns, departures, journal
from db.transit import NO_SERVER

GRACE = timedelta(days=30)


async def owner(database: Database) -> int | None:
    """The application whose database this is. Any other is in none of its servers."""
    async with database.reading() as connection:
        return (await connection.scalars(select(application.c.id))).first()


async def adopt(database: Database, application_id: int) -> None:
    """Servers that left a former owner get the whole wait in which to add this one."""
    async with database.writing_locked() as connection:
        former = await connection.scalar(application.delete().returning(application.c.id))
        if former not in (None, application_id):
            await connection.execute(departures.delete())
        await connection.execute(application.insert(), {"id": application_id})


async def list_servers(store: Store) -> tuple[set[int], set[int]]:
    """The servers that have campaigns and are thought to have the app, and those noted as gone."""
    async with store.database.reading() as connection:
        noted = set(await connection.scalars(select(departures.c.guild_id)))
        playing = set(await connection.scalars(select(campaigns.c.guild_id).distinct()))
    return playing - noted - {NO_SERVER}, noted


async def mark_departed(store: Store, guild_id: int, now: datetime) -> None:
    """Start the wait afresh. A server with no campaigns leaves no trace."""
    async with store.database.writing() as connection:
        await connection.execute(departures.delete().where(departures.c.guild_id == guild_id))
        if await connection.scalar(select(exists().where(campaigns.c.guild_id == guild_id))):
            await connection.execute(departures.insert(), {"guild_id": guild_id, "noticed_at": now})


async def mark_returned(store: Store, guild_id: int) -> None:
    async with store.database.writing() as connection:
        await connection.execute(departures.delete().where(departures.c.guild_id == guild_id))


async def overdue(store: Store, now: datetime) -> list[int]:
    """Nothing announces a server that adds only the commands again, so recent play spares it."""
    since = now - GRACE
    ours = campaigns.c.guild_id == departures.c.guild_id
    is_latest = (journal.c.campaign_id == campaigns.c.id) & (
        journal.c.number == campaigns.c.last_entry
    )
    played = exists().where(ours, is_latest, journal.c.written_at > since)
    query = select(departures.c.guild_id).where(departures.c.noticed_at <= since, ~played)
    async with store.database.reading() as connection:
        return list(await connection.scalars(query))


async def delete_server(store: Store, guild_id: int) -> None:
    """Unless it has just come back."""
    async with store.database.writing() as connection:
        noted = departures.delete().where(departures.c.guild_id == guild_id)
        if (await connection.execute(noted)).rowcount:
            theirs = campaigns.delete().where(campaigns.c.guild_id == guild_id)
            for campaign_id in await connection.scalars(theirs.returning(campaigns.c.id)):
                store.cache.drop(campaign_id)
