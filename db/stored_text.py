"""Editing text where it lies, whether its column holds plain text or JSON."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Text, cast, func
from sqlalchemy.ext.asyncio import AsyncConnection


def replaced(
    connection: AsyncConnection, column: Column[Any], old: str, new: str
) -> ColumnElement[Any]:
    text = func.replace(cast(column, Text), old, new)
    # SQLite would read a cast to JSON as a cast to a number.
    return text if connection.dialect.name == "sqlite" else cast(text, column.type)
