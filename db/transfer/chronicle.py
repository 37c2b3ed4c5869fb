"""The expedition as Markdown that any player may read."""

import re
from collections.abc import Callable, Iterable, Iterator

from db.transfer.format import ExportedEntry
from db.transfer.packing import PackedFile
from rules.campaign.clock import show_time
from rules.campaign.state import Campaign
from rules.characters.importing import show_briefly
from rules.wording import plural

Escape = Callable[[str], str]
_MARKUP = re.compile(
    r"[\\`*_\[\]<>&~|#$@]"  # emphasis, code, links, HTML, tables and mathematics
    r"|:(?=\S)(?!\d)|(?<=www)\."  # bare links and :emoji:
    r"|^[+=-]",  # lists and rules
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ROOM_FOR_A_NOTE = 100


def chronicle(
    campaign: Campaign, log: Iterable[ExportedEntry], room: int, clean: Escape
) -> PackedFile:
    """From a log that comes newest first, in at most `room` bytes."""

    def escape(text: str) -> str:
        return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", clean(text).strip()))

    opening = _paragraphs(_opening(campaign, escape))
    room -= len(opening) + _ROOM_FOR_A_NOTE
    passages: list[bytes] = []
    last = 0
    for entry in log:
        last = last or entry.number
        passage = _paragraphs(_passage(entry, escape))
        if (room := room - len(passage)) < 0:
            break
        passages.append(passage)
    left_out = last - len(passages)
    if left_out:
        passages.append(
            f"*Left out for size: the oldest {left_out:,} of the entries.*\n\n".encode()
        )
    return PackedFile(opening + b"".join(reversed(passages)), ".md", left_out)


def _paragraphs(texts: Iterator[str]) -> bytes:
    return "".join(f"{text}\n\n" for text in texts if text).encode()


def _opening(campaign: Campaign, escape: Escape) -> Iterator[str]:
    yield f"# {escape(campaign.name)}"
    yield f"The story up to {show_time(campaign.clock)}."
    if campaign.characters:
        yield "## The party"
        yield "\n".join(
            f"- {escape(show_briefly(character))}{' · dead' * character.dead}"
            for character in campaign.characters.values()
        )
    if campaign.routes:
        yield "## The routes"
        yield "\n".join(
            f"- {escape(route.name)}: {campaign.length(route.height)} in"
            f" {plural(len(route.pitches), 'pitch', 'pitches')} ({route.ruleset})"
            for route in campaign.routes.values()
        )
    yield "## What happened"


def _passage(entry: ExportedEntry, escape: Escape) -> Iterator[str]:
    story = entry.story.without_secrets()
    yield f"### {entry.number}. {escape(story.title)}{' (undone)' * entry.undone}"
    if entry.undone:
        return
    yield story.footer and f"*{escape(story.footer)}*"
    yield story.summary and f"**{escape(story.summary)}**"
    steps = (f"{s.icon} {s.text}{f' ({s.why})' * bool(s.why)}" for s in story.steps)
    yield "\n".join(f"- {escape(line)}" for line in (*steps, *story.changes))
