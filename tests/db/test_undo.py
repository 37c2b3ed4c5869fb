import asyncio
from dataclasses import replace

import pytest

from rules.climbing.climb import Climb
from rules.climbing.routes import AddRoute
from rules.refusal import Refusal
from rules.roll import RollDice
from tests.db.party import contents
from tests.game import ALICE


async def test_undo_restores_all_but_the_counter(party):
    before = await party.stored()
    after = (await party.join("Tobin")).campaign
    await party.undo()
    assert await party.stored() == replace(before, next_id=after.next_id)


async def test_undo_reaches_back_fifty_actions(party):
    for _ in range(68):
        await party.hurt()
    assert len((await contents(party.url))["undo_steps"]) == 50
    for _ in range(50):
        await party.undo()
    assert await party.damage() == 18
    with pytest.raises(Refusal, match="nothing left to undo"):
        await party.undo()
    with pytest.raises(Refusal, match="too old to undo"):
        await party.undo(entry=3)


async def test_an_earlier_entry_is_undone_if_nothing_builds_on_it(party):
    await party.join("Tobin")
    mistake = await party.hurt("Mara")
    await party.hurt("Tobin")
    await party.undo(mistake.entry)
    assert (await party.damage("Mara"), await party.damage("Tobin")) == (0, 1)
    assert [entry.number for entry in await party.entries() if entry.undone] == [mistake.entry]
    with pytest.raises(Refusal, match="already undone"):
        await party.undo(mistake.entry)


async def test_a_later_change_to_the_same_character_is_in_the_way(party):
    first, second = await party.hurt(), await party.hurt()
    with pytest.raises(Refusal, match=f"#{second.entry} .* builds on #{first.entry}"):
        await party.undo(first.entry)
    assert await party.damage() == 2


async def test_a_route_is_not_undone_from_under_a_climber(party):
    await party.join("Tobin")
    added = await party.do(AddRoute(ruleset="alpine", height="160 ft", pitches=2, grade="5.0"))
    await party.do(Climb(character="Mara"))
    with pytest.raises(Refusal, match=f"builds on #{added.entry}"):
        await party.undo(added.entry)


async def test_an_undo_delivered_twice_goes_back_one_action(party, twin):
    await party.hurt()
    await party.hurt()
    await asyncio.gather(party.undo(interaction=9), twin.undo(interaction=9))
    assert await party.damage() == 1


async def test_a_player_cannot_undo(party):
    with pytest.raises(Refusal, match="Only a GM"):
        await party.undo(by=ALICE)


async def test_no_run_of_rolls_puts_a_change_out_of_reach(party):
    mistake = await party.hurt()
    for _ in range(67):
        await party.do(RollDice(dice="d6"), by=ALICE)
    assert len((await contents(party.url))["undo_steps"]) == 2 + 50
    await party.undo(mistake.entry)
    assert await party.damage() == 0
