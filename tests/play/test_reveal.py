from datetime import timedelta

import pytest
from sqlalchemy import make_url, select

from cogs.ui.history import EntryRequest
from db.tables import revealed_cards
from host.backups import copy
from tests.dice import d1000


@pytest.fixture
async def server(server):
    await server.start()
    await server.join(server.alice, "Mara")
    return server


@pytest.fixture(params=["stamped", "as 1.0.0 posted them"])
def buttons(request, monkeypatch):
    if request.param != "stamped":
        monkeypatch.setattr(EntryRequest, "of", classmethod(lambda cls, e: cls(entry=e.number)))


@pytest.fixture
def database(server, tmp_path):
    return tmp_path / make_url(server.url).database


async def secret(server, face):
    card = await server.run(server.gm, "roll", face, dice="d1000", show="gm")
    return card, await server.press(server.gm, card, "Look")


async def test_a_secret_is_revealed_once_under_its_rollers_name(server, buttons):
    card = await server.run(server.alice, "roll", d1000(777), dice="d1000 # *sneak*", show="gm")
    look = await server.press(server.gm, card, "Look")
    told = await server.press(server.gm, look, "Reveal")
    assert ("Mara" in told, "777" in told, told.private) == (True, True, False)
    again = await server.press(server.gm, look, "Reveal")
    assert ("already revealed" in again, again.private) == (True, True)


async def test_no_button_reaches_the_secret_that_took_its_number(server, buttons, database):
    before, between = database.with_name("before.db"), database.with_name("between.db")
    copy(database, before)
    card, first = await secret(server, d1000(777))
    copy(database, between)
    copy(before, database)
    _, second = await secret(server, d1000(888))
    assert "out of date" in await server.press(server.gm, first, "Reveal")
    assert "out of date" in await server.press(server.gm, card, "Look")

    copy(between, database)
    assert "out of date" in await server.press(server.gm, second, "Reveal")
    assert "777" in await server.press(server.gm, first, "Reveal")


async def test_a_roll_for_oneself_is_revealed_once_under_their_name(server):
    mine = await server.run(server.alice, "roll", d1000(777), dice="d1000", show="me")
    told = await server.press(server.alice, mine, "Reveal")
    assert ("by alice" in told, "777" in told, told.private) == (True, True, False)
    await server.restart()
    again = await server.press(server.alice, mine, "Reveal")
    assert ("already revealed" in again, again.private) == (True, True)


async def test_a_roll_for_oneself_is_revealed_for_thirty_days_and_then_leaves_no_id(server):
    async def roll():
        return await server.run(server.alice, "roll", d1000(777), dice="d1000", show="me")

    departures = await server.env.bot.remove_cog("Departures")  # A month of sweeps is slow.
    told, kept = await roll(), await roll()
    await server.env.advance_time(timedelta(days=29).total_seconds())
    assert "777" in await server.press(server.alice, told, "Reveal")
    await server.env.advance_time(timedelta(days=2).total_seconds())
    assert "over 30 days old" in await server.press(server.alice, kept, "Reveal")

    latest = await roll()
    await server.press(server.alice, latest, "Reveal")
    with server.env.time_context():
        await departures.sweep(server.env.now())
    async with server.env.bot.store.database.reading() as connection:
        assert list(await connection.scalars(select(revealed_cards))) == [latest.message.id]
