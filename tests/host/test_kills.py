import asyncio
import random

from tests.host.sample_campaign import FULL_HP, hurt, query, start_campaign

KILLS = 100
SERVERS = range(1, 25)
"""Enough that their actions are committed in batches."""
_LEDGER = f"""
SELECT {FULL_HP} - hp, last_entry - 2,
    (SELECT count(*) - 2 FROM journal WHERE campaign_id = campaigns.id),
    (SELECT max(number) - 2 FROM undo_steps WHERE campaign_id = campaigns.id)
FROM campaigns JOIN characters ON campaign_id = campaigns.id
"""


async def test_every_action_shown_survives_a_hundred_kills(machine, discord):
    timing, blows = random.Random(9), []
    process = await machine.start()
    for guild in SERVERS:
        await start_campaign(discord, guild=guild)
    for _ in range(KILLS):
        volley = [await hurt(discord, guild=guild) for guild in [*SERVERS] * 2]
        await volley[0].card()
        await asyncio.sleep(timing.uniform(0, 0.05))
        process.kill()
        assert await process.ended() == -9
        blows += volley
        # Nothing else opens the file, so it is the next bot that recovers it.
        process = await machine.start()

    stored = {key for (key,) in query(machine.database, "SELECT interaction_id FROM journal")}
    shown = [blow for blow in blows if blow.message]
    assert all("takes 1 damage" in blow.text for blow in shown)
    assert {int(blow.payload["id"]) for blow in shown} <= stored
    assert KILLS <= len(stored) < len(blows), "the kills must come with actions still in hand"
    for counts in query(machine.database, _LEDGER):
        assert len(set(counts)) == 1, "damage, entries and undo steps must agree"
    assert query(machine.database, "PRAGMA integrity_check") == [("ok",)]
