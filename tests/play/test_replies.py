"""Late, lost and failed replies."""

import asyncio

import pytest

from tests.dice import d6, d20
from tests.server import Seen

DEFERRED = 5


@pytest.fixture
async def server(server):
    await server.start()
    await server.join(server.alice, "Mara")
    return server


async def while_the_database_is_busy(server, command, **options):
    """A sleep stands for the wait, since SimCord's clock stops for any other kind."""
    store = server.env.bot.store

    def slowly(job):
        async def after_a_wait(*arguments, **named):
            await asyncio.sleep(3.1)
            return await job(*arguments, **named)

        return after_a_wait

    store.act, store.undo = slowly(store.act), slowly(store.undo)
    result = await server.alice.slash(server.channel, command, **options)
    callbacks = [call for call in server.env.http_requests if call.path.endswith("/callback")]
    assert callbacks[-1].json["type"] == DEFERRED
    return result


async def test_a_slow_action_is_deferred_and_then_shown(server):
    card = Seen(await while_the_database_is_busy(server, "adjust hp", amount="-3"))
    assert not card.private
    assert "HP 8 → 5" in card


async def test_a_slow_refusal_stays_private(server):
    before = server.channel.history(viewer=server.bob)
    refusal = Seen(await while_the_database_is_busy(server, "undo"))
    assert refusal.private
    assert "Only a GM" in refusal
    assert server.channel.history(viewer=server.bob) == before


async def test_an_action_whose_reply_is_lost_still_counts_and_is_in_the_log(server):
    server.env.inject_error("POST", "/interactions/*/callback", status=400)
    apology = Seen(await server.alice.slash(server.channel, "adjust hp", amount="-3"))
    assert apology.private
    assert "Your action counted" in apology
    assert "Mara takes 3 damage" in await server.run(server.bob, "log")


async def test_an_unexpected_error_is_logged_in_full_and_changes_nothing(server, caplog):
    server.dice.load()  # Rolling any die now raises.
    apology = Seen(await server.alice.slash(server.channel, "fall", height="30"))
    assert apology.private
    assert "Nothing changed" in apology
    assert "Traceback" in caplog.text
    assert "falls" not in await server.run(server.bob, "log")


async def test_a_late_card_stays_although_its_ping_fails(server):
    await server.run(server.gm, "route tree", height="90")
    await server.run(server.gm, "adjust place", height="45", character="Mara")
    await server.run(server.alice, "character lend", member=server.bob)
    server.env.inject_error("POST", "/webhooks/*", status=400)
    server.dice.load(d6(6), d20(1), d20(20))
    card = Seen(await while_the_database_is_busy(server, "climb", how="full"))
    assert "A choice for Mara" in card


async def test_no_card_stays_in_memory_once_it_is_sent(server):
    await server.run(server.gm, "route alpine", height="80 ft", grade="5.6", protection=3)
    card = await server.run(server.alice, "party")
    assert card.buttons
    assert server.env.bot.persistent_views == []
