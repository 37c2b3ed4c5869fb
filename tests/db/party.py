"""Playing straight at the store, where actions can really be simultaneous."""

from contextlib import aclosing
from itertools import count

from bot import create_bot
from db import directory, journal, rows
from db.database import Database
from db.store import Address
from db.tables import metadata
from rules.campaign.names import exactly
from rules.characters.roster import CreateCharacter
from rules.gm.adjust import AdjustHP
from rules.gm.setup import CreateCampaign
from rules.play import play
from tests.game import GM, SHEET

HERE = Address(guild_id=2**62 + 1, channel_id=2**62 + 2)
FULL_HP = 500
_interactions = count(2**59)


class Party:
    """One process's view of the database."""

    def __init__(self, url, dice=None):
        self.url, self.store = url, create_bot(url, dice).store

    async def start(self, name="The Deep", at=HERE, by=GM, interaction=None):
        def found(blank, others):
            return play(blank, by, CreateCampaign(name=name, rules="alpine"), self.store.source)

        return await directory.start(self.store, at, by, found, interaction or next(_interactions))

    async def do(self, action, at=HERE, by=GM, interaction=None):
        return await self.store.act(at, by, action, interaction or next(_interactions))

    async def join(self, name, **where):
        return await self.do(CreateCharacter(name=name, hp=FULL_HP, **SHEET), **where)

    async def hurt(self, name="Mara", **where):
        return await self.do(AdjustHP(character=name, amount="-1"), **where)

    async def undo(self, entry=None, by=GM, interaction=None):
        return await self.store.undo(HERE, by, entry, interaction or next(_interactions))

    async def stored(self, at=HERE):
        """From the rows, whatever the cache holds."""
        loaded = await self.store.load(at)
        async with self.store.database.reading() as connection:
            return await rows.read_campaign(connection, loaded.id)

    async def damage(self, name="Mara", at=HERE):
        return FULL_HP - exactly(name, (await self.stored(at)).characters.values()).hp

    async def entries(self, at=HERE):
        loaded = await self.store.load(at)
        async with self.store.database.reading() as connection:
            return await journal.read_entries(connection, loaded.id, 100_000)

    async def aclose(self):
        await self.store.database.close()


async def holds(url, number):
    """Whether it is anywhere in the database. A row's own repr leaves out most of a long value."""
    tables = (await contents(url)).values()
    return any(str(number) in repr(tuple(row)) for rows in tables for row in rows)


async def contents(url):
    """Every row of every table."""
    async with aclosing(Database(url)) as database, database.reading() as connection:
        return {
            name: (await connection.execute(table.select().order_by(*table.primary_key))).all()
            for name, table in metadata.tables.items()
        }
