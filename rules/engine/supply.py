"""Something that the clock uses up: food, water or light."""

from abc import ABC, abstractmethod
from typing import ClassVar

from rules.campaign.character import Character
from rules.campaign.clock import show_duration
from rules.campaign.state import Campaign
from rules.dice.steps import WARNING, Step
from rules.engine.scene import Scene

Group = tuple[Character, ...]
"""Those who share a supply [R]."""


class Supply(ABC):
    name: ClassVar[str]
    advice: ClassVar[str]
    """What to do when it is low."""

    def in_use(self, campaign: Campaign, group: Group) -> bool:
        return True

    @abstractmethod
    def lasts(self, campaign: Campaign, group: Group) -> float:
        """In seconds."""

    @abstractmethod
    def low(self, campaign: Campaign) -> int:
        """The seconds' worth under which there is a warning."""

    @abstractmethod
    def outlook(self, campaign: Campaign, group: Group) -> str:
        """How long it will last, in words."""

    def reserve(self, campaign: Campaign, group: Group) -> str:
        """Any more of it that they carry and are not drawing on, to follow a warning."""
        return ""

    def warning(self, scene: Scene, was: float, group: Group, when: str = "") -> Step | None:
        """If it has just fallen low, or run out. That also stops any run of moves."""
        now, low = self.lasts(scene.campaign, group), self.low(scene.campaign)
        if was > 0 >= now:
            text = f"no {self.name} left"
        elif was >= low > now:
            text = f"under {show_duration(low)} of {self.name} left"
        else:
            return None
        text += self.reserve(scene.campaign, group)
        scene.alerts += (text,)
        return Step(WARNING, text, self.advice, label=when, actors=tuple(c.id for c in group))
