"""A whole route or crossing, played many times over by the code that plays it for real.

In each trial the party presses on past every stop. It takes the default of any choice that its
orders leave open, camps at nightfall, and waits for whoever falls clear to climb back. It gives
up once someone is down or there is no way on.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from types import MappingProxyType

from rules.alpine.rack import pooled
from rules.campaign.adventure import CrossingPlan
from rules.campaign.character import Character, Place
from rules.campaign.clock import dawns_passed
from rules.campaign.drops import ways_back
from rules.campaign.obstacle import Obstacle
from rules.campaign.places import height_on
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.choice import goes_down
from rules.dice.rolling import RandomSource, RolledDice
from rules.engine.action import Action
from rules.engine.prompts import Answer
from rules.engine.scene import Scene
from rules.engine.view import Caller
from rules.party.autopilot import PartyMove, play_move, travel
from rules.party.climbing import PartyClimb
from rules.party.crossing import PressOn
from rules.party.journey import Journey, Move
from rules.party.on_route import OnRoute
from rules.party.routine import open_choices
from rules.party.stops import ENOUGH_FOR_ONE_CARD, NIGHTFALL
from rules.refusal import Refusal
from rules.survival.rest import Camp, Rest
from rules.survival.rounds import round_in
from rules.survival.setting_out import StartObstacle

TRIALS = 400
FEWER_TRIALS = 200
"""Enough, if their margin is already as narrow as all of them could promise."""
_PROMISED_MARGIN = 0.05
BUDGET = 60_000
"""Rolls and other steps, over all the trials. No further trial starts once it is spent."""
CPU_SECONDS = 6
"""What the bot allows one, since some steps cost far more than others."""
LONGEST_TRIAL = 10_000
_REFEREE = Caller(0, manages_server=True)
_Z = 1.96
"""For a margin that holds 19 times in 20."""


@dataclass(frozen=True, slots=True)
class Sandbox:
    """What the caller lends a forecast, since the rules have no generator or clock."""

    source: RandomSource
    """Never the dice of play."""
    has_time: Callable[[], bool] = lambda: True


@dataclass(slots=True)
class Trial:
    through: bool = False
    stops: int = 0
    seconds: int = 0
    dawns: int = 0
    where: str = ""
    """The pitch or the hazard that they got to."""
    obstacle: str = ""
    """What ended it, if nobody is down and they are not through."""
    down: tuple[int, ...] = ()
    hp_lost: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By character and place."""
    used: Counter[str] = field(default_factory=Counter)
    steps: int = 0


@dataclass(frozen=True, slots=True)
class Risk:
    character: Character
    down: float
    """The chance that they end at 0 HP."""
    hp_lost: float
    """On average."""
    where: str
    """Where they lose most, if they lose any."""


