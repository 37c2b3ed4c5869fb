"""A place in what was typed, and refusals that point at it."""

import re
import string

from rules.dice.notation.limits import MAX_LENGTH, MAX_TOTAL
from rules.refusal import Refusal

_QUOTED = 24
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# One character for one, so a position means the same in both texts. NFKC would read d6² as d62.
_FOLD = str.maketrans(
    {chr(ord(plain) + 0xFEE0): plain.lower() for plain in map(chr, range(0x21, 0x7F))}
    | {letter: letter.lower() for letter in string.ascii_uppercase}
    | dict.fromkeys("−‐‑‒–—➖", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | dict.fromkeys("÷∕➗", "/")
    | {"➕": "+"}
)


class Cursor:
    """Patterns match `folded`, which is in lower case with plain signs. Labels quote `typed`."""

    __slots__ = ("at", "folded", "typed")

    def __init__(self, text: str) -> None:
        is_ascii = text.isascii()
        self.typed = " ".join((text if is_ascii else _INVISIBLE.sub("", text)).split())
        self.folded = self.typed.lower() if is_ascii else self.typed.translate(_FOLD)
        self.at = 0
        if not self.typed.isprintable() and (found := _UNPRINTABLE.search(self.typed)):
            raise Refusal(
                f"Character {found.start() + 1} is unprintable (U+{ord(found[0]):04X}). "
                "Type the roll again, like 1d20+5."
            )

    @property
    def at_end(self) -> bool:
        return self.at == len(self.folded)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.folded, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.folded, self.at):
            self.at = found.end()
        return found

    def as_typed(self, found: re.Match[str], group: int) -> str:
        return self.typed[found.start(group) : found.end(group)].strip()

    def number(self, found: re.Match[str], group: int) -> int:
        number = int(found[group].replace(",", ""))
        if abs(number) > MAX_TOTAL:
            raise self.refusal(f"Numbers go up to {MAX_TOTAL:,}", "1d20+5", found.start(group))
        return number

    def refusal(self, problem: str, example: str, at: int | None = None) -> Refusal:
        """Say what is wrong at `at` (or here), and what would work."""
        at = self.at if at is None else at
        if ahead := self.typed[at:].strip():
            where = f"at “{ahead[:_QUOTED]}{'…' * (len(ahead) > _QUOTED)}”"
        else:
            where = f"after “{'…' * (at > _QUOTED)}{self.typed[-_QUOTED:]}”"
        return Refusal(f"{problem} ({where}). Try {example}.")


def start(text: str) -> Cursor:
    """A cursor at the start of a command that is neither too long nor empty."""
    if len(text) > MAX_LENGTH:
        raise Refusal(
            f"That is {len(text):,} characters, and a roll can have {MAX_LENGTH}. "
            "Try something shorter, like 1d20+5."
        )
    cursor = Cursor(text)
    if not cursor.typed.strip("; "):
        raise Refusal("There is nothing to roll. Try 1d20+5.")
    return cursor
