"""A JSON document and a log as a file that Discord will carry."""

import gzip
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from db.transfer import limits
from db.transfer.spool import Spool
from rules.refusal import Refusal

_SEPARATOR = b",\n  "
_FRAME = 100
"""Room for the keys and brackets around the log."""


@dataclass(frozen=True, slots=True)
class Packed:
    data: bytes
    suffix: str
    left_out: int = 0
    """How many of the log's oldest entries are not in it."""


class Packer:
    """Takes a log newest first, until no file could hold more of it."""

    def __init__(self, document: dict[str, Any]) -> None:
        text = json.dumps(document, ensure_ascii=False, indent=1)
        self._head = text.removesuffix("\n}").encode(errors="replace")
        self._room = limits.LARGEST_UNPACKED - len(self._head) - _FRAME
        self.log = Spool()

    def take(self, lines: Iterable[bytes]) -> bool:
        """False once it is full."""
        for line in lines:
            self._room -= len(line) + len(_SEPARATOR)
            if self._room < 0 or len(self.log) == limits.MOST_ENTRIES:
                return False
            self.log.append(line)
        # The spool compresses in haste, but never to twice what the file will.
        return self.log.memory < 2 * limits.LARGEST_FILE

    def finish(self, entries: int) -> Packed:
        """The document whole, with as much as fits of the end of a log of so many `entries`."""
        kept = len(self.log)
        while True:
            data, suffix = _as_file(self._pieces(kept, entries - kept))
            if suffix == ".json" or len(data) <= limits.LARGEST_DOCUMENT:
                return Packed(data, suffix, entries - kept)
            if not kept:
                raise Refusal(
                    "That is too much for a Discord file, even compressed and with no log, and it"
                    " is never cut short. The bot's host can copy it from the database."
                )
            kept = int(kept * 0.95 * limits.LARGEST_DOCUMENT / len(data))

    def _pieces(self, kept: int, left_out: int) -> Iterator[bytes]:
        yield self._head + b',\n "log_left_out": %d,\n "log": [' % left_out
        for index, line in enumerate(islice(reversed(self.log), len(self.log) - kept, None)):
            yield (_SEPARATOR if index else _SEPARATOR[1:]) + line
        yield b"\n ]\n}"


def _as_file(pieces: Iterator[bytes]) -> tuple[bytes, str]:
    plain, compressed = io.BytesIO(), io.BytesIO()
    for piece in pieces:
        plain.write(piece)
        if plain.tell() > limits.COMPRESSED_OVER:
            with gzip.GzipFile(fileobj=compressed, mode="wb", compresslevel=6, mtime=0) as file:
                file.write(plain.getvalue())
                file.writelines(pieces)
            return compressed.getvalue(), ".json.gz"
    return plain.getvalue(), ".json"
