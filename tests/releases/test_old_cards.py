"""Buttons as release 1.0.0 posted them, for the campaign in its database."""

import importlib
import json
import shutil
import sqlite3
from contextlib import aclosing, closing
from random import Random

import pytest

from cogs import EXTENSIONS
from cogs.ui.buttons import read_press
from db.database import Database
from db.migrate import migrate
from db.store import Store
from rules.refusal import Refusal
from tests.releases.record import HERE, RELEASES


@pytest.fixture
async def path(tmp_path):
    path = shutil.copy(RELEASES / "1" / "cruxbot.sqlite", tmp_path)
    await migrate(f"sqlite+aiosqlite:///{path}")
    return path


async def load(path):
    async with aclosing(Database(f"sqlite+aiosqlite:///{path}")) as database:
        return (await Store(database, Random(1)).load(HERE)).campaign


async def test_each_button_is_read_and_is_still_current(path):
    for extension in EXTENSIONS:
        importlib.import_module(extension)
    campaign = await load(path)
    for custom_id in json.loads((RELEASES / "buttons-1.json").read_bytes()):
        press = read_press(custom_id)
        assert custom_id.startswith(f"{press.request.KIND}:")
        press.require_current(campaign)


async def test_an_unknown_stored_field_is_refused_and_kept(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE characters SET details = json_set(details, '$.lantern', 3)")
    with pytest.raises(Refusal, match=r"cannot read .*lantern"):
        await load(path)
