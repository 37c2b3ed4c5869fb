"""A quick `dataclasses.replace`, for the records that every move copies many times.

They are declared without slots, which also lets them keep what a `cached_property` works out.
"""

from dataclasses import fields, replace
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


def changed(record: T, /, **changes: object) -> T:
    """The copy keeps nothing that was worked out from the original."""
    kind: type = type(record)
    names = _field_names(kind)
    if not (hasattr(record, "__dict__") and changes.keys() <= names):
        return replace(record, **changes)
    values = vars(record) | changes
    while len(values) > len(names):
        values.popitem()  # Cached values come after the fields, which were all set first.
    copy: T = object.__new__(kind)
    object.__setattr__(copy, "__dict__", values)
    return copy


@cache
def _field_names(kind: type) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind))
