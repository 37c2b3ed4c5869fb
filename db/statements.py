"""The little of a connection that an action needs, so that SQLite can offer it more quickly."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, Delete, Insert, Select, Update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.tables import metadata

T = TypeVar("T")
Values = dict[str, Any]
Found = Mapping[Any, Any]
Query = Select[*tuple[Any, ...]]
Statement = Insert | Update | Delete
Write = tuple[Statement, Values]

_TABLE_ORDER: dict[object, int] = {table: at for at, table in enumerate(metadata.sorted_tables)}


class Runner(ABC):
    """Statements are built once and kept, with every value that varies as a parameter."""

    dialect: str

    @abstractmethod
    def rows(self, query: Query, values: Values) -> Sequence[Found]:
        """Select only numbers and text: other types are not converted."""

    def first(self, query: Query, values: Values) -> Found | None:
        return next(iter(self.rows(query, values)), None)

    @abstractmethod
    def write(self, statement: Statement, rows: Sequence[Values]) -> int:
        """Once for each set of values. Given only one, it returns how many rows it changed."""


Job = Callable[[Runner], T]


class ConnectionRunner(Runner):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.dialect = connection.dialect.name

    def rows(self, query: Query, values: Values) -> Sequence[Found]:
        return self._connection.execute(query, values).mappings().all()

    def write(self, statement: Statement, rows: Sequence[Values]) -> int:
        return self._connection.execute(statement, rows).rowcount


async def run_on(connection: AsyncConnection, job: Job[T]) -> T:
    """Do the job as part of that connection's transaction."""
    return await connection.run_sync(lambda inner: job(ConnectionRunner(inner)))


def write_all(runner: Runner, writes: Iterable[Write]) -> None:
    """Each statement once, with all its values. A table comes before those that refer to it."""
    grouped = defaultdict(list)
    for statement, values in writes:
        grouped[statement].append(values)
    for statement in sorted(grouped, key=lambda statement: _TABLE_ORDER[statement.table]):
        runner.write(statement, grouped[statement])
