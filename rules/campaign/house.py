"""House rules: ours in house.toml, with a GM's laid over them. `Campaign.house` gives them."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.campaign import limits
from rules.campaign.character import ATTRIBUTES, Attribute
from rules.campaign.gear import Catalogue, singular
from rules.campaign.house_supplies import LightRules, WaterRules, WeatherRules
from rules.campaign.names import fold
from rules.campaign.settings import FallTable
from rules.campaign.toml_files import Name, TomlTable, one_of, read_document, validate
from rules.campaign.toml_values import AttributeName, Rolled, Slots
from rules.dice.amount import Amount

HOUSE_RULES = "house rules"
"""The name of the campaign's file that holds them."""
OUR_SOURCE = files("rules.campaign").joinpath("house.toml").read_text("utf-8")
MOST_ITEMS = 300
MOST_SPELLINGS = 10
MOST_SKILLS = 25
MOST_FALL_ROWS = 30
MOST_REPEATED_DICE = 2
"""For each row, since the odds of a long fall must stay quick."""
LARGEST_REPEATED_DIE = 20


class FallRows(TomlTable):
    rows: Annotated[tuple[Rolled, ...], Field(min_length=1, max_length=MOST_FALL_ROWS)]
    beyond: Annotated[Literal["repeat", "last"], one_of(("repeat", "last"), "rule")]
    most_rows: Annotated[int, Field(ge=1, le=1000)] | None = None

    def damage(self, rows: int) -> Amount:
        rows = min(rows, self.most_rows or rows)
        if rows <= 0:
            return Amount()
        if rows <= len(self.rows) or self.beyond == "last":
            return self.rows[min(rows, len(self.rows)) - 1]
        times, left_over = divmod(rows, len(self.rows))
        last, rest = self.rows[-1], self.damage(left_over)
        return Amount(last.dice * times + rest.dice, last.bonus * times + rest.bonus)

    @model_validator(mode="after")
    def _can_repeat(self) -> Self:
        if self.beyond == "last":
            return self
        if any(row.multiplied for row in self.rows):
            raise ValueError('Rows that multiply cannot repeat. Add beyond = "last".')
        dice = self.rows[-1].dice
        too_many = len(dice) > MOST_REPEATED_DICE * len(self.rows)
        if too_many or max(dice, default=0) > LARGEST_REPEATED_DIE:
            raise ValueError(
                f"The limit for a table that repeats is {MOST_REPEATED_DICE} dice of"
                f' {LARGEST_REPEATED_DIE} sides for each row. Use fewer, or add beyond = "last".'
            )
        return self


class Load(TomlTable):
    encumbered_over: Annotated[int, Field(ge=0, le=999)]
    overburdened_over: Annotated[int, Field(ge=1, le=999)]
    rope: Slots

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.encumbered_over > self.overburdened_over:
            raise ValueError(
                f"encumbered_over ({self.encumbered_over}) is more than overburdened_over"
                f" ({self.overburdened_over}). Give both."
            )
        return self


class Pursuer(TomlTable):
    chance: Annotated[int, Field(ge=1, le=5)]
    jump: Annotated[int, Field(ge=1, le=10)]
    feet_a_round: Annotated[int, Field(ge=1, le=limits.PITCH_FEET)]
    heaviest: Annotated[int, Field(ge=0, le=100)]


class Hauling(TomlTable):
    feet_a_minute: Annotated[int, Field(ge=1, le=limits.PITCH_FEET)]


class Animal(TomlTable):
    carries: Annotated[int, Field(ge=1, le=10)]
    weighs: Annotated[int, Field(ge=0, le=999)]


def _item(name: str) -> str:
    if singular(name) in map(singular, ("rope", "food", "ration")):
        raise ValueError("Set a rope's slots under [house.load]. A day of food always takes 1.")
    return name


def _skill(name: str) -> str:
    if not name.replace(" ", "").replace("-", "").isalpha() or " and " in name.lower():
        raise ValueError("Name a skill with letters alone and no “and”, so that it can be typed.")
    if fold(name) in map(fold, (*ATTRIBUTES, "navigation")):
        raise ValueError("That already means something in a check. Choose another name.")
    return name


ItemName = Annotated[Name, AfterValidator(_item)]
Spellings = Annotated[tuple[ItemName, ...], Field(max_length=MOST_SPELLINGS)]


class House(TomlTable):
    healing: Rolled | None = None
    kit: Annotated[tuple[Name, ...], Field(max_length=limits.KINDS_OF_ITEM)]
    load: Load
    skills: Annotated[
        dict[Annotated[Name, AfterValidator(_skill)], AttributeName], Field(max_length=MOST_SKILLS)
    ]
    falls: dict[Annotated[FallTable, one_of(get_args(FallTable), "fall table")], FallRows]
    items: Annotated[dict[ItemName, Slots], Field(max_length=MOST_ITEMS)]
    also_called: Annotated[dict[ItemName, Spellings], Field(max_length=MOST_ITEMS)]
    light: LightRules
    water: WaterRules
    weather: WeatherRules
    pursuer: Pursuer
    hauling: Hauling
    animal: Animal

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.items, self.also_called)

    def untrained(self, skill: str) -> Attribute:
        """The attribute that stands in for a skill, even one that has since been dropped."""
        return next((a for name, a in self.skills.items() if fold(name) == fold(skill)), "IQ")


class _File(TomlTable):
    house: House


def laid_over(under: Any, over: Any) -> Any:
    """Tables are merged key by key, however a key is spelled. Anything else is replaced."""
    if not (isinstance(under, Mapping) and isinstance(over, Mapping)):
        return over
    merged, keys = dict(under), {fold(key): key for key in under}
    for key, value in over.items():
        known = keys.get(fold(key), key)
        merged[known] = laid_over(merged.pop(known, None), value)
    return merged


_OURS = read_document(OUR_SOURCE)["house"]


def house_with(theirs: object, source: str) -> House:
    """Ours, under the [house] table that was read from the source."""
    return validate({"house": laid_over(_OURS, theirs)}, _File, source).house


@lru_cache(maxsize=256)
def read_house(source: str) -> House:
    return house_with(read_document(source).get("house", {}), source)


OUR_HOUSE = house_with({}, OUR_SOURCE)
