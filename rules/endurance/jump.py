"""/jump: sure up to a distance, a roll beyond it, and impossible beyond Move paces."""

from fractions import Fraction

from rules.campaign import limits
from rules.campaign.character import Character
from rules.campaign.clock import ROUND
from rules.campaign.drops import drop_from
from rules.campaign.lengths import Length, parse_length
from rules.campaign.places import show_place
from rules.campaign.state import Campaign
from rules.climbing.landing import come_to_rest
from rules.climbing.ruleset import usual_fall_table
from rules.dice.steps import PASSED
from rules.endurance.move import Move, d6_check, move_of, require_free_to
from rules.engine.action import Action, ForceRoll, GmModifier
from rules.engine.harm import fall
from rules.engine.packs import cross_gap, put_down
from rules.engine.scene import Scene
from rules.engine.waiting import require_time_to_spare
from rules.refusal import Refusal
from rules.request import Ref
from rules.text import say

STANDING_SHARE = Fraction(1, 3)
RUNNING_SHARE = Fraction(2, 3)


def sure_jump(move: Move, running: bool) -> Fraction:
    """The feet that need no roll."""
    return move.feet * (RUNNING_SHARE if running else STANDING_SHARE)


def leap(
    scene: Scene,
    jumper: Character,
    feet: Fraction,
    *,
    running: bool,
    drop: Fraction,
    pack: bool | None = None,
    modifier: int = 0,
    force_roll: bool = False,
) -> bool:
    """True if they clear it; if not, they take the fall [R]. Time and place are the caller's."""
    campaign = scene.campaign
    move = move_of(campaign, jumper, pack)
    if feet > move.feet:
        raise Refusal(
            f"{campaign.length(float(feet))} is too far: with {move}, {jumper.name} can jump"
            f" {campaign.length(float(move.feet))} at most. Find a narrower place or another way."
        )
    sure = sure_jump(move, running)
    label = f"{jumper.name}'s jump"
    limit = say("{} {}", Length(float(sure)), "running" if running else "standing")
    if feet <= sure and not force_roll:
        scene.note(PASSED, "no roll needed", say("{} is sure of {}", move, limit), label=label)
        return True
    why = say("{} is sure of only {}", move, limit) if feet > sure else "the GM calls for it"
    if scene.dice.read(d6_check(label, why, modifier)):
        return True
    if drop:
        fall(scene, jumper, drop, usual_fall_table(campaign, jumper))
    return False


class Jump(Action, kind="Jump"):
    character: Ref = None
    distance: str
    running: bool = False
    drop: str | None = None
    pack: bool | None = None
    modifier: GmModifier = 0
    force_roll: ForceRoll = False

    def resolve(self, scene: Scene) -> None:
        jumper, campaign = scene.actor(self.character), scene.campaign
        require_free_to(campaign, jumper, "jump")
        require_time_to_spare(campaign, jumper)
        if jumper.place.line:
            where = show_place(campaign, jumper)
            raise Refusal(f"{jumper.name} is {where}, with nothing to jump from. See /rope.")
        feet, drop = self._lengths(campaign)
        if self.drop is None:
            drop = _known_drop(campaign, jumper)
        start = "with a run" if self.running else "from standing"
        scene.title = say("{} jumps {} {}", jumper.name, Length(float(feet)), start)
        scene.spend([jumper], ROUND)  # And no effort [R].
        if self.pack is False:
            put_down(scene, jumper, gap=feet)
        cleared = leap(
            scene,
            jumper,
            feet,
            running=self.running,
            drop=drop,
            pack=self.pack,
            modifier=self.modifier,
            force_roll=self.force_roll,
        )
        if cleared:
            cross_gap(scene, jumper, feet)
            scene.conclude("Clears it.", "good")
        elif self.drop is None and not drop:
            scene.conclude("Falls short. No drop was given: if there is one, use /fall.", "mixed")
        else:
            _land(scene, jumper, float(drop))

    def _lengths(self, campaign: Campaign) -> tuple[Fraction, Fraction]:
        feet = parse_length(self.distance, campaign.settings.units)
        drop = parse_length(self.drop or "0", campaign.settings.units)
        if not feet:
            raise Refusal("Say how wide the gap is, such as 15 ft. To drop straight down, /fall.")
        limits.require_room(int(drop), limits.FALL_FEET, "ft for a fall", "Give a smaller drop.")
        return feet, drop


def _known_drop(campaign: Campaign, jumper: Character) -> Fraction:
    """One that the GM has put beneath where they are."""
    route = campaign.route_of(jumper)
    drop = drop_from(route, jumper.place.height) if route else None
    return Fraction(drop.feet if drop and (drop.level or drop.ledge is None) else 0)


def _land(scene: Scene, jumper: Character, drop: float) -> None:
    come_to_rest(scene, jumper, drop)
    lost = jumper.hp - scene.current(jumper).hp
    harm = f"loses {lost} HP" if lost else "is unhurt"
    scene.conclude(say("Misses, falls {} and {}.", Length(drop), harm), "bad")
