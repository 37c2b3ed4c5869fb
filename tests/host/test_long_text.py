"""Discord's client holds users to each option's length, but the bot does not rely on it."""

from discord import AppCommandOptionType

from tests.host.sample_campaign import query, start_campaign
from tests.stand_in import payloads

DISCORDS_LONGEST = 6000
LONGEST_SUGGESTION = 100


def text_options(commands, path=()):
    """From what was synced: each free-text option, and its command's name."""
    for part in commands:
        yield from text_options(part.get("options", ()), (*path, part["name"]))
        if path and part["type"] == AppCommandOptionType.string.value and "choices" not in part:
            yield " ".join(path), part


async def test_every_text_option_states_a_limit_and_is_held_to_it(machine, discord):
    await machine.start()
    await start_campaign(discord)
    found = list(text_options(*discord.syncs))
    assert ("odds", "circumstances") in {(command, option["name"]) for command, option in found}
    for command, option in found:
        name, longest = option["name"], option["max_length"]
        assert LONGEST_SUGGESTION <= longest < DISCORDS_LONGEST
        typed = {name: "x" * (longest + 1)}
        refusal = await discord.run(command, options=typed)
        assert refusal.private
        assert f"The limit is {longest:,} characters for {name}," in refusal.text
        if option.get("autocomplete"):
            suggested = await discord.run(command, focused=name, options=typed)
            assert suggested.message["choices"] == []
    assert query(machine.database, "SELECT count(*) FROM journal") == [(2,)]


async def test_a_form_is_held_to_its_limits(machine, discord):
    await machine.start()
    started = await discord.run("campaign start", name="The Deep")
    form = payloads.form(started.buttons["Create my character"], name="Mara", scores="9 " * 2000)
    refusal = await (await discord.interact(payloads.FORM, form)).card()
    assert refusal.private
    assert "The limit is 100 characters for scores" in refusal.text
    assert len(refusal.message["embeds"][0]["footer"]["text"]) <= 2048
