"""Where a swim leads. Water is known by its width and the shore that it was first swum from [R]."""

from dataclasses import dataclass
from fractions import Fraction

from rules.campaign.character import Character
from rules.campaign.places import site_of
from rules.campaign.state import Campaign
from rules.engine.scene import Scene
from rules.engine.sites import new_site, stand

POOL_FEET = 10
"""A swim no longer than this ends in the same place [H]."""


@dataclass(frozen=True, slots=True)
class Water:
    shore: int
    width: int

    def position(self, campaign: Campaign, character: Character) -> int | None:
        """In feet from the first shore, or None for someone who is not at this water."""
        if (key := site_of(campaign, character)) is None:
            return None
        site = campaign.site(key)
        if key == self.shore:
            return 0
        return site.out if (site.shore, site.width) == (self.shore, self.width) else None

    def site_at(self, scene: Scene, out: int) -> int:
        if out == 0:
            return self.shore
        for site in scene.campaign.sites.values():
            if (site.shore, site.width, site.out) == (self.shore, self.width, out):
                return site.id
        length = scene.campaign.length
        name = f"the far shore of a {length(self.width)} swim"
        if out < self.width:
            name = f"a spot in open water, {length(min(out, self.width - out))} from a shore"
        return scene.update(new_site(scene, name), shore=self.shore, width=self.width, out=out).id


@dataclass(frozen=True, slots=True)
class Course:
    """From one position in the water to another."""

    water: Water
    start: int
    goal: int

    @property
    def feet(self) -> int:
        return abs(self.goal - self.start)

    def carry(self, scene: Scene, swimmers: list[Character], share: Fraction = Fraction(1)) -> None:
        """Move them that much of the way."""
        out = round(self.start + (self.goal - self.start) * share)
        if out != self.start:
            stand(scene, swimmers, self.water.site_at(scene, out))


def water_around(campaign: Campaign, character: Character) -> Water | None:
    """The water that they are out in, or on the far shore of."""
    site = campaign.sites.get(site_of(campaign, character) or 0)
    return Water(site.shore, site.width) if site and site.shore is not None else None


def course_across(campaign: Campaign, swimmer: Character, feet: Fraction) -> Course | None:
    """From a shore. A pool leads nowhere new, and nor does a swim that is part of a crossing."""
    site, width = site_of(campaign, swimmer), round(feet)
    if site is None or width <= POOL_FEET or campaign.obstacles_of(swimmer):
        return None
    if (water := water_around(campaign, swimmer)) and water.width == width:
        return Course(water, width, 0)
    return Course(Water(site, width), 0, width)


def course_to(campaign: Campaign, swimmer: Character, other: Character) -> Course | None:
    """To someone else, if the same water joins them."""
    for water in filter(None, (water_around(campaign, c) for c in (other, swimmer))):
        start, goal = (water.position(campaign, c) for c in (swimmer, other))
        if start is not None and goal is not None:
            return Course(water, start, goal)
    return None


def course_ashore(campaign: Campaign, swimmer: Character) -> Course | None:
    """To the nearer shore, for someone out in the water."""
    water = water_around(campaign, swimmer)
    out = water.position(campaign, swimmer) if water else None
    if water is None or out is None or out >= water.width:
        return None
    return Course(water, out, 0 if 2 * out <= water.width else water.width)
