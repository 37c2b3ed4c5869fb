"""The shape of the rulebook, which /help shows and the docs are generated from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from inspect import cleandoc


@dataclass(frozen=True, slots=True)
class Topic:
    """One screen of Markdown. [R] marks our ruling and [H] our own number."""

    title: str
    text: str
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Chapter:
    slug: str
    title: str
    about: str
    """What it covers, in a line of the contents."""
    credit: str
    topics: tuple[Topic, ...]


def topic(title: str, *blocks: str, keywords: str = "") -> Topic:
    """Each block is one paragraph, however it is wrapped, or a list made by `bullets`."""
    paragraphs = (
        block if block.startswith("- ") else " ".join(cleandoc(block).split()) for block in blocks
    )
    return Topic(title, "\n\n".join(paragraphs), tuple(filter(None, keywords.split(", "))))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {' '.join(line.split())}" for line in lines)


def rows(table: Iterable[Sequence[object]]) -> str:
    """A table as a list, since Discord shows no tables: '- **first**: the rest'."""
    return bullets(f"**{name}**: {', '.join(map(str, rest))}" for name, *rest in table)
