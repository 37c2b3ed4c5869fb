"""Getting a sinking swimmer out, a minute at a time."""

from fractions import Fraction

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE, Duration, seconds_to_cover, show_time
from rules.campaign.condition import Condition
from rules.campaign.lengths import Length
from rules.campaign.places import groups, show_place, together
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE, TIME
from rules.endurance.breath import LONGEST_BREATH, black_out, counted_to, lose_breath, sinking
from rules.endurance.effort import (
    REST_ADVICE,
    Stint,
    chance_to_finish,
    effort_of,
    is_spent,
    rest_needed,
)
from rules.endurance.move import d6_check, move_of, require_free_to
from rules.endurance.swim import swim
from rules.endurance.water import course_ashore, course_to
from rules.engine.action import Action
from rules.engine.conditions import remove_condition, require_able
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Offer
from rules.text import say
from rules.wording import listing, percent, plural


def is_sinking(character: Character) -> bool:
    return sinking(character) is not None


def can_swim_to(campaign: Campaign, rescuer: Character, swimmer: Character) -> bool:
    return is_sinking(swimmer) and course_to(campaign, rescuer, swimmer) is not None


def attempt_rescue(
    scene: Scene, rescuer: Character, swimmer: Character, warned: bool = False
) -> None:
    under = _require_sinking(swimmer)
    if rescuer.id == swimmer.id:
        raise Refusal(
            f"{swimmer.name} cannot rescue themselves. A friend can try, with the Rescue button or"
            " /assist, or the GM can grant it."
        )
    require_able(scene.campaign, rescuer, "help")
    scene.title = f"{rescuer.name} dives for {swimmer.name}"
    if together(scene.campaign, rescuer, swimmer):
        _require_in_time(rescuer, swimmer, under, rescuer.time)
    elif not _swim_out(scene, rescuer, swimmer, under, warned):
        return
    scene.spend([rescuer, swimmer], 0)
    counted = counted_to(swimmer, under)
    if late := (scene.current(swimmer).time - counted) // MINUTE:
        scene.note(TIME, f"{plural(late, 'minute')} gone before {rescuer.name} can dive")
        if late >= under.breath:  # A dive in the last minute is still in time [R].
            black_out(scene, swimmer, under)
            return
    scene.wait_until([rescuer, swimmer], counted + (late + 1) * MINUTE)
    saved = scene.dice.read(d6_check("Rescue"))
    scene.note(TIME, "1 minute")
    if saved:
        scene.mark("rescue", f"pulled {swimmer.name} from the water", rescuer)
        _bring_up(scene, swimmer, under)
    else:
        _stay_under(scene, swimmer, under, late + 1)


def _swim_out(
    scene: Scene, rescuer: Character, swimmer: Character, under: Condition, warned: bool
) -> bool:
    """True if they get there. Someone whose clock is behind was swimming along all the while."""
    campaign = scene.campaign
    if (course := course_to(campaign, rescuer, swimmer)) is None:
        raise Refusal(
            f"{rescuer.name} is {show_place(campaign, rescuer)}, too far from {swimmer.name}."
            " Someone nearer can try, or the GM can grant the rescue."
        )
    require_free_to(campaign, rescuer, "swim")
    seconds = seconds_to_cover(course.feet, move_of(campaign, rescuer).feet)
    _require_in_time(rescuer, swimmer, under, rescuer.time + seconds)
    if course_ashore(campaign, rescuer) is None:
        scene.wait_until([rescuer], swimmer.time - seconds)
    rescuer = scene.current(rescuer)
    stint = Stint(seconds, effort_of(campaign, rescuer), rest_needed(campaign, rescuer))
    if not warned and (chance := chance_to_finish(stint)) < 1:  # They are asked first [R].
        anyway = Rescue(swimmer=swimmer.id, warned=rescuer.id)
        raise Refusal(
            f"{swimmer.name} is {campaign.length(course.feet)} off, further than {rescuer.name}'s"
            " effort lasts, so they may sink too. Nothing has happened yet.",
            Offer(f"Swim out anyway, {percent(chance)}", anyway, primary=True),
        )
    scene.note(NOTE, say("{} swims {} to {}", rescuer.name, Length(course.feet), swimmer.name))
    scene.cast[swimmer.id] = None
    if not (arrives := swim(scene, rescuer, stint, Fraction(course.feet), course)):
        scene.title = f"{rescuer.name} swims out to {swimmer.name}"
    return arrives


