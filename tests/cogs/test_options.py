"""A command that passes its options on by name must agree with its request about all of them."""

from types import SimpleNamespace

import pytest
from discord import AppCommandOptionType as Type

from bot import create_bot
from cogs.ui.help_pages import all_commands

SAMPLES = {Type.string: "x", Type.integer: 1, Type.number: 1.0, Type.boolean: True}


@pytest.fixture
async def commands():
    bot = create_bot("sqlite+aiosqlite://")
    await bot.add_cogs()
    return [
        c for c in all_commands(bot.tree) if {"given", "submit_move"} & {*c.callback.__globals__}
    ]


async def request_of(command, values, filled_in, monkeypatch):
    """What the command submits, if it is one that goes straight to `submit`."""
    submitted = []

    async def submit(interaction, request):
        submitted.append(request)

    monkeypatch.setitem(command.callback.__globals__, "submit", submit)
    monkeypatch.setattr("cogs.ui.moves.submit", submit)
    namespace = [(option.display_name, values[option.name]) for option in filled_in]
    interaction = SimpleNamespace(namespace=namespace, channel_id=1)
    await command.callback(command.binding, interaction, **values)
    return submitted[0]


def sample(option):
    return option.choices[0].value if option.choices else SAMPLES[option.type]


async def test_every_option_reaches_the_request_and_has_its_default(commands, monkeypatch):
    by_name = [
        c for c in commands if {"given", "_sheet", "submit_move"} & {*c.callback.__code__.co_names}
    ]
    assert {"climb", "character edit", "route alpine"} <= {c.qualified_name for c in by_name}
    for command in by_name:
        required = [option for option in command.parameters if option.required]
        values = {o.name: sample(o) if o.required else o.default for o in command.parameters}
        bare = await request_of(command, values, required, monkeypatch)
        for option in command.parameters:
            if option.required or option.type not in SAMPLES:
                continue
            filled_in, where = [*required, option], (command.qualified_name, option.name)
            if option.default is not None:
                assert await request_of(command, values, filled_in, monkeypatch) == bare, where
            other = sample(option)
            other = type(other)(other - 1) if other == option.default else other
            changed = values | {option.name: other}
            assert await request_of(command, changed, filled_in, monkeypatch) != bare, where
