"""What comes down on those below: gear, rocks and the climber."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import TypeVar

from rules.campaign import gear
from rules.campaign.character import Character
from rules.campaign.gear import Item
from rules.campaign.places import show_height
from rules.campaign.route import Dropped
from rules.dice.amount import Amount
from rules.dice.checks import Total, thrown
from rules.dice.steps import GEAR, HARM, NOTE, ROLLED
from rules.engine.harm import hurt
from rules.engine.scene import Scene
from rules.veins.leg import Leg
from rules.veins.situation import Situation

Thing = TypeVar("Thing", Character, Item)
ROCKS = Total("Rocks", 6)
ROCK_DAMAGE_DIE = 6
WORN = ("harness", gear.SHOES, gear.CRAMPONS)


def at_random(scene: Scene, things: Sequence[Thing], question: str) -> Thing:
    if len(things) == 1:
        return things[0]
    face = scene.dice.die(len(things))
    scene.note(ROLLED, f"{question}: {thrown(len(things), [face])}, {things[face - 1].name}")
    return things[face - 1]


def someone_below(scene: Scene, climber: Character, climb: Situation) -> Character | None:
    """The partner if they are below, or else anyone who is."""
    below = climb.leg.below(scene.campaign, climber)
    partner = [c for c in below if climb.belay and c.id == climb.belay.holder]
    return at_random(scene, partner or below, "Who is underneath") if below else None


def drop_an_item(scene: Scene, climber: Character, climb: Situation) -> None:
    items = scene.current(climber).items
    loose = [item for item in items if item.name not in WORN]
    if not loose:
        scene.note(NOTE, f"{climber.name} carries nothing that could drop")
        return
    item = replace(at_random(scene, loose, "Which item"), count=1)
    route, ledge = scene.campaign.routes[climb.leg.route], climb.leg.ledge
    scene.update(climber, items=gear.without_item(items, item.name, 1))
    scene.update(route, dropped=(*route.dropped, Dropped(item, ledge)))
    struck = someone_below(scene, climber, climb)
    bounce = f", bouncing harmlessly off {struck.name}" if struck else ""
    where = show_height(scene.campaign, route, ledge)
    scene.note(GEAR, f"Drops: {item.name}{bounce}", f"it falls to {where}, for /gear take")


def rain_rocks(scene: Scene, faller: Character, leg: Leg) -> None:
    targets = leg.below(scene.campaign, faller) or (faller,)
    for number in range(1, scene.dice.read(ROCKS) + 1):
        target = at_random(scene, targets, f"Who is under rock {number}")
        face = scene.dice.die(20)
        attack = f"Rock {number} at {target.name}: {thrown(20, [face])} against AC {target.ac}"
        if face >= target.ac:
            scene.note(HARM, f"{attack}, a hit")
            hurt(scene, target, Amount((ROCK_DAMAGE_DIE,)), "Damage")
        else:
            scene.note(ROLLED, f"{attack}, a miss")


def rock_damage(ac: int) -> Iterator[tuple[Amount, Fraction]]:
    """What the rocks can do to a lone faller. Counting the hits spares the odds 126 branches."""
    hit = Fraction(sum(face >= ac for face in range(1, 21)), 20)
    for hits in range(ROCKS.sides + 1):
        chances = (
            comb(rocks, hits) * hit**hits * (1 - hit) ** (rocks - hits)
            for rocks in range(max(hits, 1), ROCKS.sides + 1)
        )
        yield Amount((ROCK_DAMAGE_DIE,) * hits), sum(chances, Fraction(0)) / ROCKS.sides
