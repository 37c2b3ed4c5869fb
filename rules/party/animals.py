"""Pack animals, when a party takes to a route: hauled from ledge to ledge, or left [R]."""

from collections.abc import Sequence

from rules.campaign.character import Character
from rules.campaign.places import companions, height_on, together
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.gear.hauling import loads_for, rope_reaches
from rules.wording import listing


def animals_with(
    campaign: Campaign, team: Sequence[Character], route: Route, end: float, on_a_rope: bool
) -> list[Character]:
    """Those short of the end that stand with the team, or if asked are within a rope of it."""
    animals = (c for c in campaign.party if c.is_animal)
    if not (waiting := [c for c in animals if height_on(campaign, c, route) not in (None, end)]):
        return []
    roped = {
        load.owner.id
        for hauler in (team if on_a_rope else ())
        for load in loads_for(campaign, hauler)
        if load.pack is None and rope_reaches(campaign, hauler, load)
    }
    near = (c for c in waiting if c.id in roped or any(together(campaign, c, o) for o in team))
    return [animal for animal in near if not _stays_with_its_owner(campaign, animal, team)]


def _stays_with_its_owner(campaign: Campaign, animal: Character, team: Sequence[Character]) -> bool:
    keepers = (c for c in companions(campaign, animal) if not c.is_animal)
    return animal.owner in {c.owner for c in keepers} - {c.owner for c in team}


def show_animals(animals: Sequence[Character]) -> str:
    return listing((animal.name[:30] for animal in animals), most=3)
