"""One character to hurt, through the stand-in, and the database file seen from outside."""

import sqlite3
from contextlib import closing, contextmanager

FULL_HP = 500


async def start_campaign(discord, **where):
    await discord.run("campaign start", name="The Deep", **where)
    await discord.run("character create", name="Mara", hp=FULL_HP, **where)


async def hurt(discord, **where):
    """Does not wait for the answer."""
    return await discord.send("adjust hp", amount="-1", **where)


async def hurt_now(discord, **where):
    return await (await hurt(discord, **where)).card()


def query(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def damage(file):
    [(hp,)] = query(file, "SELECT hp FROM characters")
    return FULL_HP - hp


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
