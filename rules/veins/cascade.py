"""How a failure spreads from one character on a pitch to the next."""

from dataclasses import dataclass, field, replace

from rules.campaign.character import Character
from rules.campaign.places import show_height
from rules.dice.steps import NOTE, WARNING
from rules.engine.report import Tone
from rules.engine.scene import Scene
from rules.veins.attempt import face_the_chart
from rules.veins.bystanders import at_random
from rules.veins.fate import Plight, VeinsFate
from rules.veins.grades import ABSEIL, SLOPE
from rules.veins.landing import land
from rules.veins.leg import Leg
from rules.veins.memory import CLIMBED, HOLDER, NOBODY, STUDIED, remember
from rules.veins.situation import Situation, climb_roll, situation_of


@dataclass(slots=True)
class Cascade:
    """One card's worth of trouble. Nobody is dislodged twice in it."""

    scene: Scene
    involved: set[int] = field(default_factory=set)
    sentences: list[str] = field(default_factory=list)
    fates: list[tuple[Character, Situation, VeinsFate]] = field(default_factory=list)

    def apply_fate(self, climber: Character, climb: Situation, fate: VeinsFate) -> None:
        self.involved.add(climber.id)
        self.fates.append((climber, climb, fate))
        self.sentences.append(land(self.scene, climber, climb, fate))
        if fate.plight is Plight.THROUGH and climb.leg.length:
            remember(self.scene, climber, climb.leg, CLIMBED, 1)
        if "CHA" in fate.entries and climb.leg.grade in (ABSEIL, SLOPE):
            self._dislodge_another(climber, climb)

    def dislodge(self, other: Character, climber: Character, leg: Leg) -> None:
        """They face the chart from where they are, unroped, with whatever study they had."""
        scene, route = self.scene, self.scene.campaign.routes[leg.route]
        self.involved.add(other.id)
        height = leg.height_of(scene.campaign, other) or 0
        if height <= leg.floor:
            self.sentences.append(f"{other.name} is jolted, but has no height to fall.")
            return
        scene.spend([other], max(0, scene.current(climber).time - scene.current(other).time))
        where = show_height(scene.campaign, route, height)
        scene.note(WARNING, f"{other.name} is dislodged", f"from {where}")
        depth = other.recall(leg.pitch, STUDIED)
        circumstances = route.span_from(leg.foot).pitch.circumstances
        roll = climb_roll(scene.campaign, other, depth, circumstances)
        if leg.grade == ABSEIL and scene.dice.read(replace(roll, label=f"{other.name} holds on")):
            self.sentences.append(f"{other.name} is dislodged, but holds on.")
            return
        climb = situation_of(scene.campaign, other, leg.dislodged_at(height), roll)
        remember(scene, other, leg, HOLDER, NOBODY)
        self.apply_fate(other, climb, face_the_chart(climb, scene.dice))

    def conclude(self) -> None:
        self.scene.conclude(" ".join(self.sentences), self._tone())

    def _tone(self) -> Tone:
        """That of the worst thing that happened to anyone."""
        fates = [fate for _, _, fate in self.fates]
        if any(f.ending == "fall" or f.plight in (Plight.STUCK, Plight.FALLING) for f in fates):
            return "bad"
        return "good" if {fate.ending for fate in fates} == {"success"} else "mixed"

    def _dislodge_another(self, climber: Character, climb: Situation) -> None:
        campaign, leg = self.scene.campaign, climb.leg
        others = [
            (c, height)
            for c, height in leg.others(campaign, climber)
            if c.id not in self.involved
            and c.can("climb", leg.pitch)
            and not (c.place.line or campaign.prompt_for(c))
        ]
        partner = [c for c, _ in others if climb.belay and c.id == climb.belay.holder]
        not_yet_across = [c for c, at in others if leg.floor < at != leg.goal and leg.foot <= at]
        if exposed := partner or not_yet_across:
            self.dislodge(at_random(self.scene, exposed, "Who is in the way"), climber, leg)
        else:
            self.scene.note(NOTE, "Nobody is there to dislodge")
