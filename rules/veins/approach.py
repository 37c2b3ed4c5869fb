"""Before the dice: who may try a pitch, who holds the rope, and whether a roll is needed."""

from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.load import is_encumbered, show_load
from rules.campaign.rope import Rope
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.go import Go
from rules.refusal import Refusal
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE
from rules.veins.leg import Leg
from rules.veins.marks import require_rested
from rules.veins.memory import STUDIED
from rules.veins.situation import Belay, Situation, climb_roll, hindrance, situation_of
from rules.veins.study import DEPTH, STUDIES

THIEF_EXCUSED = "a thief never rolls on grades 1 and 2"


def planned(go: Go) -> Go:
    go = replace(go, partners=go.partners or _useful_partner(go))
    return replace(go, how=go.how or _sensible_study(go))


def _useful_partner(go: Go) -> tuple[Character, ...]:
    """An ordinary rope from below only puts its holder at risk, so nobody is drafted for one."""
    if _excuse(go):
        return ()
    helpers = (*go.helpers_at(go.span.top), *go.helpers_at(go.start))
    for helper in sorted(helpers, key=go.is_out_of_step):
        roped = replace(go, partners=(helper,))
        rope = _safety_rope(roped)
        if (rope or not go.needs_gear) and (_excuse(roped) or (rope and rope.softens)):
            return (helper,)
    return ()


def _safety_rope(go: Go) -> Rope | None:
    ropes = (
        rope for rope in go.campaign.ropes_of(*go.team) if go.campaign.reach(rope) >= go.length
    )
    return max(ropes, key=lambda rope: rope.softens, default=None)


def _sensible_study(go: Go) -> str:
    known = go.climber.recall(go.pitch.id, STUDIED)
    if _excuse(go) or _hindrance(go) or go.climber.calling == "thief" or not _on_a_ledge(go):
        return STUDIES[known].how
    return STUDIES[max(known, DEPTH["glance" if "pressed" in go.circumstances else "turn"])].how


def size_up(go: Go) -> Situation:
    campaign, climber = go.campaign, go.climber
    if not go.down:
        require_rested(climber)
    if go.pitch.grade == ABSEIL and go.needs_gear:
        _require_abseil_rope(go)
    if not _walks_up_the_rope(go):
        _require_fit(go)
    known, new = climber.recall(go.pitch.id, STUDIED), _new_study(go)
    roll = climb_roll(campaign, climber, new or known, go.circumstances, go.pack, go.modifier)
    leg = Leg.on(go.route, go.span, _grade(go), go.start, go.goal)
    situation = situation_of(campaign, climber, leg, roll, _belay(go))
    return replace(situation, excused=_excuse(go), new_study=new)


def _grade(go: Go) -> int:
    """An abseil is easy only on the way down. From below it is a vertical wall."""
    return HARD if go.pitch.grade == ABSEIL and not go.down else go.pitch.grade


def _require_abseil_rope(go: Go) -> None:
    if is_rigged(go.campaign, go.route, go.low, go.low + go.length):
        return
    if not go.down and not _held_from_above(go):
        raise Refusal(
            "An abseil is climbed only on a rope from above, and none hangs here. Someone at its"
            " top can use /rope fix or be your partner, or a GM can allow it with waive_gear."
        )
    if _safety_rope(go) is None:
        raise Refusal(
            f"Needs a rope of {go.campaign.length(go.length)} or more. /rappel goes down in stages,"
            " or a GM can allow it with waive_gear."
        )


def _held_from_above(go: Go) -> bool:
    return any(go.height_of(partner) == go.span.top for partner in go.partners)


def is_rigged(campaign: Campaign, route: Route, low: float, high: float) -> bool:
    return any(line.covers(low, high) for line in campaign.lines_on(route))


def _walks_up_the_rope(go: Go) -> bool:
    rigged = is_rigged(go.campaign, go.route, go.low, go.low + go.length)
    return rigged and "pressed" not in go.circumstances


def _require_fit(go: Go) -> None:
    name, grade = go.climber.name, _grade(go)
    if grade >= HUMAN_LIMIT and go.climber.calling != "thief":
        raise Refusal(
            f"Only a thief can try grade {grade}. Once one has rigged it, {name} can follow while"
            " it is calm, or use /rope ascend."
        )
    if grade >= HARD and is_encumbered(go.campaign, go.climber, go.pack):
        if "burdened" in go.climber.traits:
            cause, advice = "burdened", "Have someone rig the pitch first."
        else:
            cause = show_load(go.campaign, go.climber)
            advice = "Haul the pack with pack: False, or lighten it with /gear."
        raise Refusal(f"No one encumbered can try grade {grade} ({name}: {cause}). {advice}")


def _new_study(go: Go) -> int:
    wanted = DEPTH[go.how]
    if wanted <= go.climber.recall(go.pitch.id, STUDIED) or _hindrance(go):
        return 0
    if not _on_a_ledge(go):
        raise Refusal(f"Study needs a ledge, and {go.climber.name} is mid-climb. Leave out how.")
    return wanted


def _on_a_ledge(go: Go) -> bool:
    return go.start in go.route.ledges


def _hindrance(go: Go) -> str:
    return hindrance(go.campaign, go.climber, go.circumstances, go.pack)


def _belay(go: Go) -> Belay | None:
    if not go.partners:
        return None
    if len(go.partners) > 1:
        raise Refusal("One partner holds the rope on a Veins pitch. Name only one.")
    rope = _safety_rope(go)
    if rope is None and go.needs_gear:
        raise Refusal(
            f"Needs a rope of {go.campaign.length(go.length)} or more for a partner to hold. Add"
            " one with /gear add, leave out the partner, or a GM can allow it with waive_gear."
        )
    holder = go.partners[0].id
    return Belay(holder, rope.kind, rope.softens) if rope else Belay(holder, "static")


def _excuse(go: Go) -> str:
    grade = _grade(go)
    if go.force_roll or go.modifier < 0:
        return ""
    if grade <= SLOPE and go.climber.calling == "thief":
        return THIEF_EXCUSED
    if "pressed" in go.circumstances:
        return ""
    if grade <= SLOPE:
        return f"grade {grade} is safe while the pitch is calm"
    if _walks_up_the_rope(go):
        return "the pitch is rigged and calm"
    if grade == HARD and _held_from_above(go):
        return "a calm grade 3, with a rope from above"
    return ""
