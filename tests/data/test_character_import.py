from tests.data.files import PARTY
from tests.dice import d6


async def upload(server, member, text):
    return await server.run(member, "character import", file=("party.csv", text.encode("cp1252")))


async def test_a_gms_characters_wait_to_be_claimed(server):
    await server.start()
    card = await upload(server, server.gm, PARTY.replace("Calling", "Calling,Notes"))
    assert "3 characters imported" in card
    assert "Columns ignored: Notes" in card
    assert [c.owner for c in (await server.campaign()).characters.values()] == [None] * 3

    await server.press(server.alice, card, "Play Zoë")
    zoe = await server.character("Zoë d'Arc")
    assert (zoe.scores.STR, zoe.hp, zoe.max_hp, zoe.level) == (15, 11, 11, 3)
    assert zoe.owner == (await server.campaign()).member(server.alice.id).id


async def test_a_players_characters_are_their_own(server):
    await server.start()
    assert "you are playing Mara" in await upload(server, server.bob, PARTY)
    campaign = await server.campaign()
    assert {c.owner for c in campaign.characters.values()} == {campaign.member(server.bob.id).id}


async def test_one_bad_row_imports_nothing(server):
    await server.start()
    for old, new, cause in (
        ("15", "26", "Row 4: STR runs from 1 to 25"),
        ("Tobin", "MARA", "Row 3: The character name Mara is already in use"),
        ("Tobin", "", "Row 3: It has no name"),
        ("Tobin", " " * 256 * 1024, "the limit here is 256 KiB"),
    ):
        card = await upload(server, server.gm, PARTY.replace(old, new))
        assert card.private
        assert cause in card
    assert not (await server.campaign()).characters


async def test_a_score_left_out_is_rolled_and_the_card_says_so(server):
    await server.start()
    file = "party.csv", PARTY.replace("16", "n/a").encode()
    card = await server.run(server.gm, "character import", d6(4, 5, 6), file=file)
    assert "Not given, so rolled: DEX" in card
    assert (await server.character("Tobin")).scores.DEX == 15
