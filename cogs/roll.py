"""/roll: any dice, with or without a campaign."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from cogs.ui.answers import answer
from cogs.ui.cards import Card, Cards
from cogs.ui.client import Client, Interaction
from cogs.ui.context import Context
from cogs.ui.dispatch import serve
from cogs.ui.history import RevealRoll
from cogs.ui.options import options
from db.store import NoCampaign
from rules.dice.rolling import RolledDice
from rules.engine.report import Report
from rules.refusal import Refusal
from rules.request import Offer
from rules.roll import RollDice, roll_story

Show = Literal["everyone", "me", "gm"]


async def _roll(context: Context, dice: str, show: Show) -> Card:
    if show != "me":
        try:
            return await answer(context, RollDice(dice=dice, secret=show == "gm"))
        except NoCampaign:
            if show == "gm":
                raise Refusal("There is no campaign here, and so no GM. Use show: me.") from None
    story = await context.run_in_thread(lambda: roll_story(dice, RolledDice(context.store.source)))
    offers = (Offer("Reveal", RevealRoll()),) if show == "me" else ()
    return Cards().outcome(Report(story, offers=offers))


class Rolling(commands.Cog):
    @app_commands.command()
    @options(
        dice="Such as d20+5, 4d6kh3, 3d6! or 6#4d6d1; words after it are a label",
        show="Who sees it: everyone, only you, or you and the GMs",
    )
    async def roll(self, interaction: Interaction, dice: str, show: Show = "everyone") -> None:
        """Roll any dice."""
        await serve(interaction, lambda context: _roll(context, dice, show), private=show == "me")


async def setup(bot: Client) -> None:
    await bot.add_cog(Rolling())
