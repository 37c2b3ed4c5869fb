import json
from pathlib import Path

from db.store import Address
from db.transfer.exporting import Exporter
from db.transfer.importing import read_export
from rules import AddRoute
from tests.data.files import downloads
from tests.dice import d20

FIXTURES = Path(__file__).parent


async def played(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.run(server.gm, "route alpine", height="80", name="Fang", grade="5.4", protection=1)
    await server.run(server.alice, "roll", d20(7), dice=f"d20 for <@{server.bob.id}>")
    await server.run(server.gm, "roll", d20(13), dice="d20 ambush", show="gm")
    card = await server.run(server.gm, "campaign export")
    assert card.private
    return await downloads(card)


async def test_a_campaign_carries_on_in_another_server(server):
    exported = (await played(server))["the-deep.json"]
    guild = server.env.create_guild("Elsewhere")
    channel = guild.create_text_channel("table")
    gm, player = (guild.add_member(server.env.create_user(name)) for name in ("erin", "finn"))

    card = await server.run(gm, "campaign import", channel=channel, file=("a.json", exported))
    assert "The Deep carries on here" in card
    again = await downloads(await server.run(gm, "campaign export", channel=channel))
    before, after = json.loads(exported), json.loads(again["the-deep.json"])
    before["campaign"]["next_id"] += 1  # The new GM's member id.
    assert after["campaign"] == before["campaign"]
    assert after["log"][:-1] == before["log"]

    assert "nothing left to undo" in await server.run(gm, "undo", channel=channel)
    await server.press(player, card, "Play Mara")
    assert "Mara" in await server.run(player, "climb", how="solo", channel=channel, then=19)
    log = await server.run(player, "log", channel=channel)
    assert "ambush" not in await server.press(player, log, "#5")
    moved = (await server.env.bot.store.load(Address(guild.id, channel.id))).campaign
    assert [(m.user_id, m.is_gm) for m in moved.members.values()] == [
        (gm.id, True),
        (player.id, False),
    ]


async def test_the_files_hold_no_discord_id_and_the_chronicle_no_secret(server):
    files = await played(server)
    for thing in (server.gm, server.alice, server.bob, server.guild, server.channel):
        assert all(str(thing.id).encode() not in data for data in files.values())
    assert b"ambush" in files["the-deep.json"]
    assert b"ambush" not in files["the-deep.md"]
    assert b"### 2. Mara joins the party" in files["the-deep.md"]


async def test_only_a_gm_exports_or_replaces_a_campaign(server):
    file = "a.json", (await played(server))["the-deep.json"]
    assert "Only a GM" in await server.run(server.alice, "campaign export")
    assert "Only a GM" in await server.run(server.alice, "campaign import", file=file, name="Mine")


async def test_a_name_in_use_needs_another(server):
    file = "a.json", (await played(server))["the-deep.json"]
    assert "the name option" in await server.run(server.gm, "campaign import", file=file)
    await server.run(server.gm, "campaign import", file=file, name="Deeper")
    assert (await server.campaign()).name == "Deeper"


async def test_an_export_of_version_1_still_plays(server):
    file = "a.json", (FIXTURES / "export-1.json").read_bytes()
    await server.run(server.gm, "campaign import", file=file)
    assert (await server.character("Mara")).scores.STR == 13
    assert "Fang" in await server.run(server.gm, "climb", how="solo", character="Mara", then=19)


async def test_a_campaigns_macros_move_with_it_and_a_users_do_not(server):
    await server.start()
    await server.run(server.gm, "macro save", name="morale", dice="2d6 <= 8", scope="campaign")
    await server.run(server.gm, "macro save", name="own trick", dice="d20")
    exported = (await downloads(await server.run(server.gm, "campaign export")))["the-deep.json"]
    assert b"own trick" not in exported
    guild = server.env.create_guild("Elsewhere")
    channel, erin = guild.create_text_channel("t"), guild.add_member(server.env.create_user("erin"))
    await server.run(erin, "campaign import", channel=channel, file=("a.json", exported))
    assert "morale: 2d6 <= 8" in await server.run(erin, "macro list", channel=channel)


def test_a_pitch_that_was_rolled_far_past_the_hardest_grade_imports(game):
    game.do(AddRoute(ruleset="alpine", height="80", grade="random", protection=2), d20(20))
    arrived = read_export(Exporter(game.campaign).finish(0).document.data).campaign
    assert [route.pitches[0].grade for route in arrived.routes.values()] == [20]
