import asyncio

from db import directory
from db.store import Address
from rules.campaign import limits
from rules.engine.action import Action, Consequence
from rules.engine.harm import take_damage
from rules.engine.prompts import Answer
from rules.refusal import Refusal
from tests.db.party import HERE, contents
from tests.game import ALICE, BOB

ELSEWHERE = Address(HERE.guild_id, 7)


class Stumble(Consequence, kind="Stumble"):
    def resolve(self, scene):
        take_damage(scene, scene.character("Mara"), 1)


class AskToStumble(Action):
    def resolve(self, scene):
        scene.ask("Loose rock?", {"Step on it": Stumble()})


async def refusals(*attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    errors = [result for result in results if isinstance(result, Exception)]
    assert all(type(error) is Refusal for error in errors), errors
    return [str(error) for error in errors]


async def test_fifty_actions_at_once_lose_nothing(party, twin):
    receipts = await asyncio.gather(*(one.hurt() for one in [party, twin] * 25))
    assert await party.damage() == 50
    assert sorted(receipt.entry for receipt in receipts) == list(range(3, 53))
    assert (await twin.store.load(HERE)).campaign == await party.stored()


async def test_an_interaction_delivered_twice_counts_once(party, twin):
    receipts = await asyncio.gather(*(one.hurt(interaction=9) for one in (party, twin, party)))
    assert await party.damage() == 1
    assert {(receipt.entry, receipt.report.story) for receipt in receipts} == {
        (3, receipts[0].report.story)
    }


async def test_an_undone_interaction_delivered_again_stays_undone(party):
    await party.hurt(interaction=9)
    await party.undo()
    await party.hurt(interaction=9)
    assert await party.damage() == 0


async def test_two_answers_to_a_prompt_count_once(party, twin):
    [prompt] = (await party.do(AskToStumble())).report.prompts
    answer = Answer(prompt=prompt.id, option=0)
    [refusal] = await refusals(party.do(answer), twin.do(answer))
    assert "already settled" in refusal
    assert await party.damage() == 1


async def test_a_cancelled_caller_does_not_tear_its_action(party):
    caller = asyncio.create_task(party.hurt())
    await asyncio.sleep(0)
    caller.cancel()
    await party.hurt()
    assert await party.damage() == 2
    assert len(await party.entries()) == 4


async def test_a_start_delivered_twice_makes_one_campaign(party, twin):
    starts = (one.start("Second", at=ELSEWHERE, interaction=9) for one in (party, twin))
    first, second = await asyncio.gather(*starts)
    assert (first.id, first.report.story) == (second.id, second.report.story)
    assert len((await contents(party.url))["campaigns"]) == 2


async def test_only_one_of_two_founders_gets_a_channel(party, twin):
    await twin.hurt()
    starts = party.start("Hers", ELSEWHERE, ALICE), twin.start("His", ELSEWHERE, BOB)
    [refusal] = await refusals(*starts)
    assert "Only a GM can put another campaign in place of" in refusal


async def test_a_race_does_not_pass_the_campaign_limit(party, twin, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS", 4)
    starts = (
        one.start(f"Trip {number}", Address(HERE.guild_id, number))
        for number, one in enumerate([party, twin] * 5)
    )
    assert len(await refusals(*starts)) == 7
    async with party.store.database.reading() as connection:
        assert len(await directory.list_campaigns(connection, HERE.guild_id)) == 4
