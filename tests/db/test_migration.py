import asyncio
import logging
from contextlib import aclosing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from db.database import Database
from db.migrate import alembic_config, migrate, stored_version, versions
from db.tables import metadata
from rules.refusal import Refusal
from tests.db.next_release import next_release
from tests.db.party import contents


async def test_the_migrations_build_the_tables(party):
    async with party.store.database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_starting_together_migrates_once(either_url, caplog):
    caplog.set_level(logging.INFO, "db.migrate")
    await asyncio.gather(*(migrate(either_url) for _ in range(4)))
    assert caplog.text.count("Migrated the database") == 1
    assert await stored_version(either_url) == versions()[0]


async def test_a_migration_keeps_every_row_but_the_undo_steps(party, tmp_path):
    before, backups = await contents(party.url), []
    with next_release(tmp_path):
        await migrate(party.url, lambda: backups.append("taken"))
        await migrate(party.url, lambda: backups.append("not needed"))
        assert await stored_version(party.url) == "next"
    assert before["items"]
    assert await contents(party.url) == before | {"undo_steps": []}
    assert backups == ["taken"]


async def test_a_migration_that_fails_changes_nothing(party, tmp_path):
    before = await contents(party.url)
    with next_release(tmp_path, then="1 / 0"), pytest.raises(ZeroDivisionError):
        await migrate(party.url, lambda: None)
    assert await stored_version(party.url) == versions()[0]
    assert await contents(party.url) == before


async def test_a_newer_database_is_refused(party, tmp_path):
    with next_release(tmp_path):
        await migrate(party.url, lambda: None)
    with pytest.raises(Refusal, match="Upgrade cruxbot"):
        await migrate(party.url)


async def test_another_programs_database_is_refused(either_url):
    async with aclosing(Database(either_url)) as database, database.writing() as connection:
        await connection.execute(text("CREATE TABLE invoices (total INTEGER)"))
    with pytest.raises(Refusal, match="another program's tables"):
        await migrate(either_url)


def test_each_script_is_named_for_its_revision():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert versions() == tuple(script.revision for script in scripts)
