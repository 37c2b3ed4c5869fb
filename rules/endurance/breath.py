"""Sinking, and the breath that only a GM knows the length of."""

from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE, show_time
from rules.campaign.condition import Condition
from rules.campaign.ledger import effective_scores
from rules.dice.checks import thrown
from rules.dice.steps import ROLLED, TIME, WARNING, verdict
from rules.endurance.move import NEED
from rules.engine.conditions import add_condition, remove_condition
from rules.engine.harm import take_damage
from rules.engine.scene import Scene
from rules.wording import plural, plus

HIGH_CON = 13  # [R]
LOW_CON = 8  # [R]
SHORTEST_BREATH = 1
"""So that there is always time for one rescue [R]."""
LONGEST_BREATH = 6 + 2
"""The highest roll, and the most that CON can add."""


def sinking(character: Character) -> Condition | None:
    """It is all kept in the condition, so however that ends, nothing is left behind."""
    for condition in character.conditions:
        if condition.breath:
            return condition
    return None


def sink(scene: Scene, swimmer: Character) -> None:
    swimmer = scene.current(swimmer)
    minutes = _roll_breath(scene, effective_scores(swimmer, scene.campaign.settings).CON)
    scene.note(WARNING, f"{swimmer.name} holds their breath. Only the GM knows for how long")
    effect = f"under water since {show_time(swimmer.time)}"
    under = Condition("sinking", effect, "help", swimmer.time, bars=("act",), breath=minutes)
    _set_breath(scene, swimmer, under)


def counted_to(swimmer: Character, under: Condition) -> int:
    """The time from which the breath that they have left runs. Everyone can work this out."""
    return under.until or swimmer.time


def lose_breath(scene: Scene, swimmer: Character, under: Condition, minutes: int) -> bool:
    """True if they still have breath."""
    if under.breath <= minutes:
        black_out(scene, swimmer, under)
        return False
    until = counted_to(swimmer, under) + minutes * MINUTE
    _set_breath(scene, swimmer, replace(under, until=until, breath=under.breath - minutes))
    return True


def black_out(scene: Scene, swimmer: Character, under: Condition) -> None:
    remove_condition(scene, swimmer, under)
    # To 0 HP, and the death setting says what follows [R].
    take_damage(scene, swimmer, scene.current(swimmer).hp, deadly="has run out of breath")
    fate = "drowns" if scene.current(swimmer).dead else "is down"
    scene.conclude(f"{swimmer.name} runs out of breath, and {fate}.", "bad")


def _set_breath(scene: Scene, swimmer: Character, under: Condition) -> None:
    add_condition(scene, swimmer, under)
    scene.note(TIME, f"{swimmer.name} has {plural(under.breath, 'minute')} of breath", secret=True)


def _roll_breath(scene: Scene, con: int) -> int:
    face = scene.dice.die(6)
    roll = f"Breath: {thrown(6, [face])}"
    if scene.campaign.settings.breath == "roll":
        scene.note(ROLLED, roll, secret=True)
        return face + _roll_extra_breath(scene, con)
    if con >= HIGH_CON:
        bonus, why = 1, f"CON {con}"
    elif con <= LOW_CON:
        bonus, why = -1, f"CON {con}; never under a minute"
    else:
        bonus, why = 0, ""
    scene.note(ROLLED, f"{roll}{plus(bonus)}", why, secret=True)
    return max(SHORTEST_BREATH, face + bonus)


def _roll_extra_breath(scene: Scene, con: int) -> int:
    if con <= LOW_CON:
        return 0
    minutes = 2 if con >= HIGH_CON else 1
    face = scene.dice.die(6)
    text = f"{plural(minutes, 'minute')} more: {thrown(6, [face])}, needs {NEED}"
    scene.note(verdict(face >= NEED), text, f"CON {con}", secret=True)
    return minutes if face >= NEED else 0
