"""Every command, autocomplete and kind of button, each once, through the bot.

They are found in the command tree and in `KINDS`, so a new one is timed too, or else stops the
run until `examples.py` has a value for what it requires.
"""

import sqlite3
from contextlib import aclosing, closing
from dataclasses import dataclass

from benchmarks import examples
from benchmarks.bots import running
from benchmarks.campaigns import FIRST, build
from benchmarks.heavy import hold_during, wait_row
from benchmarks.results import Row
from bot import create_bot
from cogs.ui.buttons import custom_id
from cogs.ui.help_pages import all_commands
from db.transfer.exporting import export
from host.settings import sqlite_url
from rules.engine.action import Consequence
from rules.request import KINDS
from tests.game import GM
from tests.stand_in import payloads

WORST = 10
SPARE = {"campaign start": 3, "campaign import": 4, "StartHere": 5, "StartCampaign": 6}
"""These need a channel with no campaign."""
USERS = {"ForgetMe": examples.LEAVER}
LAST = ("Found", "DeleteCampaign")


@dataclass(frozen=True)
class Timed:
    what: str
    seconds: float
    hold: float
    refused: bool


class Tour:
    """Whatever an action changes is undone, so that each meets the same campaign."""

    def __init__(self, bot, file, campaign):
        self.bot, self.file, self.campaign = bot, file, campaign
        self.timed, self.buttons = [], {}

    async def type(self, command, files):
        name = command.qualified_name
        needs = (option.display_name for option in command.parameters if option.required)
        required = {key: files[name] if key == "file" else examples.REQUIRED[key] for key in needs}
        for option in (o.display_name for o in command.parameters if o.autocomplete):
            typed = await self.bot.send(name, focused=option, options={option: ""})
            await self._time(f"`{option}` autocomplete in `/{name}`", typed)
        for way in _ways(command):
            what = " ".join([name, *(f"{key}:{value}" for key, value in way.items())])
            sent = self.bot.send(name, guild=SPARE.get(name, 1), options=required | way)
            await self._act(f"`/{what}`", sent)

    async def press(self, kind):
        """As a card has offered it, or failing that with no more than it requires."""
        identity = None if kind in examples.PRESSED else self.buttons.get(kind)
        identity = identity or custom_id(examples.request(KINDS[kind], self.campaign), None, None)
        data, user = {"custom_id": identity, "component_type": 2}, USERS.get(kind, GM.user_id)
        sent = self.bot.discord.interact(payloads.BUTTON, data, SPARE.get(kind, 1), user)
        await self._act(f"a {kind} button", sent)

    async def _act(self, what, sending):
        before = self._last_undoable()
        exchange = await sending
        await self._time(what, exchange)
        if self._last_undoable() > before:
            await self.bot.time("undo")
        elif exchange.message.get("embeds") and exchange.payload["guild_id"] == "1":
            self.buttons |= {key.split(":")[0]: key for key in exchange.buttons.values()}

    async def _time(self, what, exchange):
        hold = await hold_during(self.bot, exchange)
        refused = any(not embed.get("title") for embed in exchange.message.get("embeds", ()))
        self.timed.append(Timed(what, exchange.shown_in, hold, refused))

    def _last_undoable(self):
        with closing(sqlite3.connect(self.file)) as connection:
            query = "SELECT max(number) FROM undo_steps WHERE campaign_id = 1"
            return connection.execute(query).fetchone()[0] or 0


def _ways(command):
    """A command that a whole party can be given is timed for them as well."""
    ways = examples.TYPED.get(command.qualified_name, [{}])
    options = {option.display_name for option in command.parameters}
    whole = {"who": "party", "until": "end"} if "until" in options else {"who": "party"}
    return [*ways, ways[0] | whole] if "who" in options else ways


async def tour(discord, file, at_the_limits):
    await build(file, examples.opening(at_the_limits))
    model = create_bot(sqlite_url(file))
    async with aclosing(model.store.database):
        await model.add_cogs()
        campaign = (await model.store.load(FIRST)).campaign
        exported = (await export(model.store, FIRST, GM)).document
    files = {
        command: discord.upload(name, text.encode())
        for command, (name, text) in examples.uploads(campaign).items()
    } | {"campaign import": discord.upload(f"export{exported.suffix}", exported.data)}
    # A consequence has no button of its own: it is reached through an Answer.
    kinds = [name for name, kind in KINDS.items() if not issubclass(kind, Consequence)]
    async with running(discord, file, servers=max(SPARE.values())) as bot:
        walk = Tour(bot, file, campaign)
        await bot.time("roll", dice="d20")  # The first read is measured apart.
        for command in all_commands(model.tree):
            await walk.type(command, files)
        for kind in sorted(kinds, key=LAST.count):
            await walk.press(kind)
    return walk.timed


async def everything(discord, folder):
    """Rows for the table, and a table of the slowest."""
    rows, slowest = [], {}
    for where, at_the_limits in (("in a usual campaign", False), ("at the limits", True)):
        timed = await tour(discord, folder / f"tour-{at_the_limits}.db", at_the_limits)
        ranked = sorted(timed, key=lambda one: -one.seconds)
        holder = max(timed, key=lambda one: one.hold)
        refused = sum(one.refused for one in timed)
        rows += [
            Row(
                f"{len(timed)} commands, autocompletes and buttons {where} ({refused} refused)",
                f"{ranked[len(ranked) // 2].seconds * 1000:.0f} ms",
                f"9 in 10 within {ranked[len(ranked) // 10].seconds * 1000:.0f} ms",
            ),
            wait_row(
                "Longest hold on the event loop among them", holder.hold, f", by {holder.what}"
            ),
        ]
        slowest[f"Slowest {where}"] = ranked[:WORST]
    return rows, _table(slowest)


def _table(columns):
    lines = [" | ".join(f"{heading} | Time" for heading in columns), " | ".join(["---"] * 4)]
    for places in zip(*columns.values(), strict=True):
        lines.append(" | ".join(f"{one.what} | {one.seconds * 1000:,.0f} ms" for one in places))
    return [f"| {line} |" for line in lines]
