"""Keep climbing: round after round on one card, until the pitch ends or something goes wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rules.campaign.places import show_height
from rules.climbing.attempt import Attempt
from rules.climbing.climb import Climb, make_attempt, offer_next
from rules.dice.steps import FAILED, NOTE, PASSED, WARNING, Step
from rules.engine.scene import Scene
from rules.tree.paces import PACES
from rules.tree.pursuer import is_within_reach
from rules.wording import plural

MOST_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class _Leg:
    """A round that ended with the climber still on their way."""

    number: int
    rolls: tuple[Step, ...]
    where: str


class KeepClimbing(Climb, kind="KeepClimbing"):
    def resolve(self, scene: Scene) -> None:
        attempt, legs, steps = self.ready(scene), [], scene.dice.steps
        for number in range(1, MOST_ROUNDS + 1):
            steps.clear()
            scene.offers.clear()
            fate = make_attempt(scene, attempt)
            climber = scene.current(attempt.climber)
            if fate.ending in ("fall", "undecided"):
                steps.insert(0, Step(WARNING, f"Round {number} goes wrong"))
                break
            rolls = tuple(step for step in steps if step.icon in (PASSED, FAILED))
            steps[:] = [step for step in steps if step not in rolls]
            legs.append(
                _Leg(
                    number,
                    rolls,
                    show_height(attempt.campaign, attempt.route, climber.place.height),
                )
            )
            if climber.place.height == attempt.goal:
                break
            if pause := _pause_for_the_pursuer(attempt, climber.place.height):
                scene.note(NOTE, pause)
                break
            if number < MOST_ROUNDS:
                attempt = replace(
                    attempt, campaign=scene.campaign, climber=climber, start=climber.place.height
                )
        else:
            scene.note(NOTE, f"One press climbs for at most {MOST_ROUNDS} rounds")
        steps[:0] = _digest(legs)
        summary = scene.summary[0].lower() + scene.summary[1:]
        scene.summary, scene.aside = f"After {plural(number, 'round')}, {summary}", ""
        offer_next(scene, attempt, succeeded=fate.ending != "fall")


def _pause_for_the_pursuer(attempt: Attempt, height: float) -> str:
    """Why to stop at this height, if the pursuer is a reason."""
    if is_within_reach(attempt.route, height):
        return ""
    if is_within_reach(attempt.route, attempt.start):
        return "Pauses, now out of the pursuer's reach"
    if attempt.down and is_within_reach(
        attempt.route, max(attempt.goal, height - PACES[attempt.how].feet)
    ):
        return "Pauses, since the next move comes within the pursuer's reach"
    return ""


def offer_keep_climbing(scene: Scene, attempt: Attempt) -> None:
    climber = scene.current(attempt.climber)
    height = climber.place.height
    on_the_pitch = attempt.span.foot <= height <= attempt.span.top and height != attempt.goal
    if on_the_pitch and climber.can("climb", attempt.pitch.id):
        scene.offer("Keep climbing", KeepClimbing.like(attempt), primary=True)


def _digest(legs: Sequence[_Leg]) -> Iterator[Step]:
    """A line for each round, or for each run of rounds that went alike. A reason is given once."""
    explained = ""
    for rolls, alike in groupby(legs, key=lambda leg: leg.rolls):
        run = list(alike)
        first, last, climb = run[0], run[-1], rolls[0]
        rounds = (
            f"Round {first.number}" if first is last else f"Rounds {first.number}–{last.number}"
        )
        told = " · ".join(roll.text for roll in rolls).removeprefix("Climb: ")
        why = "" if climb.why == explained else climb.why
        yield Step(climb.icon, f"{rounds}: {told} → {last.where}", why)
        explained = climb.why
