import pytest

from cogs.ui.help_pages import all_commands, pages


@pytest.mark.parametrize(
    ("topic", "fact"),
    [
        ("/climb", "`force_roll`"),
        ("rope fix", "`horizontal`"),
        ("Dyno", "jump"),
        ("piton", "peg"),
        ("fall table", "80 ft d6 × d50"),
        ("swing", "DC 15"),
        ("natural 1", "nothing special"),
    ],
)
async def test_help_finds_commands_tables_rulings_and_terms(server, topic, fact):
    card = await server.run(server.alice, "help", topic=topic)
    assert card.private
    assert fact in card


async def test_every_page_is_found_by_its_title_and_all_its_links_fit(server):
    tree = server.env.bot.tree
    everything = pages(tree)
    titles = [page.title for page in everything]
    assert len(set(titles)) == len(titles)
    assert {f"/{command.qualified_name}" for command in all_commands(tree)} <= set(titles)
    for page in everything:
        card = await server.run(server.alice, "help", topic=page.title)
        assert card.text.startswith(page.title)
        assert len(card.buttons) > min(len(page.links), 20)


async def test_help_is_browsed_by_button_and_starts_a_campaign(server):
    front = await server.run(server.gm, "help")
    alpine = await server.press(server.gm, front, "Alpine")
    assert "xenophonsramblings" in alpine
    assert "DC +4" in await server.press(server.gm, alpine, "The climb roll")
    assert "begins" in await server.press(server.gm, front, "Start here")
    suggested = await server.gm.autocomplete(server.channel, "help", "topic", "abse")
    assert "Climbing terms: Abseil" in [choice["name"] for choice in suggested]
