"""Who leads, who holds whose rope, and whether a line is safer. All of it is ours [R]."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.alpine import rack
from rules.alpine.modifiers import skill
from rules.alpine.situation import PLACE_PROTECTION
from rules.campaign.character import Character
from rules.campaign.copying import changed
from rules.campaign.gear import BOLT, CAM, PITON, SCREW
from rules.campaign.route import Pitch, Route, Span
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.climbing.climb import require_free_to_climb
from rules.climbing.fate import Odds
from rules.climbing.ruleset import ruleset_of
from rules.engine.lines import rope_for
from rules.refusal import Refusal
from rules.veins.grades import HARD
from rules.veins.on_rope import is_pressed

COSTLY = Fraction(1, 10)
"""The share of their HP that a follower may expect a pitch to cost, before a line is fixed [H]."""
LONG_ODDS = Fraction(1, 4)
"""A line is also fixed for a follower with less chance than this at each try [H]."""


@dataclass(frozen=True, slots=True)
class Weighed:
    attempt: Attempt
    odds: Odds

    @property
    def wants_a_line(self) -> bool:
        odds = self.odds
        costly = odds.damage > COSTLY * self.attempt.climber.hp * odds.success
        return bool(odds.fall or odds.undecided) or costly or odds.success < LONG_ODDS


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
    weighed, refusals = [], []
    for bare in tries:
        if bare.climber.orders.leads != "never" or bare.start not in (
            bare.span.foot,
            bare.span.top,
        ):
            try:
                weighed.append(weigh(bare, team, leading=True))
            except Refusal as refusal:
                refusals.append(refusal)
    if weighed:
        return min(weighed, key=_rank)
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
    climber, success, down = leader.attempt.climber, leader.odds.success, float(leader.odds.down)
    ends_down = round(down / (float(success) + down), 2) if down else 0
    keen = climber.orders.leads == "first"
    return leader.attempt.length, not keen, ends_down, -float(success), -climber.hp


def _ways(bare: Attempt, team: Sequence[Character], leading: bool) -> Iterator[Attempt]:
    if bare.route.ruleset == "alpine" and bare.how != "solo":
        yield from _roped(bare, team, leading)
        return
    yield bare
    if bare.pack is None and rope_for(bare.campaign, [bare.climber], bare.length):
        yield changed(bare, pack=False)  # It can be hauled after them.


def _roped(bare: Attempt, team: Sequence[Character], leading: bool) -> Iterator[Attempt]:
    """Going down, everyone can have a rope held from above or below, so nobody need lead."""
    ids, settings = {character.id for character in team}, bare.campaign.settings

    def by_skill(*heights: float) -> list[Character]:
        there = (c for height in heights for c in bare.helpers_at(height) if c.id in ids)
        return sorted(there, key=lambda c: -skill(c, settings))

    if leading and (bare.how in PLACE_PROTECTION or not bare.down):
        lead = changed(bare, how=bare.how if bare.how in PLACE_PROTECTION else "lead")
        belayers = by_skill(bare.start)
        yield changed(lead, partners=tuple(belayers[:1]))
        # A third on the rope brings more gear.
        stocked = sorted(belayers, key=lambda character: -pieces([character]))
        yield from (changed(lead, partners=(belayers[0], c)) for c in stocked if c != belayers[0])
        yield changed(lead, partners=tuple(stocked[:2]))
        return
    belayers = by_skill(bare.goal, bare.start) if bare.down else by_skill(bare.goal)
    ropes = max(1, len(team) // 2)  # They work side by side, so the first to be free belays.
    for belayer in (*sorted(belayers[:ropes], key=lambda c: c.time), *belayers[ropes:]):
        yield changed(bare, how="follow", partners=(belayer,))
    yield changed(bare, how="follow")


def pieces(team: Iterable[Character]) -> int:
    pool = rack.pooled(team)
    return sum(pool[kind] for kind in (PITON, CAM, SCREW, BOLT))


def can_fix(campaign: Campaign, team: Sequence[Character], route: Route, span: Span) -> bool:
    """Whether they have the rope and the anchor between them."""
    anchor = rack.Needs(anchors=rack.anchors_on(route, span.pitch))
    _, short = rack.rack_up(rack.pooled(team), anchor, span.pitch)
    return not short and campaign.reach(*campaign.ropes_of(*team)) >= span.pitch.length


def line_helps(route: Route, pitch: Pitch, down: bool) -> bool:
    """On a pressed Veins pitch a rope needs a roll too, which may be the worse one."""
    return not is_pressed(route, pitch) or pitch.grade > HARD or (down and pitch.grade == HARD)
