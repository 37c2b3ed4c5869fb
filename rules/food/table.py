"""The foraging table: ours, or the one that the GM has put in its place."""

from functools import lru_cache
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from rules.campaign.names import exactly
from rules.campaign.state import Campaign
from rules.engine.toml_files import Name, Percent, Row, Shift, TomlTable, one_of, read_entry

FORAGING = "foraging"
MOST_TERRAINS = 25
OUR_FORAGING = files("rules.food").joinpath("foraging.toml").read_text("utf-8")


class ForagingTable(TomlTable):
    name: Annotated[str, one_of([FORAGING], "table")]
    house_table: bool = False
    yields: Row
    untrained: Percent
    terrain: Annotated[dict[Name, Shift], Field(min_length=1, max_length=MOST_TERRAINS)]


@lru_cache(maxsize=64)
def read_foraging(source: str) -> ForagingTable:
    return read_entry(source, ForagingTable)


def foraging_source(campaign: Campaign) -> str:
    theirs = exactly(FORAGING, campaign.obstacle_files.values())
    return theirs.source if theirs else OUR_FORAGING


def foraging_table(campaign: Campaign) -> ForagingTable:
    return read_foraging(foraging_source(campaign))
