"""Text as data. A rule says what happened, and it is put into words only if it is shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

UNITS = object()
"""Among a phrase's values, this stands for the campaign's units."""


@dataclass(init=False, unsafe_hash=True)
class Phrase:
    """A call that gives words, put off until they are wanted. Its values may be phrases."""

    wording: Callable[..., str]
    values: tuple[object, ...]

    def __init__(self, wording: Callable[..., str], *values: object) -> None:
        self.wording, self.values = wording, values

    def __str__(self) -> str:
        raise TypeError("A phrase has no words yet: nest it with say(), or use Campaign.word")


Text = str | Phrase


def say(template: str, *values: object) -> Phrase:
    """`say("{} falls {}", name, Length(feet))`. What users type goes in the values."""
    return Phrase(str.format, template, *values)


def joined(between: str, parts: Iterable[Text]) -> Text:
    """Leaving out any that are empty."""
    kept = tuple(filter(None, parts))
    if len(kept) < 2:
        return kept[0] if kept else ""
    return say(between.join(["{}"] * len(kept)), *kept)


def word(text: Text, units: str) -> str:
    if isinstance(text, str):
        return text
    values = [
        word(value, units) if isinstance(value, Phrase) else units if value is UNITS else value
        for value in text.values
    ]
    return text.wording(*values)
