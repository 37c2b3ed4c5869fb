"""Lowering and hauling someone who cannot move themselves [R]."""

from rules.campaign.character import Character
from rules.campaign.places import show_place
from rules.campaign.route import Route
from rules.engine.lines import lines_beside, mark_used, rope_for
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Request
from rules.ropes.descent import Descent
from rules.ropes.going_down import go_down, warn_if_short
from rules.ropes.rigging import lowest_ledge
from rules.ropes.team import Stance, lines_across
from rules.ropes.travel import travel, travel_time


def lower(
    scene: Scene,
    helper: Character,
    casualty: Character,
    route: Route,
    waive_gear: bool,
    anyway: Request | None,
) -> None:
    """As a rappel for two. `anyway` is offered with the warning about a short rope."""
    height = casualty.place.height
    if not height:
        raise Refusal(f"{casualty.name} is already {show_place(scene.campaign, casualty)}.")
    if helper.place.height < height:
        _rope_to_helper(scene, helper, casualty, route, "Rappel", waive_gear)
        return
    if route.is_level(helper.place.height, down=True):
        _back_across(scene, helper, casualty, route)
        return
    stance = Stance((helper,), route, helper.place.height)
    line = Descent(stance, waive_gear=waive_gear, casualty=casualty).line(scene)
    ledge = lowest_ledge(route, stance.height, line.bottom)
    if (line.bottom if ledge is None else ledge) > height:
        raise Refusal(f"The rope does not reach {casualty.name}. Haul them, or tie on another.")
    if anyway:
        warn_if_short(scene, stance, line, anyway)
    if go_down(scene, stance, line):
        scene.update(casualty, place=scene.current(helper).place)
    scene.spend([helper, casualty], 0)


def _back_across(scene: Scene, helper: Character, casualty: Character, route: Route) -> None:
    lines = lines_across(scene.campaign, helper, route, down=True)
    if not lines or lines[0].bottom > casualty.place.height:
        raise Refusal(f"Taking {casualty.name} over a traverse needs a line. Use /rope fix first.")
    if travel(scene, [helper], lines[0], helper.place.height, lines[0].bottom, "Traverse"):
        scene.move(casualty, route, lines[0].bottom)
    scene.spend([helper, casualty], 0)


def haul(
    scene: Scene, helper: Character, casualty: Character, route: Route, waive_gear: bool
) -> None:
    """As an ascent: up to the helper, or with them up a fixed line."""
    height = casualty.place.height
    if helper.place.height > height:
        _rope_to_helper(scene, helper, casualty, route, "Ascent", waive_gear)
        return
    lines = lines_beside(scene.campaign, route, helper.place.height, height)
    line = max(lines, key=lambda line: line.top, default=None)
    if line is None or line.top == height:
        raise Refusal(f"Hauling {casualty.name} needs a fixed line, or a helper above them.")
    if travel(scene, [helper], line, helper.place.height, line.top, "Ascent"):
        scene.move(casualty, route, line.top)
    scene.spend([helper, casualty], 0)


def _rope_to_helper(
    scene: Scene, helper: Character, casualty: Character, route: Route, task: str, waive_gear: bool
) -> None:
    campaign = scene.campaign
    low, high = sorted((helper.place.height, casualty.place.height))
    lines = lines_beside(campaign, route, low, high)[:1]
    needs_rope = campaign.settings.gear == "on" and not waive_gear and not lines
    if needs_rope and not rope_for(campaign, (helper, casualty), high - low):
        raise Refusal(
            f"Needs a rope of {campaign.length(high - low)} or more. Add one with /gear add, or a"
            " GM can allow it with waive_gear."
        )
    task = "Traverse" if route.level(low) == route.level(high) else task
    scene.wait_until([helper], max((line.ready for line in lines), default=0))
    scene.spend([helper, casualty], travel_time(scene, high - low, task))
    scene.update(casualty, place=helper.place)
    for line in lines:
        mark_used(scene, line, helper)
