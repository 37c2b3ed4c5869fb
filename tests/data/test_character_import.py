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
        ("Tobin", " " * 4 * 2**20, "the limit here is 4 MiB"),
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


async def test_the_card_shows_what_was_converted_and_ignored(server):
    await server.start()
    text = "Name,STR,DEX,CON,INT,WIS,CHA,Move,AC,Experience\nTam,9,9,9,9,9,9,90,5,2400"
    card = await upload(server, server.gm, text)
    assert "Converted for Tam: Move 90 → 9 · AC 5 → 14" in card
    assert "Ignored for Tam: Experience “2400”" in card


LEVELLED = PARTY.replace("8,8,1,some", "8,13,2,some")


async def test_the_same_sheet_again_offers_to_update_and_keeps_wounds(server):
    await server.start()
    await upload(server, server.bob, PARTY)
    await server.run(server.bob, "adjust hp", amount="-3")
    assert "Nothing changes." in await upload(server, server.bob, PARTY)

    card = await upload(server, server.bob, LEVELLED)
    assert "level: 1 → 2" in card
    assert (await server.character("Mara")).level == 1
    assert "That choice is for" in await server.press(server.alice, card, "Update")
    await server.run(server.bob, "adjust hp", amount="-1")
    assert "Updated: Mara" in await server.press(server.bob, card, "Update")
    mara = await server.character("Mara")
    assert (mara.level, mara.hp, mara.max_hp) == (2, 9, 13)


async def test_an_update_can_be_declined_and_a_newer_file_replaces_it(server):
    await server.start()
    await upload(server, server.gm, PARTY)
    await upload(server, server.gm, LEVELLED)
    card = await upload(server, server.gm, LEVELLED + "Wren,9,9,9,9,9,9\n")
    assert "1 character imported" in card
    await server.press(server.gm, card, "Leave as they are")
    assert (await server.character("Mara")).level == 1
    assert not (await server.campaign()).prompts


async def test_a_file_cannot_update_another_players_character(server):
    await server.start()
    await upload(server, server.bob, PARTY)
    assert "they are not yours" in await upload(server, server.alice, LEVELLED)
    assert not (await server.campaign()).prompts


async def test_a_sheet_of_headings_and_colons(server):
    await server.start()
    file = ("ivo.txt", b"Name: Ivo the Red\nClass: Level 3 Thief\nSTR: 9\nHP: 7")
    await server.run(server.alice, "character import", file=file, then=3)
    ivo = await server.character("Ivo the Red")
    assert (ivo.calling, ivo.level, ivo.scores["STR"], ivo.hp) == ("thief", 3, 9, 7)


async def test_a_gms_own_skills_are_read_and_updated(server):
    await server.start()
    house = "house.toml", b'[house.skills]\nswimming = "Str"'
    await server.run(server.gm, "hazard import", file=house)
    sheet = "Name,STR,DEX,CON,INT,WIS,CHA,Skills\nMara,9,9,9,9,9,9,swimming {}"
    await upload(server, server.gm, sheet.format(60))
    assert (await server.character("Mara")).skill("swimming") == 60
    await server.run(server.gm, "character edit", character="Mara", skills="none")
    await server.press(server.gm, await upload(server, server.gm, sheet.format(70)), "Update")
    assert (await server.character("Mara")).skill("swimming") == 70
