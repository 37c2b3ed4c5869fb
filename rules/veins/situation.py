"""All that a Veins roll depends on: the stretch of rock, the rope, and what the climber knows."""

from dataclasses import dataclass
from typing import Self

from rules.campaign.character import Character, Scores
from rules.campaign.drops import Drop, drop_from
from rules.campaign.falls import FallChart, table_in_force
from rules.campaign.ledger import effective_scores
from rules.campaign.places import height_on, party_on
from rules.campaign.rope import RopeKind
from rules.campaign.route import Route, Span
from rules.campaign.state import Campaign
from rules.veins.climb_roll import ClimbRoll

FEET_A_MINUTE = 20  # [H]

# What a character remembers of a pitch.
STUDIED = "study"
"""How deeply, as a place in STUDIES. It lasts for retries [R]."""
CLIMBED = "climbed"
HOLDER = "rope held by"
"""Who held their rope on the last try, or NOBODY."""
START = "start"
"""Where help should leave someone who was heading down."""
NOBODY = 0


@dataclass(frozen=True, slots=True)
class Leg:
    """The stretch of a pitch that one roll covers. Plain numbers, so that a prompt can keep it."""

    route: int
    pitch: int
    grade: int
    """Whose chart a failure is rolled on."""
    foot: float
    top: float
    ledge: float
    """The nearest one at or under the pitch's foot."""
    start: float
    goal: float
    middle: float
    """Where things go wrong: half way along what was left to climb [R]."""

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
        heights = party_on(campaign, campaign.routes[self.route])
        return [(c, at) for c, at in heights if c.id != climber.id and self.ledge <= at <= self.top]

    def below(self, campaign: Campaign, climber: Character) -> tuple[Character, ...]:
        if campaign.routes[self.route].is_level(self.foot):
            return ()
        return tuple(c for c, height in self.others(campaign, climber) if height < self.middle)


@dataclass(frozen=True, slots=True)
class Belay:
    """A safety rope, and the character who holds it."""

    holder: int
    rope: RopeKind
    softens: bool = False


@dataclass(frozen=True, slots=True)
class Situation:
    name: str
    leg: Leg
    scores: Scores
    roll: ClimbRoll
    save_death: int
    fall_table: FallChart
    belay: Belay | None
    someone_below: bool
    drop: Drop
    """From where things go wrong."""
    partner: str = ""
    """The name of whoever holds the rope."""
    why_no_roll: str = ""
    """Why no roll is needed, if none is."""
    new_study: int = 0
    """The depth of the study that they make first, if it is deeper than they had."""

    @property
    def cushioned(self) -> bool:
        """A softening rope absorbs a fall's damage, and any injury from landing [R]."""
        return self.belay is not None and self.belay.softens


def situation_of(
    campaign: Campaign, climber: Character, leg: Leg, roll: ClimbRoll, belay: Belay | None = None
) -> Situation:
    route = campaign.routes[leg.route]
    return Situation(
        climber.name,
        leg,
        effective_scores(climber, campaign.settings),
        roll,
        climber.save_death,
        table_in_force(campaign, "veins"),
        belay,
        someone_below=bool(leg.below(campaign, climber)),
        drop=drop_from(route, leg.middle, route.span_from(leg.foot)),
        partner=campaign.characters[belay.holder].name if belay else "",
    )
