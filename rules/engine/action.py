"""The kinds of request that the rules answer."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from rules.campaign.state import Campaign
from rules.engine.report import Report
from rules.request import Request

if TYPE_CHECKING:
    from rules.engine.scene import Scene
    from rules.engine.view import CampaignView


GM_OPTIONS = {
    "modifier": "add a modifier",
    "force_roll": "force a roll",
    "waive_gear": "waive gear",
}
"""On any action that has them, only a GM may give these."""


class Action(Request):
    """Changes the campaign. It is journalled, and a GM can undo it."""

    journalled: ClassVar[bool] = True

    @abstractmethod
    def resolve(self, scene: "Scene") -> None: ...

    def require_allowed(self, view: "CampaignView") -> None:
        if self.gm_only:
            view.require_gm()
        for option, deed in GM_OPTIONS.items():
            if getattr(self, option, None):
                view.require_gm(deed)

    def staleness_key(self, campaign: Campaign) -> object:
        """What a button for this action assumes. Once its repr changes, the button is stale.

        It is plain values, or things that write their own repr, so that no renaming changes it.
        """
        return None


class Consequence(Action):
    """What an option of a prompt leads to. Whoever may answer the prompt may bring it about."""


class Query(Request):
    """Only looks."""

    @abstractmethod
    def show(self, view: "CampaignView") -> Report: ...


class CharacterForm(Request, kind="CharacterForm"):
    """Asks for the form that makes a character."""

    private = True
