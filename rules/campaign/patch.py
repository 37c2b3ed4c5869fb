"""The difference between two states of a campaign: what the store writes and undo reverses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.campaign.character import Character
from rules.campaign.obstacle import Obstacle
from rules.campaign.prompt import Prompt
from rules.campaign.rope import Rope
from rules.campaign.route import Route
from rules.campaign.site import Site
from rules.campaign.state import COLLECTIONS, Campaign

HEADER = ("name", "rules", "settings", "gm_roles", "clock_floor")
"""The campaign's own fields that an undo restores."""


@dataclass(frozen=True, slots=True)
class Change:
    """An entity, or with id 0 a field of the header, before and after. None is absent."""

    part: str
    id: int
    before: Any
    after: Any


def diff(old: Campaign, new: Campaign) -> tuple[Change, ...]:
    changes = [
        Change(name, 0, getattr(old, name), getattr(new, name))
        for name in HEADER
        if getattr(old, name) != getattr(new, name)
    ]
    for name in COLLECTIONS.values():
        before, after = getattr(old, name), getattr(new, name)
        if before is not after:
            pairs = ((key, before.get(key), after.get(key)) for key in before | after)
            changes += [Change(name, key, a, b) for key, a, b in pairs if a is not b and a != b]
    return tuple(changes)


def restore(campaign: Campaign, images: Iterable[tuple[str, int, Any]]) -> Campaign:
    """Put back each (part, id, earlier value)."""
    for part, key, earlier in images:
        if part in HEADER:
            campaign = replace(campaign, **{part: earlier})
        elif earlier is not None:
            campaign = campaign.with_entity(earlier)
        elif key in getattr(campaign, part):
            campaign = campaign.without_entity(getattr(campaign, part)[key])
    return campaign


def references(entity: object) -> set[int]:
    """The ids of the things that this one cannot do without."""
    ids: Iterable[int | None] = ()
    match entity:
        case Character():
            place = entity.place
            ids = (entity.owner, entity.lent_to, place.route, place.line, place.site)
            ids = (*ids, *(pack.place.site for pack in entity.left_packs))
        case Site():
            ids = (entity.shore,)
        case Route():
            ids = (entity.foot_site, entity.top_site)
        case Rope():
            ids = (entity.carrier, entity.line.route if entity.line else None)
        case Obstacle():
            ids = (entity.start_site, entity.end_site, *(c.character for c in entity.crossers))
        case Prompt():
            ids = (entity.subject, entity.obstacle, *entity.answerers)
    return {key for key in ids if key}  # The ground, whose id is 0, is always there.


def loose_ends(campaign: Campaign) -> Iterator[int]:
    """Ids that something refers to but that are not there. A sound campaign has none."""
    entities = [e for name in COLLECTIONS.values() for e in getattr(campaign, name).values()]
    known = {entity.id for entity in entities} | set(campaign.lines)
    for entity in entities:
        yield from references(entity) - known
