"""Threads for the rules, which take turns so that the event loop is never crowded out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
LONGEST_TURN = 0.02
"""Seconds, after which a job carries on beside the others."""
_THREADS = ThreadPoolExecutor(16)


def in_thread(job: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
    """Not in asyncio's own few threads, where it could wait behind pictures and exports."""
    return asyncio.get_running_loop().run_in_executor(_THREADS, job, *arguments)


class Workers:
    """Python runs one thread at a time. Started all at once, a burst of jobs would end no sooner,
    and the loop would send no card until nearly the last had.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self.in_hand = 0
        """The jobs that have their turn or wait for it."""

    async def run(self, job: Callable[[], T]) -> T:
        self.in_hand += 1
        try:
            async with self._turn:
                running = in_thread(job)
                await asyncio.wait([running], timeout=LONGEST_TURN)
        finally:
            self.in_hand -= 1
        return await running
