"""An import is written in many transactions, and is still all or nothing."""

import asyncio
import json
from datetime import UTC, datetime

import pytest

from db import directory, privacy, transit
from db.store import Address, NoCampaign
from db.tables import journal
from db.transfer import importing
from db.transfer.exporting import export
from db.transfer.importing import import_campaign, read_export
from db.transfer.limits import bulk_job
from rules.refusal import Refusal
from tests.data.files import document_of, expedition
from tests.db.party import HERE, contents
from tests.game import ALICE, GM

THERE = Address(HERE.guild_id, HERE.channel_id + 1)
ENTRIES = 1700
LOG = [
    {"number": n, "written_at": "2026-01-01T00:00:00Z", "story": {"title": f"Entry {n}"}}
    for n in range(1, ENTRIES + 1)
]
FILE = json.dumps(document_of(expedition().campaign) | {"log": LOG}).encode()


async def bring(party, name="Moved"):
    return await import_campaign(party.store, THERE, GM, FILE, name, 2**60)


def after_the_log(monkeypatch, meanwhile):
    write_log = importing.write_log

    async def paused(*arguments):
        await write_log(*arguments)
        await meanwhile()

    monkeypatch.setattr(importing, "write_log", paused)


async def test_a_log_of_many_batches_goes_in_and_comes_out_in_order(party):
    assert (await bring(party)).entry == ENTRIES + 1
    made = await export(party.store, THERE, GM)
    titles = [entry["story"]["title"] for entry in json.loads(made.document.data)["log"]]
    assert titles == [*(entry["story"]["title"] for entry in LOG), "Moved carries on here"]
    assert made.chronicle.data.count(b"\n### ") == ENTRIES + 1
    copy = json.loads((await privacy.copy_for(party.store, GM.user_id)).data)
    assert [(entry["campaign"], entry["number"]) for entry in copy["log"]] == [
        ("The Deep", 1),
        ("The Deep", 2),
        ("Moved", ENTRIES + 1),
    ]


async def test_others_play_on_and_see_nothing_of_it_until_it_is_whole(party, monkeypatch):
    async def meanwhile():
        await party.hurt()
        async with party.store.database.reading() as connection:
            listed = await directory.list_campaigns(connection, HERE.guild_id)
        assert [listing.name for listing in listed] == ["The Deep"]
        with pytest.raises(NoCampaign):
            await party.store.load(THERE)

    after_the_log(monkeypatch, meanwhile)
    receipt = await bring(party)
    assert await party.damage() == 1
    assert await party.stored(THERE) == receipt.campaign


async def test_one_that_is_refused_at_the_last_leaves_nothing(party):
    before = await contents(party.url)
    with pytest.raises(Refusal, match="already has a campaign called The Deep"):
        await bring(party, "The Deep")
    assert await contents(party.url) == before


async def test_what_a_dead_process_left_is_cleared_away_but_not_too_soon(party, monkeypatch):
    async def die(*_):
        raise asyncio.CancelledError

    before = await contents(party.url)
    with monkeypatch.context() as patch:
        after_the_log(patch, die)
        patch.setattr(transit, "discard", die)
        with pytest.raises(asyncio.CancelledError):
            await bring(party)
    await transit.sweep(party.store.database, datetime.now(UTC))
    assert len((await contents(party.url))["journal"]) == 2 + ENTRIES
    await transit.sweep(party.store.database, datetime.now(UTC) + transit.LONGEST_IMPORT)
    assert await contents(party.url) == before


async def test_a_long_campaign_is_deleted_whole(party):
    before = await contents(party.url)
    await bring(party)
    await directory.delete(party.store, THERE, GM)
    assert await contents(party.url) == before


async def test_an_outsize_entry_is_shortened_so_that_the_export_imports(party):
    story = {"title": "x" * 3_000_000, "steps": [{"icon": "🎲", "text": "y" * 200}] * 12_000}
    async with party.store.database.writing() as connection:
        await connection.execute(journal.update().where(journal.c.number == 2).values(story=story))
    made = await export(party.store, HERE, GM)
    assert len(read_export(made.document.data).log) == 2
    assert b"more steps are left out" in made.document.data
    assert made.shortened == (2,)


async def test_a_copy_of_ones_own_data_shortens_no_entry(party):
    async with party.store.database.writing() as connection:
        await connection.execute(journal.update().values(story={"title": "x" * 30_000}))
    copy = json.loads((await privacy.copy_for(party.store, GM.user_id)).data)
    assert {len(entry["story"]["title"]) for entry in copy["log"]} == {30_000}


async def test_each_user_has_one_big_job_at_a_time(party):
    async with bulk_job(party.store, GM.user_id), bulk_job(party.store, ALICE.user_id):
        with pytest.raises(Refusal, match="one at a time"):
            await bulk_job(party.store, GM.user_id).__aenter__()
    async with bulk_job(party.store, GM.user_id):
        assert (await export(party.store, HERE, GM)).name == "The Deep"
