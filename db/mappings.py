"""Which tables hold which parts of a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Table

from db import tables

BOOKKEEPING = ("campaign_id", "owner_id", "position", "details")
"""The columns that are not fields of the thing in the row."""


@dataclass(frozen=True)
class TableMapping:
    """Where a collection is kept, and which of its fields have tables of their own."""

    table: Table
    parts: Mapping[str, Table] = field(default_factory=dict)


MAPPINGS = {
    "members": TableMapping(tables.members),
    "characters": TableMapping(
        tables.characters, {"items": tables.items, "penalties": tables.penalties}
    ),
    "sites": TableMapping(tables.sites),
    "routes": TableMapping(tables.routes, {"pitches": tables.pitches}),
    "ropes": TableMapping(tables.ropes),
    "obstacles": TableMapping(tables.obstacles),
    "obstacle_files": TableMapping(tables.obstacle_files),
    "prompts": TableMapping(tables.prompts),
}
