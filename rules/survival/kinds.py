"""A kind of obstacle, as its file describes it: ours, or the GM's."""

from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.campaign.house import HOUSE_RULES
from rules.campaign.lengths import KILOMETRE, METRE
from rules.campaign.names import choose, exactly, fold
from rules.campaign.obstacle import Obstacle
from rules.campaign.roll_tables import MOST_ROWS, RolledRow, TableDice, require_covered_once
from rules.campaign.state import Campaign
from rules.campaign.toml_files import Name, Percent, Row, Text, TomlTable, read_document, validate
from rules.campaign.toml_values import (
    Amounts,
    AttributeName,
    CauseName,
    Length,
    Span,
    feet_in,
)
from rules.food.foraging import FORAGING
from rules.survival.effects import Effects, Note, SkillName, TerrainName

MOST_APPROACHES = 5
MOST_FEATURES = 5
ROCK_WALL = "rock wall"
OTHER_TABLES = (FORAGING, HOUSE_RULES)
OUR_OBSTACLES = {
    name: (files("rules.survival") / f"obstacles/{name.replace(' ', '_')}.toml").read_text("utf-8")
    for name in ("cave", "swamp", ROCK_WALL, "cold desert")
}


class Exposure(TomlTable):
    cause: CauseName
    amounts: Amounts
    gm_note: Text | None = None


class Approach(TomlTable):
    name: Name
    attribute: AttributeName
    sp: Row
    exposure: Exposure | None = None
    or_higher: AttributeName | None = None
    exertion: bool = True

    def __str__(self) -> str:
        other = f" or {self.or_higher}" if self.or_higher else ""
        return f"{self.name} ({self.attribute}{other})"


class Feature(TomlTable):
    """Rolled for on entering. While it is in play, its effects follow each round's hazard."""

    name: Name
    chance: Percent
    secret: bool = False
    doubles: Name | None = None
    effect: Effects = ()


class Hazard(RolledRow):
    house_table: bool = False
    effect: Effects = ()

    @property
    def is_left_to_the_gm(self) -> bool:
        """It is only words, such as an animal that may attack."""
        return bool(self.effect) and all(isinstance(effect, Note) for effect in self.effect)


class Kind(TomlTable):
    name: Name
    sp_per: Length
    round: Span
    vertical: bool = False
    navigation: SkillName = "land navigation"
    terrain: TerrainName | None = None
    vehicle: Annotated[int, Field(ge=1, le=100)] | None = None
    reminder: Text | None = None
    house_table: bool = False
    shelter: bool = False
    effect: Effects = ()
    dice: TableDice = "d100"
    approach: Annotated[tuple[Approach, ...], Field(min_length=1, max_length=MOST_APPROACHES)]
    feature: Annotated[tuple[Feature, ...], Field(max_length=MOST_FEATURES)] = ()
    hazard: Annotated[tuple[Hazard, ...], Field(min_length=1, max_length=MOST_ROWS)]

    @property
    def feet_per_sp(self) -> Fraction:
        return feet_in(self.sp_per)

    @property
    def unit(self) -> Fraction:
        """What a bare number means, and what lengths are shown in."""
        return KILOMETRE if self.feet_per_sp >= KILOMETRE else METRE

    def approach_called(self, name: str) -> Approach:
        return exactly(name, self.approach) or self.approach[0]

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        require_covered_once(self.hazard, self.dice, "hazard")
        return self

    @model_validator(mode="after")
    def _names_are_clear(self) -> Self:
        if fold(self.name) in map(fold, OTHER_TABLES):
            raise ValueError(f"an obstacle cannot be called {self.name}. Choose another name.")
        for table, entries in (("approach", self.approach), ("feature", self.feature)):
            names = [fold(entry.name) for entry in entries]
            for index, name in enumerate(names):
                if name in names[:index]:
                    raise ValueError(f"{table} {index + 1} has the name of an earlier one.")
        for number, feature in enumerate(self.feature, 1):
            if feature.doubles and not exactly(feature.doubles, self.approach):
                raise ValueError(f"feature {number} doubles {feature.doubles}: no such approach.")
        return self


class _File(TomlTable):
    obstacle: Annotated[tuple[Kind, ...], Field(min_length=1, max_length=1)]


@lru_cache(maxsize=256)
def read_kind(source: str) -> Kind:
    """The one [[obstacle]] of a file, or a file with that obstacle's keys at the top."""
    document = read_document(source)
    if "obstacle" in document:
        return validate({"obstacle": document["obstacle"]}, _File, source).obstacle[0]
    return validate(document, Kind, source)


def kind_sources(campaign: Campaign) -> dict[str, str]:
    """The file for each kind in this campaign, where the GM's replace ours."""
    theirs = [file for file in campaign.obstacle_files.values() if file.name not in OTHER_TABLES]
    ours = {name: source for name, source in OUR_OBSTACLES.items() if not exactly(name, theirs)}
    return ours | {file.name: file.source for file in theirs}


def kind_source(campaign: Campaign, name: str) -> str:
    sources = kind_sources(campaign)
    short_for_wall = fold(name) == "wall" and "wall" not in map(fold, sources)
    return sources[choose(ROCK_WALL if short_for_wall else name, sources, "kind of obstacle")]


def kind_of(obstacle: Obstacle) -> Kind:
    """As it was when they set out, whatever the GM has imported since."""
    ours = OUR_OBSTACLES
    return read_kind(obstacle.source or ours[choose(obstacle.kind, ours, "kind of obstacle")])
