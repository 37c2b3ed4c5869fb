"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pydantic_core import from_json, to_json
from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Text,
    cast,
    func,
    make_url,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from db.errors import (
    DatabaseError,
    diagnose,
    diagnose_commit,
    diagnose_connect,
    explained_by,
)
from db.postgresql import postgresql_engine
from db.sqlite import DirectSQLite, sqlite_engine
from db.statements import Job, run_on
from db.workers import Workers

log = logging.getLogger(__name__)

T = TypeVar("T")
U = TypeVar("U")
LOCK_WAIT = 5.0
"""Seconds that a writer waits for another program's lock."""
_CROWD = 10
_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,
    "json_serializer": lambda document: to_json(document).decode(),
    "json_deserializer": from_json,
}


class _FairLock:
    """First come, first served, which SQLite's busy handler is not."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._last_error: DatabaseError | None = None

    async def __aenter__(self) -> None:
        known = self._last_error
        await self._lock.acquire()
        # When one gives up waiting, those behind it do too, rather than each wait in turn.
        if self._last_error and self._last_error is not known:
            self._lock.release()
            raise DatabaseError(self._last_error.reason)

    async def __aexit__(self, _: object, failure: BaseException | None, __: object) -> None:
        if isinstance(failure, DatabaseError) and failure.gave_up_waiting:
            self._last_error = failure
        self._lock.release()


class KeyedLocks:
    """A lock for each key, so that whoever asks for much waits behind their own requests."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, _FairLock] = WeakValueDictionary()

    def hold(self, key: Hashable) -> AbstractAsyncContextManager[None]:
        return self._locks.setdefault(key, _FairLock())

    def is_held(self, key: Hashable) -> bool:
        """Or waited for. A lock lasts only that long."""
        return key in self._locks


class Database:
    def __init__(self, url: str, *, foreign_keys: bool = True, inspecting: bool = False) -> None:
        """`inspecting` leaves the file exactly as it is, for one that may not be ours."""
        self.url = url
        self._is_sqlite = make_url(url).get_backend_name() == "sqlite"
        self._writers = KeyedLocks()
        self._workers = Workers()
        self._direct: DirectSQLite | None = None
        self._idle_writer = Lock()
        # Apart from the rest, so that no slow rule or picture stands in their way.
        self._read_threads, self._write_thread = ThreadPoolExecutor(3), ThreadPoolExecutor(1)
        if self._is_sqlite:
            pragmas = ["synchronous=FULL", "secure_delete=ON", f"foreign_keys={int(foreign_keys)}"]
            pragmas = [] if inspecting else ["journal_mode=WAL", *pragmas]
            self._engine = sqlite_engine(url, pragmas, LOCK_WAIT, **_OPTIONS)
            self._direct = DirectSQLite(url, pragmas, LOCK_WAIT, **_OPTIONS)
            self._reader = self._engine.execution_options(begin="BEGIN")
        else:
            self._engine = postgresql_engine(make_url(url), LOCK_WAIT, **_OPTIONS)
            self._reader = self._engine.execution_options(isolation_level="REPEATABLE READ")
            self._autocommitting = self._engine.execution_options(isolation_level="AUTOCOMMIT")

    @property
    def file(self) -> Path | None:
        """None on PostgreSQL."""
        return Path(make_url(self.url).database or "") if self._is_sqlite else None

    def queue_of(self, guild_id: int) -> int:
        """On PostgreSQL each server has its own queue. SQLite has one writer, so one queue."""
        return 0 if self._is_sqlite else guild_id

    @property
    def is_crowded(self) -> bool:
        """Whether many actions are on their way to the one writer."""
        return self._is_sqlite and self._workers.waiting > _CROWD

    def _write_lock(self, guild_id: int) -> AbstractAsyncContextManager[None]:
        return self._writers.hold(self.queue_of(guild_id))

    async def read(self, job: Job[T]) -> T:
        """Quicker than `reading`, but each of the job's statements has a snapshot of its own."""
        if self._direct:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._read_threads, self._direct.run, job)
        async with _connected(self._autocommitting) as connection:
            return await run_on(connection, job)

    async def read_then(self, job: Job[T], work: Callable[[T], U]) -> U:
        """Read, then work on the result in a thread, holding no connection and no lock."""
        if direct := self._direct:
            return await self._workers.run(lambda: work(direct.run(job)))
        return await self._workers.run(partial(work, await self.read(job)))

    async def write(self, guild_id: int, job: Job[T]) -> T:
        """Quicker than `writing`, for a job that only writes."""
        if self._direct:
            async with self._write_lock(guild_id):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._write_thread, self._direct.run, job)
        async with self.writing(guild_id) as connection:
            return await run_on(connection, job)

    @contextmanager
    def idle_writer(self) -> Iterator[Callable[[Job[Any]], Any] | None]:
        """A blocking `write`, for one thread at a time, while nobody else wants to write."""
        is_quiet = not (self._workers.waiting or self._writers.is_held(0))
        if self._direct and is_quiet and self._idle_writer.acquire(blocking=False):
            try:
                yield self._direct.run
            finally:
                self._idle_writer.release()
        else:
            yield None

    @asynccontextmanager
    async def writing(self, guild_id: int = 0) -> AsyncIterator[AsyncConnection]:
        async with self._write_lock(guild_id), _connected(self._engine) as connection:
            yield connection
            try:
                await connection.commit()
            except Exception as error:
                # After a failed commit the driver may still be inside its transaction.
                await connection.invalidate()
                raise diagnose_commit(error) from error

    @asynccontextmanager
    async def writing_locked(self, guild_id: int = 0) -> AsyncIterator[AsyncConnection]:
        """With a lock on the whole server, across processes, for when no row can be locked."""
        async with self.writing(guild_id) as connection:
            if not self._is_sqlite:
                lock = func.pg_advisory_xact_lock(cast(guild_id, BigInteger))
                await connection.execute(select(lock))
            yield connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """One consistent snapshot, which waits for no writer."""
        async with _connected(self._reader) as connection:
            yield connection

    async def erase_remnants(self, *, rebuild: bool) -> bool:
        """Leave no deleted bytes in SQLite's files. False if it cannot be done just now.

        secure_delete misses the stale copies that moving rows between pages leaves in their
        unused space. Only a `rebuild` removes those, and writers wait for it.
        """
        if not self._is_sqlite:
            return True
        async with self._write_lock(0), self._engine.connect() as connection:
            # Neither statement may run in a transaction, so they go straight to the driver.
            driver: Any = (await connection.get_raw_connection()).driver_connection
            try:
                if rebuild:
                    await driver.execute_fetchall("VACUUM")
                [(busy, *_)] = await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.OperationalError:
                log.exception("Could not wipe deleted data from the database file")
                return False
        return not busy

    async def close(self) -> None:
        await self._engine.dispose()
        if self._direct:
            await asyncio.to_thread(self._direct.close)

    aclose = close


async def replace_text(
    connection: AsyncConnection, column: Column[Any], old: str, new: str, *rows: ColumnElement[bool]
) -> None:
    """In a column of plain text or of JSON."""
    text = func.replace(cast(column, Text), old, new)
    # SQLite would read a cast to JSON as a cast to a number.
    value = text if connection.dialect.name == "sqlite" else cast(text, column.type)
    await connection.execute(column.table.update().where(*rows).values({column: value}))


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with explained_by(diagnose_connect):
        connection = await engine.connect()
    try:
        with explained_by(diagnose):
            yield connection
    finally:
        await connection.close()
