import json
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

import aiosqlite
import pytest
from sqlalchemy import make_url

from db.tables import characters
from tests.data.files import downloads
from tests.db.party import contents, holds
from tests.dice import d6, d20
from tests.server import Seen

WALL = {"height": "60 ft", "grade": "5.9", "bonus": "+5"}


def traces(server, user):
    """The database's files that hold the id, as SQLite stores an integer or as text."""
    path = Path(make_url(server.url).database)
    forms = user.id.to_bytes(8, "big"), str(user.id).encode()
    files = path.parent.glob(f"{path.name}*")
    return [file.name for file in files if any(form in file.read_bytes() for form in forms)]


async def forget(server, member):
    asked = await server.press(member, await server.run(member, "privacy"), "Forget me")
    assert asked.private
    return await server.press(member, asked, "Forget me for good")


async def test_the_bot_hears_no_messages_and_stores_no_username(server):
    if not server.url.startswith("sqlite"):
        pytest.skip("reads SQLite's files")
    assert [name for name, wanted in server.env.bot.intents if wanted] == ["guilds"]
    user = server.guild.add_member(server.env.create_user("quillfeather"))
    await server.start()
    await server.join(user, "Mara")
    await server.run(server.gm, "campaign gm", member=user)
    await server.join(server.bob, "Tobin")
    await server.run(server.bob, "character lend", member=user)
    await server.run(user, "macro save", name="sword", dice="d20")
    await server.run(user, "roll", d6(4), dice="d6", show="gm")
    mine = await server.run(user, "roll", d6(4), dice="d6", show="me")
    assert "quillfeather" in await server.press(user, mine, "Reveal")
    assert "quillfeather" in await server.run(user, "wall", then=20, **WALL)

    path = Path(make_url(server.url).database)
    stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    assert b"Mara" in stored
    assert b"quillfeather" not in stored


async def test_a_forgotten_users_id_is_nowhere_in_the_database_file(server):
    if not server.url.startswith("sqlite"):
        pytest.skip("reads SQLite's files")
    gm, alice = server.gm, server.alice
    await server.start()
    await server.join(alice, "Mara")
    await server.join(alice, "Tobin")  # Leaves her membership in an undo image.
    await server.join(server.bob, f"Friend of <@{alice.id}>")
    await server.run(gm, "campaign gm", member=alice)

    guild = server.env.create_guild("Elsewhere")
    joined, mentioned = (guild.create_text_channel(name) for name in ("one", "two"))
    await server.run(guild.add_member(alice.user), "campaign start", name="Hers", channel=joined)
    erin = guild.add_member(server.env.create_user("erin"))
    await server.run(erin, "campaign start", name="Not hers", channel=mentioned)
    await server.run(erin, "roll", d6(4), dice=f"d6 for <@{alice.id}>", channel=mentioned)
    assert traces(server, alice)

    assert "You are forgotten" in await forget(server, alice)
    assert traces(server, alice) == []
    assert "Friend of" in await server.run(server.bob, "character sheet")
    for joined in ("Friend of", "Tobin", "Mara"):
        assert f": {joined}" in await server.run(gm, "undo")
    assert (await server.campaign()).member(alice.id) is None
    assert "Mara joins" in await server.run(gm, "log")
    assert traces(server, alice) == []
    assert traces(server, gm)


async def test_their_characters_stay_for_anyone_to_claim(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.join(server.bob, "Tobin")
    await server.run(server.bob, "character lend", member=server.alice)
    await forget(server, server.alice)
    assert (await server.character("Tobin")).lent_to is None
    assert "Now playing Mara" in await server.run(server.cleo, "character use", name="Mara")


async def test_nothing_is_forgotten_before_the_confirmation(server):
    await server.start()
    await server.press(server.gm, await server.run(server.gm, "privacy"), "Forget me")
    assert (await server.campaign()).member(server.gm.id)


async def test_a_copy_by_direct_message_has_their_own_data_and_no_secret(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.join(server.bob, "Tobin")
    await server.run(server.alice, "roll", d20(3), dice="d20 sneaking", show="gm")
    await server.run(server.gm, "roll", d20(13), dice="d20 ambush", show="gm")

    card = Seen(await server.alice.user.slash("privacy"))
    assert "a seat in 1 campaign" in card
    [data] = (await downloads(await server.press(server.alice.user, card, "Get a copy"))).values()
    copy = json.loads(data)
    assert copy["user_id"] == str(server.alice.id)
    assert [entry["number"] for entry in copy["log"]] == [2, 4]
    assert "Mara" in copy["campaigns"][0]["characters"][0]["name"]
    assert b"sneaking" in data
    assert b"ambush" not in data
    assert b"Tobin" not in data


async def test_a_wipe_that_fails_is_admitted_and_finished_later(server, monkeypatch):
    async def full_disk(self, statement):
        raise sqlite3.OperationalError("database or disk is full")

    await server.start()
    await server.join(server.alice, "Mara")
    with monkeypatch.context() as patch:
        patch.setattr(aiosqlite.Connection, "execute_fetchall", full_disk)
        assert "Nearly done" in await forget(server, server.alice)
    assert (await contents(server.url))["owed_rebuilds"]
    await server.restart()
    await server.env.bot.get_cog("Departures").sweep(datetime.now(UTC))
    assert traces(server, server.alice) == []
    assert (await contents(server.url))["owed_rebuilds"] == []


async def test_a_campaign_that_cannot_be_read_does_not_hold_it_up(server):
    await server.start()
    await server.join(server.alice, "Mara")
    async with server.env.bot.store.database.writing() as connection:
        await connection.execute(characters.update().values(details={"unheard_of": 1}))
    assert "Your id is gone" in await forget(server, server.alice)
    assert not await holds(server.url, server.alice.id)


async def test_a_bystander_takes_none_of_the_gms_undo_with_them(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.run(server.gm, "adjust hp", character="Mara", amount="-3")
    for _ in range(2):
        await server.run(server.cleo, "roll", d6(4), dice="d6", show="gm")
    await forget(server, server.cleo)
    assert "HP 5 → 8" in await server.run(server.gm, "undo")


async def test_an_undo_does_not_give_a_character_back_to_someone_forgotten(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.run(server.gm, "adjust hp", character="Mara", amount="-3")
    await forget(server, server.alice)
    await server.run(server.gm, "undo")
    mara = await server.character("Mara")
    assert (mara.hp, mara.owner) == (8, None)


async def test_an_undo_does_not_take_the_gm_who_is_left(server):
    await server.start()
    await server.run(server.gm, "campaign gm", member=server.bob)
    await forget(server, server.gm)
    assert "would leave no GM" in await server.run(server.bob, "undo")


async def test_macros_are_counted_copied_and_forgotten(server):
    alice = server.alice
    await server.run(alice, "macro save", name="sword", dice="d20+4")
    await server.run(server.bob, "macro save", name="taunt", dice=f"d6 at <@{alice.id}>")
    card = await server.run(alice, "privacy")
    assert "1 macro of your own" in card
    [data] = (await downloads(await server.press(alice, card, "Get a copy"))).values()
    assert json.loads(data)["macros"] == {"sword": "d20+4"}

    assert "Your id is gone" in await forget(server, alice)
    [left] = (await contents(server.url))["user_macros"]
    assert (left.user_id, left.name) == (server.bob.id, "taunt")
    assert str(alice.id) not in left.dice
    if server.url.startswith("sqlite"):
        assert traces(server, alice) == []
