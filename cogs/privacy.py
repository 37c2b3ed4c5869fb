"""/privacy: what is kept, a copy of it, and being forgotten."""

import asyncio
from typing import cast

from cogs.ui.cards import Card, Cards
from cogs.ui.client import Client, Cog, HostDetails, Interaction
from cogs.ui.context import COUNTED, BotRequest, Context
from cogs.ui.dispatch import submit
from cogs.ui.files import attach, shortened
from cogs.ui.options import anywhere, command
from cogs.ui.text import plain
from db import macros, privacy
from db.departures import GRACE
from db.forgotten import Forgotten
from db.transfer.limits import bulk_job
from rules.engine.report import Report, Section, Story
from rules.request import Offer
from rules.wording import plural

BACKUPS = (
    "Backups are not rewritten. Daily ones are kept for 7 days, and the bot's other backups"
    " for 30. A hash of a forgotten id is kept, so that restoring one cannot bring it back."
    " Copies that the host keeps elsewhere, GMs' exports and messages already in Discord"
    " are beyond the bot's reach."
)
POLICY = (
    Section(
        "What is kept",
        (
            "Your Discord user id, in each campaign where you have a seat, and whether you are a"
            " GM there.",
            "Your characters, and the log of what you did and when, with any names and labels"
            " that you typed.",
            "The macros that you save for yourself, with your id. They belong to no server, and"
            " stay until you delete them or are forgotten.",
            "The ids of the server, its campaigns' channels and its GM roles.",
        ),
    ),
    Section("What is not", ("Your username, your messages, and rolls outside a campaign.",)),
    Section(
        "For how long",
        (
            "Until you ask to be forgotten, a GM deletes the campaign, or"
            f" {GRACE.days} days after the server removes the bot.",
            BACKUPS,
        ),
    ),
)


def _host_section(host: HostDetails) -> Section:
    policy = f"<{host.privacy_url}>" if host.privacy_url else "none given"
    contact = plain(host.contact) or "none given"
    lines = f"Privacy policy: {policy}", f"Questions and problems: {contact}"
    return Section("Whoever hosts this bot", lines, markup=True)


class ShowPrivacy(BotRequest, kind="ShowPrivacy"):
    private = True

    async def run(self, context: Context) -> Card:
        async with context.store.database.reading() as connection:
            campaigns = await privacy.campaigns_of(connection, context.caller.user_id)
            saved = await macros.read(connection, context.caller.user_id)
        summary = (
            f"You have a seat in {plural(len(campaigns), 'campaign')}, across all servers, and"
            f" {plural(len(saved), 'macro')} of your own."
        )
        offers = Offer("Get a copy", CopyMyData()), Offer("Forget me", AskToForget())
        sections = *POLICY, _host_section(context.interaction.client.host)
        return Cards().paged(Report(Story("Your data", summary), sections, offers=offers))


class CopyMyData(BotRequest, kind="CopyMyData"):
    private = True

    async def run(self, context: Context) -> Card:
        async with bulk_job(context.store, context.caller.user_id):
            copy = await privacy.copy_for(context.store, context.caller.user_id)
        summary = "Your macros, seats, characters' sheets and entries in each log."
        card = Cards().notice(Story("A copy of your data", summary + shortened(copy, "It")))
        return attach(card, "my-cruxbot-data", copy)


class AskToForget(BotRequest, kind="AskToForget"):
    private = True

    async def run(self, context: Context) -> Card:
        warning = (
            "Your id is erased from every campaign in every server, your own macros are deleted,"
            " and you stop being a GM."
            " Your characters and the log stay with their tables, tied to nobody, and anyone may"
            " claim the characters: retire or rename them first if you prefer. Where you are the"
            " only GM, anyone with Manage Server can appoint another. To stay, dismiss this"
            " message."
        )
        story = Story("Be forgotten?", warning, "bad")
        return Cards().notice(story, [Offer("Forget me for good", ForgetMe())])


class ForgetMe(BotRequest, kind="ForgetMe"):
    private = True
    irreversible = True

    unfinished: bool = False

    async def run(self, context: Context) -> Card:
        known = await asyncio.shield(privacy.forget(context.store, context.caller.user_id))
        known = known or self.unfinished
        context.committed = COUNTED if known else ""
        if not await privacy.finish(
            context.store, Privacy.of(context.interaction.client).forgotten
        ):
            summary = (
                "No campaign knows you now, but the bot could not finish the job on its disk just"
                " now. It tries again every hour, or you can."
            )
            finish = Offer("Finish", ForgetMe(unfinished=known))
            return Cards().notice(Story("Nearly done", summary, "mixed"), [finish])
        if not known:
            return Cards().notice(Story("You are forgotten", f"Nothing holds your id. {BACKUPS}"))
        summary = f"Your id is gone from the database. If you play again, it starts anew. {BACKUPS}"
        return Cards().notice(Story("You are forgotten", summary, "good"))


class Privacy(Cog):
    forgotten: Forgotten | None = None
    """Where the host keeps the requests to be forgotten."""

    @staticmethod
    def of(bot: Client) -> "Privacy":
        return cast(Privacy, bot.get_cog("Privacy"))

    @anywhere
    @command()
    async def privacy(self, interaction: Interaction) -> None:
        """What the bot keeps about you. Get a copy, or be forgotten."""
        await submit(interaction, ShowPrivacy())
