"""Sizing up an Alpine go: the team, the gear, the load and the DC."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from rules.alpine import rack
from rules.alpine.grades import CIRCUMSTANCES, HARDEST, require_suited
from rules.alpine.modifiers import climbing, skill
from rules.campaign import gear
from rules.campaign.character import Character, Experience
from rules.campaign.falls import FallChart, table_in_force
from rules.campaign.load import ROPE_SLOTS, load
from rules.campaign.places import show_height
from rules.campaign.rope import RopeKind
from rules.climbing.go import FAILED_TRIES, Go
from rules.dice.checks import AtLeast
from rules.engine.lines import rope_for
from rules.refusal import Refusal
from rules.wording import listing, signed, working

BASE_DC = 5
BELAY_DC = 6
DOWNCLIMBING = 3
FREE_SLOTS = 3
SHOES_FROM = 11
MOST_PARTNERS = 2
ICE_TOOLS = 2
FEET_PER_PIECE = 5
TIED_ROPE_SLOTS = gear.THIRD
PLACE_PROTECTION = ("lead", "aid")
"""The styles that go first, and so place pieces and build the next anchor."""
NO_ROLL_UP_TO: dict[Experience, int] = {"none": 0, "some": 6, "expert": 10}


@dataclass(frozen=True, slots=True)
class Situation:
    style: str
    climb: AtLeast | None
    """None when the pitch is too easy to need a roll."""
    belay: AtLeast
    protection: int
    rope: RopeKind
    length: float
    drop_below: float
    """From the low end of the climb to the ledge under it."""
    fall_table: FallChart
    placed: Mapping[str, int]


def planned(go: Go) -> Go:
    """Follow anyone who is waiting above, or else lead. Going unroped is never assumed."""
    if go.how == "solo":
        return replace(go, partners=())
    above = _best(go, [c for height in _follow_belays(go) for c in go.helpers_at(height)])
    if not go.how:
        waiting = go.partners or go.helpers_at(go.goal)
        follows = any(go.height_of(c) == go.goal for c in waiting)
        go = replace(go, how="follow" if follows else "lead")
    if go.partners:
        return go
    return replace(go, partners=above if go.how == "follow" else _best(go, go.helpers_at(go.start)))


def _best(go: Go, helpers: list[Character] | tuple[Character, ...]) -> tuple[Character, ...]:
    """One partner: the most skilled, unless that would keep either of them waiting for hours."""
    settings = go.campaign.settings
    ranked = sorted(helpers, key=lambda c: (go.is_out_of_step(c), -skill(c, settings)))
    return tuple(ranked[:1])


def _follow_belays(go: Go) -> tuple[float, ...]:
    # Going down, the last climber is held by those who went first.
    return (go.goal, go.start) if go.down else (go.goal,)


def size_up(go: Go) -> Situation:
    pitch, settings = go.pitch, go.campaign.settings
    if pitch.grade > HARDEST:
        raise Refusal(f"At D {pitch.grade} this pitch cannot be climbed. Ropes still work on it.")
    require_suited(go.extra, pitch.surface)
    _require_team(go)
    rope = rope_for(go.campaign, go.team, go.length)
    placed, short = _gear(go)
    if go.how != "solo" and rope is None:
        short.insert(0, f"a rope of {go.campaign.length(go.length)} or more")
    if go.needs_gear:
        rack.require_gear(short)
    belayer = max(go.team, key=lambda character: skill(character, settings))
    return Situation(
        style=go.how,
        climb=_climb_roll(go, placed),
        belay=AtLeast("Belay", 20, BELAY_DC, skill(belayer, settings), f"{belayer.name}'s Skill"),
        protection=pitch.protection,
        rope=rope.kind if rope else "dynamic",
        length=go.length,
        drop_below=go.low - go.route.ledge_below(go.span.top),
        fall_table=table_in_force(settings, "classic"),
        placed=placed,
    )


def _require_team(go: Go) -> None:
    if len(go.partners) > MOST_PARTNERS:
        raise Refusal(f"A rope team is at most {MOST_PARTNERS + 1}. Name fewer partners.")
    belays = _follow_belays(go) if go.how == "follow" else (go.start,)
    there = [go.height_of(partner) in belays for partner in go.partners]
    where = show_height(go.campaign, go.route, belays[0]).replace("the", "at the")
    if go.how == "follow" and not any(there):
        raise Refusal(f"Needs a belayer {where}. Someone must lead or aid the pitch first.")
    if go.how == "lead" and not any(there):
        raise Refusal(
            f"Needs a belayer {where} who is able to help. Bring a partner there, or choose"
            " how: aid or solo."
        )


def _gear(go: Go) -> tuple[Mapping[str, int], list[str]]:
    if go.campaign.settings.gear == "off":
        return {}, []
    placed, short = rack.rack_up(rack.pooled(go.team), _needs(go), go.pitch)
    own, worn = rack.pooled([go.climber]), []
    if go.pitch.surface == "ice":
        if not (own[gear.CRAMPONS] or own[gear.CARRIED_CRAMPONS]):
            worn.append("crampons")
        if own[gear.ICE_TOOL] < ICE_TOOLS:
            worn.append("two ice tools")
    elif go.pitch.grade >= SHOES_FROM and not (own[gear.SHOES] or own[gear.CARRIED_SHOES]):
        worn.append("climbing shoes")
    if worn:
        short.append(f"{go.climber.name}'s own {listing(worn)}")
    return placed, short


def _needs(go: Go) -> rack.Needs:
    if go.how not in PLACE_PROTECTION:
        return rack.Needs()
    in_cracks = ceil(go.length / (FEET_PER_PIECE * go.pitch.protection))
    bolts = ceil(go.length / FEET_PER_PIECE) - in_cracks if go.how == "aid" else 0
    return rack.Needs(in_cracks, bolts, rack.anchors_on(go.route, go.pitch))


def _load(go: Go, placed: Mapping[str, int]) -> Fraction:
    """Packs are hauled on a roped climb and carried on a solo, unless the player says otherwise."""
    climber, roped = go.climber, go.how != "solo"
    tied_in = TIED_ROPE_SLOTS if roped else Fraction(0)
    if go.pack or (go.pack is None and not roped):
        rope = rope_for(go.campaign, go.team, go.length)
        if roped and rope and rope.carrier == climber.id:
            return load(go.campaign, climber) - ROPE_SLOTS + tied_in
        return load(go.campaign, climber) + tied_in
    if go.pack is None:
        return tied_in + gear.slots_of(i for i in climber.items if i.name in gear.CLIMBING_GEAR)
    used = in_hand(go, placed)
    return tied_in + sum(gear.CATALOGUE[name] * count for name, count in used.items())


def in_hand(go: Go, placed: Mapping[str, int]) -> dict[str, int]:
    """The pieces to place, and the tools that the climb takes."""
    used = dict(placed)
    if go.pitch.surface == "ice":
        used[gear.ICE_TOOL] = ICE_TOOLS
    elif gear.PITON in placed:
        used[gear.HAMMER] = 1
    if gear.BOLT in placed:
        used[gear.DRILL] = 1
    return used


def _climb_roll(go: Go, placed: Mapping[str, int]) -> AtLeast | None:
    climber, settings = go.climber, go.campaign.settings
    overload = max(0, floor(_load(go, placed)) - FREE_SLOTS) if settings.gear == "on" else 0
    harder = [
        *((name, CIRCUMSTANCES[name][1]) for name in go.circumstances),
        ("downclimbing", DOWNCLIMBING if go.down else 0),
        ("load", overload),
    ]
    must_roll = go.how == "solo" or go.force_roll or go.modifier < 0 or any(n for _, n in harder)
    if go.pitch.grade <= NO_ROLL_UP_TO[climber.experience] and not must_roll:
        return None
    tries = climber.recall(go.pitch.id, FAILED_TRIES)
    earlier = "earlier try" if tries == 1 else "earlier tries"
    terms = [("base", BASE_DC), ("grade", go.pitch.grade), *harder, (earlier, -tries)]
    why = working(terms)
    if go.modifier:
        why += f"; {signed(go.modifier)} to the roll from the GM"
    dc = sum(value for _, value in terms)
    return AtLeast("Climb", 20, dc, climbing(climber, settings) + go.modifier, why)
