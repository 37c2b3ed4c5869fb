"""Pinging those whose move it has become, unless they are at the table already."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cogs.ui.context import Context
from db import recent
from db.errors import DatabaseError
from db.store import Receipt
from rules.engine.report import THE_GM

QUIET_FOR = timedelta(minutes=30)
"""After someone has acted, or it has last become their move."""


async def users_to_call(context: Context, receipt: Receipt) -> set[int]:
    campaign, called = receipt.campaign, receipt.report.story.called
    if not called or receipt.entry is None or receipt.repeated:
        return set()
    with suppress(DatabaseError):  # The card matters more than its ping.
        async with context.store.database.reading() as connection:
            acted, told = await recent.read_attention(
                connection, receipt.id, receipt.entry - 1, datetime.now(UTC) - QUIET_FOR
            )
        player = {c.id: c.lent_to or c.owner for c in campaign.characters.values()}
        gms = {member.id for member in campaign.members.values() if member.is_gm}
        due = set(map(player.get, called)) - set(map(player.get, told))
        due = (due | gms if THE_GM in called and THE_GM not in told else due) - acted
        return {member.user_id for member in campaign.members.values() if member.id in due}
    return set()
