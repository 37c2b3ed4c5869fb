"""/help: a three-step start, then any command, rule, table or climbing term."""

from discord.app_commands import Choice

from cogs.ui import help_pages
from cogs.ui.cards import Card, Cards
from cogs.ui.client import Cog, Interaction
from cogs.ui.context import BotRequest, Context
from cogs.ui.dispatch import submit
from cogs.ui.options import anywhere, command
from cogs.ui.starting import StartHere
from cogs.ui.suggest import MOST_CHOICES
from rules.campaign.names import tidy
from rules.engine.report import Report, Section, Story
from rules.refusal import Refusal
from rules.request import Offer
from rules.rulebook import CHAPTERS

START = (
    "For one climb, with nothing to set up: `/wall height: 60 ft grade: 5.9 bonus: +5`",
    "",
    "For a campaign, in a server that has added cruxbot:",
    "1. Press **Start here**, or type `/campaign start`. Whoever does is the GM.",
    "2. Each player presses **Create my character**.",
    "3. The GM presses **Choose an adventure**, or **Add sample routes** for anyone to **Climb**.",
    "",
    "Every card shows each roll, and has buttons for what comes next. `/odds` weighs a climb"
    " before you try it, `/party` shows where things stand, and a GM can `/undo`.",
    "",
    "Look anything up with `/help topic:`, or browse below.",
)
_RELATED = 4


class ShowHelp(BotRequest, kind="ShowHelp"):
    private = True

    topic: str | None = None

    async def run(self, context: Context) -> Card:
        if not self.topic:
            start = [Offer("Start here", StartHere(), True)] if context.server_id else []
            titles = [help_pages.COMMANDS, *(chapter.title for chapter in CHAPTERS)]
            story = Story("cruxbot", "Dice and book-keeping for climbing and survival.")
            offers = (*start, *map(_link, titles))
            return Cards().paged(Report(story, (Section("", START, markup=True),), offers=offers))
        found = help_pages.search(self.topic, help_pages.pages(context.interaction.client.tree))
        if not found:
            nothing = f"I have nothing on “{tidy(self.topic)[:100]}”. Try one word, or browse."
            raise Refusal(nothing, Offer("Browse the help", ShowHelp()))
        page, *others = found
        related = [] if page.title == self.topic else [other.title for other in others[:_RELATED]]
        links = [_link(title, under=page.title) for title in (*page.links, *related)]
        body = Section("", tuple(page.text.splitlines()), markup=True)
        offers = (*links, Offer("Help", ShowHelp()))
        report = Report(Story(page.title, footer=page.footer), (body,), offers=offers)
        return Cards().paged(report, ShowHelp(topic=page.title), context.page)


def _link(title: str, under: str = "") -> Offer:
    return Offer(title.removeprefix(f"{under}: "), ShowHelp(topic=title))


async def topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    pages = help_pages.pages(interaction.client.tree)
    found = help_pages.search(typed, pages) if typed else [p for p in pages if len(p.links) != 1]
    return [Choice(name=page.title, value=page.title) for page in found[:MOST_CHOICES]]


class Help(Cog):
    @anywhere
    @command("help", topic=("A command, a rule, a table or a climbing term", topics))
    async def show_help(self, interaction: Interaction, topic: str | None = None) -> None:
        """How to start, and any command, rule or climbing term."""
        await submit(interaction, ShowHelp(topic=topic))
