"""Databases to measure on: one campaign made by the rules, then copied to many servers."""

import random
import sqlite3
from contextlib import aclosing, closing

from db.migrate import migrate
from db.store import Address
from db.tables import journal, metadata
from host.settings import sqlite_url
from rules import AddRoute, Climb, CreateCharacter
from tests.db.party import Party
from tests.game import SHEET

FIRST = Address(guild_id=1, channel_id=1)
_COUNT = "WITH RECURSIVE n(i) AS (SELECT ? UNION ALL SELECT i + 1 FROM n WHERE i < ?)"


def usual(times=1):
    """Six characters and ten routes of two pitches, and a climb for the journal."""
    for number in range(6 * times):
        yield CreateCharacter(name=f"Climber {number}", hp=500, **SHEET)
    for number in range(10 * times):
        terms = {"height": "160 ft", "pitches": 2, "grade": "5.10a", "protection": 3}
        yield AddRoute(ruleset="alpine", name=f"Wall {number}", **terms)
    yield Climb(**lead(pair=2))


def lead(pair):
    """The options of a /climb by one of the pairs who start on the ground."""
    return {"how": "lead", "character": f"Climber {2 * pair}", "partner": f"Climber {2 * pair + 1}"}


async def build(file, actions, *, servers=1, entries=0):
    """Server N plays campaign N. `entries` lengthens the journal with copies of its last one."""
    await migrate(sqlite_url(file))
    async with aclosing(Party(sqlite_url(file), random.Random(6))) as party:
        await party.start(at=FIRST)
        for action in actions:
            last = (await party.do(action, at=FIRST)).entry
    with closing(sqlite3.connect(file)) as connection, connection:
        if entries:
            numbers = {"number": "i", "interaction_id": "i"}
            _repeat(connection, journal, f"number = {last}", numbers, last + 1, entries)
            connection.execute("UPDATE campaigns SET last_entry = ?", [entries])
        for table in metadata.sorted_tables if servers > 1 else ():
            key = "id" if table.name == "campaigns" else "campaign_id"
            if key in table.c and table.name != "undo_steps":
                ids = dict.fromkeys((key, "guild_id", "channel_id"), "i")
                _repeat(connection, table, f"{key} = 1", ids, 2, servers)
    return file


def _repeat(connection, table, where, changed, first, last):
    columns = ", ".join(changed.get(column.name, f'"{column.name}"') for column in table.c)
    rows = f"SELECT {columns} FROM n CROSS JOIN {table.name} WHERE {where}"
    # By name, since a migration adds its columns last.
    names = ", ".join(f'"{column.name}"' for column in table.c)
    connection.execute(f"{_COUNT} INSERT INTO {table.name} ({names}) {rows}", [first, last])
