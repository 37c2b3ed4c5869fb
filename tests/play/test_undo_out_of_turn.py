import pytest

from tests.dice import d6


@pytest.fixture
async def server(server):
    await server.start()
    await server.join(server.alice, "Mara")
    return server


async def test_a_name_that_has_been_taken_since_is_not_brought_back(server):
    await server.run(server.alice, "character retire")
    await server.join(server.bob, "Mara")
    assert "two characters with one name" in await server.run(server.gm, "undo", entry=3)


async def test_the_last_gm_is_not_undone(server):
    await server.run(server.gm, "campaign gm", member=server.bob)
    await server.run(server.bob, "campaign gm", member=server.gm, remove=True)
    assert "no GM" in await server.run(server.bob, "undo", entry=3)


async def test_a_newcomer_builds_on_the_clock(server):
    await server.run(server.gm, "adjust clock", time="2 days")
    await server.join(server.bob, "Tobin")
    assert "builds on #3" in await server.run(server.gm, "undo", entry=3)


async def test_an_action_that_changed_nothing_is_still_the_last_action(server):
    await server.run(server.gm, "adjust hp", character="Mara", amount="-3")
    assert "Unhurt" in await server.run(server.alice, "fall", height="5", then=1)
    assert "#4: Mara falls" in await server.run(server.gm, "undo")
    assert (await server.character("Mara")).hp == 5
    assert "HP 5 → 8" in await server.run(server.gm, "undo")


async def test_the_round_behind_a_players_choice_is_one_press_further(server):
    await server.run(server.gm, "hazard start", obstacle="swamp", length="5000", then=100)
    await server.run(server.gm, "hazard round", then=1)
    assert not (await server.run(server.alice, "hazard approach", approach="map")).private
    card = await server.run(server.gm, "undo")
    assert "Only a GM" in await server.press(server.alice, card, "Undo #4 too")
    assert "round 1 → 0" in await server.press(server.gm, card, "Undo #4 too")
    assert "already undone" in await server.press(server.gm, card, "Undo #4 too")


async def test_the_change_behind_a_run_of_rolls_is_one_press_further(server):
    await server.run(server.gm, "adjust hp", character="Mara", amount="-3")
    for _ in range(3):
        await server.run(server.bob, "roll", d6(4), dice="d6")
    card = await server.run(server.gm, "undo")
    assert "HP 5 → 8" in await server.press(server.gm, card, "Undo #3 too")
