"""Buttons for what has been left: packs, caches and pack animals."""

from collections.abc import Iterable, Iterator

from rules.campaign.character import Character
from rules.campaign.left_packs import can_reach
from rules.campaign.load import food_room
from rules.campaign.state import Campaign
from rules.gear.hauling import Haul, can_haul, has_loads, loads_for
from rules.gear.taking import TakeGear
from rules.request import Offer

_MOST = 4


def load_offers(campaign: Campaign, people: Iterable[Character]) -> list[Offer]:
    if not has_loads(campaign):
        return []
    free = (c for c in people if c.can("act") and not campaign.prompt_for(c))
    offers: dict[str, Offer] = {}
    for person in free:
        for offer in _for(campaign, person):
            offers.setdefault(offer.label, offer)
    return list(offers.values())[:_MOST]


def _for(campaign: Campaign, person: Character) -> Iterator[Offer]:
    for pack in person.left_packs:
        fits = pack.items or pack.ropes or food_room(campaign, person)
        if fits and can_reach(campaign, pack, person):
            label = f"Pick up {person.name[:40]}'s {pack.noun}"
            yield Offer(label, TakeGear(character=person.id))
    for one in loads_for(campaign, person):
        mine = one.owner.id == person.id if one.pack else one.owner.owner == person.owner
        if mine and can_haul(campaign, person, one):
            haul = Haul(character=person.id, whose=(one.owner.id,))
            yield Offer(f"Haul {one.name[:60]}", haul, primary=not one.pack)
