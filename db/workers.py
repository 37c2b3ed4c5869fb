"""Threads for the rules, which take turns so that the event loop is never crowded out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
LONGEST_TURN = 0.02
"""Seconds, after which a job carries on beside the others."""


class Workers:
    """Python runs one thread at a time. Started all at once, a burst of jobs would end no sooner,
    and the loop would send no card until nearly the last had.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(16)
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        async with self._turn:
            running = asyncio.get_running_loop().run_in_executor(self._threads, job)
            await asyncio.wait([running], timeout=LONGEST_TURN)
        return await running
