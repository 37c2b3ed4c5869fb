import asyncio

import pytest

from tests.db.party import contents
from tests.host.sample_campaign import FULL_HP, damage, hurt, hurt_now, query, start_campaign
from tests.stand_in.api import until


async def test_two_processes_start_together_and_share_a_campaign(machine, discord, either_url):
    sessions = discord.gateway.sessions
    processes = [
        machine.spawn("run", "--shard-count", 2, "--shard-ids", shard, DATABASE_URL=either_url)
        for shard in (0, 1)
    ]
    await until(lambda: len(sessions) == 2)
    assert sorted(session.shard for session in sessions) == [[0, 2], [1, 2]]
    assert len(discord.syncs) == 1
    assert sum(process.output.count("Migrated the database") for process in processes) == 1

    await start_campaign(discord)
    # Twenty go to each process, and ten more are delivered to both.
    routes = [sessions[:1], sessions[1:]] * 20 + [sessions] * 10
    blows = await asyncio.gather(*(hurt_now(discord, to=route) for route in routes))
    for process in processes:
        process.terminate()
    assert [await process.ended() for process in processes] == [0, 0]
    assert all("Mara takes 1 damage" in blow.text for blow in blows)
    [mara] = (await contents(either_url))["characters"]
    assert mara.hp == FULL_HP - 50
    assert not any("ERROR" in process.output for process in processes)


@pytest.fixture
async def twins(machine, discord):
    """Two processes that hold the same shard, as in a careless upgrade."""
    processes = [await machine.start(), await machine.start()]
    await start_campaign(discord)
    return processes


@pytest.mark.parametrize("age", [0, 1.2])
async def test_two_processes_on_one_shard_show_one_full_card(twins, machine, discord, age):
    usual, blows = await discord.run("character create", name="Tobin"), []
    for number in range(10):
        options = {"name": f"Twin {number}", "to": discord.gateway.sessions, "age": age}
        blows.append(await discord.run("character create", user=10 + number, **options))
    for process in twins:
        process.terminate()
    assert [await process.ended() for process in twins] == [0, 0]
    assert usual.buttons
    assert all(blow.buttons.keys() == usual.buttons.keys() for blow in blows)
    assert not any(blow.private for blow in blows)
    assert query(machine.database, "SELECT count(*) FROM characters") == [(12,)]


async def test_a_process_that_is_stopping_leaves_the_answer_to_its_twin(twins, machine, discord):
    sessions = discord.gateway.sessions
    discord.upload_takes = 2.5
    await discord.send("route tree", height="90", to=sessions[:1])
    await until(lambda: query(machine.database, "SELECT id FROM routes"))
    twins[0].terminate()
    await until(lambda: "Stopping" in twins[0].output)
    blow = await hurt(discord, to=sessions)
    assert await twins[0].ended() == 0
    assert "Mara takes 1 damage" in (await blow.card()).text
    assert not blow.private
    assert damage(machine.database) == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--shard-ids 0", "needs --shard-count"),
        ("--shard-count 2 --shard-ids 0-2", "from 0 to 1"),
        ("--shard-count 2 --shard-ids first", "from 0 to 1"),
    ],
)
async def test_impossible_shards_are_refused(machine, arguments, advice):
    process = await machine.cruxbot("run", *arguments.split())
    assert process.status == 2
    assert advice in process.output
