"""Who has a say before a line is taken away, whether it is untied, pulled down or cut [R]."""

from itertools import chain

from rules.campaign.character import Character
from rules.campaign.places import height_on
from rules.campaign.rope import Line
from rules.campaign.route import Route
from rules.dice.steps import WARNING
from rules.engine.agreement import NeedsFavour
from rules.engine.lines import owners_of
from rules.engine.scene import Scene
from rules.wording import listing


def claim_line(scene: Scene, taker: Character, line: Line, cutting: bool = False) -> None:
    """Ask its owners and whoever still needs it, unless they are away. Tell who is left without."""
    campaign, route = scene.campaign, scene.campaign.routes[line.route]
    height = height_on(campaign, taker, route)
    if line.top == line.bottom or height is None:
        return
    living = (c for c in campaign.characters.values() if not c.dead and c.id != taker.id)
    others = {c.id: at for c in living if (at := height_on(campaign, c, route)) is not None}
    left: dict[str, list[Character]] = {}
    for key, at in others.items():
        if cutting or _needs(route, line, at, height):
            left.setdefault(_side(line, at, height), []).append(campaign.characters[key])
    owners, verb = owners_of(campaign, campaign.ropes_in(line)), "cut" if cutting else "take in"
    if line.doubled and height < line.top and not cutting:
        verb = "pull down"  # As it was rigged to be, for those who have come down it.
        owners = [c for c in owners if others.get(c.id, line.top) > height]
    concerned = {character.id for character in chain(owners, *left.values())}
    asked = [c for c in campaign.party if c.id in concerned and not scene.grants(c, "line")]
    if scene.enlisted:  # A party's move has weighed all this already.
        left = left if height < line.top else {}
    elif asked:
        whose = f"The rope belongs to {_names(owners)}. " if owners else ""
        where = listing(f"{_names(there)} {side}" for side, there in left.items())
        why = whose + (f"It leaves {where}, without that line." if left else "")
        need = NeedsFavour("line", taker, f"{verb} the line on {route.name}", asked, why)
        need.aim = {"line": line.id}
        raise need
    for side, there in left.items():
        scene.note(WARNING, f"Still {side}, without this line: {_names(there)}")


def _side(line: Line, at: float, taken_from: float) -> str:
    if at == taken_from:
        return "here"
    return "on the other side" if line.horizontal else "above" if at > taken_from else "below"


def _needs(route: Route, line: Line, at: float, taken_from: float) -> bool:
    """Whether someone at that height is cut off from the taker, or has yet to come down it."""
    if taken_from < line.top:
        return at > taken_from
    return at < line.top or (at > line.top and route.descent)


def _names(characters: list[Character]) -> str:
    return listing((c.name + " (away)" * c.away for c in characters), most=5)
