"""/party, /log and /undo."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.ui.answers import receipt_card
from cogs.ui.cards import Card
from cogs.ui.client import Client, Interaction
from cogs.ui.desk import submit
from cogs.ui.history import ShowEntry, ShowLog
from cogs.ui.options import ANY_CHARACTER, options
from cogs.ui.visit import Errand, Visit
from rules.views.party import ShowParty

EntryNumber = Range[int, 1, 2**31 - 1]


class Undo(Errand, kind="Undo"):
    entry: int | None = None

    async def run(self, visit: Visit) -> Card:
        where = visit.address, visit.caller
        receipt = await visit.store.undo(*where, self.entry, visit.interaction.id)
        return await receipt_card(visit, receipt)


class TheTable(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    async def party(self, interaction: Interaction) -> None:
        """Everyone at a glance, with the clock and any open choices."""
        await submit(interaction, ShowParty())

    @app_commands.command()
    @app_commands.guild_only()
    @options(
        character=("Only what they took part in", ANY_CHARACTER),
        entry="One entry in full, by the number at the foot of its card",
    )
    async def log(
        self,
        interaction: Interaction,
        character: str | None = None,
        entry: EntryNumber | None = None,
    ) -> None:
        """What has happened, newest first."""
        await submit(interaction, ShowEntry(entry=entry) if entry else ShowLog(character=character))

    @app_commands.command()
    @app_commands.guild_only()
    @options(entry="An earlier action that nothing has built on, by the number on its card")
    async def undo(self, interaction: Interaction, entry: EntryNumber | None = None) -> None:
        """GM: take back the last action."""
        await submit(interaction, Undo(entry=entry))


async def setup(bot: Client) -> None:
    await bot.add_cog(TheTable())
