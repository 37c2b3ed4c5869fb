"""Names as people type them: any case, spacing, accents or kind of apostrophe."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate, count
from typing import Protocol, TypeVar

from rules.campaign import limits
from rules.refusal import Refusal
from rules.request import Offer
from rules.wording import listing

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_IGNORED = re.compile("[\\s\u0300-\u036f'‘’ʼ`\"“”_‐-―-]")
_SEPARATOR = re.compile(r"\s*(?:[,;&+]|\band\b)\s*", re.IGNORECASE)


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
Word = TypeVar("Word", bound=str)


def tidy(text: str) -> str:
    """One line of printable text."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What two spellings of one name have in common."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", tidy(text)).casefold())


def new_name(text: str, what: str, taken: Iterable[Named] = ()) -> str:
    name = tidy(text)
    if not fold(name):
        raise Refusal(f"The {what} needs a name.")
    limits.require_room(len(name), limits.NAME_LENGTH, "letters in a name", "Shorten it.")
    if twin := exactly(name, taken):
        raise Refusal(f"The {what} name {twin.name} is already in use. Choose another.")
    return name


def unused_name(name: str, taken: Collection[Named]) -> str:
    """The name, with a number after it if need be."""
    stem = name[: limits.NAME_LENGTH - 4]
    numbered = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if not exactly(candidate, taken))


def as_prose(text: str | None) -> str:
    """A description or a note, as typed. 'none' is none."""
    prose = tidy(text or "")
    what = "characters in a description or a note"
    limits.require_room(len(prose), limits.DESCRIPTION, what, "Shorten it.")
    return "" if fold(prose) == "none" else prose


def exactly(text: str, things: Iterable[N]) -> N | None:
    typed = fold(text)
    return next((thing for thing in things if fold(thing.name) == typed), None)


def find(text: str, things: Iterable[N], what: str, *offers: Offer) -> N:
    """The thing with that name, or the only one that has a word of it: 'fang' for The Fang."""
    candidates = list(things)
    if found := exactly(text, candidates):
        return found
    typed = fold(text)
    partial = [thing for thing in candidates if typed and typed in map(fold, thing.name.split())]
    if len(partial) == 1:
        return partial[0]
    raise Refusal(_unknown(text, [thing.name for thing in partial or candidates], what), *offers)


def choose(text: str, words: Iterable[Word], what: str) -> Word:
    """One of a fixed set of words."""
    known = {fold(word): word for word in words}
    if fold(text) not in known:
        raise Refusal(_unknown(text, list(known.values()), what))
    return known[fold(text)]


def choose_many(text: str, words: Iterable[Word], what: str) -> tuple[Word, ...]:
    """Several of a fixed set, with or without commas. 'none' is none."""
    known = {fold(word): word for word in words}
    longest = max(map(len, known), default=0)
    chosen: list[Word] = []
    for part in split_list("" if fold(text) == "none" else text):
        typed = [word for word in part.split() if fold(word)] or [part]
        while typed:
            # Each typed word adds a letter at least, so no longer run of them could match.
            runs = enumerate(accumulate(map(fold, typed[:longest])), start=1)
            size, run = max(((n, run) for n, run in runs if run in known), default=(0, ""))
            if not size:
                raise Refusal(_unknown(" ".join(typed), list(known.values()), what))
            chosen.append(known[run])
            del typed[:size]
    return tuple(dict.fromkeys(chosen))


def split_list(text: str) -> list[str]:
    return [part for part in _SEPARATOR.split(tidy(text)) if part]


def _unknown(text: str, names: list[str], what: str) -> str:
    problem = f"There is no {what} called “{tidy(text)[: limits.NAME_LENGTH]}”."
    by_fold = {fold(name): name for name in names}
    if close := get_close_matches(fold(text), by_fold, n=1, cutoff=0.7):
        return f"{problem} Did you mean {by_fold[close[0]]}?"
    return f"{problem} Choose {listing(names, 'or', most=16)}." if names else problem
