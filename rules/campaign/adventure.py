"""What a GM has prepared, and the record of a crossing that outlasts its being crossed."""

from dataclasses import dataclass, replace

from rules.campaign.route import Pitch, Route
from rules.campaign.site import GROUND, Site


@dataclass(frozen=True, slots=True)
class CrossingPlan:
    """A way from one site to another. While anyone is on it, there is also an `Obstacle`."""

    id: int
    name: str
    kind: str
    length: str
    """With its unit."""
    start_site: int = GROUND
    end_site: int = GROUND
    description: str = ""
    fields: str = "{}"
    """The other options of /hazard start, as JSON."""
    prepared: bool = False
    """It was revealed, so those who stand at its start are offered it."""


Stage = Route | CrossingPlan


@dataclass(frozen=True, slots=True)
class Adventure:
    """For GMs alone. One with no name holds whatever they have hidden by commands."""

    id: int
    name: str = ""
    description: str = ""
    source: str = ""
    """Its house rules and tables, as TOML. They come into force when it begins."""
    sites: tuple[Site, ...] = ()
    """As they are once someone arrives. The first is where it starts."""
    routes: tuple[Route, ...] = ()
    crossings: tuple[CrossingPlan, ...] = ()
    """Like the routes, only those that are still hidden."""
    stages: tuple[int, ...] = ()
    """The ids of all its routes and crossings, hidden or not."""
    start: int | None = None
    """Where the party stood when it began, which stands in for its first site."""
    visits: tuple[tuple[int, int], ...] = ()
    """Each site that brings gear or weather, with a character who has been there."""

    @property
    def hidden(self) -> list[Stage]:
        """In the order in which they were prepared."""
        stages: list[Stage] = [*self.routes, *self.crossings]
        return sorted(stages, key=lambda stage: stage.id)


@dataclass(frozen=True, slots=True)
class Secret:
    """For GMs alone: what they know of an adventure, site, route, crossing or pitch."""

    id: int
    about: int
    note: str = ""
    pitch: Pitch | None = None
    """The pitch as it really is, where its route has only a stand-in."""
    weather: str = ""
    """It sets in when someone reaches the site or the hidden pitch."""
    gear: str = ""
    """What each character gains at the site, as /gear add takes it."""


def ends(stage: Stage) -> tuple[int, int]:
    """The site that it starts from, and the one that it leads to."""
    if isinstance(stage, CrossingPlan):
        return stage.start_site, stage.end_site
    return (stage.top_site, stage.foot_site) if stage.descent else (stage.foot_site, stage.top_site)


def between(stage: Stage, start: int, end: int) -> Stage:
    if isinstance(stage, CrossingPlan):
        return replace(stage, start_site=start, end_site=end)
    foot, top = (end, start) if stage.descent else (start, end)
    return replace(stage, foot_site=foot, top_site=top)