@dataclass(frozen=True, slots=True)
class Forecast:
    party: tuple[Character, ...]
    trials: tuple[Trial, ...]

    def share(self, count: float) -> float:
        return count / len(self.trials)

    @property
    def through(self) -> float:
        """The chance that all get through, with nobody down."""
        return self.share(sum(trial.through for trial in self.trials))

    @property
    def margin(self) -> float:
        """To the further end of Wilson's interval, so it is never 0."""
        n, p = len(self.trials), self.through
        middle = (p + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        spread = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
        return abs(middle - p) + spread

    @property
    def risks(self) -> list[Risk]:
        """Whoever is most at risk comes first."""
        lost: Counter[tuple[int, str]] = Counter()
        for trial in self.trials:
            lost.update(trial.hp_lost)
        risks = []
        for one in self.party:
            theirs = {where: hp for (key, where), hp in lost.items() if key == one.id}
            down = self.share(sum(one.id in trial.down for trial in self.trials))
            worst = max(theirs, key=theirs.__getitem__, default="")
            risks.append(Risk(one, down, self.share(sum(theirs.values())), worst))
        return sorted(risks, key=lambda risk: (-risk.down, -risk.hp_lost / risk.character.max_hp))

    @property
    def finished(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.through]

    def seconds(self, share: float = 0.5) -> int:
        """The time within which that share of those who get through do so."""
        return _quantile((trial.seconds for trial in self.finished), share)

    def days_of_food(self, share: float = 0.9) -> int:
        return _quantile((trial.dawns for trial in self.finished), share)

    def gear_used(self, share: float = 0.9) -> dict[str, int]:
        trials = self.finished or self.trials
        kinds = dict.fromkeys(name for trial in trials for name in trial.used)
        used = {name: _quantile((trial.used[name] for trial in trials), share) for name in kinds}
        return {name: count for name, count in used.items() if count}


def forecast(
    campaign: Campaign,
    party: Sequence[Character],
    way: Route | CrossingPlan | Obstacle,
    trials: int,
    sandbox: Sandbox,
    *,
    budget: int = BUDGET,
    climb: PartyClimb | None = None,
) -> Forecast:
    """From where they are on it, or else from its start. `climb` says how they take a route.

    It knows only what `campaign` holds.
    """
    if isinstance(way, Route):
        party = [character for character in party if not character.is_animal] or party
    who, results = tuple(character.id for character in party), []
    if isinstance(way, Route):
        campaign, request = _at_the_route(campaign, party, way, climb or PartyClimb())
    elif isinstance(way, CrossingPlan):
        campaign = _placed(campaign, party, Place(site=way.start_site))
    for _ in range(trials):
        scene = Scene(campaign, _REFEREE, RolledDice(sandbox.source))
        if isinstance(way, CrossingPlan):
            start = StartObstacle.of(way).model_copy(update={"who": who, "name": None})
            move: PartyMove = PressOn(obstacle=start.set_out(scene).id)
        else:
            move = request if isinstance(way, Route) else PressOn(obstacle=way.id)
        if (trial := _play(scene, move, sandbox.has_time)) is None:
            break
        results.append(trial)
        budget -= trial.steps + len(who)
        if budget <= 0 or (len(results) == FEWER_TRIALS and _is_settled(results)):
            break
    if not results:
        raise Refusal(
            "That takes too long to play even once. Forecast fewer of them, or a shorter way."
        )
    return Forecast(tuple(party), tuple(results))


def _is_settled(trials: Sequence[Trial]) -> bool:
    return Forecast((), tuple(trials)).margin <= _PROMISED_MARGIN


def has_own_tables(campaign: Campaign) -> bool:
    """A GM's, which a crossing's forecast would give away. One under way keeps a forgotten one."""
    return bool(campaign.obstacle_files) or any(o.source for o in campaign.obstacles.values())


def _at_the_route(
    campaign: Campaign, party: Sequence[Character], route: Route, climb: PartyClimb
) -> tuple[Campaign, PartyClimb]:
    down = goes_down(campaign, party, route, climb.down)
    elsewhere = [c for c in party if height_on(campaign, c, route) is None]
    if elsewhere:
        start = Place(route.id, float(route.height if down else 0))
        campaign = _placed(campaign.with_entity(route), elsewhere, start)
    who = tuple(character.id for character in party)
    whole = {"route": route.id, "who": who, "until": "end", "anyway": True, "down": down}
    whole["haul"] = bool(climb.haul)
    return campaign, climb.model_copy(update=whole)


def _placed(campaign: Campaign, party: Sequence[Character], place: Place) -> Campaign:
    campaign = replace(campaign, obstacles=MappingProxyType({}), prompts=MappingProxyType({}))
    for character in party:
        campaign = campaign.with_entity(replace(campaign.characters[character.id], place=place))
    return campaign


def _play(scene: Scene, request: PartyMove, has_time: Callable[[], bool]) -> Trial | None:
    """None if the time runs out first."""
    trial, start = Trial(), scene.campaign
    journey = _see_through(scene, request, trial, has_time)
    if not has_time():
        return None
    set_out, now = journey.clock(start), journey.clock(scene.campaign)
    trial.seconds, trial.dawns = now - set_out, dawns_passed(now) - dawns_passed(set_out)
    trial.used = pooled(start.characters[key] for key in journey.ids) - pooled(journey.team)
    return trial


def _see_through(
    scene: Scene, request: PartyMove, trial: Trial, has_time: Callable[[], bool]
) -> Journey:
    going = True
    while going:
        journey = request.set_out(scene)
        travel(journey, has_time)
        if not has_time():
            break
        trial.stops += any(s not in (NIGHTFALL, ENOUGH_FOR_ONE_CARD) for s in journey.stops)
        going = _goes_on(journey, trial)
        _tally(journey, trial)
        if going and trial.steps > LONGEST_TRIAL:
            trial.obstacle, going = "It is too long to play to its end.", False
        if going and isinstance(journey, OnRoute):
            going = _climb_back(journey, trial, has_time)
    return journey


def _climb_back(journey: OnRoute, trial: Trial, has_time: Callable[[], bool]) -> bool:
    """Whether all who fell clear of the route get back to it."""
    scene, route = journey.scene, journey.route
    while astray := journey.astray():
        fallen, ways = astray[0], ways_back(scene.campaign, route)
        way = next((w for w in ways if height_on(scene.campaign, fallen, w) is not None), None)
        if way is None:
            trial.obstacle = "Someone falls clear of the route, with no way back."
            return False
        down = way.descent and way.beneath == route.id
        back = PartyClimb(
            route=way.id, who=(fallen.id,), until="end", anyway=True, down=down, haul=False
        )
        _see_through(scene, back, trial, has_time)
        arrived, trial.through = trial.through, False
        if not (arrived and has_time()):
            return False
    return True


def _goes_on(journey: Journey, trial: Trial) -> bool:
    """Deal with whatever has stopped them, if anything can."""
    stuck = not (journey.played or journey.astray())
    for action in () if _is_over(journey) else _ways_past(journey):
        with suppress(Refusal):
            play_move(journey, Move(action))
            stuck = False
            break
    trial.down = tuple(character.id for character in journey.team if not character.hp)
    trial.through = not (trial.down or journey.yet_to_arrive())
    if stuck and journey.stops and not trial.down:
        trial.obstacle = journey.scene.campaign.word(journey.stops[0].why)
    return not (stuck or _is_over(journey))


def _is_over(journey: Journey) -> bool:
    return not (all(character.hp for character in journey.team) and journey.yet_to_arrive())


def _ways_past(journey: Journey) -> Iterable[Action]:
    yield from (Answer(prompt=prompt.id, option=0) for prompt in open_choices(journey))
    collapsed = not journey.played and any(c.penalties for c in journey.team)
    if NIGHTFALL in journey.stops or (collapsed and journey.scene.campaign.obstacles):
        yield Camp(who=journey.ids)


def _tally(journey: Journey, trial: Trial) -> None:
    for played in journey.played:
        if played.before.obstacles and (met := round_in(played.beat)):
            on_a_wall = "a wall" if met.obstacle.within else ""
            trial.where = on_a_wall or (met.hazard.name if met.hazard else trial.where)
        elif not isinstance(played.move.action, Answer | Camp | Rest):
            trial.where = played.stage
        for key, hp in played.hp_lost.items():
            trial.hp_lost[key, trial.where] += hp
    trial.steps += journey.steps_told


def _quantile(values: Iterable[int], share: float) -> int:
    ranked = sorted(values)
    return ranked[ceil(share * len(ranked)) - 1] if ranked else 0
