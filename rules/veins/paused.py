"""What a prompt keeps of the attempt that it interrupts, and the way back into it."""

from dataclasses import dataclass, replace

from rules.campaign.character import Character
from rules.campaign.route import Span
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.climb import offer_next
from rules.engine.scene import Scene
from rules.veins.leg import Leg
from rules.veins.memory import HOLDER
from rules.veins.percentile import Percentile
from rules.veins.rigging import offer_to_rig
from rules.veins.situation import Belay, Situation, situation_of


@dataclass(frozen=True, slots=True)
class Paused:
    climber: int
    leg: Leg
    roll: Percentile
    belay: Belay | None

    def resumed(self, campaign: Campaign) -> Situation:
        belay = self.belay if self.holder(campaign) else None
        return situation_of(campaign, campaign.characters[self.climber], self.leg, self.roll, belay)

    def holder(self, campaign: Campaign) -> Character | None:
        """The partner, if they have not let go, left or collapsed."""
        climber = campaign.characters[self.climber]
        key = climber.recall(self.leg.pitch, HOLDER)
        there = (c for c, _ in self.leg.others(campaign, climber) if c.id == key)
        return next((c for c in there if c.can("help", self.leg.pitch)), None)

    def offer_next(self, scene: Scene, span: Span) -> None:
        leg, campaign = self.leg, scene.campaign
        climber = campaign.characters[self.climber]
        undecided = any(prompt.subject in scene.cast for prompt in campaign.prompts.values())
        if undecided or (height := leg.height_of(campaign, climber)) is None:
            return
        if arrived := height == leg.goal != leg.start:
            offer_to_rig(scene, climber, leg.pitch)
        holder = self.holder(campaign)
        attempt = Attempt(campaign, climber, campaign.routes[leg.route], span, leg.start, leg.down)
        offer_next(scene, replace(attempt, partners=(holder,) if holder else ()), arrived)
