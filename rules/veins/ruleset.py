"""The Veins rules, as /climb and /route meet them."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import ClassVar

from rules.campaign.character import Character
from rules.campaign.clock import show_duration
from rules.campaign.ledger import effective_scores
from rules.campaign.route import Pitch, Route
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.fate import Odds, weigh
from rules.climbing.ruleset import PitchTerms, Ruleset
from rules.dice.exact import every_outcome
from rules.dice.rolling import Dice, RolledDice
from rules.dice.steps import TIME
from rules.engine.scene import Scene
from rules.veins.approach import is_rigged, planned, size_up
from rules.veins.attempt import roll_attempt
from rules.veins.bystanders import rock_damage
from rules.veins.cascade import Cascade
from rules.veins.choices import ask_what_is_open
from rules.veins.fate import VeinsFate
from rules.veins.grades import CIRCUMSTANCES, GRADES, HUMAN_LIMIT, SUPERHUMAN, graded
from rules.veins.leg import FEET_A_MINUTE, climbing_time
from rules.veins.memory import HOLDER, NOBODY, STUDIED, remember
from rules.veins.rigging import offer_to_rig
from rules.veins.situation import Situation
from rules.veins.study import STUDIES, total


class Veins(Ruleset[Situation, VeinsFate]):
    name = "veins"
    noun = "Shaft"
    fall_table = "veins"
    usual_rope = "static"
    hows: ClassVar = {
        study.how: f"{study.name} adds {study.adds}" if study.seconds else "no study: CON alone"
        for study in STUDIES
    }
    circumstances: ClassVar = CIRCUMSTANCES
    favours = ("easy",)
    grades: ClassVar = {str(n): f"{grade.name}, {grade.looks_like}" for n, grade in GRADES.items()}
    sample = (
        "The Gullet",
        (
            PitchTerms(height="70 ft", grade="2"),
            PitchTerms(height="35 ft", grade="3"),
            PitchTerms(height="25 ft", grade="4"),
        ),
    )

    def grade_pitch(self, pitch: Pitch, terms: PitchTerms, dice: RolledDice) -> Pitch:
        return graded(pitch, terms)

    def plan(self, attempt: Attempt) -> Attempt:
        return planned(attempt)

    def size_up(self, attempt: Attempt) -> Situation:
        return size_up(attempt)

    def roll_attempt(self, situation: Situation, dice: Dice) -> VeinsFate:
        return roll_attempt(situation, dice)

    def settle(self, scene: Scene, attempt: Attempt, situation: Situation, fate: VeinsFate) -> None:
        leg, belay = situation.leg, situation.belay
        if situation.new_study:
            scene.spend([attempt.climber], STUDIES[situation.new_study].seconds)
            remember(scene, attempt.climber, leg, STUDIED, situation.new_study)
        remember(scene, attempt.climber, leg, HOLDER, belay.holder if belay else NOBODY)
        # The clock moves first, so that a timed condition runs from the end of the attempt.
        seconds = climbing_time(attempt.length)
        scene.spend(attempt.team, seconds)
        cascade = Cascade(scene)
        cascade.apply_fate(attempt.climber, situation, fate)
        cascade.conclude()
        ask_what_is_open(cascade)
        pace = attempt.campaign.length(FEET_A_MINUTE)
        scene.note(TIME, f"{show_duration(seconds)}, at {pace} a minute")
        if fate.ending == "success":
            offer_to_rig(scene, attempt.climber, leg.pitch)

    def odds(self, attempt: Attempt) -> Odds:
        fates = _fates(self.size_up(attempt), attempt.climber.ac)
        return weigh(fates, attempt.climber.hp, attempt.campaign.settings.death == "zero")

    def pitch_facts(self, pitch: Pitch) -> tuple[str, ...]:
        return ("thieves only",) if pitch.grade >= HUMAN_LIMIT else ()

    def route_facts(self, campaign: Campaign, route: Route) -> tuple[str, ...]:
        return tuple(
            f"Pitch {span.number} is rigged: no roll while it is calm"
            for span in route.spans
            if is_rigged(campaign, route, span.foot, span.top)
        )

    def sheet_line(self, campaign: Campaign, character: Character) -> str:
        scores = effective_scores(character, campaign.settings)
        totals = [f"{study.how} {total(scores, depth)}" for depth, study in enumerate(STUDIES)]
        if character.calling == "thief":
            totals.append(f"thief {character.climb_percent}")
        return f"Study: {' · '.join(totals)}"


def _fates(climb: Situation, ac: int) -> Iterator[tuple[VeinsFate, Fraction]]:
    """Every ending, with the rocks that follow a faller down when nobody is below."""
    rocks_follow = climb.leg.grade == SUPERHUMAN and not climb.someone_below
    rocks = tuple(rock_damage(ac)) if rocks_follow else ()
    for fate, chance in every_outcome(partial(roll_attempt, climb)):
        if rocks and "WIS" in fate.entries:
            for damage, share in rocks:
                yield replace(fate, harm=(*fate.harm, damage)), chance * share
        else:
            yield fate, chance
