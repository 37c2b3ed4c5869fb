"""No command: it watches for servers and channels that are gone, and deletes what they leave."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

import discord
from discord.ext import tasks
from discord.utils import time_snowflake, utcnow

from cogs.privacy import Privacy
from cogs.ui.client import Client, Cog
from cogs.ui.history import REVEAL_WITHIN
from db import channels, departures, journal, privacy, transit

log = logging.getLogger(__name__)

_NOT_INSTALLED = 10004, 50001
"""Unknown Guild, and Missing Access."""
_UNKNOWN_CHANNEL = 10003


class Departures(Cog):
    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._sweeping = asyncio.Lock()
        self._noted: set[int] = set()
        """The servers that may be noted as gone."""
        self._channels_due = datetime.now(UTC)

    async def cog_unload(self) -> None:
        # A query cancelled as the loop ends can leave SQLite's driver waiting for ever.
        async with self._sweeping:
            self.hourly.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        """Only now is the list of servers complete."""
        if not self.hourly.is_running():
            self.hourly.start()

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def on_arrival(self, guild: discord.Guild) -> None:
        """Each new session announces every server, so this must cost next to nothing."""
        if guild.id in self._noted:
            self._noted.remove(guild.id)
            await departures.mark_returned(self.bot.store, guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if await self._owns_the_database():
            await self._note(guild.id, datetime.now(UTC))

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        try:
            async with self._sweeping:
                await self.sweep(datetime.now(UTC))
        except Exception:
            log.exception("Could not look for departed servers; trying again in an hour")

    async def sweep(self, now: datetime) -> None:
        store, forgotten = self.bot.store, Privacy.of(self.bot).forgotten
        if forgotten:
            await privacy.forget_again(store, forgotten)  # For a restore under the running bot.
        await privacy.finish(store, forgotten)
        await transit.sweep(store.database, now)
        await journal.drop_revealed_cards(store.database, time_snowflake(utcnow() - REVEAL_WITHIN))
        if await self._owns_the_database():
            await self._judge_servers(now)
            if now >= self._channels_due:
                await self._drop_deleted_channels()
                self._channels_due = now + timedelta(days=1)

    async def _owns_the_database(self) -> bool:
        store, ours = self.bot.store, self.bot.application_id or 0
        owner = await departures.owner(store.database)
        if owner == ours:
            return True
        playing, noted = await departures.list_servers(store)
        # One from release 1.0 names no owner, so being in one of its servers is the proof.
        if not (playing or noted) or (owner is None and any(map(self.is_here, playing))):
            await departures.adopt(store.database, ours)
            return True
        log.warning(
            "The database belongs to %s, so no server's campaigns will be deleted. If DISCORD_TOKEN"
            " is the right one, run: cruxbot adopt %d",
            f"application {owner}" if owner else "an unknown application",
            ours,
        )
        return False

    async def _judge_servers(self, now: datetime) -> None:
        store = self.bot.store
        playing, self._noted = await departures.list_servers(store)
        for guild_id in [*filter(self.is_here, self._noted)]:
            await departures.mark_returned(store, guild_id)
        for guild_id in playing:
            if await self._has_removed_the_app(guild_id):
                await self._note(guild_id, now)
        for guild_id in await departures.overdue(store, now):
            removed = await self._has_removed_the_app(guild_id)
            if removed:
                await departures.delete_server(store, guild_id)
                log.info("Deleted the campaigns of a server that removed the bot")
            elif removed is False:
                await departures.mark_returned(store, guild_id)

    async def _drop_deleted_channels(self) -> None:
        """Discord tells of none while the bot is offline, nor in a server that lacks the bot."""
        database = self.bot.store.database
        async with database.reading() as connection:
            stored = await channels.list_stored(connection)
        for guild_id, channel_id in stored:
            await asyncio.sleep(0)  # There may be very many.
            if self.bot.shutting_down:
                return
            if await self._is_deleted(guild_id, channel_id):
                # Nobody can say now who could see it, so it counts as hidden.
                await channels.drop(database, guild_id, channel_id, was_public=False)

    async def _is_deleted(self, guild_id: int, channel_id: int) -> bool:
        """An archived thread is not listed either, so only Discord's own word will do."""
        guild = self.bot.get_guild(guild_id)
        is_listed = guild and guild.get_channel_or_thread(channel_id)
        if is_listed or guild_id in self._noted or self.is_here(guild_id) is None:
            return False
        try:
            await self.bot.fetch_channel(channel_id)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_CHANNEL
        return False

    async def _note(self, guild_id: int, now: datetime) -> None:
        self._noted.add(guild_id)
        await departures.mark_departed(self.bot.store, guild_id, now)

    def is_here(self, guild_id: int) -> bool | None:
        """None on another process's shard. A server in an outage stays listed, as unavailable."""
        bot = self.bot
        ours = getattr(bot, "shard_ids", None) or [bot.shard_id]
        if ours != [None] and (guild_id >> 22) % (bot.shard_count or 1) not in ours:
            return None
        return bot.get_guild(guild_id) is not None

    async def _has_removed_the_app(self, guild_id: int) -> bool | None:
        """None if it is not known.

        A server that added only the commands never lists the bot, so Discord is asked. It shows
        a server's commands to any app that is installed there, with a bot or without.
        """
        if (is_here := self.is_here(guild_id)) is not False:
            return False if is_here else None
        try:
            await self.bot.tree.fetch_commands(guild=discord.Object(guild_id))
        except discord.HTTPException as error:
            if error.code in _NOT_INSTALLED:
                return True
            log.warning("Could not ask whether a server has removed the app: %s", error)
            return None
        return False
