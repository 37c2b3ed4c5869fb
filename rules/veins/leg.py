"""The stretch of a pitch that one roll covers, and who else is on it."""

from dataclasses import dataclass, replace
from typing import Self

from rules.campaign.character import Character
from rules.campaign.clock import seconds_to_cover
from rules.campaign.places import height_on
from rules.campaign.route import Route, Span
from rules.campaign.state import Campaign
from rules.veins.grades import ABSEIL

FEET_A_MINUTE = 20


def climbing_time(feet: float) -> int:
    return seconds_to_cover(feet, FEET_A_MINUTE)


@dataclass(frozen=True, slots=True)
class Leg:
    """Plain numbers, so that a prompt can keep it."""

    route: int
    pitch: int
    grade: int
    """Whose chart a failure is rolled on."""
    foot: float
    top: float
    ledge: float
    """Where a fall stops."""
    start: float
    goal: float
    middle: float
    """Where things go wrong."""

    @classmethod
    def on(cls, route: Route, span: Span, grade: int, start: float, goal: float) -> Self:
        ledge, middle = route.ledge_below(span.top), (start + goal) / 2
        return cls(route.id, span.pitch.id, grade, span.foot, span.top, ledge, start, goal, middle)

    @property
    def down(self) -> bool:
        return self.goal < self.middle

    @property
    def low(self) -> float:
        return self.goal if self.down else 2 * self.middle - self.goal

    @property
    def length(self) -> float:
        return 2 * abs(self.goal - self.middle)

    @property
    def floor(self) -> float:
        """Nobody this low has any height to lose."""
        return self.low if self.grade == ABSEIL else self.ledge

    def dislodged_at(self, height: float) -> Self:
        """The trouble is where they are. Only on an abseil does it carry them on down."""
        goal = self.low if self.grade == ABSEIL else height
        return replace(self, start=height, goal=goal, middle=(height + goal) / 2)

    def span(self, campaign: Campaign) -> Span | None:
        """None once the GM has removed the pitch or changed its height."""
        route = campaign.routes.get(self.route)
        same = (self.pitch, self.foot, self.top)
        spans = route.spans if route else ()
        return next((s for s in spans if (s.pitch.id, s.foot, s.top) == same), None)

    def height_of(self, campaign: Campaign, character: Character) -> float | None:
        return height_on(campaign, character, campaign.routes[self.route])

    def others(self, campaign: Campaign, climber: Character) -> list[tuple[Character, float]]:
        """Everyone else from the pitch's top down to the ledge under it, with their heights."""
        heights = ((c, self.height_of(campaign, c)) for c in campaign.party if c.id != climber.id)
        return [(c, at) for c, at in heights if at is not None and self.ledge <= at <= self.top]

    def below(self, campaign: Campaign, climber: Character) -> tuple[Character, ...]:
        return tuple(c for c, height in self.others(campaign, climber) if height < self.middle)
