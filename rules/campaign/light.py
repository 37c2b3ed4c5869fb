"""Who shares a light, how long it will last, and who is in the dark.

Fuel leaves a pack only as its owner's clock passes the time for lighting it, and packs take their
turns in a fixed order. So what is burnt does not depend on who moves first, and whoever is ahead
is lit by what is due to burn.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.campaign.character import Character
from rules.campaign.gear import Catalogue, Items
from rules.campaign.places import site_of
from rules.campaign.state import Campaign

Fuels = tuple[tuple[str, int, int], ...]
"""Each item that someone can burn, with how long one lasts and how many they have."""


@dataclass(frozen=True, slots=True)
class Burn:
    """Some of one fuel from one pack, each lit as the last goes out."""

    owner: Character
    fuel: str
    start: int
    each: int
    count: int
    is_stub: bool = False

    @property
    def end(self) -> int:
        return self.start + self.each * self.count


Whereabouts = tuple[int | None, ...]
"""A site, and then the route and the crossings that they are on."""


def _whereabouts(campaign: Campaign, character: Character) -> Whereabouts:
    crossings = [obstacle.id for obstacle in campaign.obstacles_of(character)]
    return site_of(campaign, character), character.place.route, *crossings


def _ways(campaign: Campaign, where: Whereabouts) -> set[int]:
    """With the routes and crossings that have an end at that site."""
    ways, site = set(where), where[0]
    ways.update(r.id for r in campaign.routes.values() if site in (r.foot_site, r.top_site))
    crossings = (o for o in campaign.obstacles.values() if not o.within)
    ways.update(o.id for o in crossings if site in (o.start_site, o.end_site))
    return {way for way in ways if way is not None}


def light_groups(campaign: Campaign) -> Mapping[int, tuple[int, ...]]:
    """For each of the party, all along the same way: those on one rope need one light [R]."""
    return campaign.once(light_groups, lambda: _groups(campaign))


def _groups(campaign: Campaign) -> dict[int, tuple[int, ...]]:
    places = {c.id: _whereabouts(campaign, c) for c in campaign.party}
    ways = {where: _ways(campaign, where) for where in set(places.values())}
    groups = {
        where: tuple(key for key, other in places.items() if not ours.isdisjoint(ways[other]))
        for where, ours in ways.items()
    }
    return {key: groups[where] for key, where in places.items()}


def members(campaign: Campaign, ids: Iterable[int]) -> tuple[Character, ...]:
    return tuple(map(campaign.characters.__getitem__, ids))


def sharing_light(campaign: Campaign, character: Character) -> tuple[Character, ...]:
    return members(campaign, light_groups(campaign).get(character.id, ()))


def bearer_of(group: tuple[Character, ...]) -> Character | None:
    bearers = [c for c in group if c.light.on and c.light.until]
    return max(bearers, key=lambda c: c.light.until, default=None)


def fuels_of(campaign: Campaign, character: Character) -> Fuels:
    house = campaign.house
    kinds = tuple([(name, fuel.burns, fuel.needs) for name, fuel in house.light.fuel.items()])
    return _fuels(character.items, house.catalogue, kinds)


@lru_cache(maxsize=256)
def _fuels(
    items: Items, catalogue: Catalogue, kinds: tuple[tuple[str, int, str | None], ...]
) -> Fuels:
    return tuple(
        (item.name, burns, item.count)
        for name, burns, needs in kinds
        if (item := catalogue.find(items, name)) and (not needs or catalogue.find(items, needs))
    )


def burns_to_come(campaign: Campaign, group: tuple[Character, ...]) -> Iterator[Burn]:
    """The bearer's pack goes first, and in each pack whatever was put out."""
    bearer = bearer_of(group)
    time = bearer.light.until if bearer else 0
    for owner in sorted((c for c in group if c.light.on), key=lambda c: c is not bearer):
        light = owner.light
        stubs = [(light.fuel, light.stub, 1)] if light.stub else []
        for number, (fuel, each, count) in enumerate((*stubs, *fuels_of(campaign, owner))):
            burn = Burn(owner, fuel, max(time, light.since), each, count, number < len(stubs))
            time = burn.end
            yield burn


def dark_at(campaign: Campaign, group: tuple[Character, ...]) -> int:
    flames = (character.light.until for character in group)
    return max((0, *flames, *(burn.end for burn in burns_to_come(campaign, group))))


def has_light(campaign: Campaign, character: Character) -> bool:
    group = light_groups(campaign).get(character.id, ())
    end = campaign.once((has_light, group), lambda: dark_at(campaign, members(campaign, group)))
    return character.time < end


def is_dark_place(campaign: Campaign, character: Character) -> bool:
    if (site := site_of(campaign, character)) is not None and campaign.site(site).dark:
        return True
    if site is None and (route := campaign.route_of(character)):
        return route.dark
    return any(obstacle.dark for obstacle in campaign.obstacles_of(character))


def in_the_dark(campaign: Campaign, character: Character) -> bool:
    return is_dark_place(campaign, character) and not has_light(campaign, character)
