"""Plain text that stays plain in Discord, and fits."""

import re
from functools import lru_cache

from rules.campaign.names import tidy

_MARKUP = re.compile(
    # Each starts with its own character, so that the search can skip over all the others.
    r"\\|\*|_|~|\||`|<"  # emphasis, code, spoilers, and mentions, timestamps or emoji in brackets
    r"|\((?<=\]\()"  # masked links
    r"|:(?=//|[\w+-]+:)"  # bare links and :emoji:
    r"|\.(?<=discord\.)(?=gg/)"  # invites, which are links even without a scheme
    r"|#(?<=^.)|>(?<=^.)|\+(?<=^.)|-(?<=^.)",  # headings, quotes and lists
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)]) ")
_RTL_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RTL_RUN = re.compile(f"{_RTL_LETTER}(?: ?{_RTL_LETTER})*")


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """One line, shown exactly as written."""
    escaped = _MARKUP.sub(lambda mark: f"\\{mark[0]}", tidy(text)).replace("@", "@\u200b")
    if escaped[:1].isdigit():
        escaped = _NUMBERED.sub(r"\1\\\2 ", escaped)
    # Isolated, a right-to-left name cannot turn the numbers beside it around.
    return (
        escaped if escaped.isascii() else _RTL_RUN.sub(lambda run: f"\u2068{run[0]}\u2069", escaped)
    )


def size(text: str) -> int:
    """In UTF-16 units, the larger of the two ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"
