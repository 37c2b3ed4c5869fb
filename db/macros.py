"""A user's own saved rolls. A campaign's are part of the campaign."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database
from db.tables import user_macros
from rules.campaign.names import exactly, fold
from rules.campaign.state import Macro
from rules.macros import new_macro


async def read(connection: AsyncConnection, user_id: int) -> list[Macro]:
    rows = await connection.execute(select(user_macros).where(user_macros.c.user_id == user_id))
    return sorted((Macro(0, row.name, row.dice) for row in rows), key=lambda m: fold(m.name))


async def save(
    database: Database, user_id: int, name: str, dice: str
) -> tuple[Macro, Macro | None]:
    """The macro as saved, and the one that it replaced."""
    async with database.writing_locked(user_id) as connection:
        macro, old = new_macro(name, dice, await read(connection, user_id))
        if old:
            await _remove(connection, user_id, old)
        row = {"user_id": user_id, "name": macro.name, "dice": macro.dice}
        await connection.execute(user_macros.insert(), row)
    return macro, old


async def delete(database: Database, user_id: int, name: str) -> Macro | None:
    async with database.writing_locked(user_id) as connection:
        if macro := exactly(name, await read(connection, user_id)):
            await _remove(connection, user_id, macro)
    return macro


async def _remove(connection: AsyncConnection, user_id: int, macro: Macro) -> None:
    that_one = user_macros.c.user_id == user_id, user_macros.c.name == macro.name
    await connection.execute(user_macros.delete().where(*that_one))
