"""The endurance rules, as /climb and /route meet them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE, show_duration
from rules.campaign.falls import FallChart, fall_damage, table_in_force
from rules.campaign.places import show_height
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.fate import Fate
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

    def plan(self, attempt: Attempt) -> Attempt:
        return replace(attempt, how=attempt.how or "steady")

    def size_up(self, attempt: Attempt) -> Ascent:
        _require_equipment(attempt)
        speed = speed_of(attempt)
        return Ascent(
            stint_of(attempt),
            above_ledge=attempt.start - attempt.route.ledge_below(attempt.span.top),
            feet_a_minute=-speed if attempt.down else speed,
            fall_table=table_in_force(attempt.campaign.settings, self.fall_table),
        )

    def roll_attempt(self, situation: Ascent, dice: Dice) -> EnduranceFate:
        result = endure(situation.stint, dice)
        if result.finished:
            return EnduranceFate("success", seconds=result.seconds)
        feet = Fraction(situation.above_ledge) + situation.feet_a_minute * result.seconds / MINUTE
        harm = fall_damage(feet, situation.fall_table)
        return EnduranceFate("fall", (harm,), seconds=result.seconds, feet_fallen=feet)

    def settle(
        self, scene: Scene, attempt: Attempt, situation: Ascent, fate: EnduranceFate
    ) -> None:
        campaign, thief = attempt.campaign, attempt.climber.calling == "thief"
        speed = f"{move_of(campaign, attempt.climber, attempt.pack)}"
        if thief:
            speed += ", half as fast again for a thief (house rule)"
        speed += f": {campaign.length(float(speed_of(attempt)))} a minute"
        taken = show_duration(exert(scene, attempt.team, situation.stint, fate.seconds, speed))
        if fate.ending == "success":
            scene.move(attempt.climber, attempt.route, attempt.goal)
            scene.conclude(
                f"Gets to {show_height(campaign, attempt.route, attempt.goal)} in {taken}.", "good"
            )
            if thief:
                scene.note(NOTE, "A thief climbs without a sound")
            warn_of_the_next_stretch(scene, attempt)
        else:
            damage = fall(scene, attempt.climber, fate.feet_fallen, self.fall_table)
            scene.move(attempt.climber, attempt.route, attempt.route.ledge_below(attempt.span.top))
            fallen = campaign.length(float(fate.feet_fallen))
            scene.conclude(f"Slips and falls {fallen}: {damage} damage.", "bad")

    def outlook(self, attempt: Attempt) -> dict[str, str]:
        return {how: show_stretch(replace(attempt, how=how)) for how in self.hows}

    def sheet_line(self, campaign: Campaign, character: Character) -> str:
        move = move_of(campaign, character)
        jumps = sure_jump(move, False), sure_jump(move, True), longest_jump(campaign, character)
        standing, running, longest = (campaign.length(float(feet)) for feet in jumps)
        made = effort_of(campaign, character)
        effort = f" · {show_duration(made)} of effort" if made else ""
        return f"{move} · jumps {standing}, {running} running, {longest} at most{effort}"


def _require_equipment(attempt: Attempt) -> None:
    if (
        not attempt.needs_gear
        or attempt.climber.calling == "thief"
        or "handholds" in attempt.circumstances
    ):
        return
    lines = attempt.campaign.lines_on(attempt.route)
    fixed = any(line.covers(attempt.low, attempt.low + attempt.length) for line in lines)
    if not fixed and rope_for(attempt.campaign, attempt.team, attempt.length) is None:
        raise Refusal(
            f"Needs a rope of {attempt.campaign.length(attempt.length)} or more,"
            " since only a thief climbs"
            " without one. A partner can lend one, and a GM can add handholds with /route edit or"
            " allow it with waive_gear."
        )
