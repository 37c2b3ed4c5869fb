import pytest

from host.backups import Backups
from tests.host.sample_campaign import damage, hurt_now, query, start_campaign


@pytest.fixture
async def process(machine, discord):
    """A bot that was backed up to saved.db with one point of damage done, and now has two."""
    process = await machine.start()
    await start_campaign(discord)
    await hurt_now(discord)
    assert (await machine.cruxbot("backup", "saved.db")).status == 0
    await hurt_now(discord)
    return process


async def test_a_running_bot_plays_on_from_a_restored_backup(process, machine, discord):
    assert (await machine.cruxbot("restore", "saved.db")).status == 0
    assert "499 → 498" in (await hurt_now(discord)).text
    [replaced] = Backups(machine.database).of_kind("before-restore")
    assert (damage(machine.folder / "saved.db"), damage(replaced)) == (1, 2)


async def test_ids_given_out_since_the_backup_are_not_given_again(process, machine, discord):
    async def newest_ids():
        await discord.run("character create", name="Tobin")
        await discord.run("campaign start", name="Other", guild=2)
        return query(machine.database, "SELECT max(c.id), max(p.id) FROM campaigns c, characters p")

    [(lost_campaign, lost_character)] = await newest_ids()
    await machine.cruxbot("restore", "saved.db")
    [(campaign, character)] = await newest_ids()
    assert campaign > lost_campaign
    assert character > lost_character


async def test_a_damaged_database_is_diagnosed_and_restored(process, machine):
    process.terminate()
    await process.ended()
    machine.database.write_bytes(b"\xff" * 8192)
    assert "is damaged" in (await machine.cruxbot("run")).output
    assert "is damaged" in (await machine.cruxbot("doctor")).output
    assert (await machine.cruxbot("restore", "saved.db")).status == 0
    assert damage(machine.database) == 1
    [replaced] = Backups(machine.database).of_kind("before-restore")
    assert replaced.read_bytes() == b"\xff" * 8192


async def test_what_is_not_a_sound_backup_restores_nothing(process, machine):
    folder = machine.folder
    (folder / "export.json").write_text("{}" * 1000)
    (folder / "empty.db").touch()
    (folder / "cut.db").write_bytes((folder / "saved.db").read_bytes()[:20_000])
    query(folder / "saved.db", "UPDATE alembic_version SET version_num = '9999'")
    for name, cause in {
        "missing.db": "There is no database at missing.db",
        "export.json": "not a database",
        "empty.db": "is empty",
        "cut.db": "damaged",
        "saved.db": "Upgrade cruxbot",
    }.items():
        refused = await machine.cruxbot("restore", name)
        assert refused.status == 2
        assert cause in refused.output
    assert damage(machine.database) == 2
