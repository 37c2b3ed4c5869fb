"""An uploaded export as JSON values, a part at a time and within the limits."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, NoReturn

import ijson

from db.transfer import limits
from db.transfer.format import InvalidExport, barred_characters
from rules.campaign.names import tidy
from rules.decoding import as_text
from rules.refusal import Refusal
from rules.wording import file_size

NOT_AN_EXPORT = "That is not a campaign export. Attach the .json or .json.gz from /campaign export."
_GZIP = b"\x1f\x8b"
_CHUNK = 64 * 1024
_LONGEST_TOKEN = 2 * limits.MIB
"""More than any text within the limits can take, however it is escaped."""
# Python would also read 1e999999999 as a fraction, and take hours over it.
_FRACTION = re.compile(r"\d{1,6}(/[1-9]\d{0,5}|\.\d{1,6})?")


class Reader:
    def __init__(self, data: bytes) -> None:
        self._path: list[str | int] = []
        self._events = self._parse(_chunks(data))
        self._allow(limits.STATE)

    def keys(self) -> Iterator[str]:
        """The document's own. The caller reads each one's `value` or `items` before the next."""
        next(self._events)
        yield from self._keys({})
        for _ in self._events:
            pass  # The parser objects to whatever follows, and gzip to a wrong checksum.

    def value(self) -> Any:
        self._allow(limits.STATE)
        return self._build(*next(self._events), str(self._path[-1]))

    def items(self) -> Iterator[Any]:
        """A list that is too long to hold at once: the log."""
        if next(self._events)[0] != "start_array":
            self._refuse("it should be a list")
        for event in self._elements(limits.MOST_ENTRIES):
            self._allow(limits.ENTRY)
            yield self._build(*event, "")

    def _allow(self, allowance: limits.Allowance) -> None:
        self._allowance = allowance
        self._values = self._text = self._file_text = 0

    def _keys(self, found: dict[str, Any]) -> Iterator[str]:
        for event, key in self._events:
            if event == "end_map":
                return
            if len(key) > limits.LONGEST_KEY:
                self._exceed(limits.LONGEST_KEY, "characters in a key")
            self._path.append(key)
            if key in found:
                self._refuse("it is given twice in one place")
            found[key] = None
            yield key
            self._path.pop()

    def _elements(self, most: int) -> Iterator[tuple[str, Any]]:
        for index, event in enumerate(self._events):
            if event[0] == "end_array":
                return
            if index == most:
                self._exceed(most, "entries in this list")
            self._path.append(index)
            yield event
            self._path.pop()

    def _build(self, event: str, value: Any, key: str) -> Any:
        self._values += 1
        if self._values > self._allowance.values:
            self._exceed(self._allowance.values, "values in this part of the file")
        if key == "slots" and not _FRACTION.fullmatch(str(value)):
            self._refuse("it should be a number or a fraction, such as 1/3")
        if event == "string":
            return self._string(value, key)
        if event == "number":
            if abs(value) >= limits.LARGEST_NUMBER:
                self._refuse("it is too large")
            # JSON has one kind of number, so another tool may write 8 as 8.0.
            return int(value) if value == int(value) else value
        if event in ("boolean", "null"):
            return value
        if len(self._path) >= limits.DEEPEST:
            self._refuse(f"it is nested more than {limits.DEEPEST} deep")
        if event == "start_array":
            most = limits.LONGEST_LONG_LIST if key in limits.LONG_LIST_KEYS else limits.LONGEST_LIST
            return [self._build(*element, key) for element in self._elements(most)]
        found: dict[str, Any] = {}
        for name in self._keys(found):
            found[name] = self._build(*next(self._events), name)
        return found

    def _string(self, text: str, key: str) -> str:
        if key in limits.FILE_KEYS:
            self._file_text += len(text)
            longest, used = limits.LONGEST_FILE_TEXT, self._file_text
            allowed = self._allowance.file_text
        else:
            self._text += len(text)
            longest, used, allowed = limits.LONGEST_TEXT, self._text, self._allowance.text
        if len(text) > longest:
            self._exceed(longest, "characters in this text")
        if used > allowed:
            self._exceed(allowed, "characters of such text in this part of the file")
        if barred := barred_characters(key).search(text):
            self._refuse(f"text cannot hold the character U+{ord(barred[0]):04X}")
        return tidy(text) if key == "name" else text

    def _parse(self, chunks: Iterator[bytes]) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser, unspent = ijson.basic_parse_coro(events, use_float=True), 0
        try:
            for chunk in chunks:
                parser.send(chunk)
                unspent = 0 if events else unspent + len(chunk)
                if unspent > _LONGEST_TOKEN:
                    self._exceed(limits.LONGEST_TEXT, "characters in a text")
                yield from events
                events.clear()
            parser.close()
        except (ijson.JSONError, UnicodeDecodeError) as error:
            # What came before the fault leads to its place.
            yield from events
            self._refuse(f"it is not valid JSON ({str(error).splitlines()[0].rstrip('.')})")
        yield from events

    def _exceed(self, limit: int, what: str) -> NoReturn:
        self._refuse(f"the limit is {limit:,} {what}")

    def _refuse(self, problem: str) -> NoReturn:
        parts = (f"[{p}]" if isinstance(p, int) else f".{ascii(p)[1:-1]}" for p in self._path)
        raise InvalidExport("".join(parts).lstrip(".") or "its outermost level", problem) from None


def _chunks(data: bytes) -> Iterator[bytes]:
    """As UTF-8, which one that unpacks to more than could be uploaded must already be."""
    file = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
    try:
        start = file.read(limits.LARGEST_FILE + 1)
        if len(start) <= limits.LARGEST_FILE:
            start = as_text(start).encode(errors="replace")
        if not re.match(rb"\s*\{", start):
            raise Refusal(NOT_AN_EXPORT)
        yield from (start[at : at + _CHUNK] for at in range(0, len(start), _CHUNK))
        while chunk := file.read(_CHUNK):
            if file.tell() > limits.LARGEST_UNPACKED:
                most = file_size(limits.LARGEST_UNPACKED)
                raise Refusal(f"That file unpacks to more than the limit of {most}.")
            yield chunk
    except (OSError, EOFError, zlib.error):
        raise Refusal("That compressed file is damaged or cut short. Download it again.") from None
