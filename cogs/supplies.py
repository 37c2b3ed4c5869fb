"""/light, /water and /weather."""

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from cogs.ui.client import Client, Interaction
from cogs.ui.dispatch import submit
from cogs.ui.options import ANY_CHARACTER, Modifier, given, options
from cogs.ui.suggest import Suggestions, from_campaign
from rules.campaign.gear import MOST_LITRES
from rules.engine.view import CampaignView
from rules.food.foraging import HOURS_A_CHECK, MOST_HOURS, foraging_table
from rules.food.water import AddWater
from rules.survival.forage import Forage
from rules.survival.light import LightOff, LightOn, SetDark
from rules.survival.weather import SetWeather, ShowWeather, weather_words


def water_terrains(view: CampaignView, typed: Namespace) -> Suggestions:
    return list(foraging_table(view.campaign).terrain)


def weathers(view: CampaignView, typed: Namespace) -> Suggestions:
    return weather_words(view.campaign)


@app_commands.guild_only()
class Light(commands.GroupCog, name="light", description="Torches, lanterns and the dark"):
    @app_commands.command()
    @options()
    async def on(self, interaction: Interaction, who: str | None = None) -> None:
        """Keep a light burning, from your pack. One serves everyone there."""
        await submit(interaction, LightOn(who=who))

    @app_commands.command()
    @options()
    async def off(self, interaction: Interaction, who: str | None = None) -> None:
        """Put your light out, and save what is left of it."""
        await submit(interaction, LightOff(who=who))

    @app_commands.command()
    @options(character=("Whose place; where most of the party is if left out", ANY_CHARACTER))
    async def place(
        self, interaction: Interaction, dark: bool, character: str | None = None
    ) -> None:
        """GM: say whether it is dark where they are."""
        await submit(interaction, SetDark(dark=dark, character=character))


@app_commands.guild_only()
class Water(commands.GroupCog, name="water", description="Water, if the campaign counts it"):
    @app_commands.command()
    @options(litres="Such as 2 or 0.5; negative to lose some")
    async def add(
        self,
        interaction: Interaction,
        litres: Range[float, -MOST_LITRES, MOST_LITRES],
        who: str | None = None,
    ) -> None:
        """Fill up. A GM fills the party's skins, and a player their own."""
        await submit(interaction, AddWater(litres=litres, who=who))

    @app_commands.command()
    @options(
        terrain=("The country here, if that is not yet known", from_campaign(water_terrains)),
        hours=f"One check for every {HOURS_A_CHECK} hours; {HOURS_A_CHECK} if left out",
    )
    async def forage(
        self,
        interaction: Interaction,
        terrain: str | None = None,
        hours: Range[int, HOURS_A_CHECK, MOST_HOURS] = HOURS_A_CHECK,
        who: str | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """Search for water. A player proposes it, and the others there or a GM agree."""
        await submit(interaction, Forage(water=True, **given(interaction)))


class Weather(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @options(
        now=("GM: such as rain or storm, or roll, or off", from_campaign(weathers)),
        daily="GM: whether it is rolled afresh at each dawn",
    )
    async def weather(
        self, interaction: Interaction, now: str | None = None, daily: bool | None = None
    ) -> None:
        """The weather, and what it does to pitches and camps. A GM can change it."""
        change = SetWeather(now=now, daily=daily)
        await submit(interaction, ShowWeather() if change == SetWeather() else change)


async def setup(bot: Client) -> None:
    for cog in Light(), Water(), Weather():
        await bot.add_cog(cog)
