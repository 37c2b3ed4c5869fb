"""Who has been at the table lately."""

from datetime import UTC, datetime, timedelta

from db import recent
from db.tables import journal
from rules.engine.view import Caller
from rules.gm.adjust import AdjustHP
from tests.db.party import FULL_HP, HERE


async def attention(party, minutes):
    loaded, since = await party.store.load(HERE), datetime.now(UTC) - timedelta(minutes=minutes)
    acted, called = await party.store.database.read(
        lambda runner: recent.read_attention(runner, loaded.id, loaded.last_entry, since)
    )
    members, characters = loaded.campaign.members, loaded.campaign.characters
    return {members[key].user_id for key in acted}, {characters[key].name for key in called}


async def test_only_entries_since_the_given_time_count(party):
    await party.join("Tobin", by=Caller(2))
    await party.do(AdjustHP(character="Tobin", amount=f"-{FULL_HP - 1}"), by=Caller(2))
    async with party.store.database.writing() as connection:
        an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
        await connection.execute(journal.update().values(written_at=an_hour_ago))
    assert await attention(party, minutes=30) == (set(), set())
    await party.join("Wren", by=Caller(3))
    assert await attention(party, minutes=30) == ({3}, set())
    assert await attention(party, minutes=90) == ({1, 2, 3}, {"Tobin"})
