from datetime import UTC, datetime

from host.settings import sqlite_url
from tests.db.party import contents
from tests.host.sample_campaign import LEAVER, forget, hurt_now, query, start_campaign
from tests.stand_in.api import until


def in_utc(tables):
    def aware(value):
        return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value

    return {name: [tuple(map(aware, row)) for row in rows] for name, rows in tables.items()}


async def test_play_goes_on_after_a_move_to_postgresql(machine, discord, postgres):
    process, url = await machine.start(), postgres.empty_database()
    await start_campaign(discord)
    await discord.run("route alpine", height="240 ft", pitches=3, grade="5.8")
    for scope in ("me", "campaign"):
        await discord.run("macro save", scope=scope, name=scope, dice="d6")
    await discord.run("macro save", name="hers", dice="d6", user=LEAVER)
    await hurt_now(discord)
    await discord.run("campaign start", name="Short-lived", guild=2)
    process.terminate()
    await process.ended()
    for table in ("journal", "members", "channels"):
        query(machine.database, f"DELETE FROM {table} WHERE campaign_id = 2")
    query(machine.database, "DELETE FROM campaigns WHERE id = 2")

    assert (await machine.cruxbot("adopt", "7")).status == 0
    assert (await machine.cruxbot("adopt", "8", DATABASE_URL=url)).status == 0

    as_printed = url.replace("postgresql+asyncpg", "postgres") + "?sslmode=disable"
    moved = await machine.cruxbot("move", DATABASE_URL=as_printed, TZ="Asia/Kathmandu")
    assert moved.status == 0
    assert postgres.password not in moved.output
    assert in_utc(await contents(url)) == in_utc(await contents(sqlite_url(machine.database)))

    again = await machine.cruxbot("move", DATABASE_URL=url)
    assert again.status == 2
    assert "nothing was moved" in again.output

    assert (await contents(url))["application"] == [(7,)]
    process = await machine.start(DATABASE_URL=url)
    assert "499 → 500" in (await discord.run("undo")).text
    assert "me: d6" in (listed := (await discord.run("macro list")).text)
    assert "campaign: d6" in listed
    await discord.run("campaign start", name="New", guild=3)
    assert [row.id for row in (await contents(url))["campaigns"]] == [1, 3]

    await forget(discord, user=LEAVER)
    process.terminate()
    await process.ended()
    await machine.start(DATABASE_URL=url)
    await until(lambda: query(machine.database, "SELECT user_id FROM user_macros") == [(1,)])
    assert query(machine.database, "SELECT name FROM characters") == [("Mara",)]


async def test_a_move_needs_somewhere_to_go(machine):
    assert "Set DATABASE_URL" in (await machine.cruxbot("move")).output
