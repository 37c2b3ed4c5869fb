"""A choice that pauses a cascade. It is data, so it can wait a month for its answer."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.character import Place

PROMPT_VERSION = 1
"""Raise this when a stored consequence would change its meaning: older prompts then expire."""

Favour = Literal["rope", "gear", "line", "cache", "haul"]
"""One thing that a character is asked to lend, give up or do, in an action that is not theirs."""


@dataclass(frozen=True, slots=True)
class PromptOption:
    label: str
    kind: str
    fields: str
    """The consequence that it leads to, as JSON."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """Marks a prompt whose first option needs every answerer, or else a GM."""

    deed: str
    """In words, such as 'camp for 1 night'."""
    agreed: tuple[int, ...]
    """The characters who are willing, the proposer first."""
    time: int
    """The proposer's. The proposal lapses once that moves on."""
    aim: str = ""
    """The action, as JSON. A command with the same aim and party is agreement."""
    party: tuple[int, ...] = ()
    """Everyone who is in it, asked or not."""
    routine: bool = False
    """A standing order could agree to it."""
    divisible: bool = False
    """Some of the party could do it without the rest."""
    favours: tuple[tuple[int, Favour], ...] = ()
    """Who is asked for what. Unless they are of the party too, they agree to nothing more."""
    places: tuple[tuple[int, Place], ...] = ()
    """Where each of them is, so as to notice who has gone elsewhere."""

    @property
    def onlookers(self) -> set[int]:
        return {key for key, _ in self.favours} - {*self.party}


@dataclass(frozen=True, slots=True)
class Prompt:
    id: int
    question: str
    options: tuple[PromptOption, ...]
    """The first is the default."""
    answerers: tuple[int, ...] = ()
    """The characters whose players may answer. A GM always may."""
    subject: int | None = None
    """The character who waits on it. Moving them cancels it."""
    place: Place | None = None
    obstacle: int | None = None
    """The obstacle that waits on it. Ending that cancels it."""
    version: int = PROMPT_VERSION
    proposal: Proposal | None = None
