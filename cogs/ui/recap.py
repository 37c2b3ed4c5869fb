"""How things stand and what mattered lately, cut down to one screen of a phone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from textwrap import shorten

from rules.campaign.places import groups, show_place
from rules.campaign.state import Campaign
from rules.engine.report import Heading, Moment, MomentKind, Section, Story
from rules.engine.several import MOST_NAMES, show_names
from rules.views.moments import merged, rank
from rules.views.turns import whose_move
from rules.wording import listing

BREAK = timedelta(hours=6)
"""A gap this long ends a sitting."""
LETTERS_A_LINE = 38
LINES_OF_HISTORY = 12
MOST_PLACES = MOST_MOVES = 3
_ICONS: dict[MomentKind, str] = {
    "note": "📌",
    "death": "💀",
    "summit": "🏁",
    "rescue": "🤝",
    "down": "🩸",
    "fall": "💥",
    "other": "▫️",
}


@dataclass(frozen=True, slots=True)
class Sitting:
    when: datetime
    lines: tuple[str, ...]
    left_out: int


def standing(campaign: Campaign, heading: Heading | None) -> tuple[Section, Section]:
    """Where everyone is, and whose move it is."""
    places = [
        f"{_who(campaign, [c.name for c in group])}: {show_place(campaign, group[0])}"
        for group in groups(campaign, campaign.party)
    ]
    where = _first(places, MOST_PLACES) or ["Nobody is in the party."]
    if down := [character for character in campaign.party if not character.hp]:
        where.append(f"Down at 0 HP: {show_names(down)}")
    moves = [
        shorten(line, 3 * LETTERS_A_LINE, placeholder="…") for line in whose_move(campaign, heading)
    ]
    moves = _first(moves, MOST_MOVES) or ["Anyone's."]
    return Section("Where we are", tuple(where)), Section("Whose move", tuple(moves))


def sittings(campaign: Campaign, log: Iterable[tuple[datetime, Story]]) -> list[Sitting]:
    """From a log that comes newest first. The latest sitting has first call on the room."""
    runs: list[list[tuple[datetime, Story]]] = []
    for when, story in log:
        if not runs or runs[-1][-1][0] - when >= BREAK:
            runs.append([])
        runs[-1].append((when, story))
    told, room = [], LINES_OF_HISTORY
    for run in runs:
        moments = merged(moment for _, story in reversed(run) for moment in _moments(story))
        lines: dict[Moment, str] = {}
        room -= 1  # For its date.
        newest_first = moments[::-1]
        for moment in sorted(newest_first, key=rank):
            parts = _ICONS[moment.kind], _who(campaign, moment.who), moment.text
            line = " ".join(filter(None, parts))
            if (size := ceil(len(line) / LETTERS_A_LINE)) <= room:
                lines[moment], room = line, room - size
        if lines:
            in_order = tuple(lines[moment] for moment in moments if moment in lines)
            told.append(Sitting(run[0][0], in_order, len(moments) - len(lines)))
        if len(lines) < len(moments):
            break
    return told[::-1]


def _moments(story: Story) -> tuple[Moment, ...]:
    """An entry that was never marked has only its tone to go by."""
    if story.moments is not None:
        return story.moments
    text = ": ".join(filter(None, (story.title, story.summary)))
    return (Moment("fall" if story.tone == "bad" else "other", text),)


def _who(campaign: Campaign, names: Sequence[str]) -> str:
    everyone = len(names) > 2 and set(names) == {character.name for character in campaign.party}
    return "The party" if everyone else listing(names, most=MOST_NAMES)


def _first(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], f"{len(lines) - most + 1} more: see /party"]
