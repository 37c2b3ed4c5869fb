"""Putting a backup in the place of the database, which may be in use."""

import asyncio
from contextlib import aclosing
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

from db import privacy
from db.database import Database
from db.forgotten import Forgotten
from db.migrate import migrate, stored_version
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
    backups = Backups(database)
    backups.folder.mkdir(mode=0o700, exist_ok=True)
    with TemporaryDirectory(prefix=TEMP_PREFIX, dir=backups.folder) as folder:
        staged = Path(folder) / database.name
        snapshot(backup, staged)
        if asyncio.run(stored_version(sqlite_url(staged))) is None:
            raise Refusal(f"{backup} is empty, so nothing was restored.")
        asyncio.run(migrate(sqlite_url(staged)))
        records = Forgotten(database), Forgotten(database, beside=backup.parent)
        asyncio.run(_keep_forgotten(staged, records))
        kept = None
        if database.exists() and database.stat().st_size:
            try:
                kept = backups.take("before-restore")
                _keep_counters(staged, kept)
            except CorruptDatabase:
                kept = _set_aside(database)
        copy(staged, database)
    asyncio.run(_keep_forgotten(database, records))  # For anyone who asked meanwhile.
    return kept


async def _keep_forgotten(file: Path, records: tuple[Forgotten, ...]) -> None:
    requests = {number: user for record in records for number, user in record.read().items()}
    async with aclosing(Database(sqlite_url(file))) as database:
        store = Store(database, SystemRandom())
        await privacy.forget_again(store, requests)
        await privacy.wipe(store)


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
