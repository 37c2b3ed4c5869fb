from tests.data.files import downloads
from tests.dice import d3, d100
from tests.rules.survival.test_house_rules import EXAMPLE


async def test_light_water_and_weather_outlast_a_restart_and_can_be_undone(server):
    await server.start()
    await server.join(server.alice, "Mara")
    assert "Only a GM" in await server.run(server.alice, "weather", now="rain")
    await server.run(server.gm, "campaign settings", water="on")
    await server.run(server.alice, "water add", litres=2.0)
    await server.run(server.alice, "gear add", item="2 torches")
    dark = await server.run(server.gm, "light place", dark=True)
    assert "Mara lights a torch" in await server.press(server.alice, dark, "Light up")
    await server.run(server.gm, "weather", now="storm")
    await server.restart()
    party = await server.run(server.alice, "party")
    for fact in ("Weather: storm", "2 hours of light", "2 days of water"):
        assert fact in party
    await server.run(server.gm, "undo")
    assert "None is kept" in await server.run(server.alice, "weather")
    assert "in the dark" in await server.run(server.alice, "light off")
    found = await server.run(server.alice, "water forage", d100(100), terrain="forest")
    assert "Nothing to bring back" in found


async def test_house_rules_go_out_as_a_template_and_come_back(server):
    await server.start()
    template = await server.run(server.gm, "hazard template", obstacle="house rules")
    [ours] = (await downloads(template)).values()
    edited = ours.replace(b'# healing = "d3"', b'healing = "d3"')
    assert "changed: healing." in await server.run(server.gm, "hazard import", file=("h", edited))
    await server.run(server.gm, "hazard import", file=("house.toml", EXAMPLE.encode()))
    await server.restart()
    await server.join(server.alice, "Mara")
    await server.run(server.gm, "adjust hp", character="Mara", amount="-5")
    assert "Mara heals: d3" in await server.run(server.alice, "camp", d3(2))
    assert "healing: d3" in await server.run(server.alice, "campaign show")
    await server.run(server.gm, "hazard forget", obstacle="house rules")
    assert "healing: 1" in await server.run(server.alice, "campaign show")
