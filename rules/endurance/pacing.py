"""How fast a long climb goes and where its rests fall, looking ahead to the next ledge."""

from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from rules.campaign.clock import seconds_to_cover
from rules.campaign.lengths import as_meant
from rules.campaign.places import show_height
from rules.campaign.route import Span
from rules.climbing.go import Go, go_from_here
from rules.climbing.ruleset import next_ledge
from rules.dice.steps import WARNING
from rules.endurance.effort import Stint, chance_to_finish, effort_of, rest_needed
from rules.endurance.move import move_of
from rules.engine.scene import Scene
from rules.wording import percent

THIEF_SPEED = Fraction(3, 2)


def stint_of(go: Go) -> Stint:
    may_rest = go.how == "steady"
    called_roll = "treacherous going" if "treacherous" in go.circumstances else ""
    setting_out = replace(go.climber, time=max(character.time for character in go.team))
    restless = takewhile(lambda span: "rests" not in span.pitch.circumstances, _spans_beyond(go))
    return Stint(
        _seconds(go, go.length),
        effort_of(go.campaign, setting_out, go.pack),
        rest_needed(go.campaign, go.climber, go.pack),
        rests_on_the_way=may_rest and "rests" in go.circumstances,
        rests_at_the_start=may_rest and go.start in go.route.ledges,
        modifier=go.modifier,
        called_roll="the GM calls for it" if go.force_roll else called_roll,
        beyond=sum(_seconds(go, span.pitch.length) for span in restless),
    )


def _spans_beyond(go: Go) -> list[Span]:
    """The pitches between this one and the next ledge, nearest first."""
    low, high = sorted((go.goal, next_ledge(go)))
    spans = [span for span in go.route.spans if low <= span.foot and span.top <= high]
    return spans[::-1] if go.down else spans


def _chance_of_a_ledge(go: Go) -> Fraction:
    """Of passing every roll from here to the next one."""
    chance, stint = Fraction(1), stint_of(go)
    for span in (*_spans_beyond(go), None):
        chance *= chance_to_finish(stint)
        if span:
            tired = replace(go.climber, effort=stint.effort_after(stint.seconds), effort_ended=None)
            go = Go(go.campaign, tired, go.route, span, go.goal, go.down, go.how, pack=go.pack)
            stint = stint_of(go)
    return chance


def show_stretch(go: Go) -> str:
    """The chance of the next ledge, where that is further than this pitch goes."""
    if next_ledge(go) == go.goal:
        return ""
    where = show_height(go.campaign, go.route, next_ledge(go))
    return f"no ledge until {where}: {percent(_chance_of_a_ledge(go))} to get there"


def warn_of_the_next_stretch(scene: Scene, last: Go) -> None:
    """The next button gives the chance of one pitch, which can hide a worse one after it."""
    if last.goal not in last.route.ledges[1:-1]:
        return
    go = go_from_here(scene.campaign, scene.fresh(last.climber), last.route, last.down)
    go = replace(go, how=last.how, pack=last.pack)
    if (stretch := show_stretch(go)) and _chance_of_a_ledge(go) < 1:
        scene.note(WARNING, f"From here there is {stretch}")


def speed_of(go: Go) -> Fraction:
    """In feet a minute."""
    usual = move_of(go.campaign, go.climber, go.pack).feet
    return usual * THIEF_SPEED if go.climber.calling == "thief" else usual


def _seconds(go: Go, feet: float) -> int:
    return seconds_to_cover(as_meant(feet, go.campaign.settings.units), speed_of(go))
