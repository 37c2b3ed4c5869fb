"""Those whom a party goes on without, since their players have not answered [R]."""

from collections.abc import Iterable, Sequence

from rules.campaign.character import Character
from rules.campaign.places import (
    companions,
    height_on,
    is_committed,
    party_by_height,
    say_place,
    together,
)
from rules.campaign.prompt import Prompt
from rules.campaign.pursuit import is_hunted
from rules.campaign.rope import show_ropes
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.dice.steps import WARNING, Step
from rules.engine.scene import Scene
from rules.text import say
from rules.wording import listing


def unanswered(campaign: Campaign, prompt: Prompt) -> list[Character]:
    """Whoever a proposal waits for, with their players' hirelings and animals in it."""
    if (proposal := prompt.proposal) is None:
        return []
    party = [c for c in campaign.party if c.id in proposal.party and c.id not in proposal.agreed]
    players = {c.player for c in party if c.id in prompt.answerers}
    return [c for c in party if c.player in players]


def players_of(campaign: Campaign, keys: Iterable[int]) -> set[int]:
    """A player counts once, however many characters they own. So does each that is unclaimed."""
    characters = (campaign.characters[key] for key in keys)
    return {c.owner or c.id for c in characters if not c.is_animal}


def may_go_without(campaign: Campaign, prompt: Prompt) -> bool:
    """Once two or more players are willing, and at least half [H]."""
    proposal = prompt.proposal
    if not (proposal and proposal.divisible and {*prompt.answerers}.isdisjoint(proposal.agreed)):
        return False
    waited_for = players_of(campaign, prompt.answerers)
    willing = players_of(campaign, proposal.party) - waited_for
    return bool(waited_for) and len(willing) >= max(2, len(waited_for))


def is_stranded(campaign: Campaign, character: Character) -> bool:
    """They could not get off the route by themselves."""
    if not is_committed(campaign, character) or character.is_animal:
        return False
    is_free = character.can("climb") and not character.place.line
    route = campaign.routes[character.place.route or 0]
    return not is_free or lacks_a_rope(campaign, character, route)


def lacks_a_rope(campaign: Campaign, one: Character, route: Route) -> bool:
    """The route's rules want one, and they have none of their own and no line."""
    needs_one = campaign.settings.gear == "on" and route.ruleset in ("alpine", "veins")
    return needs_one and not (one.is_animal or campaign.ropes_of(one) or _has_a_line(campaign, one))


def stranded_by(campaign: Campaign, going: Sequence[Character]) -> list[Character]:
    """Those beside any of them who could not get off the route once they had gone."""
    gone = {character.id for character in going}
    beside = {c.id: c for one in going for c in companions(campaign, one) if c.id not in gone}
    return [character for character in beside.values() if is_stranded(campaign, character)]


def is_cut_off(campaign: Campaign, one: Character, route: Route) -> bool:
    """Others are further up an Alpine route, with no line or belayer for them to follow by."""
    height, at = height_on(campaign, one, route), party_by_height(campaign, route)
    if route.ruleset != "alpine" or height is None or height >= max(at, default=0):
        return False
    near = (*at.get(height, ()), *at.get(route.span_from(height).top, ()))
    return not (any(c.id != one.id and c.can("help") for c in near) or _has_a_line(campaign, one))


def tell_what_is_left(scene: Scene, absent: Sequence[Character]) -> None:
    """Once the others have gone. While they only might, it tells just of a real cost."""
    campaign, gone = scene.campaign, scene.enlisted
    staying = [c for c in campaign.party if c.id not in gone] if absent and gone else absent
    for one in map(scene.current, absent):
        ropes = show_ropes(campaign.ropes_of(one), campaign.settings.units)
        has_gear = campaign.settings.gear == "on" and not one.is_animal
        line = _has_a_line(campaign, one)
        dangers = {
            "nobody to belay them": _lacks_a_belayer(campaign, one, staying),
            "the pursuer after them": is_hunted(campaign, one),
        }
        verb, why = "staying", "they can go on later, or a GM can move them with /adjust place"
        if not gone:
            if not (any(dangers.values()) or (has_gear and not (ropes or line))):
                continue
            verb, why = "would stay", "if the rest go on without them"
        elif is_stranded(campaign, one):
            verb, why = "stranded", "someone must go to them, or a GM can use /adjust place"
        facts = {ropes or "no rope": has_gear, "a fixed line": line, **dangers}
        left = listing(fact for fact, is_so in facts.items() if is_so)
        text = say("{} {}{}", verb, say_place(campaign, one), f", with {left}" if left else "")
        if (step := Step(WARNING, text, why, actors=(one.id,))) not in scene.beat.steps:
            scene.beat.steps.append(step)


def _has_a_line(campaign: Campaign, character: Character) -> bool:
    for line in campaign.lines.values():
        height = height_on(campaign, character, campaign.routes[line.route])
        if height is not None and line.covers(height, height):
            return True
    return False


def _lacks_a_belayer(campaign: Campaign, one: Character, absent: Sequence[Character]) -> bool:
    walls = (route for route in campaign.routes.values() if route.ruleset == "alpine")
    climbers = [c for c in absent if c.can("help") and together(campaign, c, one)]
    faces_a_wall = any(height_on(campaign, one, wall) not in (None, wall.height) for wall in walls)
    return faces_a_wall and climbers == [one]
