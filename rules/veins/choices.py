"""The choices that a cascade leaves open, and what each answer leads to."""

from abc import abstractmethod
from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.clock import show_duration
from rules.climbing.ruleset import show_pitch
from rules.dice.steps import NOTE, TIME
from rules.engine.action import Consequence
from rules.engine.conditions import WaitOut
from rules.engine.scene import Scene
from rules.veins.attempt import ROPE_SHORT_FEET, face_the_chart
from rules.veins.cascade import Cascade
from rules.veins.fate import Plight, VeinsFate, back, drops, falls
from rules.veins.grades import VERY_HARD
from rules.veins.leg import climbing_time
from rules.veins.marks import TIRED
from rules.veins.memory import HOLDER, NOBODY, remember
from rules.veins.paused import Paused
from rules.veins.situation import Situation


def ask_what_is_open(cascade: Cascade) -> None:
    scene = cascade.scene
    for character, climb, fate in cascade.fates:
        climber = scene.current(character)
        if climber.can("act"):
            _ask_the_climber(scene, climber, climb, fate)
        elif climber.hp and any(c.ends == "time" and c.forbids("act") for c in climber.conditions):
            scene.offer(f"Wait for {climber.name[:40]} to recover", WaitOut(character=climber.id))
        if "CHA" in fate.entries and climb.leg.grade == VERY_HARD:
            _ask_the_partner(scene, climber, climb, fate)


def _ask_the_climber(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    paused = Paused(climber.id, climb.leg, climb.roll, climb.belay)
    options: dict[str, Consequence]
    if fate.plight is Plight.CLINGING:
        question = f"{climber.name} is still in trouble, until the chart is rolled again."
        options = {"Roll the chart again": RollTheChartAgain(paused=paused)}
    elif fate.plight is Plight.HANGING:
        gap = scene.campaign.length(fate.height - climb.leg.low)
        question = f"{climber.name}'s rope has snagged, {gap} short of the bottom."
        options = {f"Drop {gap}": DropOffTheRope(paused=paused)}
        if climber.condition(TIRED):
            question += " They are too tired to climb back."
        else:
            options = {"Climb back": ClimbBackUpTheRope(paused=paused), **options}
    else:
        return
    scene.ask(question, options, answerers=[climber], subject=climber)


def _ask_the_partner(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if climb.belay is None:
        scene.note(NOTE, f"Nobody holds a rope for {climber.name}, so CHA adds nothing")
        return
    partner, falling = scene.campaign.characters[climb.belay.holder], fate.plight is Plight.FALLING
    paused = Paused(climber.id, climb.leg, climb.roll, climb.belay)
    if falling:
        let_go = f"Let go, and {climber.name} takes the whole fall"
    else:
        let_go = f"Let go, and {climber.name} is left unroped"
    scene.ask(
        f"{climber.name} drags at the rope. {let_go}. Hold on, and {partner.name} is dislodged"
        " and rolls on the same chart.",
        {
            "Let go": LetGoOfTheRope(paused=paused, falling=falling),
            "Hold on": HoldTheRope(paused=paused, falling=falling),
        },
        answerers=[partner],
        subject=climber if falling else partner,
    )


class Resumption(Consequence):
    """Takes up an attempt again, perhaps a month later, as things now stand."""

    paused: Paused

    def resolve(self, scene: Scene) -> None:
        campaign, paused = scene.campaign, self.paused
        climber, span = campaign.characters.get(paused.climber), paused.leg.span(campaign)
        if climber is None or span is None:
            scene.conclude("The pitch or its climber has changed since, so everyone stays put.")
            return
        pitch = show_pitch(campaign, campaign.routes[paused.leg.route], span)
        scene.title = f"{climber.name} on {pitch}"
        cascade = Cascade(scene, {climber.id})
        self.carry_on(cascade, climber, paused.resumed(campaign))
        cascade.conclude()
        ask_what_is_open(cascade)
        paused.offer_next(scene, span)

    @abstractmethod
    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None: ...


class RollTheChartAgain(Resumption, kind="RollTheChartAgain"):
    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        if _still_able(cascade, climber):
            cascade.apply_fate(climber, climb, face_the_chart(climb, cascade.scene.dice))


class DropOffTheRope(Resumption, kind="DropOffTheRope"):
    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        gap = min(ROPE_SHORT_FEET, climb.leg.length)
        cascade.apply_fate(climber, climb, drops(climb, gap, climb.leg.low))


class ClimbBackUpTheRope(Resumption, kind="ClimbBackUpTheRope"):
    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        if _still_able(cascade, climber):
            seconds = climbing_time(abs(climb.leg.start - climber.place.height))
            cascade.scene.spend([climber], seconds)
            cascade.scene.note(TIME, f"{show_duration(seconds)} of climbing")
            cascade.apply_fate(climber, climb, back(climb))


class LetGoOfTheRope(Resumption, kind="LetGoOfTheRope"):
    falling: bool

    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        remember(cascade.scene, climber, climb.leg, HOLDER, NOBODY)
        cascade.sentences.append(f"Nobody holds {climber.name}'s rope now.")
        if self.falling:
            unroped = replace(climb, belay=None)
            cascade.apply_fate(climber, unroped, falls(unroped))


class HoldTheRope(Resumption, kind="HoldTheRope"):
    falling: bool

    def carry_on(self, cascade: Cascade, climber: Character, climb: Situation) -> None:
        partner = self.paused.holder(cascade.scene.campaign)
        if partner is None:
            cascade.sentences.append("The partner can no longer hold the rope.")
        else:
            cascade.sentences.append(f"{partner.name} keeps hold of the rope.")
        if self.falling:
            cascade.apply_fate(climber, climb, falls(climb))
        if partner and not cascade.scene.campaign.prompt_for(partner):
            cascade.dislodge(partner, climber, climb.leg)


def _still_able(cascade: Cascade, climber: Character) -> bool:
    """Something may have knocked them out while the choice waited."""
    if not climber.can("act"):
        cascade.sentences.append(f"{climber.name} cannot act, and needs /assist to get down.")
    return climber.can("act")
