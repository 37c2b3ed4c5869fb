"""Sharing one process fairly: whoever asks for much waits behind their own requests."""

from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager
from weakref import WeakValueDictionary

from db.database import _WriteQueue


class Turns:
    """A queue for each key. Only the first in each goes on to compete with the others."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[Hashable, _WriteQueue] = WeakValueDictionary()

    def take(self, key: Hashable) -> AbstractAsyncContextManager[None]:
        return self._queues.setdefault(key, _WriteQueue()).turn()
