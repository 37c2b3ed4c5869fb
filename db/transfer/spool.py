"""A long log, held in little memory."""

import zlib
from collections.abc import Iterator

BATCH_BYTES = 256 * 1024
BATCH_LINES = 500
"""A batch is small enough to be written to the database without keeping anyone waiting."""


class Spool:
    """Lines of JSON, compressed a batch at a time."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._open: list[bytes] = []
        self._open_size = 0
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def append(self, line: bytes) -> None:
        self._open.append(line)
        self._open_size += len(line)
        self._count += 1
        if len(self._open) >= BATCH_LINES or self._open_size >= BATCH_BYTES:
            self._batches.append(zlib.compress(b"\n".join(self._open), level=1))
            self._open, self._open_size = [], 0

    @property
    def memory(self) -> int:
        return sum(map(len, self._batches))

    def batches(self) -> Iterator[list[bytes]]:
        yield from map(_lines, self._batches)
        if self._open:
            yield self._open

    def __iter__(self) -> Iterator[bytes]:
        for batch in self.batches():
            yield from batch

    def __reversed__(self) -> Iterator[bytes]:
        yield from reversed(self._open)
        for batch in reversed(self._batches):
            yield from reversed(_lines(batch))


def _lines(batch: bytes) -> list[bytes]:
    return zlib.decompress(batch).split(b"\n")
