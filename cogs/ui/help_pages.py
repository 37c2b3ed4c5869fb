"""What /help knows: the commands from the tree itself, and the rulebook from the rules' data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from discord import app_commands

from cogs.ui.options import AnyCommand
from rules.campaign.names import fold
from rules.manual import Chapter
from rules.rulebook import CHAPTERS

MARKS = "[R] is our ruling where the post is silent; [H] is our own number."
COMMANDS = "Commands"


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    text: str
    """Our own Markdown."""
    names: tuple[str, ...] = ()
    """What else it is looked up by, its own short name first."""
    links: tuple[str, ...] = ()
    """The titles of the pages that it leads to."""
    footer: str = ""


def all_commands(tree: app_commands.CommandTree[Any]) -> list[AnyCommand]:
    commands = (c for c in tree.walk_commands() if isinstance(c, app_commands.Command))
    return sorted(commands, key=lambda command: (command.root_parent or command).name)


def usage(command: AnyCommand) -> str:
    required = (p.display_name for p in command.parameters if p.required)
    return " ".join((f"/{command.qualified_name}", *required))


def option_lines(command: AnyCommand) -> Iterator[str]:
    for option in command.parameters:
        choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
        among = f". One of {choices}" if choices else ""
        name = f"`{option.display_name}`{' (required)' if option.required else ''}"
        yield f"- {name}: {option.description}{among}"


def pages(tree: app_commands.CommandTree[Any]) -> list[Page]:
    return [*(page for chapter in CHAPTERS for page in _chapter_pages(chapter)), *_commands(tree)]


def search(text: str, among: list[Page]) -> list[Page]:
    """Best first: by title, then by another name, then by part of either, then by any mention."""
    wanted, words = fold(text), set(text.casefold().split())

    def rank(page: Page) -> int | None:
        title, names = fold(page.title), [fold(name) for name in page.names]
        whole = f"{page.title} {page.text}".casefold()
        tests = (
            wanted == title,
            wanted.removesuffix("s") in names[:1],
            wanted in names or wanted.removesuffix("s") in names,
            any(wanted in name for name in (title, *names)),
            all(word in whole for word in words),
        )
        return tests.index(True) if True in tests else None

    ranked = [(found, page) for page in among if (found := rank(page)) is not None]
    return [page for _, page in sorted(ranked, key=lambda pair: pair[0])]


def _chapter_pages(chapter: Chapter) -> Iterator[Page]:
    titles = tuple(f"{chapter.title}: {topic.title}" for topic in chapter.topics)
    yield Page(chapter.title, f"{chapter.credit}\n\nChoose a topic.", (chapter.slug,), titles)
    for title, topic in zip(titles, chapter.topics, strict=True):
        marks = MARKS if "[R]" in topic.text or "[H]" in topic.text else ""
        yield Page(title, topic.text, (topic.title, *topic.keywords), (chapter.title,), marks)


def _commands(tree: app_commands.CommandTree[Any]) -> Iterator[Page]:
    families: dict[str, list[AnyCommand]] = {}
    for command in all_commands(tree):
        families.setdefault((command.root_parent or command).name, []).append(command)
    overview = []
    for name, family in families.items():
        if group := family[0].root_parent:
            members = ", ".join(command.name for command in family)
            overview.append(f"- `/{name}` {members}: {group.description}")
            listed = "\n".join(f"- `{usage(c)}`: {c.description}" for c in family)
            yield Page(f"/{name}", listed, (name,), tuple(f"/{c.qualified_name}" for c in family))
        else:
            overview.append(f"- `/{name}`: {family[0].description}")
        for command in family:
            text = "\n".join((f"{command.description}\n", *option_lines(command)))
            yield Page(f"/{command.qualified_name}", text, (command.qualified_name,), (COMMANDS,))
    yield Page(COMMANDS, "\n".join(overview), footer="For its options, try /help topic: /climb")
