"""What the cogs need of the bot that they run in."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from cogs.ui.clock import DiscordClock
from cogs.ui.host_details import HostDetails
from db.store import Store


class Client(commands.Bot):
    def __init__(self, store: Store, host: HostDetails | None = None, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Installed to a user, it could play in a server that it takes to have removed it.
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            **options,
        )
        self.store = store
        self.host = host or HostDetails()
        self.clock = DiscordClock()
        self.in_flight: dict[int, asyncio.Task[Any]] = {}
        """The interactions being answered, which a shutdown waits for."""
        self.leaving = False
        """A shutdown has begun, so no more work is taken on."""

    async def on_disconnect(self) -> None:
        self.clock.catching_up = True

    async def on_connect(self) -> None:
        self.clock.catching_up = False

    on_resumed = on_connect


Interaction = discord.Interaction[Client]
