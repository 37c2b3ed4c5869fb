"""What a hazard can do, as its file says it. The types bound how deeply effects can nest."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.campaign.character import Attribute, Skill
from rules.dice.columns import Column
from rules.engine.toml_files import Name, Percent, Shift, Text, TomlTable, one_of
from rules.survival.values import Amounts, CauseName, Dice, Span, highest

MOST_EFFECTS = 6
MOST_OPTIONS = 4
MOST_BREATHS = 10
Tested = Attribute | Skill | Literal["navigation"]
_TESTED = (*get_args(Attribute), *get_args(Skill), "navigation")


class Note(TomlTable):
    do: Literal["note"]
    text: Text
    secret: bool = False


class Penalise(TomlTable):
    do: Literal["penalty"]
    amounts: Amounts
    cause: CauseName | None = None


class Damage(TomlTable):
    do: Literal["damage"]
    amount: Dice


class AddSP(TomlTable):
    do: Literal["sp"]
    amount: Dice


class Progress(TomlTable):
    do: Literal["progress"]
    times: Annotated[int, Field(ge=0, le=10)]


class Modifier(TomlTable):
    do: Literal["modifier"]
    amount: Dice


class Delay(TomlTable):
    do: Literal["delay"]
    time: Span


class Ledge(TomlTable):
    do: Literal["ledge"]


class End(TomlTable):
    do: Literal["end"]


Simple = Note | Penalise | Damage | AddSP | Progress | Modifier | Delay | Ledge | End
Results = Annotated[
    tuple[Annotated[Simple, Field(discriminator="do")], ...], Field(max_length=MOST_EFFECTS)
]


class Check(TomlTable):
    do: Literal["check"]
    against: Annotated[Tested, one_of(_TESTED, "attribute or skill")]
    who: Literal["each", "lead", "others"] = "each"
    modifier: Shift = 0
    unless: Name | None = None
    failed: Results = ()
    passed: Results = ()


class HazardOption(TomlTable):
    label: Name
    effect: Annotated[
        tuple[Annotated[Simple | Check, Field(discriminator="do")], ...],
        Field(max_length=MOST_EFFECTS),
    ] = ()


class Choice(TomlTable):
    do: Literal["choice"]
    question: Text
    by: Annotated[Literal["party", "gm"], one_of(("party", "gm"), "chooser")] = "party"
    option: Annotated[tuple[HazardOption, ...], Field(max_length=MOST_OPTIONS)]

    @model_validator(mode="after")
    def _is_a_choice(self) -> Self:
        if not 2 <= len(self.option) == len({option.label for option in self.option}):
            raise ValueError("A choice needs two or more options, each with a label of its own.")
        return self


class Bites(TomlTable):
    failed: Dice | None = None
    full: Dice | None = None
    half: Dice | None = None
    quarter: Dice | None = None
    eighth: Dice | None = None

    def on(self, column: Column) -> str | None:
        return (self.failed, self.full, self.half, self.quarter, self.eighth)[column]


class Swarm(TomlTable):
    do: Literal["swarm"]
    bites: Bites
    per_bite: Amounts
    cause: CauseName
    disease: Percent = 0
    unless: Name | None = None


class Pit(TomlTable):
    do: Literal["pit"]
    width: Dice
    low_roof: Percent = 0
    drop: Dice
    rigging: Span


class Wall(TomlTable):
    do: Literal["wall"]
    height: Dice


class Fork(TomlTable):
    do: Literal["fork"]
    detour: Dice


class Dive(TomlTable):
    do: Literal["dive"]
    chance: Percent = 100
    length: Dice
    breath: Annotated[int, Field(ge=1)]

    @model_validator(mode="after")
    def _is_short_enough(self) -> Self:
        if highest(self.length) > MOST_BREATHS * self.breath:
            raise ValueError(f"The limit is {MOST_BREATHS} checks. Raise breath or lower length.")
        return self


Effect = Simple | Check | Choice | Swarm | Pit | Wall | Fork | Dive
Effects = Annotated[
    tuple[Annotated[Effect, Field(discriminator="do")], ...], Field(max_length=MOST_EFFECTS)
]
