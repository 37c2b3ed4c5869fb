"""Big jobs: the memory that each adds, and how long another server waits meanwhile.

Run it with `python -m benchmarks.transfers`. It reads Linux's count of a process's peak memory.
"""

import asyncio
import gzip
import json
import random
import re
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing, closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.campaigns import FIRST, build, lead, usual
from benchmarks.results import HEADING, Row
from db import directory, privacy
from db.documents import dump
from db.store import Address
from db.transfer.exporting import export
from db.transfer.importing import import_campaign
from db.transfer.limits import bulk_job
from host.settings import sqlite_url
from rules.climbing.climb import Climb
from rules.engine.report import Story
from rules.play import play
from rules.refusal import Refusal
from rules.roll import RollDice
from tests.db.party import Party
from tests.game import GM

ENTRIES = 100_000
MANY_ENTRIES = 300_000
MOST_MEGABYTES = 100
LONGEST_WAIT = 1.0
OTHER = Address(guild_id=2, channel_id=2)


async def exporting(store, folder):
    made = (await export(store, FIRST, GM)).document
    (folder / "export").write_bytes(made.data)
    return f"{len(made.data) / 1e6:.1f} MB file, {made.left_out:,} left out"


async def importing(store, folder, name="export", server=3):
    data = (folder / name).read_bytes()
    receipt = await import_campaign(store, Address(server, server), GM, data, None, server)
    return f"{receipt.entry - 1:,} stored"


async def importing_many(store, folder):
    return await importing(store, folder, "many", server=4)


async def deleting_many(store, folder):
    await directory.delete(store, Address(4, 4), GM)
    return "deleted"


async def three_copies(store, folder):
    async def copy():
        try:
            async with bulk_job(store, GM.user_id):
                return await privacy.copy_for(store, GM.user_id)
        except Refusal:
            return None

    made = list(filter(None, await asyncio.gather(copy(), copy(), copy())))
    return f"{len(made)} made, {made[0].left_out:,} left out"


JOBS = {
    f"Export of {ENTRIES:,} climbs": exporting,
    f"Three of *Get a copy* at once, of {ENTRIES:,}": three_copies,
    "Import of that export": importing,
    f"Import of {MANY_ENTRIES:,} short entries": importing_many,
    "Deleting that campaign": deleting_many,
}


def peak_megabytes():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


async def beside_another_server(measure, folder):
    async with aclosing(Party(sqlite_url(folder / "transfers.db"))) as party:

        async def act():
            began = time.perf_counter()
            await party.do(RollDice(dice="d20"), at=OTHER, interaction=time.time_ns())
            return time.perf_counter() - began

        await act()
        before, began, waits = peak_megabytes(), time.perf_counter(), []
        job = asyncio.create_task(JOBS[measure](party.store, folder))
        while not job.done():
            # A pause that overruns is a stalled event loop, which a card would wait for too.
            paused = time.perf_counter()
            await asyncio.sleep(0.1)
            waits.append(time.perf_counter() - paused - 0.1 + await act())
        added, took = peak_megabytes() - before, time.perf_counter() - began
    return Row(
        f"{measure} ({job.result()})",
        f"{took:.0f} s, adds {added:.0f} MB; another server waits {max(waits):.2f} s at worst",
        target=f"under {MOST_MEGABYTES} MB and {LONGEST_WAIT:.0f} s",
        met=added < MOST_MEGABYTES and max(waits) < LONGEST_WAIT,
    )


def measured(measure, folder):
    return asyncio.run(beside_another_server(measure, folder))


async def prepare(folder):
    file, dice = await build(folder / "transfers.db", usual(), servers=2), random.Random(6)
    async with aclosing(Party(sqlite_url(file))) as party:
        loaded = await party.store.load(FIRST)
        document = json.loads((await export(party.store, FIRST, GM)).document.data)
    # Different climbs, since copies of one would compress as no real log does.
    climbs = (play(loaded.campaign, GM, Climb(**lead(n % 2)), dice) for n in range(500))
    stories = [json.dumps(dump(Story, climb.report.story), ensure_ascii=False) for climb in climbs]
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executemany(
            "INSERT INTO journal (campaign_id, number, member, written_at, cast_ids, story, undone)"
            " VALUES (1, ?1, 1, datetime(1.8e9 + 61 * ?1, 'unixepoch'), '[2][4]', ?2, 0)",
            ((n, dice.choice(stories)) for n in range(loaded.last_entry + 1, ENTRIES + 1)),
        )
        connection.execute("UPDATE campaigns SET last_entry = ? WHERE id = 1", [ENTRIES])
    short = {"written_at": "2026-01-01T00:00:00Z", "story": {"title": "A roll"}}
    document["log"] = [short | {"number": n} for n in range(1, MANY_ENTRIES + 1)]
    (folder / "many").write_bytes(gzip.compress(json.dumps(document).encode()))


def main(folder):
    asyncio.run(prepare(folder))
    print(HEADING)
    # A new process for each, so that each peak is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for measure in JOBS:
            print(pool.submit(measured, measure, folder).result(), flush=True)


if __name__ == "__main__":
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as name:
        main(Path(name))
