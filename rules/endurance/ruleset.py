"""The endurance rules, as /climb and /route meet them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE, show_duration
from rules.campaign.falls import FallChart, fall_damage, table_in_force
from rules.campaign.places import show_height
from rules.campaign.state import Campaign
from rules.climbing.fate import Fate
from rules.climbing.go import Go
from rules.climbing.ruleset import PitchTerms, Ruleset
from rules.dice.rolling import Dice
from rules.dice.steps import NOTE
from rules.endurance.effort import Stint, effort_of, endure, exert
from rules.endurance.jump import longest_jump, sure_jump
from rules.endurance.move import NEED, move_of
from rules.endurance.pacing import show_stretch, speed_of, stint_of, warn_of_the_next_stretch
from rules.engine.harm import fall
from rules.engine.lines import rope_for
from rules.engine.scene import Scene
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Ascent:
    stint: Stint
    above_ledge: float
    """At the start."""
    feet_a_minute: Fraction
    """Negative on the way down."""
    fall_table: FallChart


@dataclass(frozen=True, slots=True)
class EnduranceFate(Fate):
    seconds: int = 0
    feet_fallen: Fraction = Fraction(0)


class Endurance(Ruleset[Ascent, EnduranceFate]):
    name = "endurance"
    noun = "Cliff"
    hows: ClassVar = {"steady": "rests when it is needed", "nonstop": "takes no rest"}
    habits = ("nonstop",)
    circumstances: ClassVar = {
        "handholds": "no rope needed",
        "rests": "places to rest on the way",
        "treacherous": f"{NEED}+ on d6 halfway, or fall",
    }
    favours = ("handholds", "rests")
    sample = (
        "The Long Stair",
        (
            PitchTerms(height="400 ft", circumstances="handholds, rests"),
            PitchTerms(height="900 ft", circumstances="handholds"),
            PitchTerms(height="800 ft", circumstances="handholds", ledge=False),
        ),
    )

    def plan(self, go: Go) -> Go:
        return replace(go, how=go.how or "steady")

    def size_up(self, go: Go) -> Ascent:
        _require_equipment(go)
        speed = speed_of(go)
        return Ascent(
            stint_of(go),
            above_ledge=go.start - go.route.ledge_below(go.span.top),
            feet_a_minute=-speed if go.down else speed,
            fall_table=table_in_force(go.campaign.settings, self.fall_table),
        )

    def attempt(self, situation: Ascent, dice: Dice) -> EnduranceFate:
        showing = endure(situation.stint, dice)
        if showing.finished:
            return EnduranceFate("success", seconds=showing.seconds)
        feet = Fraction(situation.above_ledge) + situation.feet_a_minute * showing.seconds / MINUTE
        harm = fall_damage(feet, situation.fall_table)
        return EnduranceFate("fall", (harm,), seconds=showing.seconds, feet_fallen=feet)

    def settle(self, scene: Scene, go: Go, situation: Ascent, fate: EnduranceFate) -> None:
        campaign, thief = go.campaign, go.climber.calling == "thief"
        speed = f"{move_of(campaign, go.climber, go.pack)}"
        if thief:
            speed += ", half as fast again for a thief (house rule)"
        speed += f": {campaign.length(float(speed_of(go)))} a minute"
        taken = show_duration(exert(scene, go.team, situation.stint, fate.seconds, speed))
        if fate.ending == "success":
            scene.move(go.climber, go.route, go.goal)
            scene.conclude(
                f"Gets to {show_height(campaign, go.route, go.goal)} in {taken}.", "good"
            )
            if thief:
                scene.note(NOTE, "A thief climbs without a sound")
            warn_of_the_next_stretch(scene, go)
        else:
            damage = fall(scene, go.climber, fate.feet_fallen, self.fall_table)
            scene.move(go.climber, go.route, go.route.ledge_below(go.span.top))
            fallen = campaign.length(float(fate.feet_fallen))
            scene.conclude(f"Slips and falls {fallen}: {damage} damage.", "bad")

    def outlook(self, go: Go) -> dict[str, str]:
        return {how: show_stretch(replace(go, how=how)) for how in self.hows}

    def sheet_line(self, campaign: Campaign, character: Character) -> str:
        move = move_of(campaign, character)
        jumps = sure_jump(move, False), sure_jump(move, True), longest_jump(campaign, character)
        standing, running, longest = (campaign.length(float(feet)) for feet in jumps)
        made = effort_of(campaign, character)
        effort = f" · {show_duration(made)} of effort" if made else ""
        return f"{move} · jumps {standing}, {running} running, {longest} at most{effort}"


def _require_equipment(go: Go) -> None:
    if not go.needs_gear or go.climber.calling == "thief" or "handholds" in go.circumstances:
        return
    lines = go.campaign.lines_on(go.route)
    fixed = any(line.covers(go.low, go.low + go.length) for line in lines)
    if not fixed and rope_for(go.campaign, go.team, go.length) is None:
        raise Refusal(
            f"Needs a rope of {go.campaign.length(go.length)} or more, since only a thief climbs"
            " without one. A partner can lend one, and a GM can add handholds with /route edit or"
            " allow it with waive_gear."
        )
