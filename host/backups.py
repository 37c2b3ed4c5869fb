"""Copies of a SQLite database, taken while the bot is using it."""

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from db.forgotten import backups_folder
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Kind = Literal["daily", "manual", "before-migration", "before-restore"]
RETENTION: dict[Kind, timedelta] = {
    "daily": timedelta(days=7),
    "manual": timedelta(days=30),
    "before-migration": timedelta(days=30),
    "before-restore": timedelta(days=30),
}
TEMP_PREFIX = ".unfinished-"
_DAY = timedelta(days=1)
_CHECK_EVERY = timedelta(hours=1)


class CorruptDatabase(Refusal):
    """The file is not a sound SQLite database."""


class Backups:
    """The folder beside a database."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = backups_folder(database)

    def new_path(self, kind: Kind) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / f"{self.database.stem}-{kind}-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.db"

    def take(self, kind: Kind) -> Path:
        path = self.new_path(kind)
        snapshot(self.database, path)
        log.info("Backed up to %s", path)
        return path

    def of_kind(self, kind: Kind) -> list[Path]:
        return sorted(self.folder.glob(f"{escape(self.database.stem)}-{kind}-*.db*"))

    def rotate(self) -> None:
        """Take the day's backup if it is due. Old ones go only once there is a sound new one."""
        if all(age(path) >= _DAY for path in self.of_kind("daily")):
            self.take("daily")
        self.prune()

    def prune(self) -> None:
        for kind, retention in RETENTION.items():
            for path in self.of_kind(kind):
                if age(path) >= retention:
                    path.unlink(missing_ok=True)
        for leftover in self.folder.glob(f"{TEMP_PREFIX}*"):
            if age(leftover) >= _DAY:
                shutil.rmtree(leftover)


async def every_hour(job: Callable[[], None], what: str) -> None:
    while True:
        try:
            await asyncio.to_thread(job)
        except (OSError, Refusal) as error:
            log.error("%s failed, and will be tried in an hour: %s", what, error)
        await asyncio.sleep(_CHECK_EVERY.total_seconds())


def age(path: Path) -> timedelta:
    return datetime.now(UTC) - datetime.fromtimestamp(path.stat().st_mtime, UTC)


def snapshot(database: Path, target: Path) -> None:
    """One moment of the database, as one checked file that appears whole or not at all."""
    with TemporaryDirectory(prefix=TEMP_PREFIX, dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(0o600)
        copy(database, draft)
        with connect(draft) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
        check_integrity(draft, shown_as=database)
        draft.replace(target)


def copy(source: Path, target: Path) -> None:
    """Replace the target's contents in one transaction."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise Refusal("The database is locked by another program. Nothing changed.")

    with closing(sqlite3.connect(target)) as new, connect(source) as old:
        old.backup(new, progress=give_up_if_locked)


def check_integrity(file: Path, shown_as: Path | None = None) -> None:
    with connect(file, shown_as) as connection:
        [verdict] = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise CorruptDatabase(f"{shown_as or file} is damaged: {verdict}")


@contextmanager
def connect(file: Path, shown_as: Path | None = None) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise Refusal(f"There is no database at {file}.")
    try:
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            yield connection
    except sqlite3.Error as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise CorruptDatabase(
                f"{shown_as or file} is damaged, or not a database: {error}."
            ) from error
        raise Refusal(f"Could not read or copy {shown_as or file}: {error}.") from error
