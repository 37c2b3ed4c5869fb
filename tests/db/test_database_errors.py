import asyncio
from contextlib import aclosing, asynccontextmanager, suppress

import pytest
from sqlalchemy import make_url, text

from db.errors import CommitInDoubt, DatabaseError
from rules.roll import RollDice
from tests.db.party import HERE, Party

on_sqlite = pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("either_url", ["postgresql"], indirect=True)


async def test_a_lock_refuses_the_whole_queue_after_one_wait(impatient, party, twin):
    async with twin.store.database.writing() as connection:
        await twin.store.find(connection, HERE, lock=True)
        errors = await asyncio.gather(*(party.hurt() for _ in range(30)), return_exceptions=True)
        assert await party.damage() == 0
    assert all("is locked by another program. Nothing changed" in str(error) for error in errors)
    assert sum(error.__cause__ is not None for error in errors) == 1
    await party.hurt()
    assert await party.damage() == 1


@on_sqlite
async def test_a_full_disk_refuses_the_action_until_there_is_room(party):
    async def allow_pages(count):
        # The limit is the connection's own, and with one action at a time there is only one.
        pragma = text(f"PRAGMA max_page_count={count}")
        await party.store.database.read(lambda runner: runner.first(pragma, {}))

    long_roll = RollDice(dice=" ; ".join(["100d100"] * 20))
    await allow_pages(1)
    with pytest.raises(DatabaseError, match=r"full disk\. Nothing changed"):
        await party.do(long_roll)
    assert (await party.store.load(HERE)).campaign == await party.stored()
    await allow_pages(10_000)
    assert (await party.do(long_roll)).entry == 3


@on_postgresql
async def test_the_bot_outlives_a_restart_of_postgresql(party, postgres):
    postgres.run("pg_ctl", "restart", "--wait", "--mode=fast", "--log=log")
    await party.hurt()
    assert await party.damage() == 1


@asynccontextmanager
async def cut_at_commit(url, *, delivered, for_good=False):
    """The same database, over a line that drops at the first commit."""
    url, cuts = make_url(url), []

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if b"COMMIT;" in data and not cuts:
                    cuts.append(data)
                    writer.write(data if delivered else b"")
                    if for_good:
                        relay.close()
                    break
                writer.write(data)
        writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(url.host, url.port)
        answers = asyncio.create_task(carry(far_reader, writer))
        await carry(reader, far_writer)
        answers.cancel()
        writer.close()

    relay = await asyncio.start_server(connect, "127.0.0.1", 0)
    through = url.set(port=relay.sockets[0].getsockname()[1])
    async with relay, aclosing(Party(through.render_as_string(hide_password=False))) as party:
        yield party
    assert cuts


@pytest.mark.slow
@on_postgresql
async def test_a_commit_whose_answer_is_lost_is_shown_as_counted(party):
    async with cut_at_commit(party.url, delivered=True) as remote:
        assert (await remote.hurt()).entry == 3
    assert await party.damage() == 1


@on_postgresql
async def test_a_commit_that_never_arrives_is_shown_as_not_counted(party):
    async with cut_at_commit(party.url, delivered=False) as remote:
        with pytest.raises(DatabaseError, match="Nothing changed"):
            await remote.hurt()
        await remote.hurt()
    assert await party.damage() == 1


@on_postgresql
async def test_a_commit_that_cannot_be_checked_is_shown_as_in_doubt(party):
    async with cut_at_commit(party.url, delivered=True, for_good=True) as remote:
        with pytest.raises(CommitInDoubt, match="may or may not have counted"):
            await remote.hurt()
