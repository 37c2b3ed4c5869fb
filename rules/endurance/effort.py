"""Effort and rest: how long a climber or a swimmer lasts, and the rolls to go on past that."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil

from rules.campaign.character import Character
from rules.campaign.clock import HOUR, MINUTE, TURN, show_duration
from rules.campaign.load import is_overburdened
from rules.campaign.places import has_footing
from rules.campaign.state import Campaign
from rules.dice.checks import AtLeast
from rules.dice.exact import every_outcome
from rules.dice.rolling import Dice
from rules.dice.steps import PASSED, TIME
from rules.endurance.move import d6_check
from rules.engine.scene import Scene
from rules.text import Text
from rules.wording import plural

REST = TURN
OVERBURDENED_REST = 2 * TURN
PUSH = TURN
"""How much longer each roll keeps someone going."""
REST_ADVICE = "/rest first, or going on risks a roll"


@dataclass(frozen=True, slots=True)
class Stint:
    """One climb or swim. Its times are in seconds."""

    seconds: int
    effort: int
    """Already made since the last rest, in this climb or swim or earlier ones [R]."""
    rest: int
    rests_on_the_way: bool = False
    rests_at_the_start: bool = False
    modifier: int = 0
    called_roll: str = ""
    """Why there is a roll halfway, if there is one [R]."""
    beyond: int = 0
    """From its end to the next place to rest."""

    @property
    def stamina(self) -> int:
        return HOUR - self.rest

    @property
    def rests(self) -> tuple[int, ...]:
        """How far into the stint each rest is taken. The last chance is taken if needed [R]."""
        if self.rests_on_the_way:
            due = range(max(0, self.stamina - self.effort), self.seconds, self.stamina)
            at_the_end = self.seconds - due[-1] if due else self.effort + self.seconds
            would_tire = self.beyond and at_the_end + self.beyond > self.stamina
            return (*due, self.seconds) if would_tire else tuple(due)
        would_tire = self.effort and self.effort + self.seconds + self.beyond > self.stamina
        return (0,) if self.rests_at_the_start and would_tire else ()

    def effort_after(self, seconds: int) -> int:
        rested = [moment for moment in self.rests if moment <= seconds]
        return seconds - rested[-1] if rested else self.effort + seconds


@dataclass(frozen=True, slots=True)
class StintResult:
    """How a stint went."""

    finished: bool
    seconds: int
    """Spent moving, up to the end or the failed roll."""


def rest_needed(campaign: Campaign, character: Character, pack: bool | None = None) -> int:
    return OVERBURDENED_REST if is_overburdened(campaign, character, pack) else REST


def effort_of(campaign: Campaign, character: Character, pack: bool | None = None) -> int:
    """What still counts: standing about for as long as a rest takes is a rest [R]."""
    idle = 0 if character.effort_ended is None else character.time - character.effort_ended
    rested = idle >= rest_needed(campaign, character, pack) and has_footing(campaign, character)
    return 0 if rested else character.effort


def endure(stint: Stint, dice: Dice) -> StintResult:
    rolls = _rolls(stint)
    if not rolls:
        why = f"effort lasts {show_duration(stint.stamina)} between rests"
        if stint.effort_after(stint.seconds) > stint.stamina:
            why += f", and {PUSH // MINUTE} more for each roll already passed"
        dice.note(PASSED, "No roll needed", why)
    for moment, roll in rolls:
        if not dice.read(roll):
            return StintResult(False, moment)
    return StintResult(True, stint.seconds)


def chance_to_finish(stint: Stint) -> Fraction:
    outcomes = every_outcome(partial(endure, stint))
    return sum((chance for result, chance in outcomes if result.finished), Fraction(0))


def may_fail(stint: Stint) -> bool:
    return bool(_rolls(stint))


def _rolls(stint: Stint) -> list[tuple[int, AtLeast]]:
    """Each roll that the stint holds, and how far into it that comes."""
    rolls: list[tuple[int, AtLeast]] = []
    if not stint.rests_on_the_way:
        carried = stint.effort_after(0)
        why = f"no rest, and effort lasts {show_duration(stint.stamina)}"
        for effort in range(stint.stamina, carried + stint.seconds, PUSH):
            if effort >= carried:
                label = f"Going on after {effort // MINUTE} minutes"
                check = d6_check(label, "" if rolls else why, stint.modifier)
                rolls.append((effort - carried, check))
    if stint.called_roll:
        rolls.append((stint.seconds // 2, d6_check("Halfway", stint.called_roll, stint.modifier)))
    return sorted(rolls, key=lambda roll: roll[0])


def exert(
    scene: Scene, team: tuple[Character, ...], stint: Stint, seconds: int, speed: Text
) -> int:
    """Count the first character's effort, and everyone's time. Returns it, rests and all."""
    rests = sum(moment <= seconds for moment in stint.rests)
    effort, taken = stint.effort_after(seconds), seconds + rests * stint.rest
    scene.spend(team, taken)
    scene.update(team[0], effort=effort, effort_ended=scene.current(team[0]).time)
    if taken:
        resting = f", and {plural(rests, 'rest')} of {show_duration(stint.rest)}" if rests else ""
        scene.note(TIME, f"On the move: {show_duration(seconds)}{resting}", speed)
    used, lasts = ceil(effort / MINUTE), stint.stamina // MINUTE
    count = f"Effort since a rest: {used} of {lasts} minutes"
    if used > lasts:
        count = f"Effort since a rest: {used} minutes, {used - lasts} more than is safe"
    finished_spent = seconds == stint.seconds and effort >= stint.stamina
    scene.note(TIME, count, REST_ADVICE if finished_spent else "")
    return taken


def is_spent(campaign: Campaign, character: Character) -> bool:
    return effort_of(campaign, character) >= HOUR - rest_needed(campaign, character)
