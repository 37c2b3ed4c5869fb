"""/macro: rolls saved under a name, for a user or for a whole campaign."""

from collections.abc import Iterable
from typing import Literal

from discord.app_commands import Choice
from discord.ext import commands

from cogs.ui.cards import Card, Cards
from cogs.ui.client import Cog, Interaction
from cogs.ui.context import COUNTED, BotRequest, Context
from cogs.ui.dispatch import serve, submit
from cogs.ui.options import anywhere, command
from cogs.ui.suggest import matching
from db import macros
from rules.campaign import limits
from rules.campaign.names import tidy
from rules.campaign.state import Macro
from rules.engine.report import Report, Section, Story
from rules.macros import DeleteMacro, SaveMacro, tell_deleted, tell_saved
from rules.refusal import Refusal

Scope = Literal["me", "campaign"]


async def saved_rolls(context: Context) -> tuple[list[Macro], list[Macro]]:
    """The caller's own, and those of the campaign played here."""
    async with context.store.database.reading() as connection:
        own = await macros.read(connection, context.caller.user_id)
    view = await context.campaign_if_any()
    return own, list(view.campaign.macros.values()) if view else []


async def suggest_macros(interaction: Interaction, typed: str) -> list[Choice[str]]:
    context = Context(interaction)
    try:
        async with context.member_lock("typing"):
            own, shared = await saved_rolls(context)
    except Refusal:
        return []
    scope = interaction.namespace.scope
    offered = (*(shared if scope != "me" else ()), *(own if scope != "campaign" else ()))
    return matching({macro.name: macro.dice for macro in offered}, typed)


class ListMacros(BotRequest, kind="ListMacros"):
    private = True

    async def run(self, context: Context) -> Card:
        own, shared = await saved_rolls(context)
        lists = (("Yours", own), ("The campaign's", shared))
        sections = tuple(_section(heading, saved) for heading, saved in lists if saved)
        summary = "Type a name in /roll." if sections else "None yet. /macro save makes one."
        return Cards().paged(Report(Story("Macros", summary), sections), self, context.page)


def _section(heading: str, saved: Iterable[Macro]) -> Section:
    return Section(heading, tuple(f"{macro.name}: {macro.dice}" for macro in saved))


class SaveOwnMacro(BotRequest, kind="SaveOwnMacro"):
    private = True

    name: str
    dice: str

    async def run(self, context: Context) -> Card:
        context.require_not_abandoned()
        whose = context.store.database, context.caller.user_id
        macro, old = await macros.save(*whose, self.name, self.dice)
        context.committed = COUNTED
        story = Story(f"{macro.name} is saved for you", tell_saved(macro, old), "good")
        return Cards().notice(story)


async def _delete_own(context: Context, name: str) -> Card:
    context.require_not_abandoned()
    if macro := await macros.delete(context.store.database, context.caller.user_id, name):
        context.committed = COUNTED
        return Cards().notice(Story(f"Your {macro.name} is deleted", tell_deleted(macro)))
    raise Refusal(
        f"You have no macro of your own called “{tidy(name)}”. /macro list shows them. A GM deletes"
        " a campaign's with scope: campaign."
    )


@anywhere
class Macros(Cog, commands.GroupCog, name="macro", description="Save rolls under a name."):
    @command(
        name=f"What to type in /roll: up to {limits.MACRO_NAME_LENGTH} letters. Saving it again"
        " replaces it",
        dice="The roll, such as d20+STR to hit; d8+2 damage",
        scope="For you in every server, or (GM) for everyone in this campaign; you if left out",
    )
    async def save(
        self, interaction: Interaction, name: str, dice: str, scope: Scope = "me"
    ) -> None:
        """Save a roll, for /roll to offer by name."""
        kind = SaveOwnMacro if scope == "me" else SaveMacro
        await submit(interaction, kind(name=name, dice=dice))

    @command("list")
    async def list_macros(self, interaction: Interaction) -> None:
        """Your saved rolls, and this campaign's."""
        await submit(interaction, ListMacros())

    @command(
        name=("Which one", suggest_macros),
        scope="One of your own, or (GM) the campaign's; yours if left out",
    )
    async def delete(self, interaction: Interaction, name: str, scope: Scope = "me") -> None:
        """Delete a saved roll."""
        if scope == "me":
            await serve(interaction, lambda context: _delete_own(context, name), private=True)
        else:
            await submit(interaction, DeleteMacro(name=name))
