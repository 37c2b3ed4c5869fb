"""A pursuer's turn, for one that jumps or climbs. The post only suggests it, so all is ours [R]."""

from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.clock import ROUND
from rules.campaign.places import party_on, say_height
from rules.campaign.route import Chase, Route
from rules.campaign.state import Campaign
from rules.dice.checks import AtMost
from rules.dice.steps import NOTE, WARNING
from rules.engine.action import Action
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.text import say
from rules.tree.pursuer import distance, is_within_reach, reach
from rules.wording import listing

THIN = {"thin branch", "level vine"}


class PursuerTurn(Action, kind="PursuerTurn"):
    """For a round in which nobody climbs."""

    gm_only = True

    route: int

    def staleness_key(self, campaign: Campaign) -> object:
        route = campaign.routes.get(self.route)
        return route and (route.pursuit, route.chase.height)

    def resolve(self, scene: Scene) -> None:
        route = scene.route(self.route)
        if route.pursuit == "waits":
            raise Refusal(f"Nothing jumps or climbs on {route.name}. /route edit can change that.")
        for character, _ in party_on(scene.campaign, route):
            scene.spend([character], ROUND)
        scene.title = "The pursuer takes a turn"
        scene.featured = _take_turn(scene, route)


def after_round(scene: Scene, climber: Character, climbed: Route) -> None:
    """It goes once everyone who can climb has had a round, or when one of them goes again."""
    for route in (scene.current(climbed), *_next_to(scene.campaign, climbed)):
        follows = route.id == climbed.id or route.pursuit == "climbs"
        if route.pursuit == "waits" or not follows:
            continue
        quarry = {c.id for c, _ in party_on(scene.campaign, route) if c.can("climb")}
        again, moved = climber.id in route.chase.moved, {*route.chase.moved, climber.id}
        if again or quarry <= moved:
            route = _take_turn(scene, route)
            moved = {climber.id} if again and not quarry <= {climber.id} else set()
        scene.update(route, chase=replace(route.chase, moved=tuple(sorted(moved))))


def _take_turn(scene: Scene, route: Route) -> Route:
    """Returns the route that it ends on."""
    route = scene.update(route, chase=replace(route.chase, moved=()))
    if route.pursuit == "climbs" and not _in_reach(scene.campaign, route):
        route = _climb(scene, route)
    house = scene.campaign.house.pursuer
    prey, quarry = _in_reach(scene.campaign, route), party_on(scene.campaign, route)
    if route.pursuit == "jumps" and not prey:
        prey = [c.name for c, height in quarry if is_within_reach(scene.campaign, route, height)]
        if prey and not scene.dice.read(AtMost("The pursuer jumps", 6, house.chance)):
            return route
        if not prey:
            scene.note(NOTE, "The pursuer waits below, with nobody in reach of a jump")
    if prey:
        who = listing(prey, "or", most=4)
        scene.note(WARNING, f"The pursuer can attack {who}", "the GM resolves it")
    return route


def _climb(scene: Scene, route: Route) -> Route:
    """Towards the nearest climber, from tree to tree if it must."""
    campaign, at, house = scene.campaign, route.chase.height, scene.campaign.house.pursuer
    goals = [height for _, height in party_on(campaign, route)]
    for onward in () if goals else _next_to(campaign, route):
        if onward.pursuer or not party_on(campaign, onward):
            continue
        here = 0 if route.foot_site in (onward.foot_site, onward.top_site) else route.height
        if here == at:
            chase = Chase(0 if onward.foot_site == route.site_at(at) else onward.height)
            scene.update(route, pursuer=0, pursuit="waits", chase=Chase())
            scene.note(NOTE, f"The pursuer follows on to {onward.name}")
            onward = scene.update(onward, pursuer=route.pursuer, pursuit="climbs", chase=chase)
            return onward if _in_reach(campaign, onward) else _climb(scene, onward)
        goals.append(here)
    if not goals:
        scene.note(NOTE, "The pursuer has lost the trail")
        return route
    goal = min(goals, key=lambda height: abs(height - at))
    span = route.span_from(at, down=goal < at)
    if route.pursuer > house.heaviest and (thin := sorted(THIN & {*span.pitch.circumstances})):
        why = f"it bears {house.heaviest} HD at most"
        scene.note(NOTE, f"The pursuer is too heavy for the {thin[0]}", why)
        return route
    to = min(max(goal, at - house.feet_a_round, span.foot), at + house.feet_a_round, span.top)
    if not scene.dice.read(AtMost("The pursuer climbs", 6, house.chance)):
        return route
    scene.note(NOTE, say("The pursuer gets to {}", say_height(route, to)))
    return scene.update(route, chase=Chase(to))


def _in_reach(campaign: Campaign, route: Route) -> list[str]:
    """The names of those that it need not jump or climb for."""
    near = (c for c, at in party_on(campaign, route) if distance(route, at) <= reach(route))
    return [character.name for character in near]


def _next_to(campaign: Campaign, route: Route) -> list[Route]:
    """The other trees that share an end with this one."""
    ends = {route.foot_site, route.top_site}
    trees = (r for r in campaign.routes.values() if r.ruleset == "tree" and r.id != route.id)
    return [tree for tree in trees if ends & {tree.foot_site, tree.top_site}]
