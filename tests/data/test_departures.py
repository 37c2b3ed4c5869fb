import asyncio
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import func, select

from db.departures import adopt, owner
from db.tables import application, campaigns, departures, journal, macros, user_macros
from tests.db.party import contents, holds
from tests.server import serving


async def count(server, table):
    async with server.env.bot.store.database.reading() as connection:
        return await connection.scalar(select(func.count()).select_from(table))


async def after(server, days):
    """How many campaigns are left by a sweep that many days from now."""
    now = datetime.now(UTC) + timedelta(days=days)
    await server.env.bot.get_cog("Departures").sweep(now)
    return await count(server, campaigns)


def remove_app(server, status=403, code=50001):
    """SimCord shows the commands of any server, where Discord wants the app to be in it."""
    path = f"/applications/*/guilds/{server.guild.id}/commands"
    server.env.inject_error("GET", path, status=status, code=code, times=None)


async def remove_bot(server):
    await server.start()
    remove_app(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()


async def test_data_goes_thirty_days_after_the_bot_is_removed(server):
    await remove_bot(server)
    assert await after(server, 29.9) == 1
    assert await after(server, 30.1) == 0
    assert await count(server, journal) == await count(server, departures) == 0


async def test_a_campaigns_macros_go_with_it_and_a_users_stay(server):
    await server.start()
    for scope in ("me", "campaign"):
        await server.run(server.gm, "macro save", name="morale", dice="2d6", scope=scope)
    remove_app(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert await after(server, 30.1) == 0
    assert (await count(server, macros), await count(server, user_macros)) == (0, 1)


async def test_coming_back_cancels_it(server):
    backend = server.env.backend
    guild = backend.guilds[server.guild.id]
    await remove_bot(server)
    assert await count(server, departures) == 1
    backend.guilds[guild.id] = guild
    guild.channel_ids.clear()
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await server.env.settle()
    assert await count(server, departures) == 0
    assert await after(server, 31) == 1


async def test_an_outage_does_not_count(server):
    await server.start()
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()
    assert server.env.bot.get_guild(server.guild.id).unavailable
    assert await after(server, 0) == await after(server, 31) == 1
    assert await count(server, departures) == 0


async def test_a_stale_list_of_servers_deletes_nothing(server):
    await server.start()
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.env.settle()
    assert await count(server, departures) == 1
    assert await after(server, 31) == 1


async def test_a_removal_while_offline_is_noticed(server):
    await server.start()
    del server.env.backend.guilds[server.guild.id]
    remove_app(server)
    await server.restart()
    assert await count(server, departures) == 1


async def test_a_server_with_only_the_commands_keeps_its_campaigns_until_it_removes_them(server):
    await server.start()
    del server.env.backend.guilds[server.guild.id]
    await server.restart()
    assert await after(server, 0) == await after(server, 31) == 1
    assert await count(server, departures) == 0
    remove_app(server)
    assert await after(server, 40) == await after(server, 69.9) == 1
    assert await after(server, 70.1) == 0


async def test_an_unclear_answer_from_discord_deletes_nothing(server):
    await server.start()
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    remove_app(server, status=404, code=0)
    assert await after(server, 31) == await count(server, departures) == 1


async def test_hearing_of_a_server_again_writes_nothing(server, monkeypatch):
    await server.start()
    backend, writing = server.env.backend, Mock()
    monkeypatch.setattr(server.env.bot.store.database, "writing", writing)
    payload = guild_create_payload(backend, backend.guilds[server.guild.id])
    backend.emit("GUILD_CREATE", payload | {"unavailable": False})
    await server.env.settle()
    await after(server, 0)
    writing.assert_not_called()


async def test_another_shards_server_is_left_alone(server, monkeypatch):
    await remove_bot(server)
    bot, its_shard = server.env.bot, (server.guild.id >> 22) % 2
    monkeypatch.setattr(bot, "shard_count", 2)
    monkeypatch.setattr(bot, "shard_ids", [1 - its_shard], raising=False)
    assert await after(server, 31) == 1
    bot.shard_ids = [its_shard]
    assert await after(server, 31) == 0


async def test_a_server_that_still_plays_without_the_bot_in_it_is_spared(server):
    await remove_bot(server)
    async with server.env.bot.store.database.writing() as connection:
        await connection.execute(
            journal.update().values(written_at=datetime.now(UTC) + timedelta(days=20))
        )
    assert await after(server, 31) == 1
    assert await after(server, 51) == 0


async def test_a_shutdown_lets_a_sweep_finish(server, monkeypatch):
    cog, began, ended = server.env.bot.get_cog("Departures"), asyncio.Event(), []

    async def sweep(now):
        began.set()
        await asyncio.sleep(0.05)
        ended.append(now)

    monkeypatch.setattr(cog, "sweep", sweep)
    sweeping = asyncio.create_task(cog.hourly())
    await began.wait()
    await cog.cog_unload()
    assert ended
    await sweeping


async def test_another_application_starts_no_deletion_until_it_adopts(server, caplog):
    bot = server.env.bot
    await server.start()
    await adopt(bot.store.database, 7)
    remove_app(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert await after(server, 0) == await after(server, 31) == 1
    assert await count(server, departures) == 0
    assert "belongs to application 7" in caplog.text
    assert f"cruxbot adopt {bot.application_id}" in caplog.text
    await adopt(bot.store.database, bot.application_id)
    assert await after(server, 40) == await after(server, 69.9) == 1
    assert await after(server, 70.1) == 0


async def test_another_application_finishes_no_deletion(server):
    await remove_bot(server)
    async with server.env.bot.store.database.writing() as connection:
        await connection.execute(application.update().values(id=7))
    assert await after(server, 31) == await count(server, departures) == 1


async def test_a_database_with_no_owner_goes_only_to_a_bot_in_one_of_its_servers(server):
    bot = server.env.bot

    async def owner_after_an_upgrade():
        async with bot.store.database.writing() as connection:
            await connection.execute(application.delete())
        assert await after(server, 31) == 1
        return await owner(bot.store.database)

    await server.start()
    assert await owner_after_an_upgrade() == bot.application_id
    remove_app(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    assert await owner_after_an_upgrade() is None


@pytest.fixture
async def either_server(either_url):
    async with serving(either_url) as server:
        yield server


@pytest.mark.parametrize("kept_in", ["its binding", "an obstacle", "the undo history"])
async def test_a_channel_deleted_while_offline_is_dropped(either_server, kept_in):
    server = either_server
    gm, place = server.gm, await server.thread("a")
    await server.start()
    if kept_in == "its binding":
        await server.run(gm, "campaign start", name="Aside", channel=place)
    else:
        await server.join(server.alice, "Mara")
        await server.run(gm, "hazard start", obstacle="swamp", length="5000", then=1, channel=place)
    if kept_in == "the undo history":
        await server.run(gm, "hazard end", channel=place)
    before = await count(server, campaigns)
    assert await holds(server.url, place.id)
    del server.env.backend.channels[place.id]
    server.env.backend.guilds[server.guild.id].thread_ids.remove(place.id)
    await server.restart()
    assert await after(server, 0) == before
    assert not await holds(server.url, place.id)
    assert (await server.campaign()).name == "The Deep"


@pytest.mark.parametrize("refusal", [None, (403, 50001), (404, 0)])
async def test_a_thread_that_is_only_unlisted_keeps_its_campaign(server, refusal):
    thread = await server.thread("archived")
    await server.start(channel=thread)
    server.env.backend.guilds[server.guild.id].thread_ids.remove(thread.id)
    if refusal:
        status, code = refusal
        server.env.inject_error("GET", "/channels/*", status=status, code=code, times=None)
    await server.restart()
    assert server.env.bot.get_channel(thread.id) is None
    await after(server, 2)
    assert [row.channel_id for row in (await contents(server.url))["channels"]] == [thread.id]
