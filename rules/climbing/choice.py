"""From the options of /climb and /odds to an attempt."""

from collections.abc import Sequence

from rules.campaign.character import Character
from rules.campaign.names import choose, choose_many
from rules.campaign.places import height_on, show_place
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt, attempt_from_here
from rules.climbing.ruleset import ruleset_of
from rules.engine.action import ForceRoll, GmModifier, WaiveGear
from rules.engine.conditions import require_able
from rules.engine.view import CampaignView, Who
from rules.refusal import Refusal
from rules.request import Ref, Request


class ClimbChoice(Request):
    character: Ref = None
    route: Ref = None
    how: str | None = None
    partner: Who = None
    down: bool | None = False
    """None is the way that the route runs."""
    pack: bool | None = None
    circumstances: tuple[int, ...] | str | None = None
    """As typed, or from a button as places in the ruleset's list, since words would not fit."""
    modifier: GmModifier = 0
    force_roll: ForceRoll = False
    waive_gear: WaiveGear = False

    def attempt(self, view: CampaignView, climber: Character) -> Attempt:
        """As typed: the ruleset has yet to fill in what was left out."""
        route = view.route(self.route, climber, bool(self.down))
        down = goes_down(view.campaign, [climber], route, self.down)
        how, extra = read_words(route, self.how, self.circumstances)
        attempt = attempt_from_here(
            view.campaign,
            climber,
            route,
            down,
            how=how,
            partners=view.characters(self.partner or ()),
            pack=self.pack,
            extra=extra,
            modifier=self.modifier,
            force_roll=self.force_roll,
            waive_gear=self.waive_gear,
        )
        for partner in attempt.partners:
            _require_at_hand(attempt, partner)
        return attempt


def goes_down(
    campaign: Campaign, team: Sequence[Character], route: Route, asked: bool | None
) -> bool:
    """A descent is taken down from its top, and from part of the way unless `asked` is False."""
    if asked or not route.descent:
        return bool(asked)
    heights = [height for c in team if (height := height_on(campaign, c, route)) is not None]
    return route.height in heights or not heights or (asked is None and any(heights))


def read_words(
    route: Route, how: str | None, circumstances: tuple[int, ...] | str | None
) -> tuple[str, tuple[str, ...]]:
    """As the route's ruleset spells them."""
    ruleset = ruleset_of(route)
    if circumstances is None:
        extra: tuple[str, ...] = ()
    elif isinstance(circumstances, str):
        extra = choose_many(circumstances, ruleset.circumstances, "circumstance")
    else:
        extra = tuple(list(ruleset.circumstances)[index] for index in circumstances)
    if how and how not in ruleset.hows:
        how = choose(how, ruleset.hows, "way to climb this route")
    return how or "", extra


def number_words(route: Route, extra: tuple[str, ...], favoured: bool) -> tuple[int, ...] | None:
    """Circumstances as a button holds them, with or without a GM's favours."""
    if not extra:
        return None
    ruleset = ruleset_of(route)
    kept = set(extra) - set(() if favoured else ruleset.favours)
    return tuple(n for n, word in enumerate(ruleset.circumstances) if word in kept) or None


def _require_at_hand(attempt: Attempt, partner: Character) -> None:
    if partner.id == attempt.climber.id:
        raise Refusal(f"{partner.name} cannot be their own partner. Name someone else.")
    require_able(attempt.campaign, partner, "help", attempt.pitch.id)
    height = attempt.height_of(partner)
    if height is None or partner.place.line or not attempt.span.foot <= height <= attempt.span.top:
        where = show_place(attempt.campaign, partner)
        raise Refusal(f"{partner.name} is {where}, and cannot help on this pitch from there.")
