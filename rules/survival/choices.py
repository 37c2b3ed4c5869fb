"""A choice in the middle of a round. Once the last one is made, the round goes on."""

from abc import abstractmethod
from collections.abc import Mapping

from rules.engine.action import Consequence
from rules.engine.scene import Scene
from rules.engine.view import look_up
from rules.survival import effects
from rules.survival.crossing import Crossing
from rules.survival.progress import tell_progress
from rules.survival.results import apply_effects
from rules.survival.surmount import finish_round


class RoundChoice(Consequence):
    obstacle: int

    @abstractmethod
    def follow(self, crossing: Crossing) -> str:
        """Bring it about, and return the card's headline."""

    def resolve(self, scene: Scene) -> None:
        obstacle = look_up(self.obstacle, scene.campaign.obstacles, "obstacle")
        crossing = Crossing(scene, obstacle)
        scene.title = f"{obstacle.name}, round {obstacle.round} continued"
        headline = self.follow(crossing)
        finish_round(crossing)
        tell_progress(crossing, headline)


class TakeOption(RoundChoice, kind="TakeOption"):
    hazard: str
    option: effects.HazardOption

    def follow(self, crossing: Crossing) -> str:
        apply_effects(crossing, self.option.effect, crossing.movers, self.hazard)
        return self.option.label


def ask(
    crossing: Crossing, question: str, options: Mapping[str, RoundChoice], *, gm_alone: bool = False
) -> None:
    answerers = () if gm_alone else crossing.movers
    crossing.scene.ask(question, options, answerers=answerers, obstacle=crossing.obstacle.id)


def put_choice(crossing: Crossing, choice: effects.Choice, hazard: str) -> None:
    options = {
        option.label: TakeOption(obstacle=crossing.obstacle.id, hazard=hazard, option=option)
        for option in choice.option
    }
    ask(crossing, choice.question, options, gm_alone=choice.by == "gm")
