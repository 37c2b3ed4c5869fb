"""A traverse, a cache and a mule through their commands, and out in an export and back."""

import json

from tests.data.files import downloads


async def test_a_mule_and_a_cache_cross_a_gap_and_survive_an_export(server):
    await server.start()
    await server.join(server.alice, "Mara")
    alice, gm = server.alice, server.gm
    made = await server.run(alice, "character create", name="Bess", kind="pack animal", then=3)
    assert "A pack animal" in made
    level = {"traverse": True, "drop": "20", "circumstances": "handholds"}
    await server.run(gm, "route endurance", name="Gap", height="60", **level)
    await server.run(alice, "gear cache", item="10 pitons")

    asked = await server.run(alice, "climb", who="party")
    assert "hauls Bess" in await server.press(alice, asked, "Go, and haul Bess")
    hauled = await server.run(alice, "gear haul")
    assert "cache left at the far end of Gap" in hauled
    assert "pitons 10 → 20" in await server.press(alice, hauled, "Pick up Mara's cache")
    await server.run(alice, "gear cache", item="hammer")
    assert "The Drop under Gap" in await server.run(alice, "fall", then=1)

    exported = (await downloads(await server.run(gm, "campaign export")))["the-deep.json"]
    guild = server.env.create_guild("Elsewhere")
    channel = guild.create_text_channel("table")
    erin = guild.add_member(server.env.create_user("erin"))
    await server.run(erin, "campaign import", channel=channel, file=("a.json", exported))
    again = await downloads(await server.run(erin, "campaign export", channel=channel))
    before, after = (json.loads(text)["campaign"] for text in (exported, again["the-deep.json"]))
    assert (after["routes"], after["characters"]) == (before["routes"], before["characters"])
