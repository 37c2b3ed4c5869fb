"""Putting a backup in the place of the database, which may be in use."""

import asyncio
from contextlib import aclosing, suppress
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

from db import privacy
from db.database import Database
from db.forgotten import Forgotten
from db.migrate import migrate, stored_version, versions
from db.store import Store
from host.backups import TEMP_PREFIX, Backups, CorruptDatabase, connect, copy, snapshot
from host.settings import sqlite_url
from rules.refusal import Refusal

# Buttons in Discord still carry the ids given out since the backup, so those stay used.
_KEEP_COUNTERS = """
UPDATE campaigns SET next_id = later.next_id, revision = random() & 0x7FFFFFFFFFFFFFFF
FROM replaced.campaigns AS later
WHERE later.id = campaigns.id AND later.next_id > campaigns.next_id;
INSERT INTO sqlite_sequence SELECT * FROM replaced.sqlite_sequence
WHERE name NOT IN (SELECT name FROM sqlite_sequence);
UPDATE sqlite_sequence SET seq = later.seq FROM replaced.sqlite_sequence AS later
WHERE later.name = sqlite_sequence.name AND later.seq > sqlite_sequence.seq;
"""


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    backups, newest = Backups(database), versions()[0]
    backups.folder.mkdir(mode=0o700, exist_ok=True)
    with TemporaryDirectory(prefix=TEMP_PREFIX, dir=backups.folder) as folder:
        staged = Path(folder) / database.name
        snapshot(backup, staged)
        if asyncio.run(stored_version(sqlite_url(staged))) is None:
            raise Refusal(f"{backup} is empty, so nothing was restored.")
        asyncio.run(migrate(sqlite_url(staged)))
        own = Forgotten.of_file(database)
        with suppress(Refusal):  # It may hold a request that the bot could not record.
            if database.exists() and asyncio.run(stored_version(sqlite_url(database))) == newest:
                asyncio.run(keep_forgotten(database, own))
        copied = Forgotten.of_file(database, beside=backup.parent)
        if not asyncio.run(keep_forgotten(staged, own, copied)):
            raise Refusal(f"Cannot write in {backups.folder}, so nothing was restored.")
        kept = None
        if database.exists() and database.stat().st_size:
            try:
                kept = backups.take("before-restore")
                _keep_counters(staged, kept)
            except CorruptDatabase:
                kept = _set_aside(database)
        copy(staged, database)
    asyncio.run(keep_forgotten(database, own))  # For anyone who asked meanwhile.
    return kept


async def keep_forgotten(file: Path, own: Forgotten, *others: Forgotten) -> bool:
    """Carry out the requests in all of these, and record in `own` any that it lacks."""
    async with aclosing(Database(sqlite_url(file))) as database:
        store = Store(database, SystemRandom())
        for forgotten in (own, *others):
            await privacy.forget_again(store, forgotten)
        return await privacy.finish(store, own)


def _keep_counters(staged: Path, replaced: Path) -> None:
    with connect(staged) as connection:
        connection.execute("ATTACH ? AS replaced", [str(replaced)])
        if connection.execute("PRAGMA replaced.table_info(campaigns)").fetchall():
            connection.executescript(_KEEP_COUNTERS)


def _set_aside(database: Path) -> Path:
    """A damaged file can be neither copied nor written over by SQLite."""
    kept = Backups(database).new_path("before-restore")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}").touch()
    return kept
