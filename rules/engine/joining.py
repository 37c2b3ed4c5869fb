"""Those who move together first wait for whoever is latest, and must know what that costs [R]."""

from collections.abc import Sequence

from rules.campaign.character import ANYWHERE, Character
from rules.campaign.clock import HOUR, dawns_passed, roughly, show_duration, show_time
from rules.wording import listing

RESTED = "rested"
"""A memory: the seconds of rest that they have asked nobody for, since their last party move."""
USUAL_SPREAD = 3 * HOUR
"""How far climbing alone may leave a party's clocks apart [H]."""


def waits_unduly(character: Character, party: Sequence[Character]) -> bool:
    """Past a dawn, for over an hour of another's resting, or for longer than climbing explains."""
    for other in party:
        if (wait := other.time - character.time) > 0 and not character.is_animal:
            idle = other.recall(ANYWHERE, RESTED) - character.recall(ANYWHERE, RESTED)
            if min(wait, idle) > HOUR or wait > USUAL_SPREAD or _misses_dawn(character, other.time):
                return True
    return False


def show_wait(party: Sequence[Character]) -> str:
    """Nothing, unless it is over an hour or takes someone past a dawn."""
    start = max((character.time for character in party), default=0)
    behind = [c for c in party if start - c.time > HOUR or _misses_dawn(c, start)]
    if not behind:
        return ""
    first = min(behind, key=lambda character: character.time)
    ahead = listing((c.name for c in party if c.time == start), most=4)
    return (
        f"{listing((c.name for c in behind), most=5)} would first wait for {ahead}"
        f" {until_all_are_ready(party)}: up to {show_duration(roughly(start - first.time))}"
        + ", past dawn, with its meals and any cold" * _misses_dawn(first, start)
        + "."
    )


def until_all_are_ready(party: Sequence[Character]) -> str:
    return f"until {show_time(max(character.time for character in party))}"


def _misses_dawn(character: Character, until: int) -> bool:
    return dawns_passed(until) > dawns_passed(character.time)
