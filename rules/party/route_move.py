"""The request for a party's move along a route, and its buttons."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Literal, Self

from rules.campaign.character import Character
from rules.campaign.places import (
    party_on,
)
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.engine.agreement import NeedsAgreement
from rules.engine.rehearsal import rehearsal
from rules.engine.scene import Scene
from rules.engine.view import Who
from rules.party.autopilot import PartyMove, travel
from rules.party.resuming import presses
from rules.refusal import Refusal
from rules.request import Ref
from rules.ropes.moves import on_button
from rules.ropes.team import ids

Until = Literal["pitch", "end"]


class RouteMove(PartyMove):
    route: Ref = None
    who: Who = None
    until: Until = "pitch"
    anyway: bool = False
    """Past a warning about the first stage."""
    haul: bool | None = None
    """Whether pack animals come too. With None, a party that has any is asked."""
    on_a_rope: ClassVar[bool] = True

    def manner(self) -> str:
        """To follow the words for it. Unlike its `terms`, a standing order agrees to this."""
        return ""

    def terms(self, route: Route) -> list[str]:
        """Whatever is unusual about it, for the players who are asked to come."""
        return ["despite the warning"] * self.anyway

    def bargain(self, route: Route, down: bool, goal: float, team: Sequence[Character]) -> object:
        """What a player agrees to, in coming along."""
        return self.KIND, down, float(goal), self.terms(route), sorted(ids(team))

    def resolve(self, scene: Scene) -> None:
        try:
            super().resolve(scene)
        except NeedsAgreement as need:
            if self.anyway and need.divisible:
                need.why = " ".join((*self._warnings(scene, need.party), need.why)).strip()
            raise

    def _warnings(self, scene: Scene, party: Sequence[Character]) -> list[str]:
        """For those who are asked, since the proposer may have had them in private."""
        with suppress(Refusal, NeedsAgreement), rehearsal(scene, ids(party)) as copy:
            copy.may_strand = True
            travel(journey := self.model_copy(update={"anyway": False}).set_out(copy))
            return [copy.campaign.word(stop.why) for stop in journey.stops if stop.warning]
        return []

    def again(
        self, campaign: Campaign, route: Route, team: Sequence[Character], **changes: Any
    ) -> Self:
        """For a button."""
        same = {"route": route.id, "who": as_who(campaign, team) or "me", "anyway": False}
        return self.model_copy(update=same | changes)

    def staleness_key(self, campaign: Campaign) -> object:
        """A second press is not a second go. A warning was about where the hindmost then were."""
        if (route := campaign.routes.get(int(self.route or 0))) is None:
            return None
        who = self.who if isinstance(self.who, tuple) else campaign.characters
        heights = {float(at) for c, at in party_on(campaign, route) if self.anyway and c.id in who}
        return presses((c for c in campaign.characters.values() if c.id in who), route), sorted(
            heights
        )


def as_who(campaign: Campaign, team: Sequence[Character]) -> Who:
    """For a button, on which a crowd fits only as the whole party."""
    climbers = [character for character in campaign.party if not character.is_animal]
    return "party" if list(team) == climbers else on_button(team)
