"""A quick `dataclasses.replace`, for the records that every move copies many times."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def changed(record: T, /, **changes: Any) -> T:
    kind: type = type(record)
    places, read = _layout(kind)
    values = list(read(record))
    for name, value in changes.items():
        values[places[name]] = value
    copy: T = kind(*values)
    return copy


@cache
def _layout(kind: type) -> tuple[dict[str, int], Callable[[Any], tuple[Any, ...]]]:
    names = [field.name for field in fields(kind)]
    return {name: place for place, name in enumerate(names)}, attrgetter(*names)
