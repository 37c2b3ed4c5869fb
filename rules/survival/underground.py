"""The hazards of a cave that are more than a check: pits, shafts, forks and flooded passages."""

from math import ceil
from typing import Literal

from rules.campaign.lengths import METRE
from rules.campaign.obstacle import Crosser
from rules.dice.steps import NOTE, ROLLED, verdict
from rules.endurance.jump import leap, longest_jump
from rules.engine.percentile import attribute_terms, roll_check
from rules.survival.choices import RoundChoice, ask
from rules.survival.crossing import Crossing
from rules.survival.effects import Dive, Fork, Pit, Wall
from rules.survival.kinds import ROCK_WALL, kind_source, read_kind
from rules.survival.results import delay, lengthen, navigates
from rules.survival.setting_out import open_obstacle
from rules.wording import listing

Way = Literal["rope", "jump", "other"]
HIGHEST_STEP = 3
"""In metres. Any more is a rock wall [H]."""


def meet_pit(crossing: Crossing, pit: Pit) -> None:
    width = crossing.measure("Width", pit.width)
    low_roof = crossing.happens("Roof too low to jump", pit.low_roof)
    no_jump = "the roof is too low" if low_roof else _why_not_jump(crossing, width)
    has_rope = crossing.has(crossing.movers[0], "rope")
    ways: dict[str, Way] = {f"Rig a rope ({pit.rigging})": "rope"} if has_rope else {}
    ways |= {} if no_jump else {"Jump": "jump"}
    ways["Another way (GM)"] = "other"
    question = f"A pit {crossing.metres(width)} wide cuts the passage."
    if no_jump:
        question += f" No jumping: {no_jump}."
    if not has_rope:
        question += " Nobody has a rope."
    options = {
        label: CrossPit(obstacle=crossing.obstacle.id, pit=pit, width=width, way=way)
        for label, way in ways.items()
    }
    ask(crossing, f"{question} How do they cross?", options, gm_alone=len(ways) == 1)


def _why_not_jump(crossing: Crossing, width: int) -> str:
    campaign, movers = crossing.scene.campaign, crossing.movers
    if left := [character.name for character in crossing.party if character not in movers]:
        return f"{listing(left, most=3)} cannot jump"
    short = [c.name for c in movers if longest_jump(campaign, c) < width * METRE]
    return f"it is too far for {listing(short, most=3)}" if short else ""


class CrossPit(RoundChoice, kind="CrossPit"):
    pit: Pit
    width: int
    way: Way

    def follow(self, crossing: Crossing) -> str:
        if self.way == "jump":
            return self._jump(crossing)
        if self.way == "rope":
            delay(crossing, self.pit.rigging, "rigging the rope")
            return "Everyone crosses on the rope"
        crossing.scene.require_gm("accept another way across")
        return "They find a way across"

    def _jump(self, crossing: Crossing) -> str:
        drop = crossing.measure("Depth", self.pit.drop) * METRE
        fallen = [
            jumper
            for jumper in crossing.movers
            if not leap(crossing.scene, jumper, self.width * METRE, running=True, drop=drop)
        ]
        if not fallen:
            return "Everyone clears the pit"
        crossing.change(fallen, pace=0)
        return f"In the pit, and a round getting out: {listing(c.name for c in fallen)}"


def meet_wall(crossing: Crossing, wall: Wall) -> None:
    scene, outer = crossing.scene, crossing.obstacle
    height = crossing.measure("Height", wall.height)
    if height <= HIGHEST_STEP:
        scene.note(NOTE, "A step that short is scrambled, with no rolls")
        return
    if outer.within:
        lengthen(crossing, crossing.movers, str(ceil(height * METRE / crossing.kind.feet_per_sp)))
        return
    face = scene.dice.die(2)
    way = "up" if face == 1 else "down"
    scene.note(ROLLED, f"Direction: d2 [{face}], {way}")
    source = kind_source(scene.campaign, ROCK_WALL)
    sp = ceil(height * METRE / read_kind(source).feet_per_sp)
    climbers = [Crosser(c.id, sp, carried_by=crossing[c].carried_by) for c in crossing.party]
    name = f"The {crossing.metres(height)} climb {way}"
    inner = open_obstacle(scene, name, source, climbers)
    scene.update(inner, within=outer.id, descending=way == "down")


def meet_fork(crossing: Crossing, fork: Fork) -> None:
    if not crossing.obstacle.mapped:
        options = {
            label: TakeBranch(obstacle=crossing.obstacle.id, fork=fork, branch=branch)
            for branch, label in enumerate(("Left", "Right"), start=1)
        }
        ask(crossing, "The way divides, and nobody has a map. Which branch?", options)
    elif not navigates(crossing, crossing.movers):
        lengthen(crossing, crossing.movers, fork.detour)


class TakeBranch(RoundChoice, kind="TakeBranch"):
    """Which one leads on is rolled only now, so there is no secret to keep in the meantime."""

    fork: Fork
    branch: int

    def follow(self, crossing: Crossing) -> str:
        onward = crossing.scene.dice.die(2)
        crossing.scene.note(ROLLED, f"The way on: d2 [{onward}], {('left', 'right')[onward - 1]}")
        if onward == self.branch:
            return "The branch leads on"
        lengthen(crossing, crossing.movers, self.fork.detour)
        return "The wrong branch"


def meet_dive(crossing: Crossing, dive: Dive) -> None:
    scene = crossing.scene
    if not crossing.happens("The way goes under water", dive.chance):
        scene.note(NOTE, "Everyone swims it, with air to breathe")
        return
    # The checks are secret too, since their number would give the length away.
    breaths = ceil(crossing.measure("Under water", dive.length, secret=True) / dive.breath)
    for swimmer in crossing.movers:
        label, terms = f"{swimmer.name}, Con to stay under", attribute_terms(swimmer, "Con")
        through = all(roll_check(scene, label, terms, secret=True) for _ in range(breaths))
        fate = "swims through" if through else "turns back for air: no progress this round"
        scene.note(verdict(through), f"{swimmer.name} {fate}")
        if not through:
            crossing.change([swimmer], pace=0)
