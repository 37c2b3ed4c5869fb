import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest

from db.forgotten import Forgotten
from db.migrate import migrate
from host.backups import Backups, CorruptDatabase
from host.moved import expire_later, prune_moved
from host.service import prepare_database
from host.settings import Settings, sqlite_url
from tests.db.next_release import next_release
from tests.host.sample_campaign import query
from tests.stand_in.api import until


@pytest.fixture
def backups(tmp_path):
    asyncio.run(migrate(sqlite_url(tmp_path / "cruxbot.db")))
    return Backups(tmp_path / "cruxbot.db")


def aged(path, days):
    then = time.time() - days * 86_400
    os.utime(path, (then, then))
    return path


async def test_a_running_bot_takes_the_days_backup(machine):
    await machine.start()
    await until(lambda: Backups(machine.database).of_kind("daily"))
    [daily] = Backups(machine.database).of_kind("daily")
    assert query(daily, "SELECT count(*) FROM campaigns") == [(0,)]


def test_one_backup_is_taken_a_day(backups):
    backups.rotate()
    aged(*backups.of_kind("daily"), days=0.9)
    backups.rotate()
    aged(*backups.of_kind("daily"), days=1.1)
    backups.rotate()
    assert len(backups.of_kind("daily")) == 2


def test_daily_backups_last_a_week_and_the_others_thirty_days(backups):
    ages = {"daily": 7, "before-migration": 30, "before-restore": 30, "manual": 30}
    young = {aged(backups.take(kind), days - 0.1) for kind, days in ages.items()}
    old = {aged(backups.take(kind), days + 0.1) for kind, days in ages.items()}
    hosts_own = aged(backups.take("manual").rename(backups.folder / "keep.db"), 400)
    (backups.folder / ".unfinished-copy").mkdir()
    old.add(aged(backups.folder / ".unfinished-copy", 2))
    backups.rotate()
    left = set(backups.folder.iterdir())
    assert young | {hosts_own} <= left
    assert not old & left


def test_a_damaged_database_does_not_push_out_the_last_good_backup(backups):
    good = aged(backups.take("daily"), 8)
    backups.database.write_bytes(b"not a database" * 100)
    with pytest.raises(CorruptDatabase):
        backups.rotate()
    assert list(backups.folder.iterdir()) == [good]


def test_a_backup_is_taken_before_a_migration(backups, tmp_path):
    version = "SELECT * FROM alembic_version"
    before = query(backups.database, version)
    settings = Settings(_env_file=None, database_url=sqlite_url(backups.database))
    with next_release(tmp_path):
        asyncio.run(prepare_database(settings))
    [backup] = backups.of_kind("before-migration")
    assert query(backup, version) == before
    assert query(backups.database, version) == [("next",)]


async def test_a_backup_never_overwrites_a_file(machine):
    (machine.folder / "notes.txt").write_text("mine")
    process = await machine.cruxbot("backup", "notes.txt")
    assert "Name a new file" in process.output
    assert (machine.folder / "notes.txt").read_text() == "mine"


async def test_a_postgresql_host_is_sent_to_its_own_tools(machine, postgres):
    process = await machine.cruxbot("backup", DATABASE_URL=postgres.empty_database())
    assert process.status == 2
    assert "use pg_dump" in process.output


def test_the_record_of_a_forgotten_user_goes_with_the_last_backup_before_it(backups):
    forgotten = Forgotten(backups.database)
    forgotten.add(5, 1)
    aged(*forgotten.folder.iterdir(), days=29)
    backups.rotate()
    aged(*forgotten.folder.iterdir(), days=31)
    hosts_own = aged(backups.take("manual").rename(backups.folder / "keep.db"), 40)
    backups.rotate()
    assert list(forgotten.read()) == [1]
    hosts_own.unlink()
    backups.rotate()
    assert forgotten.read() == {}


def moved(backups, days):
    home, file = backups.database.parent, backups.database
    copy = aged(backups.take("manual"), days)
    expire_later(home, file, file.stat().st_mtime_ns)
    aged(*home.glob("moved-*"), days=days)
    return copy


def test_a_moved_database_and_its_backups_expire(backups, tmp_path):
    aged(backups.take("daily"), 8)
    copy = moved(backups, 29.9)
    prune_moved(tmp_path)
    assert backups.database.exists()
    assert list(backups.folder.iterdir()) == [copy]
    aged(copy, 30.1)
    moved(backups, 30.1)
    prune_moved(tmp_path)
    assert list(tmp_path.rglob("*")) == [backups.folder]


def test_a_moved_database_that_is_open_or_was_used_again_stays(backups, tmp_path, caplog):
    copy = moved(backups, 31)
    with closing(sqlite3.connect(backups.database, isolation_level=None)) as connection:
        connection.execute("INSERT INTO revealed_cards VALUES (1)")
        prune_moved(tmp_path)
    prune_moved(tmp_path)
    assert query(backups.database, "SELECT * FROM revealed_cards") == [(1,)]
    assert copy.exists()
    assert "has changed since it was moved" in caplog.text
