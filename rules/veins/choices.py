"""Pausing an attempt for a choice, and taking it up again. Each chart has its own choices."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from rules.campaign.character import Character
from rules.campaign.route import Span
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.ruleset import say_pitch
from rules.engine.action import Consequence
from rules.engine.scene import Scene
from rules.text import say
from rules.veins.cascade import Cascade
from rules.veins.chart import CHARTS, roll_chart
from rules.veins.climb_roll import ClimbRoll
from rules.veins.fate import Aftermath, EndState
from rules.veins.situation import HOLDER, Belay, Leg, Situation, situation_of


@dataclass(frozen=True, slots=True)
class PausedAttempt:
    """What a prompt keeps of the attempt that it interrupts."""

    climber: int
    leg: Leg
    roll: ClimbRoll
    belay: Belay | None

    @classmethod
    def of(cls, after: Aftermath) -> Self:
        return cls(after.climber.id, after.climb.leg, after.climb.roll, after.climb.belay)

    def situation(self, campaign: Campaign) -> Situation:
        belay = self.belay if self.holder(campaign) else None
        return situation_of(campaign, campaign.characters[self.climber], self.leg, self.roll, belay)

    def holder(self, campaign: Campaign) -> Character | None:
        """The partner, if they have not let go, left or collapsed."""
        climber = campaign.characters[self.climber]
        key = climber.recall(self.leg.pitch, HOLDER)
        there = (c for c, _ in self.leg.others(campaign, climber) if c.id == key)
        return next((c for c in there if c.can("help", self.leg.pitch)), None)

    def attempt(self, campaign: Campaign, span: Span) -> Attempt:
        leg, holder = self.leg, self.holder(campaign)
        where = campaign.characters[self.climber], campaign.routes[leg.route], span, leg.start
        return Attempt(campaign, *where, leg.down, partners=(holder,) if holder else ())


def ask_open_choices(cascade: Cascade) -> None:
    scene = cascade.scene
    for after in cascade.fates:
        climber = scene.current(after.climber)
        if climber.can("act") and after.fate.state is EndState.CLINGING:
            question = f"{climber.name} is still in trouble, until the chart is rolled again."
            options = {"Roll the chart again": RollTheChartAgain(paused=PausedAttempt.of(after))}
            scene.ask(question, options, answerers=[climber], subject=climber)
        CHARTS[after.climb.leg.grade].ask(after.fate.entries, replace(after, climber=climber))


class ResumeAttempt(Consequence):
    """Takes up an attempt again, perhaps a month later, as things now stand."""

    paused: PausedAttempt

    def resolve(self, scene: Scene) -> None:
        campaign, paused = scene.campaign, self.paused
        climber, span = campaign.characters.get(paused.climber), paused.leg.span(campaign)
        if climber is None or span is None:
            scene.conclude("The pitch or its climber has changed since, so everyone stays put.")
            return
        route = campaign.routes[paused.leg.route]
        scene.title = say("{} on {}", climber.name, say_pitch(route, span))
        cascade = Cascade(scene, {climber.id})
        self.resume(cascade, climber, paused.situation(campaign))
        cascade.conclude()
        ask_open_choices(cascade)
        if not any(prompt.subject in scene.cast for prompt in scene.campaign.prompts.values()):
            scene.beat.move = paused.attempt(scene.campaign, span)

    @abstractmethod
    def resume(self, cascade: Cascade, climber: Character, climb: Situation) -> None: ...


class RollTheChartAgain(ResumeAttempt, kind="RollTheChartAgain"):
    def resume(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        if can_still_act(cascade, climber):
            cascade.apply_fate(climber, climb, roll_chart(climb, cascade.scene.dice))


def can_still_act(cascade: Cascade, climber: Character) -> bool:
    """Something may have knocked them out while the choice waited."""
    if not climber.can("act"):
        cascade.sentences.append(f"{climber.name} cannot act, and needs /assist to get down.")
    return climber.can("act")
