"""/character: making, reading and handing round characters."""

import asyncio
from typing import Any, Literal, get_args

import discord
from discord import app_commands

from cogs.ui.answers import answer
from cogs.ui.cards import Card
from cogs.ui.client import Interaction, ServerGroup
from cogs.ui.context import Context
from cogs.ui.dispatch import serve, submit
from cogs.ui.files import read_upload
from cogs.ui.options import ANY_CHARACTER, OptionSpec, command, given, id_of
from cogs.ui.suggest import from_words
from db.transfer.limits import bulk_job
from rules.campaign.character import RANGES, Calling, Experience, Trait
from rules.characters.away import SetAway
from rules.characters.importing import ImportCharacters
from rules.characters.roster import (
    CreateCharacter,
    EditCharacter,
    LendCharacter,
    RetireCharacter,
    UseCharacter,
)
from rules.characters.spreadsheet import read_spreadsheet
from rules.characters.tables import LARGEST_FILE
from rules.views.sheet import ShowSheet

SCORES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
SHEET: dict[str, OptionSpec] = {
    **{score: "{}, {} to {}".format(score.title(), *RANGES["STR"]) for score in SCORES},
    "hp": "Hit points",
    "max_hp": "Hit points when unhurt",
    "level": "Level",
    "experience": "Climbing experience",
    "calling": "Thieves and fighters have their own ways with a climb",
    "climb_percent": "A thief's chance to climb",
    "move": "Paces a minute when climbing or swimming",
    "save_death": "Save against death: d20, this or over",
    "save_paralysis": "Save against paralysis: d20, this or over",
    "ac": "Ascending armour class",
    "skills": "Such as: foraging 70, cave navigation 40, land navigation 55, packing none",
    "percentiles": "Survival attributes to set outright, such as: Con 60, Psy 45",
    "traits": ("All their traits, or none", from_words([*get_args(Trait), "none"], several=True)),
}


def _sheet(interaction: Interaction) -> dict[str, Any]:
    """Discord wants the names of options in lower case, and a sheet's scores are in capitals."""
    typed = given(interaction, "player").items()
    return {name.upper() if name in SCORES.values() else name: value for name, value in typed}


class Characters(ServerGroup, name="character", description="Make and keep a character"):
    @command(
        **SHEET,
        name="Their name",
        player="GM: who will play them, if not you",
        kind="A hireling or a pack animal goes along with your own character",
    )
    @app_commands.rename(**SCORES)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        strength: int | None = None,
        dexterity: int | None = None,
        constitution: int | None = None,
        intelligence: int | None = None,
        wisdom: int | None = None,
        charisma: int | None = None,
        hp: int | None = None,
        level: int | None = None,
        experience: Experience | None = None,
        calling: Calling | None = None,
        player: discord.Member | None = None,
        kind: Literal["hireling", "pack animal"] | None = None,
    ) -> None:
        """Make a character. Scores that you leave out are rolled."""
        await submit(interaction, CreateCharacter(**_sheet(interaction), player=id_of(player)))

    @command()
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        """Scores, climbing numbers, penalties, conditions and gear."""
        await submit(interaction, ShowSheet(character=character))

    @command(**SHEET, name="A new name", player="Hand them over to this member for good")
    @app_commands.rename(**SCORES)
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        name: str | None = None,
        strength: int | None = None,
        dexterity: int | None = None,
        constitution: int | None = None,
        intelligence: int | None = None,
        wisdom: int | None = None,
        charisma: int | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        level: int | None = None,
        experience: Experience | None = None,
        calling: Calling | None = None,
        climb_percent: int | None = None,
        move: int | None = None,
        save_death: int | None = None,
        save_paralysis: int | None = None,
        ac: int | None = None,
        skills: str | None = None,
        percentiles: str | None = None,
        traits: str | None = None,
        player: discord.Member | None = None,
    ) -> None:
        """Change anything on a sheet."""
        await submit(interaction, EditCharacter(**_sheet(interaction), player=id_of(player)))

    @command(name=("One of yours, or one that nobody plays", ANY_CHARACTER))
    async def use(self, interaction: Interaction, name: str) -> None:
        """Choose which character your commands mean, or claim one."""
        await submit(interaction, UseCharacter(character=name))

    @command(member="Who may act for them; leave out to take them back")
    async def lend(
        self,
        interaction: Interaction,
        member: discord.Member | None = None,
        character: str | None = None,
    ) -> None:
        """Let another member play your character for a while."""
        await submit(interaction, LendCharacter(character=character, to=id_of(member)))

    @command(away="True to leave, False to come back; the opposite of now if left out")
    async def away(
        self, interaction: Interaction, character: str | None = None, away: bool | None = None
    ) -> None:
        """Sit out, spending no time or food, or come back."""
        await submit(interaction, SetAway(character=character, away=away))

    @command(
        "import", file="CSV or XLSX (Name, STR, DEX, HP…), or a Foundry or Shadowdarklings export"
    )
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add or update characters from a file. A GM's are left for players to claim."""

        async def work(context: Context) -> Card:
            async with bulk_job(context.store, context.caller.user_id):
                data = await read_upload(file, LARGEST_FILE)
                view, _ = await context.load()
                read = await asyncio.to_thread(read_spreadsheet, data, view.campaign.house)
            request = ImportCharacters(rows=read.rows, ignored=read.ignored, source=read.source)
            return await answer(context, request)

        await serve(interaction, work)

    @command()
    async def retire(self, interaction: Interaction, character: str | None = None) -> None:
        """Take a character out of the campaign."""
        await submit(interaction, RetireCharacter(character=character))
