"""Committing the actions that are waiting together, so that they share one wait for the disk."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from db.database import Database
from db.errors import CommitInDoubt, DatabaseError
from db.statements import Runner, Write, write_all

LARGEST_BATCH = 50
GATHERING = 0.04
"""Seconds between commits in a burst, which makes for fewer of them."""


@dataclass(frozen=True, slots=True)
class Commit:
    """All that one action writes."""

    claim: Write
    """An update of the campaign's row. If it matches none, nothing else is written."""
    writes: Sequence[Write]
    confirm: Callable[[], None] = lambda: None
    """May still refuse, once any wait for the database is over."""


_Waiting = tuple[Commit, asyncio.Future[bool]]


def _apply(runner: Runner, commits: Sequence[Commit]) -> list[bool]:
    """Whether each one's claim held."""
    held = [runner.write(update, [values]) == 1 for update, values in (c.claim for c in commits)]
    claimed = [commit for commit, holds in zip(commits, held, strict=True) if holds]
    for commit in claimed:
        commit.confirm()
    write_all(runner, (write for commit in claimed for write in commit.writes))
    return held


class Committer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queues: dict[int, tuple[list[_Waiting], asyncio.Task[None]]] = {}

    def commit_here(self, commit: Commit) -> Future[bool] | None:
        """In the rule's own thread, which saves two trips. None if there is a commit to share."""
        with self._database.idle_writer() as write:
            if write is None or self._queues:
                return None
            result: Future[bool] = Future()
            try:
                result.set_result(write(partial(_apply, commits=[commit]))[0])
            except Exception as error:
                result.set_exception(error)
            return result

    async def commit(self, guild_id: int, commit: Commit) -> bool:
        """True once it is durable, or False if its claim failed."""
        key = self._database.queue_of(guild_id)
        if key not in self._queues:
            self._queues[key] = [], asyncio.create_task(self._drain(key))
        result: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queues[key][0].append((commit, result))
        return await result

    async def _drain(self, key: int) -> None:
        queue, _ = self._queues[key]
        try:
            while queue:
                if self._database.is_crowded:
                    await asyncio.sleep(GATHERING)
                batch = queue[:LARGEST_BATCH]
                del queue[:LARGEST_BATCH]
                try:
                    await self._write(key, batch)
                except DatabaseError as error:
                    _fail([*batch, *queue], error)
                    queue.clear()
        finally:
            del self._queues[key]

    async def _write(self, key: int, batch: list[_Waiting]) -> None:
        """Raises only what every other action in the queue would meet too."""
        commits = [commit for commit, _ in batch]
        try:
            held = await self._database.write(key, partial(_apply, commits=commits))
        except Exception as error:
            if isinstance(error, DatabaseError) and error.gave_up_waiting:
                raise
            if len(batch) == 1 or isinstance(error, CommitInDoubt):
                _fail(batch, error)
            else:
                # It was all rolled back. Alone, each fails only for a fault of its own.
                for waiting in batch:
                    await self._write(key, [waiting])
        else:
            for (_, result), holds in zip(batch, held, strict=True):
                if not result.done():
                    result.set_result(holds)


def _fail(batch: Iterable[_Waiting], error: Exception) -> None:
    for _, result in batch:
        if not result.done():
            result.set_exception(error)
