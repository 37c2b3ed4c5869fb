import asyncio
import shutil
from datetime import UTC, datetime

import pytest

from db.forgotten import Forgotten, fingerprint
from host.backups import Backups, copy
from host.restore import restore
from tests.data.test_privacy import forget, traces
from tests.dice import d6
from tests.host.sample_campaign import query
from tests.host.test_backups import aged


@pytest.fixture
async def backups(server):
    if not (file := server.env.bot.store.database.file):
        pytest.skip("restores SQLite's files")
    await server.start()
    await server.join(server.alice, "Mara")
    return Backups(file)


async def test_a_restore_brings_back_no_member_macro_or_mention(server, backups):
    await server.run(server.bob, "macro save", name="sword", dice="d20")
    await server.run(server.gm, "roll", d6(4), dice=f"d6 for <@{server.cleo.id}>")
    users = server.alice, server.bob, server.cleo
    assert all(traces(server, user) for user in users)
    backup = backups.take("manual")
    for user in users:
        await forget(server, user)
    await asyncio.to_thread(restore, backup, backups.database)
    assert [traces(server, user) for user in users] == [[], [], []]
    assert (await server.character("Mara")).owner is None
    assert (await server.campaign()).member(server.gm.id)
    records = [f"{file.name} {file.read_text()}" for file in backups.folder.glob("*/*")]
    assert len(records) == 3
    assert not any(str(user.id) in record for user in users for record in records)


async def test_someone_who_came_back_keeps_the_seat_in_a_later_backup(server, backups):
    await forget(server, server.alice)
    await server.join(server.alice, "Tobin")
    await asyncio.to_thread(restore, backups.take("manual"), backups.database)
    assert (await server.campaign()).member(server.alice.id)


async def test_a_copy_of_the_backups_folder_is_enough(server, backups, tmp_path):
    backup = backups.take("manual")
    await forget(server, server.alice)
    copied = shutil.copytree(backups.folder, tmp_path / "offsite")
    rebuilt = tmp_path / "elsewhere" / backups.database.name
    await asyncio.to_thread(restore, copied / backup.name, rebuilt)
    assert query(rebuilt, "SELECT user_id FROM members") == [(server.gm.id,)]
    assert Forgotten.of_file(rebuilt).read() == Forgotten.of_file(backups.database).read()


async def sweep(server):
    await server.env.bot.get_cog("Departures").sweep(datetime.now(UTC))


async def test_a_backup_of_any_age_brings_nobody_back(server, backups, tmp_path):
    kept_elsewhere = backups.take("manual").rename(tmp_path / "old.db")
    await forget(server, server.alice)
    aged(*backups.folder.glob("*/*"), days=400)
    backups.rotate()
    await asyncio.to_thread(restore, kept_elsewhere, backups.database)
    assert traces(server, server.alice) == []


async def test_a_backup_put_back_by_other_means_is_noticed(server, backups):
    backup = backups.take("manual")
    await forget(server, server.alice)
    copy(backup, backups.database)
    await sweep(server)
    assert traces(server, server.alice) == []


@pytest.mark.parametrize("next_comes", ["a sweep", "a restore"])
async def test_a_request_outlasts_a_folder_that_cannot_be_written(
    server, backups, tmp_path, caplog, next_comes
):
    backup = backups.take("manual").rename(tmp_path / "old.db")
    backups.folder.rmdir()
    backups.folder.touch()  # Unlike permissions, this stops root too.
    assert "Nearly done" in await forget(server, server.alice)
    assert traces(server, server.alice) == []
    assert "Could not record" in caplog.text
    await server.restart()

    backups.folder.unlink()
    if next_comes == "a sweep":
        await sweep(server)
    else:
        await asyncio.to_thread(restore, backup, backups.database)
    assert traces(server, server.alice) == []
    assert [*Forgotten.of_file(backups.database).read().values()] == [fingerprint(server.alice.id)]
    assert query(backups.database, "SELECT fingerprint FROM forgettings") == [(None,)]
