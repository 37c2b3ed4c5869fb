"""Every /adjust and /gear command takes the party, or a list of names."""

import pytest

from cogs.ui.help_pages import all_commands
from rules.campaign.gear import count_of
from rules.campaign.left_packs import packs_on


def torches(_, character):
    return count_of(character.items, "torch")


# Each has its options, a fact about a character, and that fact for one named and one not.
COMMANDS = {
    "adjust hp": ({"amount": "-3"}, lambda _, c: c.hp, 5, 8),
    "adjust cdf": ({"amount": "-5", "attribute": "Con"}, lambda _, c: len(c.penalties), 1, 0),
    "adjust condition": ({"name": "cold"}, lambda _, c: len(c.conditions), 1, 0),
    "adjust place": ({"height": "40"}, lambda _, c: c.place.height, 40, 0),
    "gear add": ({"item": "torch"}, torches, 3, 2),
    "gear drop": ({"item": "torch"}, torches, 1, 2),
    "gear give": ({"item": "torch", "to": "Mule"}, torches, 1, 2),
    "gear take": ({"item": "torch", "from": "Mule"}, torches, 3, 2),
    "gear cache": ({"item": "torch"}, torches, 1, 2),
    "gear list": ({}, torches, 2, 2),
}


@pytest.fixture
async def trio(trio):
    await trio.wall(80)
    await trio.run(trio.gm, "gear add", item="2 torches", character="party")
    return trio


async def test_the_table_has_every_command_that_is_about_a_character(server):
    commands = [c for c in all_commands(server.env.bot.tree) if c.parent]
    ours = {c.qualified_name for c in commands if c.parent.name in ("adjust", "gear")}
    assert ours == {*COMMANDS, "gear haul", "adjust clock"}  # The clock is always everyone's.


@pytest.mark.parametrize(("whose", "heights"), [("party", [80] * 3), ("Ann, Cy", [80, 0, 80])])
async def test_one_hauler_brings_up_the_packs_of_all_who_are_named(trio, whose, heights):
    await trio.run(trio.gm, "gear cache", item="torch", character="party")
    await trio.put("party", "top")
    assert "Ann hauls" in await trio.run(trio.ann, "gear haul", whose=whose)
    campaign = await trio.server.campaign()
    [wall] = campaign.routes.values()
    assert [height for _, _, height in packs_on(campaign, wall)] == heights


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("who", ["party", "Ann, Cy"])
async def test_it_is_done_for_each_and_said_once(trio, command, who):
    options, fact, named, unnamed = COMMANDS[command]
    if "Mule" in options.values():
        await trio.server.join(trio.gm, "Mule", hp=8)
        await trio.run(trio.gm, "gear add", item="5 torches")
        await trio.run(trio.gm, "adjust hp", amount="-8")
    card = await trio.run(trio.gm, command, character=who, **options)
    assert not card.private, card
    assert (await trio.each(fact))[:3] == [named, named if who == "party" else unnamed, named]
    for line in card.text.splitlines():
        assert ("Ann" in line) == ("Cy" in line), card
        assert "Ann" not in line or ("Ann, Bo and Cy" if who == "party" else "Ann and Cy") in line


async def test_a_gift_to_the_party_is_one_each(trio):
    card = await trio.run(trio.ann, "gear give", item="torch", to="party")
    assert "Ann gives Bo and Cy" in card
    assert await trio.each(torches) == [0, 3, 3]
    both = await trio.refused(trio.gm, "gear give", item="torch", to="party", character="party")
    assert "one giver or one receiver" in both


async def test_taking_from_the_party_is_from_its_dead_and_down(trio):
    assert "Nobody in the party" in await trio.refused(trio.ann, "gear take", **{"from": "party"})
    await trio.run(trio.gm, "adjust hp", amount="-8", character="Bo")
    await trio.run(trio.gm, "adjust condition", name="dead", character="Cy")
    card = await trio.run(trio.ann, "gear take", item="torch", **{"from": "party"})
    assert "torch from each of Bo and Cy" in card
    assert await trio.each(torches) == [4, 1, 1]


async def test_whoever_it_cannot_be_done_for_is_left_out_and_named(trio):
    await trio.run(trio.gm, "adjust condition", name="cold", character="Ann, Bo")
    ending = {"name": "cold", "remove": True, "character": "party"}
    assert "Left out: Cy" in await trio.run(trio.gm, "adjust condition", **ending)
    assert await trio.each(lambda _, c: c.conditions) == [(), (), ()]
    await trio.refused(trio.gm, "adjust condition", **ending)


async def test_a_player_cannot_empty_the_partys_packs(trio):
    refusal = await trio.refused(trio.ann, "gear drop", item="torch", character="party")
    assert "not your character" in refusal
