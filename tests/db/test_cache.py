from dataclasses import fields

import pytest

from db import tables
from db.cache import CampaignCache
from rules.campaign.character import Penalty
from rules.campaign.gear import Item
from rules.campaign.state import Campaign
from rules.climbing.climb import Climb
from rules.climbing.routes import AddRoute
from rules.gm.adjust import AdjustCDF
from rules.gm.setup import AppointGM, ChangeSettings
from tests.db.party import HERE


async def test_what_is_stored_equals_what_is_cached(party):
    await party.join("Þóra 🧗 'O\"Neil")
    for action in (
        ChangeSettings(units="metres"),
        AppointGM(role_id=2**63 - 1),
        AddRoute(ruleset="alpine", height="240 ft", pitches=3, name="Fang", grade="5.10a"),
        AdjustCDF(character="Mara", attribute="Str", amount="-7"),
        AdjustCDF(character="Mara", attribute="Con", amount="-2", cause="thirst"),
        Climb(character="Mara"),
        *[Climb(character="Mara", how="solo")] * 2,
        AdjustCDF(character="Mara", amount="clear"),
    ):
        assert (await party.do(action)).campaign == await party.stored()
    for _ in range(10):
        assert (await party.undo()).campaign == await party.stored()


@pytest.mark.parametrize(("kind", "table"), [(Item, tables.items), (Penalty, tables.penalties)])
def test_a_table_without_details_has_a_column_for_every_field(kind, table):
    assert {field.name for field in fields(kind)} <= set(table.c.keys())


async def test_another_process_writing_makes_the_cache_stale(party, twin):
    before = (await party.store.load(HERE)).campaign
    assert (await party.store.load(HERE)).campaign is before
    receipt = await twin.hurt()
    assert (await party.store.load(HERE)).campaign == receipt.campaign != before


def test_the_campaign_used_longest_ago_makes_room():
    cache, campaign = CampaignCache(capacity=10), Campaign("Empty")
    cache.put(1, 0, campaign)
    cache.put(2, 0, campaign)
    cache.get(1, 0)
    cache.put(3, 0, campaign)
    assert [cache.get(key, 0) for key in (1, 2, 3)] == [campaign, None, campaign]
