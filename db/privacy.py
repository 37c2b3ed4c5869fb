"""One user's data across every server: a copy of it, and forgetting it."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Iterator
from typing import Any

from pydantic_core import to_json
from sqlalchemy import JSON, Column, Text, and_, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db import macros, rows, undo
from db.database import replace_text
from db.documents import dump
from db.forgotten import Forgotten, fingerprint
from db.journal import LogEntry
from db.store import Address, LoadedCampaign, NoCampaign, Store
from db.tables import campaigns, forgettings, journal, members, metadata, owed_rebuilds, user_macros
from db.transfer.format import ExportedEntry
from db.transfer.log import Rows, as_exported, read_log
from db.transfer.packing import PackedFile, Packer
from rules.campaign.state import without_members
from rules.engine.report import Report, Story
from rules.engine.view import Caller, CampaignView
from rules.play import Outcome
from rules.refusal import Refusal
from rules.views.sheet import sheet

log = logging.getLogger(__name__)

_TEXT_COLUMNS = [
    column
    for table in metadata.tables.values()
    for column in table.c
    if isinstance(column.type, Text | JSON) and table not in (user_macros, forgettings)
]


async def campaigns_of(connection: AsyncConnection, user_id: int) -> dict[int, int]:
    """Each campaign that knows the user, and its server."""
    query = select(campaigns.c.id, campaigns.c.guild_id).join(members)
    found = await connection.execute(query.where(members.c.user_id == user_id))
    return {row.id: row.guild_id for row in found}


async def copy_for(store: Store, user_id: int) -> PackedFile:
    async with store.database.reading() as connection:
        servers = await campaigns_of(connection, user_id)
        saved = {macro.name: macro.dice for macro in await macros.read(connection, user_id)}
    # A campaign at a time, since someone may be in any number.
    listed = []
    async for loaded, view in _views(store, servers, user_id):
        details = await asyncio.to_thread(_details, view)
        listed.append({"server_id": str(servers[loaded.id]), **details})
    head = {"user_id": str(user_id), "macros": saved, "campaigns": listed}
    packer = await asyncio.to_thread(Packer, head)
    entries, has_room = 0, True
    async for loaded, view in _views(store, servers, user_id):
        theirs = journal.c.member == (view.member.id if view.member else 0)
        count = select(func.count()).where(journal.c.campaign_id == loaded.id, theirs)
        async with store.database.reading() as connection:
            entries += (
                await connection.scalar(count.where(journal.c.number <= loaded.last_entry)) or 0
            )
        async for batch in read_log(store.database, loaded.id, loaded.last_entry, theirs):
            has_room = has_room and await asyncio.to_thread(packer.take, _entries(batch, view))
            if not has_room:
                break
    return await asyncio.to_thread(packer.finish, entries)


async def _views(
    store: Store, servers: dict[int, int], user_id: int
) -> AsyncIterator[tuple[LoadedCampaign, CampaignView]]:
    """Newest first, but for any that has just been deleted."""
    for campaign_id in sorted(servers, reverse=True):
        try:
            loaded = await store.load(Address(servers[campaign_id], 0, campaign_id=campaign_id))
        except NoCampaign:
            continue
        yield loaded, CampaignView(loaded.campaign, Caller(user_id))


def _details(view: CampaignView) -> dict[str, Any]:
    """Characters are given as their sheets, which is all that a player may know of them."""
    sheets = (sheet(view, c) for c in view.campaign.characters.values() if view.plays(c))
    characters = [
        {"name": shown.story.title, "summary": shown.story.summary}
        | {section.heading: section.lines for section in shown.sections}
        for shown in sheets
    ]
    return {"name": view.campaign.name, "is_gm": view.is_gm, "characters": characters}


def _entries(batch: Rows, view: CampaignView) -> Iterator[bytes]:
    for row in batch:
        logged = as_exported(row)
        document = {"campaign": view.campaign.name, **dump(ExportedEntry, logged)}
        if not LogEntry(row.number, logged.story, row.member).shows_secrets_to(view):
            document["story"] = dump(Story, logged.story.without_secrets())
        yield to_json(document)


async def forget(store: Store, user_id: int) -> bool:
    """False if the user was not known, though a backup may know them. `finish` comes next."""
    return await _erase(store, user_id, {secrets.randbits(63): fingerprint(user_id)})


async def finish(store: Store, forgotten: Forgotten | None) -> bool:
    """Do what requests still need of the disk. False if some of it must wait."""
    is_recorded = forgotten is None or await _record(store, forgotten)
    return await _wipe(store) and is_recorded


async def forget_again(store: Store, forgotten: Forgotten) -> None:
    """Carry out the requests that were made after this database was backed up."""
    requests = await asyncio.to_thread(forgotten.read)
    async with store.database.reading() as connection:
        if not (missed := await _unseen(connection, requests)):
            return
        candidates = await _possible_users(connection)
    users = set(missed.values())
    for user_id in candidates:
        if await asyncio.to_thread(fingerprint, user_id) in users:
            await _erase(store, user_id, {})
    async with store.database.writing_locked() as connection:
        await _note(connection, await _unseen(connection, missed))


async def _unseen(connection: AsyncConnection, requests: dict[int, str]) -> dict[int, str]:
    seen = set(await connection.scalars(select(forgettings.c.id)))
    return {number: user for number, user in requests.items() if number not in seen}


async def _possible_users(connection: AsyncConnection) -> set[int]:
    """Everyone known, and every number in any text that is as long as a Discord id."""
    found = set(
        await connection.scalars(select(members.c.user_id).union(select(user_macros.c.user_id)))
    )
    for column in (*_TEXT_COLUMNS, user_macros.c.name, user_macros.c.dice):
        async with connection.stream_scalars(select(cast(column, Text))) as texts:
            async for batch in texts.partitions(1000):
                found.update(map(int, re.findall(r"[0-9]{17,19}", " ".join(batch))))
    return found


async def _note(connection: AsyncConnection, requests: dict[int, str]) -> None:
    for number, user in requests.items():
        await connection.execute(forgettings.insert(), {"id": number, "fingerprint": user})


async def _erase(store: Store, user_id: int, requests: dict[int, str]) -> bool:
    # Searching every log takes a while, so it is done before any writer is kept waiting.
    async with store.database.reading() as connection:
        mentions = await _mentions(connection, str(user_id))
    async with store.database.writing() as connection:
        known = sorted(mentions | set(await campaigns_of(connection, user_id)))
        for campaign_id in known:
            await _forget_in(store, connection, campaign_id, user_id)
        found = await _forget_macros(connection, user_id) or bool(known)
        await _note(connection, requests)
        if found:
            await connection.execute(owed_rebuilds.insert(), {"id": secrets.randbits(63)})
    return found


async def _record(store: Store, forgotten: Forgotten) -> bool:
    """Move the fingerprints out of the database, where a restore would lose them."""
    async with store.database.reading() as connection:
        query = select(forgettings).where(forgettings.c.fingerprint.is_not(None))
        waiting = {row.id: row.fingerprint for row in await connection.execute(query)}
    if not waiting:
        return True
    try:
        await asyncio.to_thread(forgotten.add, waiting)
    except OSError as error:
        log.error("Could not record who has been forgotten; trying again in an hour: %s", error)
        return False
    async with store.database.writing() as connection:
        recorded = forgettings.update().where(forgettings.c.id.in_(waiting))
        await connection.execute(recorded.values(fingerprint=None))
    return True


async def _wipe(store: Store) -> bool:
    """Rebuild the database's file, if anyone was forgotten since it last was."""
    async with store.database.reading() as connection:
        owed = list(await connection.scalars(select(owed_rebuilds.c.id)))
    if not owed:
        return True
    if not await store.database.erase_remnants(rebuild=True):
        return False
    async with store.database.writing() as connection:
        await connection.execute(owed_rebuilds.delete().where(owed_rebuilds.c.id.in_(owed)))
    return True


