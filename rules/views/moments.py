"""What mattered in an action, from its beats and from what it changed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from rules.campaign.character import Character
from rules.campaign.places import has_footing, height_on, say_height, show_crossing, site_of
from rules.campaign.state import Campaign
from rules.engine.prompts import Answer
from rules.engine.report import Beat, Heading, Mark, Moment, MomentKind
from rules.text import say

MOST_KEPT = 30
"""Of one action."""


def moments_of(before: Campaign, after: Campaign, beat: Beat) -> tuple[Moment, ...]:
    marks = [*_marks(beat), *_arrivals(before, after, beat), *_fates(before, after)]
    found = merged(Moment(m.kind, after.word(m.text), _name(after, m.character)) for m in marks)
    kept = set(sorted(found, key=rank)[:MOST_KEPT])
    return tuple(moment for moment in found if moment in kept)


def rank(moment: Moment) -> int:
    """The weightiest is lowest."""
    return get_args(MomentKind).index(moment.kind)


def merged(moments: Iterable[Moment]) -> list[Moment]:
    """The same thing is said once, where it was last said, of everyone that it is true of."""
    people: dict[Moment, dict[str, None]] = {}
    for moment in moments:
        thing = replace(moment, who=())
        people[thing] = people.pop(thing, {}) | dict.fromkeys(moment.who)
    return [replace(moment, who=tuple(who)) for moment, who in people.items()]


def heading_of(before: Campaign, after: Campaign, beat: Beat) -> Heading | None:
    """Someone who falls or is lowered says nothing of where the party means to go."""
    fallen = _fallen(beat)
    for was, now in _travellers(before, after, beat):
        route = after.route_of(now)
        if route and now.id not in fallen and now.can("climb") and has_footing(after, now):
            start = height_on(before, was, route)
            if start is not None and start != now.place.height:
                return Heading(route.id, down=now.place.height < start)
    return None


def _name(campaign: Campaign, key: int | None) -> tuple[str, ...]:
    return () if key is None else (campaign.characters[key].name,)


def _marks(beat: Beat) -> Iterator[Mark]:
    for event in beat.steps:
        if isinstance(event, Mark):
            yield event
        elif isinstance(event, Beat):
            yield from _marks(event)


def _fallen(beat: Beat) -> set[int | None]:
    return {mark.character for mark in _marks(beat) if mark.kind == "fall"}


def _pairs(before: Campaign, after: Campaign) -> Iterator[tuple[Character, Character]]:
    for now in after.characters.values():
        if (was := before.characters.get(now.id, now)) is not now:
            yield was, now


def _travellers(
    before: Campaign, after: Campaign, beat: Beat
) -> Iterator[tuple[Character, Character]]:
    """A GM's ruling takes no time. Nor may the choice that ends a move."""
    for was, now in _pairs(before, after):
        if was.place != now.place and (now.time > was.time or isinstance(beat.request, Answer)):
            yield was, now


def _arrivals(before: Campaign, after: Campaign, beat: Beat) -> Iterator[Mark]:
    fallen = _fallen(beat)
    for was, now in _travellers(before, after, beat):
        if route := after.route_of(now):
            end = 0 if route.descent else route.height
            there = now.place.height == end != height_on(before, was, route)
            if there and not now.dead and (end or now.id not in fallen):
                text = say("reached {} of {}", say_height(route, end), route.name)
                yield Mark("summit", text, now.id)
        for crossing in before.obstacles_of(was)[:1]:
            if site_of(after, now) == crossing.end_site:
                yield Mark("summit", f"got through {show_crossing(crossing)}", now.id)


def _fates(before: Campaign, after: Campaign) -> Iterator[Mark]:
    for was, now in _pairs(before, after):
        if was.dead != now.dead:
            yield Mark("death", "died" if now.dead else "came back to life", now.id)
        elif was.hp and not now.hp:
            yield Mark("down", "went down at 0 HP", now.id)
