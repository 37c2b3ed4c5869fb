"""Going down a line, and what happens at the end of one that is too short."""

from collections.abc import Sequence

from rules.alpine import rack
from rules.alpine.modifiers import climbing
from rules.campaign.character import Character
from rules.campaign.places import show_height
from rules.campaign.rope import Line
from rules.dice.steps import NOTE, PASSED, WARNING
from rules.engine.discovery import uncover
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Offer, Request
from rules.ropes.rigging import longest_first, longest_rig, lowest_ledge
from rules.ropes.team import Stance, lenders
from rules.ropes.travel import SWING_DC, can_swing, hangs_free, swing, travel
from rules.wording import listing


class RappelWarning(Refusal):
    def __init__(self, warning: str, anyway: Offer) -> None:
        super().__init__(f"{warning} Nothing has happened yet.", anyway)
        self.warning = warning


def warn_if_short(scene: Scene, stance: Stance, line: Line, anyway: Request) -> None:
    """Of a rope that reaches no ledge, or of gear that will not last to the foot."""
    warnings = " ".join(
        filter(None, (_short_rope(scene, stance, line), _short_gear(scene, stance, line)))
    )
    if warnings:
        go = Offer("Go down anyway", anyway, primary=True)
        raise RappelWarning(warnings, go)


def _short_gear(scene: Scene, stance: Stance, line: Line) -> str:
    """Told once, at the top, while there is still the choice not to go."""
    campaign, route = scene.campaign, scene.current(stance.route)
    if campaign.settings.gear == "off" or stance.height != route.height or line.used:
        return ""
    crew = lenders(scene, stance.team)
    ropes = longest_first((*campaign.ropes_in(line), *campaign.ropes_of(*crew)))
    pool, built = rack.pooled(crew), {anchor.height for anchor in route.anchors}
    ledge = lowest_ledge(route, stance.height, line.bottom)
    while ledge and not route.is_level(ledge, down=True):
        pitch = route.span_from(ledge, down=True).pitch
        needs = rack.Needs(anchors=0 if ledge in built else rack.anchors_on(route, pitch))
        placed, short = rack.rack_up(pool, needs, pitch)
        if short:
            where = show_height(campaign, route, ledge)
            return f"The gear will not last: the anchor {where} would need {listing(short)}."
        pool.subtract(placed)
        rig = longest_rig(campaign, ropes, route, ledge, doubled=True)
        ledge = lowest_ledge(route, ledge, rig.bottom)
    return ""


def _short_rope(scene: Scene, stance: Stance, line: Line) -> str:
    route, campaign = stance.route, scene.campaign
    if lowest_ledge(route, stance.height, line.bottom) is not None or line.held_in:
        return ""
    if not hangs_free(route, line):
        there = "The wall is within reach there, and you can rappel on or climb."
    elif can_swing(route, line.bottom):
        there = f"It hangs clear of an overhang: swinging in is Climbing against DC {SWING_DC}."
    else:
        there = "It hangs clear of a roof, too far out to swing in."
    gap = campaign.length(line.bottom - route.ledge_below(stance.height))
    end = show_height(campaign, route, line.bottom)
    return f"The rope reaches no ledge: it ends {end}, {gap} short. {there}"


def go_down(scene: Scene, stance: Stance, line: Line) -> Sequence[Character]:
    """To the lowest ledge that the line reaches, or to its end. Returns those who get there."""
    route, start = stance.route, stance.height
    ledge = lowest_ledge(route, start, line.bottom)
    if ledge is None:
        route = uncover(scene, route, route.span_from(line.bottom).pitch)
    if ledge is not None or not hangs_free(route, line):  # [R]
        goal = line.bottom if ledge is None else ledge
        return travel(scene, stance.team, line, start, goal, "Rappel")

    settings = scene.campaign.settings
    first, *rest = sorted(stance.team, key=lambda climber: -climbing(climber, settings))
    if not travel(scene, [first], line, start, line.bottom, "Rappel"):
        return ()
    first = scene.move(first, route, line.bottom, line.id)
    if not can_swing(route, line.bottom):
        scene.note(WARNING, "Under a roof, the wall is too far off to swing to")
    elif swing(scene, first, route, line) and rest:  # [R]
        scene.note(PASSED, f"{first.name} holds the rope in, so the rest follow with no roll")
        scene.wait_until(rest, scene.current(first).time)
        return [first, *travel(scene, rest, line, start, line.bottom, "Rappel")]
    if rest:
        scene.note(NOTE, f"Waiting above: {listing(climber.name for climber in rest)}")
    return [first]
