"""/swim: Move paces a minute, for as long as effort lasts."""

from fractions import Fraction
from typing import NamedTuple

from rules.campaign.character import Character
from rules.campaign.clock import DAY, HOUR, MINUTE, Duration, seconds_to_cover
from rules.campaign.lengths import Length, parse_length
from rules.campaign.places import companions, is_committed, show_place
from rules.campaign.state import Campaign
from rules.endurance.breath import sink
from rules.endurance.effort import Stint, effort_of, endure, exert, rest_needed
from rules.endurance.move import move_of, require_free_to
from rules.endurance.water import Course, course_across, course_ashore
from rules.engine.action import Action, ForceRoll, GmModifier
from rules.engine.packs import cross_gap, put_down
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Ref
from rules.text import say

LONGEST_SWIM = DAY


class Swim(Action, kind="Swim"):
    character: Ref = None
    distance: str
    rests: bool = False
    """Whether there is anywhere to rest on the way."""
    pack: bool | None = None
    modifier: GmModifier = 0
    force_roll: ForceRoll = False
    following: bool = False
    """From a button that a second press must not turn into a swim back."""

    def staleness_key(self, campaign: Campaign) -> object:
        swimmer = campaign.characters.get(int(self.character or 0))
        return swimmer.place if swimmer and self.following else None

    def resolve(self, scene: Scene) -> None:
        swimmer, campaign = scene.actor(self.character), scene.campaign
        require_free_to(campaign, swimmer, "swim")
        if is_committed(campaign, swimmer):
            raise Refusal(
                f"{swimmer.name} is {show_place(campaign, swimmer)}, and must get to its top or"
                " foot before swimming. A GM can move them with /adjust place."
            )
        if course_ashore(campaign, swimmer):
            raise Refusal(
                f"{swimmer.name} is out in the water, where someone is sinking. They make for the"
                " shore once that is settled: see /party."
            )
        feet = parse_length(self.distance, campaign.settings.units)
        stint = self.stint(campaign, swimmer, feet)
        scene.title = say("{} swims {}", swimmer.name, Length(float(feet)))
        course = course_across(campaign, swimmer, feet)
        if self.pack is False:
            put_down(scene, swimmer, gap=Fraction(0) if course else feet)
        put_one_down = scene.current(swimmer).left_packs != swimmer.left_packs
        if not swim(scene, swimmer, stint, feet, course, self.pack):
            return
        pack_is_behind = put_one_down if course else cross_gap(scene, swimmer, feet)
        again = Swim(character=swimmer.id, distance=f"{round(feet)} ft", rests=self.rests)
        waiting = companions(campaign, swimmer) if course else ()
        scene.beat.move = Swum(again, bool(pack_is_behind), waiting)

    def stint(self, campaign: Campaign, swimmer: Character, feet: Fraction) -> Stint:
        if not feet:
            raise Refusal("Say how far to swim, such as 300 ft or 1 km.")
        speed = move_of(campaign, swimmer, self.pack).feet
        seconds = seconds_to_cover(feet, speed)
        if seconds > LONGEST_SWIM:
            furthest = campaign.length(float(speed * LONGEST_SWIM / MINUTE))
            raise Refusal(
                f"The limit is {LONGEST_SWIM // HOUR} hours of swimming at once, which is"
                f" {furthest} for {swimmer.name}. Swim it in stages."
            )
        return Stint(
            seconds,
            effort_of(campaign, swimmer, self.pack),
            rest_needed(campaign, swimmer, self.pack),
            rests_on_the_way=self.rests,
            modifier=self.modifier,
            called_roll="the GM calls for it" if self.force_roll else "",
        )


class Swum(NamedTuple):
    again: Swim
    pack_is_behind: bool
    waiting: tuple[Character, ...]
    """On the shore that they left."""


def swim(
    scene: Scene,
    swimmer: Character,
    stint: Stint,
    feet: Fraction,
    course: Course | None,
    pack: bool | None = None,
) -> bool:
    """True if they get there. If not, they are sinking as far along as they got."""
    move, result = move_of(scene.campaign, swimmer, pack), endure(stint, scene.dice)
    pace = say("{}: {} a minute", move, Length(float(move.feet)))
    taken = Duration(exert(scene, (swimmer,), stint, result.seconds, pace))
    swum = min(feet, move.feet * result.seconds / MINUTE)
    if course:
        course.carry(scene, [swimmer], swum / feet)
    if result.finished:
        scene.conclude(say("Gets across in {}.", taken), "good")
        return True
    left = Length(float(feet - swum))
    when = say("after {}", taken) if result.seconds else "at once"
    scene.conclude(say("Sinks {}, with {} to go, and needs rescuing.", when, left), "bad")
    sink(scene, swimmer)
    return False
