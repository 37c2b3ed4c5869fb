"""The one path for every action: load, rule, and commit with its journal entry."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Row, Select, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db import journal, rows, tables, undo
from db.cache import CampaignCache
from db.database import Database, KeyedLocks
from db.errors import CommitInDoubt, DatabaseError
from rules.campaign.patch import HEADER, diff
from rules.campaign.state import Campaign
from rules.dice.rolling import RandomSource
from rules.engine.action import Action
from rules.engine.report import Report
from rules.engine.view import Caller
from rules.play import Outcome, play
from rules.refusal import Refusal


class NoCampaign(Refusal):
    """The channel plays no campaign, or the one that a button names is gone."""


@dataclass(frozen=True, slots=True)
class Visibility:
    """What a caller can see of the server, beyond the channel that they are in."""

    sees: Callable[[int], bool] = lambda channel_id: False
    sees_all: bool = False
    in_public: bool = False
    """Everyone can see the channel that they are in."""


@dataclass(frozen=True, slots=True)
class Address:
    """Where a request came from. Every look-up is confined to its server."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """A thread's channel."""
    campaign_id: int | None = None
    """A button names its own campaign."""
    visibility: Visibility = field(default_factory=Visibility)


@dataclass(frozen=True, slots=True)
class LoadedCampaign:
    id: int
    campaign: Campaign
    last_entry: int = 0
    newest_interaction: int = 0


@dataclass(frozen=True, slots=True)
class Receipt:
    """An action that has been committed."""

    id: int
    campaign: Campaign
    report: Report
    entry: int | None
    repeated: bool = False
    """It was committed on an earlier delivery, and only its story is known."""


class _StillWorking(Exception):
    """A rule is taking long enough that the writer is better given to someone else."""


LONGEST_WRITER_HOLD = 0.02
"""Seconds for which a rule may keep other servers from writing."""
Rule = Callable[[AsyncConnection, LoadedCampaign], Awaitable[Outcome]]

_campaigns, _channels = tables.campaigns.c, tables.channels.c
_HEAD = select(
    _campaigns.id, _campaigns.revision, _campaigns.last_entry, _campaigns.newest_interaction
).where(_campaigns.guild_id == bindparam("guild"))
_BY_ID = _HEAD.where(_campaigns.id == bindparam("campaign"))
_BY_CHANNEL = (
    _HEAD.join(tables.channels)
    .where(_channels.channel_id.in_([bindparam("channel"), bindparam("parent")]))
    .order_by(_channels.channel_id != bindparam("channel"))
    .limit(1)
)
_LOCKING = {query: query.with_for_update(of=tables.campaigns) for query in (_BY_ID, _BY_CHANNEL)}
_SEEN = select(tables.journal.c.number).where(
    tables.journal.c.campaign_id == bindparam("campaign"),
    tables.journal.c.interaction_id == bindparam("interaction"),
)
_UPDATE = tables.campaigns.update().where(_campaigns.id == bindparam("campaign"))


async def earlier_receipt(
    connection: AsyncConnection, loaded: LoadedCampaign, interaction_id: int | None
) -> Receipt | None:
    """What became of this interaction, if it has been delivered before."""
    if interaction_id is None or interaction_id > loaded.newest_interaction:
        return None
    number = await connection.scalar(_SEEN, {"campaign": loaded.id, "interaction": interaction_id})
    if number is None:
        return None
    entry = await journal.read_entry(connection, loaded.id, number)
    return Receipt(loaded.id, loaded.campaign, Report(entry.story), number, repeated=True)


