"""A campaign in the browser: the real bot on a throw-away database, in a simulated Discord."""

import random
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from host.bot import create_bot

SHEET = ("name", "str", "dex", "con", "int", "wis", "cha", "hp", "experience", "calling")
PARTY = (
    ("Mara", 13, 12, 11, 10, 9, 8, 14, "some", "fighter"),
    ("Tobin", 9, 16, 10, 14, 12, 11, 10, "expert", "thief"),
    ("Zoë", 15, 8, 14, 9, 13, 12, 16, "none", "other"),
)


@dataclass(frozen=True)
class Demo:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: tuple[simcord.MemberActor, ...]
    preview: simcord.Preview


@asynccontextmanager
async def demo_server(port: int = 0, rng: random.Random | None = None) -> AsyncIterator[Demo]:
    """A GM, three players and the sample routes, all set up by the commands that anyone types."""
    with TemporaryDirectory(prefix="cruxbot-demo-") as folder:
        url = f"sqlite+aiosqlite:///{Path(folder) / 'demo.db'}"
        async with simcord.run(create_bot(url, rng), settle_timeout=30) as env:
            if env.bot.user:
                await env.bot.user.edit(username="cruxbot")
            guild = env.create_guild("cruxbot demo")
            topic = (
                "Press Climb, or type /. Use “Viewing as” to be the GM, and Choose an adventure."
            )
            channel = guild.create_text_channel("expedition", topic=topic)
            gm = guild.add_member(env.create_user("GM"))
            players = tuple(guild.add_member(env.create_user(f"{c[0]}'s player")) for c in PARTY)

            started = await gm.slash(channel, "campaign start", name="The Long Way Up")
            for player, sheet in zip(players, PARTY, strict=True):
                await player.slash(
                    channel, "character create", **dict(zip(SHEET, sheet, strict=True))
                )
            if started.response:
                await gm.click(started.response, label="Add sample routes")

            viewers = [*players, gm]
            try:
                async with env.preview(
                    channel, viewers=viewers, layout="channel", port=port
                ) as view:
                    yield Demo(env, channel, gm, players, view)
            finally:
                await env.bot.close()


async def serve_demo(port: int, open_browser: bool) -> None:
    async with demo_server(port) as demo:
        print(f"The demo table is at {demo.preview.url}", flush=True)
        print("Nothing is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser:
            webbrowser.open(demo.preview.url)
        await demo.preview.wait_closed()