def _campaign_of(column: Column[Any]) -> Column[Any]:
    return campaigns.c.id if column.table is campaigns else column.table.c.campaign_id


async def _mentions(connection: AsyncConnection, digits: str) -> set[int]:
    """Campaigns with the id in their text: a typed @mention leaves it in a label or a name."""
    found: set[int] = set()
    for column in _TEXT_COLUMNS:
        query = select(_campaign_of(column)).where(cast(column, Text).contains(digits))
        found.update(await connection.scalars(query.distinct()))
    return found


def _stand_in() -> str:
    """Random, so that two names which differed only by an id still differ."""
    return str(secrets.randbelow(10**9))


async def _forget_macros(connection: AsyncConnection, user_id: int) -> bool:
    """Their own go, and so does their id from anyone else's. False if there was neither."""
    digits, theirs = str(user_id), user_macros.c.user_id == user_id
    found = bool((await connection.execute(user_macros.delete().where(theirs))).rowcount)
    for column in (user_macros.c.name, user_macros.c.dice):
        if await connection.scalar(select(exists().where(column.contains(digits)))):
            await replace_text(connection, column, digits, _stand_in(), column.contains(digits))
            found = True
    return found


async def _forget_in(
    store: Store, connection: AsyncConnection, campaign_id: int, user_id: int
) -> None:
    head = select(campaigns.c.last_entry).where(campaigns.c.id == campaign_id).with_for_update()
    if (last_entry := await connection.scalar(head)) is None:
        return
    digits, stand_in = str(user_id), _stand_in()
    for column in _TEXT_COLUMNS:
        holds_it = and_(_campaign_of(column) == campaign_id, cast(column, Text).contains(digits))
        await replace_text(connection, column, digits, stand_in, holds_it)
    try:
        before = after = await rows.read_campaign(connection, campaign_id)
    except Refusal:
        # One campaign that cannot be read must not hold up the request, so its seat is renumbered.
        seat = members.c.campaign_id == campaign_id, members.c.user_id == user_id
        await connection.execute(members.update().where(*seat).values(user_id=int(stand_in)))
        return
    if member := before.member(user_id):
        after = without_members(before, [member])
        await undo.remove_member(connection, campaign_id, member.id)
        theirs = journal.c.campaign_id == campaign_id, journal.c.member == member.id
        await connection.execute(journal.update().where(*theirs).values(member=None))
    # Recording it gives the campaign a new revision, so no process trusts its cached copy.
    loaded = LoadedCampaign(campaign_id, before, last_entry)
    outcome = Outcome(after, lambda: Report(Story("")))
    await store.record(connection, loaded, Caller(user_id), outcome, None)