class Store:
    def __init__(self, database: Database, source: RandomSource) -> None:
        self.database = database
        self.source = source
        self.cache = CampaignCache()
        self.locks = KeyedLocks()

    async def load(self, address: Address) -> LoadedCampaign:
        async with self.database.reading() as connection:
            return await self.find(connection, address)

    async def act(
        self,
        address: Address,
        caller: Caller,
        action: Action,
        interaction_id: int,
        guard: Callable[[Campaign], None] | None = None,
    ) -> Receipt:
        """`guard` may refuse first, seeing the campaign exactly as the action would.

        The rule runs off the event loop. A slow one finishes outside any transaction, and its
        outcome is kept if the campaign is then still the same.
        """
        basis: Campaign | None = None
        playing: asyncio.Future[Outcome]

        def play_and_report(campaign: Campaign) -> Outcome:
            outcome = play(campaign, caller, action, self.source)
            _ = outcome.report  # Worked out here, off the event loop.
            return outcome

        async def rule(_: AsyncConnection, loaded: LoadedCampaign) -> Outcome:
            nonlocal basis, playing
            if guard:
                guard(loaded.campaign)
            if basis != loaded.campaign:
                basis, loop = loaded.campaign, asyncio.get_running_loop()
                playing = loop.run_in_executor(None, play_and_report, basis)
                # The first try releases the writer. A second keeps it, so that it must finish.
                await asyncio.wait(
                    [playing], timeout=None if released_writer else LONGEST_WRITER_HOLD
                )
            if not playing.done():
                raise _StillWorking
            return playing.result()

        key, released_writer = interaction_id if action.journalled else None, False

        async def run() -> Receipt:
            nonlocal released_writer
            async with self.locks.hold(("writing", address.guild_id)):
                try:
                    return await self._transact(address, caller, key, rule, undoable=True)
                except _StillWorking:
                    released_writer = True
                await asyncio.wait([playing])
                return await self._transact(address, caller, key, rule, undoable=True)

        # A caller that is cancelled must not tear a commit in half.
        return await asyncio.shield(run())

    async def undo(
        self, address: Address, caller: Caller, entry: int | None, interaction_id: int
    ) -> Receipt:
        async def rule(connection: AsyncConnection, loaded: LoadedCampaign) -> Outcome:
            return await undo.undo_entry(connection, loaded.id, loaded.campaign, caller, entry)

        transaction = self._transact(address, caller, interaction_id, rule, undoable=False)
        return await asyncio.shield(transaction)

    async def _transact(
        self,
        address: Address,
        caller: Caller,
        interaction_id: int | None,
        rule: Rule,
        undoable: bool,
    ) -> Receipt:
        try:
            async with self.database.writing(address.guild_id) as connection:
                loaded = await self.find(connection, address, lock=True)
                receipt = await earlier_receipt(connection, loaded, interaction_id)
                if receipt is None:
                    outcome = await rule(connection, loaded)
                    where = connection, loaded, caller
                    receipt = await self.record(*where, outcome, interaction_id, undoable)
        except CommitInDoubt as doubt:
            if interaction_id is not None:
                await self._require_committed(
                    replace(address, campaign_id=loaded.id), interaction_id, doubt
                )
        assert receipt
        return receipt

    async def _require_committed(
        self, address: Address, interaction_id: int, doubt: CommitInDoubt
    ) -> None:
        """The journal says if it was. Taking the lock waits out a commit still under way."""
        try:
            async with self.database.writing(address.guild_id) as connection:
                loaded = await self.find(connection, address, lock=True)
                committed = await earlier_receipt(connection, loaded, interaction_id)
        except DatabaseError as error:
            raise CommitInDoubt(doubt.reason) from error.__cause__
        if not committed:
            raise DatabaseError(doubt.reason) from doubt.__cause__

    async def find(
        self, connection: AsyncConnection, address: Address, *, lock: bool = False
    ) -> LoadedCampaign:
        """With `lock`, nobody else can change the campaign until the transaction ends."""
        query: Select[Any] = _BY_ID if address.campaign_id else _BY_CHANNEL
        where = {
            "guild": address.guild_id,
            "campaign": address.campaign_id,
            "channel": address.channel_id,
            "parent": address.parent_id,
        }
        query = _LOCKING[query] if lock else query
        head: Row[Any] | None = (await connection.execute(query, where)).first()
        if head is None and address.campaign_id:
            raise NoCampaign("That card's campaign has been deleted.")
        if head is None:
            raise NoCampaign(
                "No campaign is played in this channel. Start one here, or bring one in with"
                " /campaign use."
            )
        campaign = self.cache.get(head.id, head.revision)
        if campaign is None:
            campaign = await rows.read_campaign(connection, head.id)
            self.cache.put(head.id, head.revision, campaign)
        return LoadedCampaign(head.id, campaign, head.last_entry, head.newest_interaction)

    async def record(
        self,
        connection: AsyncConnection,
        loaded: LoadedCampaign,
        caller: Caller,
        outcome: Outcome,
        interaction_id: int | None,
        undoable: bool = False,
    ) -> Receipt:
        """Write an outcome, with a journal entry if it has an interaction to be known by."""
        campaign, number = outcome.campaign, loaded.last_entry + 1
        changes = diff(loaded.campaign, campaign)
        await rows.write_changes(connection, loaded.id, changes)
        revision = secrets.randbits(63)
        altered = (change.part for change in changes if change.part in HEADER)
        header = rows.header_values(campaign, altered) | {"revision": revision}
        if interaction_id is not None:
            member = campaign.member(caller.user_id)
            author = member.id if member else None
            entry = journal.LogEntry(number, outcome.report.story, author, outcome.cast)
            await journal.append(connection, loaded.id, entry, interaction_id)
            if undoable:
                await undo.save_before_images(connection, loaded.id, number, changes)
            await undo.trim(connection, loaded.id, number)
            header["last_entry"] = number
            header["newest_interaction"] = max(interaction_id, loaded.newest_interaction)
        await connection.execute(_UPDATE, header | {"campaign": loaded.id})
        # Safe before the commit: if that fails, no row will ever bear this revision.
        self.cache.put(loaded.id, revision, campaign)
        return Receipt(loaded.id, campaign, outcome.report, interaction_id and number)
