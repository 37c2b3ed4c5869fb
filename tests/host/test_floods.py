"""Whoever floods the bot waits for their own work. These compare order, never times."""

import pytest

from tests.host.sample_campaign import hurt, start_campaign

FLOOD = 60
ROLL = {"dice": "5000d6"}


@pytest.fixture(autouse=True)
async def tables(machine, discord):
    await machine.start()
    for guild in (1, 2):
        await start_campaign(discord, guild=guild)


async def served_before(bystander, flood):
    """How many of the flood. All of it is served in the end."""
    for exchange in (bystander, *flood):
        assert not (await exchange.card()).private or "5000d6" in exchange.text
    shown = bystander.sent_at + bystander.shown_in
    return sum(roll.sent_at + roll.shown_in < shown for roll in flood)


@pytest.mark.parametrize("show", ["everyone", "me"])
async def test_a_member_does_not_hold_up_their_table(discord, show):
    flood = [await discord.send("roll", user=2, show=show, **ROLL) for _ in range(FLOOD)]
    assert await served_before(await discord.send("party"), flood) < FLOOD / 2
    flood = [await discord.send("roll", user=2, show=show, **ROLL) for _ in range(FLOOD)]
    assert await served_before(await hurt(discord), flood) < FLOOD / 2


async def test_a_server_does_not_hold_up_another(discord):
    flood = [await discord.send("roll", user=10 + number, **ROLL) for number in range(FLOOD)]
    assert await served_before(await hurt(discord, guild=2), flood) < FLOOD / 2


async def test_nothing_waits_for_a_forecast_and_a_member_has_one_at_a_time(discord):
    await discord.run("route endurance", height="300", pitches=3, circumstances="handholds")
    first, second = [await discord.send("odds", who="party") for _ in range(2)]
    others = [await discord.send("party", user=user) for user in (1, 2)]
    for other in others:
        assert "Mara" in (await other.card()).text
    assert "still being played" in (await second.card()).text
    assert first.shown_in is None
    assert "All get through" in (await first.card()).text
