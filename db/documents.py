"""The rules' frozen data as JSON documents, and back."""

from functools import cache
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from rules.campaign.patch import HEADER
from rules.campaign.state import COLLECTIONS, Campaign

T = TypeVar("T")

PART_TYPES: dict[str, Any] = {
    **{name: get_type_hints(Campaign)[name] for name in HEADER},
    **{name: kind for kind, name in COLLECTIONS.items()},
}
"""The type of each header field, and of the entities in each collection."""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def prepare(*kinds: Any) -> None:
    """Do now what the first action would otherwise wait for."""
    for kind in (*PART_TYPES.values(), *kinds):
        _adapter(kind)


def dump(kind: Any, value: object) -> Any:
    return _adapter(kind).dump_python(value, mode="json")


def parse(kind: type[T], document: object) -> T:
    """A field that is not known is refused: dropping it would lose it at the next write."""
    value: T = _adapter(kind).validate_python(document, extra="forbid")  # type: ignore[arg-type]
    return value


def parse_json(kind: type[T], text: str, *, strict: bool = False) -> T:
    """`strict` is for a file from outside: no unknown key, and no value of a near type."""
    extra: Any = "forbid" if strict else None
    value: T = _adapter(kind).validate_json(text, strict=strict, extra=extra)  # type: ignore[arg-type]
    return value
