"""Each 06:00 that a character passes: the day's food, and what it or its lack does to them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from rules.campaign.character import Character, Penalty
from rules.campaign.clock import dawns_passed
from rules.campaign.ledger import effective, hunger_of, percentile
from rules.dice.steps import FOOD, HARM, WARNING, Step
from rules.engine.harm import heal, wound
from rules.engine.percentile import lift_penalties, penalise
from rules.engine.scene import Scene
from rules.food.breakfast import DawnMeal
from rules.food.supplies import LOW_DAYS, Group, is_low, sharing_groups, show_who
from rules.wording import plural, signed

ENOUGH = 5
"""The half meals a day that neither help nor harm."""
DAYS_PER_HP = 2
WHEN_LOW = "/food ration stretches it, and /food forage finds more"


@dataclass(frozen=True, slots=True)
class Meal:
    half_meals: int
    con: int
    """What it gave or cost."""
    shared: bool
    starving: bool

    def describe(self, daily: bool) -> str:
        each = " a day" if daily else ""
        text = f"{plural(self.half_meals, 'half meal')}{each}" if self.half_meals else "no food"
        if self.shared:
            text += ", with companions' food"
        if self.con:
            text += f" ({signed(self.con)} Con{each})"
        if self.starving:
            text += ", starving at Con 0: 1 HP every second day"
        return text


Diary = dict[int, list[tuple[int, Meal]]]
"""For each character, each day's number and its meal."""


def eat_at_dawn(scene: Scene, healing: dict[int, int] | None = None) -> None:
    """Eat every meal that is due. `healing` is the HP that each camper regains in a night."""
    due = {dawn for character in scene.campaign.party for dawn in _dawns_due(character)}
    diary: Diary = defaultdict(list)
    warnings = []
    steps, start = scene.dice.steps, len(scene.dice.steps)
    for dawn in sorted(due):
        for group in sharing_groups(scene.campaign):
            _break_fast(scene, group, dawn, diary, healing or {})
            if not is_low(group) and is_low(tuple(map(scene.current, group))):
                who = show_who(scene.campaign, group)
                warning = f"{who}, day {dawn + 1}: under {LOW_DAYS} days of food left"
                warnings.append((dawn + 1, Step(WARNING, warning, WHEN_LOW)))
    lines = sorted([*_tell(scene, diary), *warnings], key=lambda line: line[0])
    # What the days did to someone, such as leaving them down, is told after the days themselves.
    rolls = [step for step in steps[start:] if step.icon != WARNING]
    upshots = [step for step in steps[start:] if step.icon == WARNING]
    steps[start:] = [*rolls, *(step for _, step in lines), *upshots]


def _dawns_due(character: Character) -> range:
    return range(character.dawns_eaten + 1, dawns_passed(character.time) + 1)


def _break_fast(
    scene: Scene, group: Group, dawn: int, diary: Diary, healing: dict[int, int]
) -> None:
    eaters = [character for character in group if dawn in _dawns_due(character)]
    # Hunger is set aside for the meal, so that it is no bar to eating more.
    hunger = {eater.id: hunger_of(eater) for eater in eaters}
    for eater in eaters:
        lift_penalties(scene, eater, _is_from_diet)
    breakfast = DawnMeal(scene, group, eaters, dawn)
    breakfast.serve()
    for eater in eaters:
        eaten = breakfast.eaten[eater.id]
        con = _nourish(scene, eater, hunger[eater.id], eaten - ENOUGH)
        starving = effective(scene.current(eater), "Con") == 0
        # Otherwise a camp's healing would outrun starvation for ever.
        if not (starving and eaten < ENOUGH):
            heal(scene, eater, healing.get(eater.id, 0))
        _count_the_day(scene, scene.update(eater, dawns_eaten=dawn), starving)
        meal = Meal(eaten, con, eater.id in breakfast.borrowers, starving)
        diary[eater.id].append((dawn + 1, meal))


def _is_from_diet(penalty: Penalty) -> bool:
    return penalty.cause == "well fed" or (penalty.attribute, penalty.cause) == ("Con", "hunger")


def _nourish(scene: Scene, eater: Character, hunger: int, surplus: int) -> int:
    """Returns the Con that the meal gave or cost."""
    balance = max(surplus - hunger, -percentile(eater, "Con"))
    penalise(scene, eater, {"Con": balance}, "well fed" if balance > 0 else "hunger")
    return balance + hunger


def _count_the_day(scene: Scene, eater: Character, starving: bool) -> None:
    days = eater.larder.starving_days + 1 if starving else 0
    scene.update(eater, larder=replace(eater.larder, starving_days=days))
    if starving and days % DAYS_PER_HP == 0:
        wound(scene, eater, 1, deadly="has starved to 0 HP")


def _tell(scene: Scene, diary: Diary) -> Iterator[tuple[int, Step]]:
    """A line for each run of like days, with the day that it began, so that a month fits a card."""
    runs: dict[tuple[int, int, Meal], list[Character]] = defaultdict(list)
    for character, entries in diary.items():
        for meal, run in groupby(entries, key=lambda entry: entry[1]):
            days = [day for day, _ in run]
            runs[days[0], days[-1], meal].append(scene.character(character))
    for (first, last, meal), eaters in runs.items():
        when = f"day {first}" if first == last else f"days {first}–{last}"
        icon = HARM if meal.starving else FOOD
        who = show_who(scene.campaign, eaters)
        yield first, Step(icon, f"{who}, {when}: {meal.describe(daily=first < last)}")
