"""Who leads, who holds whose rope, and whether a line is safer. All of it is ours [R]."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from rules.alpine import rack
from rules.alpine.modifiers import skill
from rules.alpine.situation import PLACE_PROTECTION
from rules.campaign.character import Character
from rules.campaign.copying import changed
from rules.campaign.gear import BOLT, CAM, PITON, SCREW
from rules.campaign.route import Pitch, Route, Span
from rules.campaign.state import Campaign
from rules.climbing import fate
from rules.climbing.attempt import Attempt
from rules.climbing.climb import require_free_to_climb
from rules.climbing.fate import Odds
from rules.climbing.ruleset import ruleset_of
from rules.engine.lines import rope_for
from rules.refusal import Refusal
from rules.veins.grades import HARD
from rules.veins.on_rope import is_pressed

COSTLY = 0.1
"""The share of their HP that a follower may expect a pitch to cost, before a line is fixed [H]."""
LONG_ODDS = 0.25
"""A line is also fixed for a follower with less chance than this at each try [H]."""
_CERTAIN = fate.weigh([(fate.Fate("success"), Fraction(1))], hp=1)


class Weighed(NamedTuple):
    attempt: Attempt
    odds: Odds

    @property
    def wants_a_line(self) -> bool:
        odds = self.odds
        costly = round(odds.cost / self.attempt.climber.hp, 9) > COSTLY
        return costly or odds.rough_success < LONG_ODDS or bool(odds.fall or odds.undecided)


def weigh(bare: Attempt, team: Sequence[Character], leading: bool) -> Weighed:
    """The first way up that the rules allow. If there is none, the best way's refusal."""
    require_free_to_climb(bare)
    ruleset, refusals = ruleset_of(bare.route), []
    for way in _ways(bare, team, leading):
        try:
            attempt = ruleset.plan(way)
            return Weighed(attempt, ruleset.odds(attempt))
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def best_leader(tries: Iterable[Attempt], team: Sequence[Character]) -> Weighed:
    """Whoever is part of the way up, or has asked to, or else is safest and then surest."""
    best: Weighed | None = None
    refusals = []
    for bare in tries:
        if bare.climber.orders.leads == "never" and bare.start in (bare.span.foot, bare.span.top):
            continue
        if best and _rank(best) <= _rank(Weighed(bare, _CERTAIN)):
            continue  # No odds would make them better, so none are worked out.
        try:
            leader = weigh(bare, team, leading=True)
            best = min(best, leader, key=_rank) if best else leader
        except Refusal as refusal:
            refusals.append(refusal)
    if best:
        return best
    if refusals:
        raise refusals[0]
    raise Refusal(
        "Nobody's standing orders let them lead. Change them on /character sheet, or lead with a"
        " /climb of your own."
    )


def surest_first(tries: Iterable[Attempt], team: Sequence[Character]) -> list[Character]:
    """Followers, with any who cannot climb it last."""
    able, unable = [], []
    for bare in tries:
        try:
            able.append(weigh(bare, team, leading=False))
        except Refusal:
            unable.append(bare.climber)
    return [*(follower.attempt.climber for follower in sorted(able, key=_rank)), *unable]


def _rank(leader: Weighed) -> tuple[float, bool, float, float, int]:
    (attempt, odds), climber = leader, leader.attempt.climber
    keen = climber.orders.leads == "first"
    return attempt.length, not keen, round(odds.ends_down, 2), -odds.rough_success, -climber.hp


def _ways(bare: Attempt, team: Sequence[Character], leading: bool) -> Iterator[Attempt]:
    """Going down, everyone can have a rope held from above or below, so nobody need lead."""
    if bare.route.ruleset != "alpine" or bare.how == "solo":
        return _unroped(bare)
    if leading and (bare.how in PLACE_PROTECTION or not bare.down):
        return _leading(bare, team)
    return _following(bare, team)


def _unroped(bare: Attempt) -> Iterator[Attempt]:
    yield bare
    if bare.pack is None and rope_for(bare.campaign, [bare.climber], bare.length):
        yield changed(bare, pack=False)  # It can be hauled after them.


def _leading(bare: Attempt, team: Sequence[Character]) -> Iterator[Attempt]:
    how = bare.how if bare.how in PLACE_PROTECTION else "lead"
    belayers = _by_skill(bare, team, bare.helpers_at(bare.start))
    yield changed(bare, how=how, partners=tuple(belayers[:1]))
    # A third on the rope brings more gear.
    stocked = sorted(belayers, key=lambda character: -pieces([character]))
    for third in (character for character in stocked if character != belayers[0]):
        yield changed(bare, how=how, partners=(belayers[0], third))
    yield changed(bare, how=how, partners=tuple(stocked[:2]))


def _following(bare: Attempt, team: Sequence[Character]) -> Iterator[Attempt]:
    below = bare.helpers_at(bare.start) if bare.down else []
    belayers = _by_skill(bare, team, bare.helpers_at(bare.goal) + below)
    ropes = max(1, len(team) // 2)  # They work side by side, so the first to be free belays.
    for belayer in sorted(belayers[:ropes], key=attrgetter("time")) + belayers[ropes:]:
        yield changed(bare, how="follow", partners=(belayer,))
    yield changed(bare, how="follow")


def _by_skill(bare: Attempt, team: Sequence[Character], there: list[Character]) -> list[Character]:
    ids, settings = {character.id for character in team}, bare.campaign.settings
    ours = [character for character in there if character.id in ids]
    return sorted(ours, key=lambda character: -skill(character, settings)) if ours[1:] else ours


def pieces(team: Iterable[Character]) -> int:
    return sum([i.count for c in team for i in c.items if i.name in (PITON, CAM, SCREW, BOLT)])


def can_fix(campaign: Campaign, team: Sequence[Character], route: Route, span: Span) -> bool:
    """Whether they have the rope and the anchor between them."""
    anchor = rack.Needs(anchors=rack.anchors_on(route, span.pitch))
    _, short = rack.rack_up(rack.pooled(team), anchor, span.pitch)
    return not short and campaign.reach(*campaign.ropes_of(*team)) >= span.pitch.length


def line_helps(route: Route, pitch: Pitch, down: bool) -> bool:
    """On a pressed Veins pitch a rope needs a roll too, which may be the worse one."""
    return not is_pressed(route, pitch) or pitch.grade > HARD or (down and pitch.grade == HARD)
