"""Which tables hold which parts of a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Table

from db import tables

BOOKKEEPING = ("campaign_id", "owner_id", "position", "details")
"""The columns that are not fields of the thing in the row."""


@dataclass(frozen=True)
class Shelf:
    """Where a collection is kept, and which of its fields have tables of their own."""

    table: Table
    parts: Mapping[str, Table] = field(default_factory=dict)


SHELVES = {
    "members": Shelf(tables.members),
    "characters": Shelf(tables.characters, {"items": tables.items, "penalties": tables.penalties}),
    "sites": Shelf(tables.sites),
    "routes": Shelf(tables.routes, {"pitches": tables.pitches}),
    "ropes": Shelf(tables.ropes),
    "obstacles": Shelf(tables.obstacles),
    "obstacle_files": Shelf(tables.obstacle_files),
    "prompts": Shelf(tables.prompts),
}
