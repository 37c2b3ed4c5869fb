"""Big jobs take turns, so that the memory they need together is bounded too."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

from db.store import Store
from rules.refusal import Refusal

AT_ONCE = 2
"""In one process. With more than one, a small job need not wait for a large."""
_TURNS: WeakKeyDictionary[Store, tuple[set[int], asyncio.Semaphore]] = WeakKeyDictionary()


@asynccontextmanager
async def big_job(store: Store, user_id: int) -> AsyncIterator[None]:
    busy, slots = _TURNS.setdefault(store, (set(), asyncio.Semaphore(AT_ONCE)))
    if user_id in busy:
        raise Refusal(
            "Your last export, import or copy is still being made, and the limit is one at a time."
            " Try again when it has arrived."
        )
    busy.add(user_id)
    try:
        async with slots:
            yield
    finally:
        busy.remove(user_id)
