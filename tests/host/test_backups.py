import asyncio
import os
import shutil
import time
from pathlib import Path

import pytest

from db.forgotten import Forgotten, fingerprint
from db.migrate import migrate
from host.backups import Backups, CorruptDatabase
from host.moved import look_after_moved, note_move
from host.service import prepare_database
from host.settings import Settings, sqlite_url
from tests.db.next_release import next_release
from tests.host.sample_campaign import LEAVER, query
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


def test_a_moved_database_stays_and_its_backups_expire(backups, tmp_path):
    file, forgotten = backups.database, Forgotten(tmp_path / "forgotten")
    aged(backups.take("daily"), 8)
    copy, before = aged(backups.take("manual"), 29.9), file.read_bytes()
    note_move(tmp_path, aged(file, 400))
    aged(*tmp_path.glob("moved-*"), days=400)
    look_after_moved(tmp_path, forgotten)
    assert list(backups.folder.iterdir()) == [copy]
    assert file.read_bytes() == before
    file.unlink()
    look_after_moved(tmp_path, forgotten)
    aged(copy, 30.1)
    look_after_moved(tmp_path, forgotten)
    assert list(tmp_path.rglob("*")) == [backups.folder]


def test_a_file_moved_from_an_older_release_forgets_users_too(tmp_path):
    file = shutil.copy(Path(__file__).parents[1] / "releases/1/cruxbot.sqlite", tmp_path / "old.db")
    users = "SELECT DISTINCT user_id FROM members ORDER BY user_id"
    [(first,), *others] = query(file, users)
    query(file, f"UPDATE members SET user_id = {LEAVER} WHERE user_id = {first}")
    forgotten = Forgotten(tmp_path / "forgotten")
    forgotten.add({1: fingerprint(LEAVER)})
    note_move(tmp_path, file)
    look_after_moved(tmp_path, forgotten)
    assert query(file, users) == others != []
    assert Forgotten.of_file(file).read() == forgotten.read()
