"""A climber, a pitch, and sheets that make a d20 of 10 fail chosen scores."""

from dataclasses import replace

from rules.campaign.character import ABILITIES, Place
from rules.climbing.climb import Climb
from tests.dice import d10, d20
from tests.game import ALICE, BOB, Game

FAIL, PASS = d10(9, 9), d10(10, 10)
"""The two d10, reading 99 and 00."""
CHART_FACE = 10
CHART = d20(CHART_FACE)


def failing(scores):
    """CHART fails these scores. Several fail CON too, so that all of them apply."""
    names = scores.split()
    names += ["CON"] * (len(names) > 1)
    return {ability: CHART_FACE if ability in names else CHART_FACE + 1 for ability in ABILITIES}


def shaft(grade, height=60, circumstances="pressed", settings=None, **sheet):
    game = Game("veins", **settings or {})
    calling = {"calling": "thief"} if grade >= 5 else {}
    game.add("Mara", by=ALICE, **{"hp": 100, "max_hp": 100} | calling | sheet)
    game.route("veins", height, grade=str(grade), circumstances=circumstances)
    return game


def join(game, name="Tobin", at=0, **sheet):
    game.add(name, by=BOB, **{"hp": 100, "max_hp": 100} | sheet)
    put(game, name, at)


def put(game, name, height):
    game.set(name, place=Place(wall(game).id, float(height)))


def wall(game):
    return next(iter(game.campaign.routes.values()))


def climb(game, *faces, then=None, character="Mara", **options):
    """Someone who has yet to touch the wall goes down it from the top."""
    if options.get("down") and game[character].place.route is None:
        put(game, character, wall(game).height)
    return game.do(Climb(character=character, **options), *faces, then=then)


def slip(game, *faces, **options):
    """Fail the climb, and roll CHART."""
    return climb(game, FAIL, CHART, *faces, **options)


def make_dynamic(game, name="Mara"):
    [rope] = game.campaign.ropes_of(game[name])
    game.campaign = game.campaign.with_entity(replace(rope, kind="dynamic", softens=True))


def state(game, name="Mara"):
    """Height, damage taken and conditions."""
    c = game[name]
    return c.place.height, c.max_hp - c.hp, {condition.name for condition in c.conditions}


def choices(game):
    return [option.label for prompt in game.campaign.prompts.values() for option in prompt.options]


def buttons(report):
    return [offer.label for offer in report.offers]
