"""All that a Veins roll depends on, taken from the campaign once."""

from dataclasses import dataclass

from rules.campaign.character import Character, Scores
from rules.campaign.falls import FallChart, table_in_force
from rules.campaign.ledger import effective_scores
from rules.campaign.load import is_encumbered
from rules.campaign.rope import RopeKind
from rules.campaign.state import Campaign
from rules.veins import study
from rules.veins.leg import Leg
from rules.veins.percentile import Percentile
from rules.wording import signed

SELF_DOUBT = "self-doubting"
"""The condition that makes every climb hard."""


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
    roll: Percentile
    save_death: int
    fall_table: FallChart
    belay: Belay | None
    someone_below: bool
    partner: str = ""
    """The name of whoever holds the rope."""
    excused: str = ""
    """Why no roll is needed, if none is."""
    new_study: int = 0
    """The depth of the study that they make first, if it is deeper than they had."""

    @property
    def cushioned(self) -> bool:
        return self.belay is not None and self.belay.softens


def situation_of(
    campaign: Campaign, climber: Character, leg: Leg, roll: Percentile, belay: Belay | None = None
) -> Situation:
    return Situation(
        climber.name,
        leg,
        effective_scores(climber, campaign.settings),
        roll,
        climber.save_death,
        table_in_force(campaign.settings, "veins"),
        belay,
        someone_below=bool(leg.below(campaign, climber)),
        partner=campaign.characters[belay.holder].name if belay else "",
    )


def hindrance(
    campaign: Campaign, climber: Character, circumstances: tuple[str, ...], pack: bool | None = None
) -> str:
    """What makes study useless, if anything does."""
    if is_encumbered(campaign, climber, pack):
        return "encumbered"
    return "the whole pitch cannot be seen" if "unseen" in circumstances else ""


def climb_roll(
    campaign: Campaign,
    climber: Character,
    depth: int,
    circumstances: tuple[str, ...],
    pack: bool | None = None,
    modifier: int = 0,
) -> Percentile:
    scores = effective_scores(climber, campaign.settings)
    hindered = hindrance(campaign, climber, circumstances, pack)
    target, why = study.target(climber, scores, depth, hindered)
    doubts = climber.condition(SELF_DOUBT) is not None
    if modifier:
        why += f"; {signed(modifier)} from the GM"
    if doubts:
        why += f"; hard while {SELF_DOUBT}"
    return Percentile(
        "Climb",
        target + modifier,
        why,
        easy="easy" in circumstances,
        hard="hard" in circumstances or doubts,
        ties_pass=campaign.settings.ties == "pass",
    )
