"""A quick `dataclasses.replace`, for the records that every move copies many times.

They are declared without slots, which also lets them keep what a `cached_property` works out.
"""

from dataclasses import fields, replace
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")
_new, _set = object.__new__, object.__setattr__


def changed(record: T, /, **changes: object) -> T:
    """The copy keeps nothing that was worked out from the original."""
    kind: type = type(record)
    names = _field_names(kind)
    if not (names and names.issuperset(changes)):
        return replace(record, **changes)
    values = record.__dict__ | changes
    while len(values) > len(names):
        values.popitem()  # Cached values come after the fields, which were all set first.
    copy: T = _new(kind)
    _set(copy, "__dict__", values)
    return copy


@cache
def _field_names(kind: type) -> frozenset[str]:
    """None of them if it has slots, so that `replace` copies it."""
    return frozenset(() if hasattr(kind, "__slots__") else (field.name for field in fields(kind)))
