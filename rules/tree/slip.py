"""The climber's choice after a failed DEX check: lose height, or lose skin."""

from contextlib import suppress

from rules.campaign.character import Character
from rules.campaign.places import say_height, show_height
from rules.campaign.pursuit import is_within_reach
from rules.campaign.route import Route
from rules.climbing.attempt import Attempt
from rules.climbing.climb import Climb
from rules.dice.amount import Amount
from rules.engine.action import Consequence
from rules.engine.harm import roll_damage
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.text import Text, say
from rules.tree.pursuer import with_pursuer

SCRAPE = Amount((3,))


def ask_slide_or_cling(scene: Scene, attempt: Attempt, feet: float) -> None:
    climber, climb, distance = attempt.climber, Climb.like(attempt), attempt.campaign.length(feet)
    where = show_height(attempt.campaign, attempt.route, attempt.start - feet)
    in_reach = is_within_reach(attempt.campaign, attempt.route, attempt.start - feet)
    danger = " but within the pursuer's reach" if in_reach else ""
    scene.ask(
        f"Does {climber.name} slide {distance} to {where}, unhurt{danger}, or take {SCRAPE}"
        f" damage and stay? They have {climber.hp} HP.",
        {
            f"Slide {distance}": SlideDownTree(climb=climb, feet=feet),
            f"Take {SCRAPE} and stay": ClingToTree(climb=climb),
        },
        answerers=[climber],
        subject=climber,
    )


class _AfterSlip(Consequence):
    climb: Climb
    """The attempt that slipped, so that the next buttons carry on in the same way."""

    def whereabouts(self, scene: Scene) -> tuple[Character, Route]:
        return scene.character(self.climb.character), scene.route(self.climb.route)

    def carry_on(self, scene: Scene, summary: Text) -> None:
        climber, route = self.whereabouts(scene)
        scene.conclude(with_pursuer(summary, scene.campaign, route, climber.place.height), "mixed")
        with suppress(Refusal):
            scene.beat.move = self.climb.attempt(scene, climber)


class SlideDownTree(_AfterSlip, kind="SlideDownTree"):
    feet: float

    def resolve(self, scene: Scene) -> None:
        climber, route = self.whereabouts(scene)
        height = max(0, climber.place.height - self.feet)
        scene.move(climber, route, height)
        way = "back along" if route.is_level(height) else "down"
        scene.title = f"{climber.name} slides {way} {route.name}"
        self.carry_on(scene, say("Stops at {}, unhurt.", say_height(route, height)))


class ClingToTree(_AfterSlip, kind="ClingToTree"):
    def resolve(self, scene: Scene) -> None:
        climber, route = self.whereabouts(scene)
        scene.title = f"{climber.name} clings to {route.name}"
        damage = roll_damage(scene, climber, SCRAPE, "Scraped on the bark")
        self.carry_on(scene, f"Takes {damage} damage, and loses no height.")
