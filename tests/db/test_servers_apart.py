import pytest

from db import directory
from db.store import Address, NoCampaign
from rules.engine.view import Caller
from rules.refusal import Refusal
from tests.db.party import HERE, contents
from tests.game import GM

ADMIN = Caller(GM.user_id, manages_server=True)
ABROAD = Address(5, 6)


async def test_another_server_cannot_reach_a_campaign_by_any_id(party):
    ours, before = (await party.store.load(HERE)).id, await contents(party.url)
    for address in (
        Address(5, 6, campaign_id=ours),
        Address(5, HERE.channel_id),
        Address(5, 6, parent_id=HERE.channel_id),
    ):
        for attempt in (
            party.store.load(address),
            party.hurt(at=address, by=ADMIN),
            party.store.undo(address, ADMIN, None, 9),
            directory.delete(party.store, address, ADMIN),
        ):
            with pytest.raises(NoCampaign):
                await attempt
    with pytest.raises(Refusal):
        await directory.use(party.store, ABROAD, ADMIN, "The Deep")
    assert await contents(party.url) == before


async def test_two_servers_may_use_the_same_names(party):
    await party.start(at=ABROAD)
    await party.join("Mara", at=ABROAD)
    await party.hurt(at=ABROAD)
    assert (await party.damage(), await party.damage(at=ABROAD)) == (0, 1)


async def test_a_deleted_campaign_leaves_no_row_and_its_id_is_not_reused(party):
    old = (await party.store.load(HERE)).id
    await directory.delete(party.store, HERE, GM)
    assert not any((await contents(party.url)).values())
    assert (await party.start()).id != old
