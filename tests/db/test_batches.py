"""Actions that wait for the writer are committed together, and each still stands alone."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from db import commits, directory
from db.store import Address, NoCampaign
from rules.gm.adjust import AdjustHP
from rules.refusal import Refusal
from tests.game import GM
from tests.stand_in.api import until

SERVERS = [Address(number, number) for number in range(1, 7)]
on_sqlite = pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
async def tables(party):
    for at in SERVERS:
        await party.start(at=at)
        await party.join("Mara", at=at)


@pytest.fixture
def queued(party, monkeypatch):
    """Starts each attempt in turn and lets it get as far as its commit, which waits for exit."""
    waiting, commit = [], commits.Committer.commit

    async def counted(self, *arguments):
        waiting.append(arguments)
        return await commit(self, *arguments)

    @asynccontextmanager
    async def queue(attempts):
        tasks = []
        async with party.store.database._write_lock(SERVERS[0].guild_id):
            with monkeypatch.context() as patch:
                patch.setattr(commits.Committer, "commit", counted)
                for attempt in attempts:
                    tasks.append(asyncio.create_task(attempt))
                    await until(lambda: len(waiting) == len(tasks))
            yield tasks
        await asyncio.wait(tasks)

    return queue


async def damages(party):
    return [await party.damage(at=at) for at in SERVERS]


@on_sqlite
async def test_those_waiting_share_a_commit_and_none_is_answered_before_it(
    party, queued, monkeypatch
):
    sizes, apply = [], commits._apply

    def measured(runner, commits):
        sizes.append(len(commits))
        return apply(runner, commits)

    monkeypatch.setattr(commits, "_apply", measured)
    async with queued(party.hurt(at=at) for at in SERVERS) as tasks:
        assert await damages(party) == [0] * 6
        assert not any(task.done() for task in tasks)
    assert sizes == [1, 5]
    assert [task.result().entry for task in tasks] == [3] * 6
    assert await damages(party) == [1] * 6


@on_sqlite
async def test_a_write_that_fails_spoils_no_other(party, twin, queued):
    third = (await party.store.load(SERVERS[2])).id
    async with twin.store.database.writing() as connection:
        await connection.execute(
            text(
                f"CREATE TRIGGER broken BEFORE INSERT ON undo_steps WHEN new.campaign_id = {third}"
                " BEGIN SELECT raise(ABORT, 'broken'); END"
            )
        )
    async with queued(party.hurt(at=at) for at in SERVERS) as tasks:
        pass
    assert [bool(task.exception()) for task in tasks] == [False, False, True, False, False, False]
    assert await damages(party) == [1, 1, 0, 1, 1, 1]
    assert (await party.store.load(SERVERS[2])).campaign == await party.stored(SERVERS[2])


@on_sqlite
async def test_one_abandoned_while_it_waits_is_dropped_alone(party, queued):
    abandoned = set()

    def hurt(at):
        def guard(_):
            if at in abandoned:
                raise Refusal("Discord stopped waiting.")

        return party.store.act(at, GM, AdjustHP(character="Mara", amount="-1"), 9, guard)

    async with queued(map(hurt, SERVERS)) as tasks:
        abandoned.add(SERVERS[3])
    assert "stopped waiting" in str(tasks[3].exception())
    assert await damages(party) == [1, 1, 1, 0, 1, 1]


@on_sqlite
async def test_one_that_another_process_overtakes_follows_it(party, twin, queued):
    async with queued(party.hurt(at=at) for at in SERVERS) as tasks:
        await twin.hurt(at=SERVERS[4])
    assert [task.result().entry for task in tasks] == [3, 3, 3, 3, 4, 3]
    assert await damages(party) == [1, 1, 1, 1, 2, 1]


async def test_a_campaign_deleted_meanwhile_is_not_written_to(party, twin, queued):
    async with queued([party.hurt(at=SERVERS[0])]) as [task]:
        await directory.delete(twin.store, SERVERS[0], GM)
    assert isinstance(task.exception(), NoCampaign)


@on_sqlite
async def test_an_action_with_nobody_to_share_with_does_not_queue(party, monkeypatch):
    monkeypatch.delattr(commits.Committer, "commit")
    assert (await party.hurt(at=SERVERS[0])).entry == 3
    assert await damages(party) == [1, 0, 0, 0, 0, 0]


@on_sqlite
async def test_only_one_rule_waits_for_another_programs_lock(party, twin, monkeypatch):
    """The rest queue, so their threads stay free."""
    queued, commit = [], commits.Committer.commit

    async def counted(self, *arguments):
        queued.append(arguments)
        return await commit(self, *arguments)

    monkeypatch.setattr(commits.Committer, "commit", counted)
    async with twin.store.database.writing() as connection:
        await twin.store.find(connection, SERVERS[0], lock=True)
        tasks = [asyncio.create_task(party.hurt(at=SERVERS[0]))]
        await until(party.store.database._idle_writer.locked)
        for at in SERVERS[1:]:
            tasks.append(asyncio.create_task(party.hurt(at=at)))
            await until(lambda: len(queued) == len(tasks) - 1)
        assert await damages(party) == [0] * 6
    await asyncio.gather(*tasks)
    assert await damages(party) == [1] * 6
