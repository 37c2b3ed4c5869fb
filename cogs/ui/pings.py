"""Pinging those whose move it has become, unless they are at the table already."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cogs.ui.context import Context
from db import recent
from db.errors import DatabaseError
from db.store import Receipt
from rules.campaign.state import Campaign
from rules.engine.report import THE_GM

QUIET_FOR = timedelta(minutes=30)
"""After someone has acted, or it has last become their move."""


async def users_to_call(context: Context, receipt: Receipt) -> set[int]:
    campaign, called = receipt.campaign, receipt.report.story.called
    if not called or receipt.entry is None or receipt.repeated:
        return set()
    if _due(campaign, called, (), ()) <= {context.caller.user_id}:
        return set()
    since, last = datetime.now(UTC) - QUIET_FOR, receipt.entry - 1
    with suppress(DatabaseError):  # The card matters more than its ping.
        acted, told = await context.store.database.read(
            lambda runner: recent.read_attention(runner, receipt.id, last, since)
        )
        return _due(campaign, called, acted, told)
    return set()


def _due(
    campaign: Campaign, called: Collection[int], acted: Collection[int], told: Collection[int]
) -> set[int]:
    """The users who play those called, but for members who have acted or been told of late."""
    player = {c.id: c.lent_to or c.owner for c in campaign.characters.values()}
    due = set(map(player.get, called)) - set(map(player.get, told))
    gms_too = THE_GM in called and THE_GM not in told
    members = (m for m in campaign.members.values() if m.id in due or (gms_too and m.is_gm))
    return {member.user_id for member in members if member.id not in acted}
