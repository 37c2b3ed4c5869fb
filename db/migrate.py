"""Bringing a database up to this release's schema."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

import migrations
from db.database import Database
from db.errors import LOCKED, DatabaseError
from db.tables import undo_steps
from rules.refusal import Refusal

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)
_TRIES = 60
NEEDS_A_BACKUP = (
    "This release must migrate the PostgreSQL database, which cruxbot cannot back up. Nothing has"
    " changed yet. Stop every other cruxbot process, take a backup with pg_dump or at your"
    " provider, then run: cruxbot migrate --backed-up"
)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config


def versions() -> tuple[str, ...]:
    """Every schema that this release knows, its own first. A script's name starts with its number.

    Alembic is not asked, since it would stay in memory, at 11 MB, in a bot with nothing to migrate.
    """
    scripts = Path(migrations.__file__).with_name("versions").glob("[0-9]*.py")
    return tuple(sorted((script.name.partition("_")[0] for script in scripts), reverse=True))


async def stored_version(url: str) -> str | None:
    """None for an empty database. Refuses one that this release must not touch."""
    async with aclosing(Database(url, inspecting=True)) as database, database.reading() as reader:
        return await reader.run_sync(_version)


async def migrate(url: str, back_up: Callable[[], object] | None = None) -> None:
    """`back_up` is called before existing data is changed, with other writers shut out.

    Without one, an existing PostgreSQL database is refused.
    """
    for tries_left in reversed(range(_TRIES)):
        try:
            if await stored_version(url) != versions()[0]:
                # With foreign keys on, rebuilding a SQLite table would delete all its child rows.
                database = Database(url, foreign_keys=False)
                async with aclosing(database), database.writing_locked() as connection:
                    await connection.run_sync(_upgrade, back_up)
            return
        except DatabaseError as error:
            if error.reason != LOCKED or not tries_left:
                raise
            log.info("Waiting for the database, which another process may be migrating")
            await asyncio.sleep(0.2)


def _upgrade(connection: Connection, back_up: Callable[[], object] | None) -> None:
    from alembic import command

    old, new = _version(connection), versions()[0]
    if old == new:
        return  # Another process got the lock first.
    if old and back_up:
        back_up()
    elif old and connection.dialect.name == "postgresql":
        raise Refusal(NEEDS_A_BACKUP)
    command.upgrade(alembic_config(connection), "head")
    # Before-images in an old shape would restore wrong values.
    connection.execute(undo_steps.delete())
    log.info("Migrated the database from %s to schema %s", old or "nothing", new)


def _version(connection: Connection) -> str | None:
    names, version = inspect(connection).get_table_names(), None
    if "alembic_version" in names:
        version = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if version is None and names:
        raise Refusal(
            "That database holds another program's tables, so it was left untouched. Give cruxbot"
            " an empty one of its own."
        )
    if version not in (None, *versions()):
        raise Refusal(
            f"That database has schema {version}, and this release knows only up to"
            f" {versions()[0]}, so it was left untouched. Upgrade cruxbot, or restore the backup"
            " from before the newer release migrated it."
        )
    return version
