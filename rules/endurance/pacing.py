"""How fast a long climb goes and where its rests fall, looking ahead to the next ledge."""

from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from rules.campaign.clock import seconds_to_cover
from rules.campaign.lengths import as_meant
from rules.campaign.places import show_height
from rules.campaign.route import Span
from rules.climbing.attempt import Attempt, attempt_from_here
from rules.climbing.ruleset import next_ledge
from rules.dice.steps import WARNING
from rules.endurance.effort import Stint, chance_to_finish, effort_of, rest_needed
from rules.endurance.move import move_of
from rules.engine.scene import Scene
from rules.wording import percent

THIEF_SPEED = Fraction(3, 2)


def stint_of(attempt: Attempt) -> Stint:
    may_rest = attempt.how == "steady"
    called_roll = "treacherous going" if "treacherous" in attempt.circumstances else ""
    setting_out = replace(attempt.climber, time=max(character.time for character in attempt.team))
    restless = takewhile(
        lambda span: "rests" not in span.pitch.circumstances, _spans_beyond(attempt)
    )
    return Stint(
        _seconds(attempt, attempt.length),
        effort_of(attempt.campaign, setting_out, attempt.pack),
        rest_needed(attempt.campaign, attempt.climber, attempt.pack),
        rests_on_the_way=may_rest and "rests" in attempt.circumstances,
        rests_at_the_start=may_rest and attempt.start in attempt.route.ledges,
        modifier=attempt.modifier,
        called_roll="the GM calls for it" if attempt.force_roll else called_roll,
        beyond=sum(_seconds(attempt, span.pitch.length) for span in restless),
    )


def _spans_beyond(attempt: Attempt) -> list[Span]:
    """The pitches between this one and the next ledge, nearest first."""
    low, high = sorted((attempt.goal, next_ledge(attempt)))
    spans = [span for span in attempt.route.spans if low <= span.foot and span.top <= high]
    return spans[::-1] if attempt.down else spans


def _chance_of_a_ledge(attempt: Attempt) -> Fraction:
    """Of passing every roll from here to the next one."""
    chance, stint = Fraction(1), stint_of(attempt)
    for span in (*_spans_beyond(attempt), None):
        chance *= chance_to_finish(stint)
        if span:
            tired = replace(
                attempt.climber, effort=stint.effort_after(stint.seconds), effort_ended=None
            )
            attempt = Attempt(
                attempt.campaign,
                tired,
                attempt.route,
                span,
                attempt.goal,
                attempt.down,
                attempt.how,
                pack=attempt.pack,
            )
            stint = stint_of(attempt)
    return chance


def show_stretch(attempt: Attempt) -> str:
    """The chance of the next ledge, where that is further than this pitch goes."""
    if next_ledge(attempt) == attempt.goal:
        return ""
    where = show_height(attempt.campaign, attempt.route, next_ledge(attempt))
    return f"no ledge until {where}: {percent(_chance_of_a_ledge(attempt))} to get there"


def warn_of_the_next_stretch(scene: Scene, last: Attempt) -> None:
    """The next button gives the chance of one pitch, which can hide a worse one after it."""
    if last.goal not in last.route.ledges[1:-1]:
        return
    attempt = attempt_from_here(scene.campaign, scene.current(last.climber), last.route, last.down)
    attempt = replace(attempt, how=last.how, pack=last.pack)
    if (stretch := show_stretch(attempt)) and _chance_of_a_ledge(attempt) < 1:
        scene.note(WARNING, f"From here there is {stretch}")


def speed_of(attempt: Attempt) -> Fraction:
    """In feet a minute."""
    usual = move_of(attempt.campaign, attempt.climber, attempt.pack).feet
    return usual * THIEF_SPEED if attempt.climber.calling == "thief" else usual


def _seconds(attempt: Attempt, feet: float) -> int:
    return seconds_to_cover(as_meant(feet, attempt.campaign.settings.units), speed_of(attempt))
