import asyncio
import shutil

import pytest

from host.backups import Backups
from host.restore import restore
from tests.data.test_privacy import forget, traces
from tests.dice import d6
from tests.host.sample_campaign import query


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