def _require_in_time(
    rescuer: Character, swimmer: Character, under: Condition, arrival: int
) -> None:
    """Judged by the longest breath that anyone has, so that a refusal gives nothing away."""
    arrival = max(arrival, swimmer.time)
    if arrival >= counted_to(swimmer, under) + LONGEST_BREATH * MINUTE:
        raise Refusal(
            f"{rescuer.name} cannot be there before {show_time(arrival)}, and {swimmer.name} has"
            f" been {under.effect}. No breath lasts that long. Someone else can try, or the GM can"
            " grant the rescue."
        )


def bring_ashore(scene: Scene) -> None:
    """Once nobody at a spot in open water is sinking, all who are there make for land [R]."""
    if all(site.out == site.width for site in scene.campaign.sites.values()):
        return
    for group in groups(scene.campaign, scene.campaign.characters.values()):
        course = course_ashore(scene.campaign, group[0])
        if course is None or any(map(is_sinking, group)):
            continue
        if speeds := [move_of(scene.campaign, c).feet for c in group if c.can("act")]:
            seconds = seconds_to_cover(course.feet, max(speeds))
            scene.spend(group, seconds)
            for swimmer in map(scene.current, group):
                scene.update(swimmer, effort=swimmer.effort + seconds, effort_ended=swimmer.time)
            swum = say("{} in {}", Length(course.feet), Duration(seconds))
            scene.note(TIME, swum, label="To the nearer shore")
        else:
            scene.note(NOTE, f"Washed up on the nearer shore: {listing(c.name for c in group)}")
        course.carry(scene, list(group))


def rescue_offers(swimmer: Character) -> tuple[Offer, ...]:
    """The same buttons however much breath is left."""
    return (
        Offer(f"Rescue {swimmer.name[:40]}", Rescue(swimmer=swimmer.id), primary=True),
        Offer("GM: grant the rescue", GrantRescue(swimmer=swimmer.id)),
        Offer("GM: a minute passes", PassMinute(swimmer=swimmer.id)),
        Offer("GM: out of breath", EndBreath(swimmer=swimmer.id)),
    )


class _SwimmerAction(Action):
    swimmer: int

    def staleness_key(self, campaign: Campaign) -> object:
        """Their clock, which moves with every try: a double press cannot cost two minutes."""
        swimmer = campaign.characters.get(self.swimmer)
        return swimmer and swimmer.time

    def sinking_swimmer(self, scene: Scene) -> tuple[Character, Condition]:
        swimmer = scene.character(self.swimmer)
        return swimmer, _require_sinking(swimmer)


class Rescue(_SwimmerAction, kind="Rescue"):
    """By whoever presses."""

    warned: int | None = None
    """A rescuer who has been told that the swim out is a risk."""

    def resolve(self, scene: Scene) -> None:
        swimmer, _ = self.sinking_swimmer(scene)
        attempt_rescue(scene, scene.actor(self.warned), swimmer, self.warned is not None)


class GrantRescue(_SwimmerAction, kind="GrantRescue"):
    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.sinking_swimmer(scene)
        scene.title = f"The GM grants {swimmer.name}'s rescue"
        scene.spend([swimmer], MINUTE)
        scene.mark("rescue", "got out of the water in time", swimmer)
        _bring_up(scene, swimmer, under)


class PassMinute(_SwimmerAction, kind="PassMinute"):
    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.sinking_swimmer(scene)
        scene.title = f"A minute passes for {swimmer.name}"
        scene.spend([swimmer], MINUTE)
        _stay_under(scene, swimmer, under, 1)


class EndBreath(_SwimmerAction, kind="EndBreath"):
    """No time passes, since the clock would give the roll away."""

    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.sinking_swimmer(scene)
        scene.title = f"Nobody reaches {swimmer.name} in time"
        black_out(scene, swimmer, under)


def _require_sinking(swimmer: Character) -> Condition:
    if under := sinking(swimmer):
        return under
    raise Refusal(f"{swimmer.name} is not sinking. /party shows how things stand.")


def _bring_up(scene: Scene, swimmer: Character, under: Condition) -> None:
    remove_condition(scene, swimmer, under)
    swimmer = scene.update(swimmer, effort_ended=scene.current(swimmer).time)
    scene.conclude(f"{swimmer.name} is pulled out in time.", "good")
    if is_spent(scene.campaign, swimmer):
        scene.note(NOTE, f"{swimmer.name} has no effort left", REST_ADVICE)


def _stay_under(scene: Scene, swimmer: Character, under: Condition, minutes: int) -> None:
    if lose_breath(scene, swimmer, under, minutes):
        scene.conclude(f"{swimmer.name} is still under water, holding their breath.", "mixed")
