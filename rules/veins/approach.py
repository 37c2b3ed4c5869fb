"""Before the dice: who may try a pitch, who holds the rope, and whether a roll is needed."""

from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.load import is_encumbered, show_load
from rules.campaign.rope import Rope
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.refusal import Refusal
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE
from rules.veins.leg import Leg
from rules.veins.marks import require_rested
from rules.veins.memory import STUDIED
from rules.veins.situation import Belay, Situation, climb_roll, hindrance, situation_of
from rules.veins.study import DEPTH, STUDIES

THIEF_EXCUSED = "a thief never rolls on grades 1 and 2"


def planned(attempt: Attempt) -> Attempt:
    attempt = replace(attempt, partners=attempt.partners or _useful_partner(attempt))
    return replace(attempt, how=attempt.how or _sensible_study(attempt))


def _useful_partner(attempt: Attempt) -> tuple[Character, ...]:
    """An ordinary rope from below only puts its holder at risk, so nobody is drafted for one."""
    if _excuse(attempt):
        return ()
    helpers = (*attempt.helpers_at(attempt.span.top), *attempt.helpers_at(attempt.start))
    for helper in sorted(helpers, key=attempt.is_out_of_step):
        roped = replace(attempt, partners=(helper,))
        rope = _safety_rope(roped)
        if (rope or not attempt.needs_gear) and (_excuse(roped) or (rope and rope.softens)):
            return (helper,)
    return ()


def _safety_rope(attempt: Attempt) -> Rope | None:
    ropes = (
        rope
        for rope in attempt.campaign.ropes_of(*attempt.team)
        if attempt.campaign.reach(rope) >= attempt.length
    )
    return max(ropes, key=lambda rope: rope.softens, default=None)


def _sensible_study(attempt: Attempt) -> str:
    known = attempt.climber.recall(attempt.pitch.id, STUDIED)
    if (
        _excuse(attempt)
        or _hindrance(attempt)
        or attempt.climber.calling == "thief"
        or not _on_a_ledge(attempt)
    ):
        return STUDIES[known].how
    return STUDIES[
        max(known, DEPTH["glance" if "pressed" in attempt.circumstances else "turn"])
    ].how


def size_up(attempt: Attempt) -> Situation:
    campaign, climber = attempt.campaign, attempt.climber
    if not attempt.down:
        require_rested(climber)
    if attempt.pitch.grade == ABSEIL and attempt.needs_gear:
        _require_abseil_rope(attempt)
    if not _walks_up_the_rope(attempt):
        _require_fit(attempt)
    known, new = climber.recall(attempt.pitch.id, STUDIED), _new_study(attempt)
    roll = climb_roll(
        campaign, climber, new or known, attempt.circumstances, attempt.pack, attempt.modifier
    )
    leg = Leg.on(attempt.route, attempt.span, _grade(attempt), attempt.start, attempt.goal)
    situation = situation_of(campaign, climber, leg, roll, _belay(attempt))
    return replace(situation, excused=_excuse(attempt), new_study=new)


def _grade(attempt: Attempt) -> int:
    """An abseil is easy only on the way down. From below it is a vertical wall."""
    return HARD if attempt.pitch.grade == ABSEIL and not attempt.down else attempt.pitch.grade


def _require_abseil_rope(attempt: Attempt) -> None:
    if is_rigged(attempt.campaign, attempt.route, attempt.low, attempt.low + attempt.length):
        return
    if not attempt.down and not _held_from_above(attempt):
        raise Refusal(
            "An abseil is climbed only on a rope from above, and none hangs here. Someone at its"
            " top can use /rope fix or be your partner, or a GM can allow it with waive_gear."
        )
    if _safety_rope(attempt) is None:
        raise Refusal(
            f"Needs a rope of {attempt.campaign.length(attempt.length)} or more."
            " /rappel goes down in stages,"
            " or a GM can allow it with waive_gear."
        )


def _held_from_above(attempt: Attempt) -> bool:
    return any(attempt.height_of(partner) == attempt.span.top for partner in attempt.partners)


def is_rigged(campaign: Campaign, route: Route, low: float, high: float) -> bool:
    return any(line.covers(low, high) for line in campaign.lines_on(route))


def _walks_up_the_rope(attempt: Attempt) -> bool:
    rigged = is_rigged(attempt.campaign, attempt.route, attempt.low, attempt.low + attempt.length)
    return rigged and "pressed" not in attempt.circumstances


def _require_fit(attempt: Attempt) -> None:
    name, grade = attempt.climber.name, _grade(attempt)
    if grade >= HUMAN_LIMIT and attempt.climber.calling != "thief":
        raise Refusal(
            f"Only a thief can try grade {grade}. Once one has rigged it, {name} can follow while"
            " it is calm, or use /rope ascend."
        )
    if grade >= HARD and is_encumbered(attempt.campaign, attempt.climber, attempt.pack):
        if "burdened" in attempt.climber.traits:
            cause, advice = "burdened", "Have someone rig the pitch first."
        else:
            cause = show_load(attempt.campaign, attempt.climber)
            advice = "Haul the pack with pack: False, or lighten it with /gear."
        raise Refusal(f"No one encumbered can try grade {grade} ({name}: {cause}). {advice}")


def _new_study(attempt: Attempt) -> int:
    wanted = DEPTH[attempt.how]
    if wanted <= attempt.climber.recall(attempt.pitch.id, STUDIED) or _hindrance(attempt):
        return 0
    if not _on_a_ledge(attempt):
        raise Refusal(
            f"Study needs a ledge, and {attempt.climber.name} is mid-climb. Leave out how."
        )
    return wanted


def _on_a_ledge(attempt: Attempt) -> bool:
    return attempt.start in attempt.route.ledges


def _hindrance(attempt: Attempt) -> str:
    return hindrance(attempt.campaign, attempt.climber, attempt.circumstances, attempt.pack)


def _belay(attempt: Attempt) -> Belay | None:
    if not attempt.partners:
        return None
    if len(attempt.partners) > 1:
        raise Refusal("One partner holds the rope on a Veins pitch. Name only one.")
    rope = _safety_rope(attempt)
    if rope is None and attempt.needs_gear:
        raise Refusal(
            f"Needs a rope of {attempt.campaign.length(attempt.length)} or more"
            " for a partner to hold. Add"
            " one with /gear add, leave out the partner, or a GM can allow it with waive_gear."
        )
    holder = attempt.partners[0].id
    return Belay(holder, rope.kind, rope.softens) if rope else Belay(holder, "static")


def _excuse(attempt: Attempt) -> str:
    grade = _grade(attempt)
    if attempt.force_roll or attempt.modifier < 0:
        return ""
    if grade <= SLOPE and attempt.climber.calling == "thief":
        return THIEF_EXCUSED
    if "pressed" in attempt.circumstances:
        return ""
    if grade <= SLOPE:
        return f"grade {grade} is safe while the pitch is calm"
    if _walks_up_the_rope(attempt):
        return "the pitch is rigged and calm"
    if grade == HARD and _held_from_above(attempt):
        return "a calm grade 3, with a rope from above"
    return ""
