"""Many campaigns at once: a burst of actions, and memory."""

import asyncio
import time
import tracemalloc
from dataclasses import dataclass
from statistics import median

import pytest
from discord import Client, Guild, Intents

from benchmarks.bots import running
from benchmarks.campaigns import build, lead, usual
from benchmarks.results import Row
from db.move import move
from host.settings import sqlite_url
from tests.postgres import running_postgres
from tests.stand_in import payloads
from tests.stand_in.api import DISCORD_WAITS, GIVE_UP_AFTER

BURST = 500
CAMPAIGNS = 10_000
MOST_MEGABYTES = 173
LEVEL_WITHIN = 1.05
LEAST_SHARE = 0.75
FLOOR_BURSTS = 3
_AT_ONCE = 4


@dataclass(frozen=True)
class Burst:
    rate: float
    """Cards a second, to the last of them."""
    slowest: float
    deferred: int


async def crowd(discord, folder):
    file = await build(folder / "crowd.db", usual(), servers=CAMPAIGNS)
    disk = Row(
        "Disk for a campaign with 18 entries", f"{file.stat().st_size / CAMPAIGNS:,.0f} bytes"
    )
    async with running(discord, file, servers=CAMPAIGNS) as bot:
        bursts = await _burst_beside_floor(bot, folder)
        return [*bursts, await _memory(bot), _server_memory(), disk]


async def crowd_on_postgresql(discord, folder):
    file = await build(folder / "moved.db", usual(), servers=BURST)
    try:
        with running_postgres(durable=True) as postgres:
            url = postgres.empty_database()
            await move(sqlite_url(file), url)
            async with running(discord, file, servers=BURST, url=url) as bot:
                burst = await _burst(bot, **lead(0))
        rate = Row("Rate of that burst, to its last card", f"{burst.rate:.0f} climbs a second")
        return [_first_responses(burst, "PostgreSQL", may_defer=True), rate]
    except pytest.skip.Exception as missing:
        return [Row("A burst on PostgreSQL", f"not measured: {missing}")]


async def _burst_beside_floor(bot, folder):
    """The floor's writers sleep on SQLite's lock, which makes its rate vary: take the median."""
    ours = await _burst(bot, **lead(0))
    async with running(bot.discord, folder / "floor-burst.db", "benchmarks.floor") as floor:
        # It never defers, so it is given all the time that it needs.
        rates = [(await _burst(floor, age=-GIVE_UP_AFTER)).rate for _ in range(FLOOR_BURSTS)]
    share = ours.rate / median(rates)
    rate = Row(
        "Rate of that burst, to its last card",
        f"{ours.rate:.0f} climbs a second",
        f"the floor, {median(rates):.0f}",
        share,
        f"at least {LEAST_SHARE}×",
        share >= LEAST_SHARE,
    )
    return [_first_responses(ours, "SQLite"), rate]


async def _burst(bot, **options):
    """At a bot that has just started, so that every campaign must be read first."""
    began = time.perf_counter()
    climbs = [await bot.send("climb", guild=guild + 1, **options) for guild in range(BURST)]
    for climb in climbs:
        assert "leads" in (await climb.card()).text, climb.text
    rate, slowest = BURST / (time.perf_counter() - began), max(c.answered_in for c in climbs)
    return Burst(rate, slowest, sum(climb.deferred for climb in climbs))


def _first_responses(burst, database, may_defer=False):
    return Row(
        f"Slowest first response in a burst of {BURST} climbs, on {database}",
        f"{burst.slowest:.2f} s; {burst.deferred} deferred",
        target=f"under {DISCORD_WAITS} s" if may_defer else "none deferred",
        met=burst.slowest < DISCORD_WAITS and (may_defer or not burst.deferred),
    )


async def _memory(bot):
    readings = [bot.megabytes()]
    for first in range(1, CAMPAIGNS, _AT_ONCE):
        guilds = range(first, first + _AT_ONCE)
        await asyncio.gather(*(bot.time("climb", "leads", guild=g, **lead(1)) for g in guilds))
        if guilds[-1] % (CAMPAIGNS // 4) == 0:
            readings.append(bot.megabytes())
    *_, halfway, _, last = readings
    return Row(
        f"Memory after a climb in each of {CAMPAIGNS:,} campaigns",
        f"{last:.0f} MB",
        f"each quarter of the way, {', '.join(f'{reading:.0f}' for reading in readings[1:])} MB",
        target=f"at most {MOST_MEGABYTES} MB, and level",
        met=last <= MOST_MEGABYTES and last < halfway * LEVEL_WITHIN,
    )


def _server_memory(sample=200):
    """The stand-in's servers have one channel each. Real ones cost discord.py more to hold."""
    state = Client(intents=Intents(guilds=True))._connection
    tracemalloc.start()
    guilds = [
        Guild(data=payloads.guild(n, channels=50, roles=30), state=state) for n in range(sample)
    ]
    each = tracemalloc.get_traced_memory()[0] / len(guilds)
    tracemalloc.stop()
    return Row("Memory for a server of 50 channels and 30 roles", f"{each / 1000:.0f} kB")
