"""Who goes on a party's move along a route, and whose agreement that takes."""

from collections.abc import Sequence

from rules.campaign.character import Character
from rules.campaign.places import Elsewhere, height_on, show_place
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.ruleset import ruleset_of
from rules.dice.steps import NOTE
from rules.engine.agreement import enlist
from rules.engine.joining import waits_unduly
from rules.engine.prompts import goes_along
from rules.engine.scene import Scene
from rules.party.animals import animals_with, show_animals
from rules.party.resuming import count_press, still_agrees
from rules.party.route_move import RouteMove
from rules.refusal import Refusal
from rules.request import Offer
from rules.ropes.team import aim_on, going_together, is_all_level


def gather(
    scene: Scene, request: RouteMove, chosen: Sequence[Character], route: Route, down: bool
) -> tuple[Character, ...]:
    """Those of the chosen who are at the route, once they have agreed to go."""
    campaign = scene.campaign
    if not (chosen := [character for character in chosen if not character.is_animal]):
        raise Refusal("A pack animal cannot climb. Name those who can.")
    heights = {c.id: at for c in chosen if (at := height_on(campaign, c, route)) is not None}
    if not (team := tuple(character for character in chosen if character.id in heights)):
        own = next(filter(scene.controls, chosen), chosen[0])
        raise Elsewhere(campaign, scene.actor(own.id), route, down)
    for other in (character for character in chosen if character.id not in heights):
        scene.note(NOTE, f"not here, but {show_place(campaign, other)}", actors=(other.id,))
    rear, end = (max(heights.values()), 0) if down else (min(heights.values()), route.height)
    if rear == end:
        return team
    if request.haul is None:  # Before the others are asked, so that it is for the proposer.
        _ask_about_animals(campaign, request, team, route, down)
    span = route.span_from(rear, down)
    goal = end if request.until == "end" else span.end(down)
    terms, belays = request.terms(route), not (request.on_a_rope or ruleset_of(route).uses_lines)

    def takes_part(one: Character) -> bool:
        """Whoever is there already is asked only to belay."""
        to_go = heights[one.id] - goal if down else goal - heights[one.id]
        return to_go > 0 or (belays and not to_go)

    bargain, all_the_way = (
        request.bargain(route, down, goal, team),
        goal not in (span.foot, span.top),
    )
    going = [*filter(takes_part, team)]
    ready = [character for character in team if not waits_unduly(character, going)]
    scene.agreed |= {c.id for c in ready if still_agrees(campaign, c, route, bargain)}
    level = is_all_level(route) if all_the_way else span.pitch.traverse
    deed = going_together(route, down, request.on_a_rope, level, len(going))
    deed += ", all the way" * all_the_way + request.manner()
    aim = aim_on(route, down, request.on_a_rope, all_the_way)
    enlist(scene, going, deed, aim, terms, team)
    scene.agreed |= {  # The willing lend a hand from where they are.
        c.id for c in ready if not (takes_part(c) or terms) and goes_along(campaign, c, team)
    }
    scene.enlisted |= {character.id for character in team if scene.may_spend(character)}
    team = tuple(c for c in team if takes_part(c) or c.id in scene.enlisted)
    count_press(scene, team, route)
    return team


def _ask_about_animals(
    campaign: Campaign, request: RouteMove, team: Sequence[Character], route: Route, down: bool
) -> None:
    if animals := animals_with(campaign, team, route, 0 if down else route.height, False):
        names = show_animals(animals)
        haul, leave = (request.again(campaign, route, team, haul=haul) for haul in (True, False))
        raise Refusal(
            f"{names} cannot climb, so must be hauled from ledge to ledge, or left.",
            Offer(f"Go, and haul {names}", haul, primary=True),
            Offer(f"Go, and leave {names}", leave),
        )
