"""/adventure: what a GM has prepared, and revealing it."""

from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from cogs.ui.client import Client, Interaction
from cogs.ui.dispatch import submit
from cogs.ui.options import options
from cogs.ui.suggest import Suggestions, from_campaign
from rules.adventures.revealing import RevealStage, still_hidden
from rules.engine.view import CampaignView


def hidden(view: CampaignView, typed: Namespace) -> Suggestions:
    return [thing.name for thing in still_hidden(view.campaign).values()]


@app_commands.guild_only()
class Adventures(
    commands.GroupCog, name="adventure", description="Prepare a journey, and reveal it by stages"
):
    @app_commands.command(name="next")
    @options(
        stage=(
            "A hidden route, crossing or adventure; the way on if left out",
            from_campaign(hidden),
        )
    )
    async def reveal(self, interaction: Interaction, stage: str | None = None) -> None:
        """GM: reveal the way on, where the party stands."""
        await submit(interaction, RevealStage(stage=stage, channel=interaction.channel_id))


async def setup(bot: Client) -> None:
    await bot.add_cog(Adventures())
