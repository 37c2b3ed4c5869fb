"""A party on a route, whichever way it moves: who is where, and the lines to take in."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, ClassVar, Literal, Self

from rules.campaign.character import Character
from rules.campaign.places import (
    Elsewhere,
    has_footing,
    height_on,
    say_end,
    say_height,
    show_place,
    show_who,
)
from rules.campaign.route import Route, Span
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE, WARNING
from rules.engine.agreement import enlist
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.engine.view import Who
from rules.gear.hauling import Haul
from rules.party.animals import animals_with
from rules.party.autopilot import NoWayOn, PartyMove
from rules.party.journey import Deed, Journey, Move, Played, Stop
from rules.party.stages import fold_stage
from rules.refusal import Refusal
from rules.request import Offer, Ref
from rules.ropes.fixed import Retrieve, is_finished_with
from rules.ropes.moves import on_button
from rules.ropes.team import going_together, ids
from rules.text import Text, say
from rules.tree.pursuer import is_within_reach
from rules.wording import listing, plural

Until = Literal["pitch", "end"]
TAKE_IN = Deed("takes it in", "take them in")


class RouteMove(PartyMove):
    route: Ref = None
    who: Who = None
    until: Until = "pitch"
    anyway: bool = False
    """Past a warning about the first stage."""
    haul: bool | None = None
    """Whether pack animals come too. With None, a party that has any is asked."""
    on_a_rope: ClassVar[bool] = True

    def terms(self, route: Route) -> list[str]:
        """Whatever is unusual about it, for the players who are asked to come."""
        return ["despite the warning"] * self.anyway

    def again(
        self, campaign: Campaign, route: Route, team: Sequence[Character], **changes: Any
    ) -> Self:
        """For a button."""
        same = {"route": route.id, "who": as_who(campaign, team) or "me", "anyway": False}
        return self.model_copy(update=same | changes)

    def staleness_key(self, campaign: Campaign) -> object:
        """A second press is not a second go. A camp between the two does not matter."""
        if (route := campaign.routes.get(int(self.route or 0))) is None:
            return None
        return [
            (c.id, float(height), sum(memory.value for memory in c.memories))
            for c in campaign.party
            if (height := height_on(campaign, c, route)) is not None
        ]


def gather(
    scene: Scene, request: RouteMove, chosen: Sequence[Character], route: Route, down: bool
) -> tuple[Character, ...]:
    """Those of the chosen who are at the route, once they have agreed to go."""
    campaign = scene.campaign
    if not (chosen := [character for character in chosen if not character.is_animal]):
        raise Refusal("A pack animal cannot climb. Name those who can.")
    team = tuple(c for c in chosen if height_on(campaign, c, route) is not None)
    if not team:
        raise Elsewhere(campaign, scene.actor(_own_first(scene, chosen).id), route, down)
    if any(height_on(campaign, c, route) != (0 if down else route.height) for c in team):
        if request.haul is None:  # Before the others are asked, so that it is for the proposer.
            _ask_about_animals(campaign, request, team, route, down)
        company = [c for c in chosen if c in team or scene.plays(c)]
        deed = going_together(route, down, request.on_a_rope)
        deed += ", all the way" * (request.until == "end" and len(route.pitches) > 1)
        enlist(scene, company, deed, request.terms(route))
    for other in (character for character in chosen if character not in team):
        scene.note(NOTE, f"not here, but {show_place(campaign, other)}", actors=(other.id,))
    return team


def _ask_about_animals(
    campaign: Campaign, request: RouteMove, team: Sequence[Character], route: Route, down: bool
) -> None:
    if animals := animals_with(campaign, team, route, 0 if down else route.height, False):
        names = _names(animals)
        haul, leave = (request.again(campaign, route, team, haul=haul) for haul in (True, False))
        raise Refusal(
            f"{names} cannot climb, so must be hauled from ledge to ledge, or left.",
            Offer(f"Go, and haul {names}", haul, primary=True),
            Offer(f"Go, and leave {names}", leave),
        )


def _names(animals: Sequence[Character]) -> str:
    return listing((animal.name[:30] for animal in animals), most=3)


def _own_first(scene: Scene, chosen: Sequence[Character]) -> Character:
    return next(filter(scene.controls, chosen), chosen[0])


class OnRoute(Journey):
    verb: ClassVar[str]

    def __init__(
        self, scene: Scene, request: RouteMove, team: Sequence[Character], route: Route, down: bool
    ) -> None:
        super().__init__(scene, team, request.anyway)
        self.request, self.route_id, self.down = request, route.id, down
        self._stood_in: Campaign | None = None
        self.end = 0 if down else route.height
        self.goal = self.end if request.until == "end" else self.goal_of(self.span())
        self.animals = animals_with(scene.campaign, team, route, self.end, bool(request.haul))
        if self.animals and self.yet_to_arrive() and not request.haul:
            where = show_place(scene.campaign, self.animals[0])
            scene.note(WARNING, f"Left {where}: {_names(self.animals)}")

    @property
    def route(self) -> Route:
        """As it is now, with any pitches that have come into view."""
        return self.scene.campaign.routes[self.route_id]

    @abstractmethod
    def cross(self, span: Span) -> Iterator[Move]:
        """The moves that would get the hindmost further along their pitch."""

    def _standing(self) -> Sequence[tuple[Character, float | None]]:
        """The team, each with their height. Choosing one move asks this many times."""
        if (campaign := self.scene.campaign) is not self._stood_in:
            route, self._stood_in = self.route, campaign
            self._heights = [(c, height_on(campaign, c, route)) for c in self.team]
        return self._heights

    def progress(self, campaign: Campaign, character: Character) -> float:
        height = height_on(campaign, character, self.route) or 0
        return -height if self.down else height

    def height(self, character: Character) -> float:
        return abs(self.progress(self.scene.campaign, character))

    def rear(self) -> float:
        """The height of the hindmost."""
        return (max if self.down else min)([height or 0 for _, height in self._standing()])

    def span(self) -> Span:
        return self.route.span_from(self.rear(), self.down)

    def goal_of(self, span: Span) -> float:
        return span.foot if self.down else span.top

    def short_of(self, goal: float) -> list[Character]:
        sign = -1 if self.down else 1
        return [c for c, height in self._standing() if sign * (height or 0) < sign * goal]

    def hindmost(self) -> list[Character]:
        rear = self.rear()
        return [character for character in self.team if self.height(character) == rear]

    def yet_to_arrive(self) -> list[Character]:
        short = self.short_of(self.end)
        return short + [character for character in self.astray() if character not in short]

    def astray(self) -> list[Character]:
        return [character for character, height in self._standing() if height is None]

    def moves(self) -> Iterator[Move]:
        if self.request.haul:
            yield from self._haul_animals()
        yield from self._take_in_lines()
        for one in self.astray():
            where = show_place(self.scene.campaign, one)
            raise NoWayOn(Stop(f"{one.name} is now {where}.", caused=True))
        if self.short_of(self.goal):
            span = self.span()
            self._look_ahead(span)
            yield from self.cross(span)

    def _haul_animals(self) -> Iterator[Move]:
        """Once everyone has got to a ledge, and before its rope is taken in."""
        campaign, hindmost = self.scene.campaign, self.hindmost()
        haulers = [c for c in hindmost if has_footing(campaign, c) and c.can("help")]
        if not haulers or self.astray():
            return
        rear = self.progress(campaign, haulers[0])
        for animal in map(self.scene.current, self.animals):
            if animal.present and self.progress(campaign, animal) < rear:
                haul = Haul(character=haulers[0].id, whose=(animal.id,))
                verb = "lower" if self.down else "haul"
                deed = Deed(f"{verb}s {animal.name}", f"{verb} {animal.name}")
                yield Move(haul, (haulers[0].id,), deed)
                leave = Offer(
                    f"Go on without {animal.name[:40]}", self.again(self.team, haul=False)
                )
                why = f"No rope of theirs reaches {animal.name}."
                offers = (leave,) if self.yet_to_arrive() else ()
                raise NoWayOn(Stop(why, holding_up=self.ids, offers=offers))

    def _take_in_lines(self) -> Iterator[Move]:
        """Those fixed in passing, and doubled ones. Any other is someone's to leave."""
        campaign = self.scene.campaign
        for line in campaign.lines_on(self.route):
            for one in sorted(self.team, key=lambda character: character.id != line.builder):
                if line.horizontal:
                    free = line.in_passing and self.height(one) == self.rear() == (
                        line.bottom if self.down else line.top
                    )
                elif self.down:
                    free = line.doubled and is_finished_with(campaign, one, line)
                else:
                    free = line.in_passing and self.height(one) == line.top <= self.rear()
                if free and one.can("act") and not any(c.place.line for c in campaign.party):
                    deed = Deed("pulls the rope", "pull the ropes") if line.doubled else TAKE_IN
                    yield Move(Retrieve(character=one.id, line=line.id), (one.id,), deed)

    def _look_ahead(self, span: Span) -> None:
        campaign, route, stage = self.scene.campaign, self.route, stage_of(span)
        known = self.start.routes[route.id]
        if known.has_hidden_pitches and self.last and known.span_from(span.foot).pitch.hidden:
            raise NoWayOn(Stop(f"{stage.capitalize()} has come into view."))
        if route.pursuer and not self.is_warned(stage):
            there, here = (
                is_within_reach(campaign, route, at) for at in (self.goal_of(span), self.rear())
            )
            if there and not here:
                why = f"{stage.capitalize()} leads into the pursuer's reach."
                raise NoWayOn(Stop(why, warning=True))

    def title(self) -> Text:
        who, total = show_who(self.scene.campaign, self.team), len(self.route.pitches)
        verb = self.verb + "s" * (who == "The party" or len(self.ids) == 1)
        left = sum(bool(self.short_of(self.goal_of(span))) for span in self.route.spans)
        done = (
            f": {total - left} of {plural(total, 'pitch', 'pitches')}"
            if total > 1 and not self.astray()
            else ""
        )
        return f"{who} {verb} {'down ' * self.down}{self.route.name}{done}"

    def arrival(self) -> Text:
        everyone = self.ids[1:] and as_who(self.scene.campaign, self.team) == "party"
        names = listing((character.name for character in self.team), most=4)
        who = "Everyone is" if everyone else f"{names} {'are' if self.ids[1:] else 'is'}"
        already = "" if self.played else "already "
        return say("{} {}{}.", who, already, say_height(self.route, self.rear(), at=True))

    def fold(self, played: Sequence[Played]) -> list[Beat]:
        stages = (tuple(moves) for _, moves in groupby(played, key=lambda move: move.stage))
        return [fold_stage(self, self._name(moves), moves, self.progress) for moves in stages]

    def _name(self, moves: Sequence[Played]) -> str:
        """A rope may take them over several pitches at once."""
        was, now = (
            min(self.progress(state, state.characters[key]) for key in self.ids)
            for state in (moves[0].before, moves[-1].after)
        )
        first, last = (
            self.route.span_from(abs(was), self.down),
            self.route.span_from(abs(now), not self.down),
        )
        if now > was and first != last:
            return f"Pitches {first.number}–{last.number}"
        return moves[0].stage.capitalize()

    def again(self, team: Sequence[Character], **changes: Any) -> RouteMove:
        return self.request.again(self.scene.campaign, self.route, team, **changes)

    def ways_on(self) -> Iterator[Offer]:
        stops, label = self.stops, f"{self.verb.capitalize()} on"
        if not self.yet_to_arrive() or any(map(self.scene.campaign.prompt_for, self.team)):
            return
        out = {key for stop in stops for key in stop.holding_up}.union(ids(self.astray()))
        rest = [character for character in self.team if character.id not in out]
        if any(stop.warning for stop in stops):
            yield Offer(f"{label} anyway", self.again(self.team, anyway=True), primary=True)
        elif self.played and not out:
            anyway = self.is_warned(stage_of(self.span()))
            yield Offer(label, self.again(self.team, anyway=anyway), primary=True)
            if self.request.until == "pitch" and self.goal_of(self.span()) != self.end:
                yield Offer(
                    f"On to {say_end(self.route, top=not self.down)}",
                    self.again(self.team, until="end"),
                )
        elif out and set(ids(self.yet_to_arrive())) - out and all(c.hp for c in rest):
            names = listing((c.name[:20] for c in self.team if c.id in out), most=2)
            yield Offer(f"{label} without {names}", self.again(rest))


def as_who(campaign: Campaign, team: Sequence[Character]) -> Who:
    """For a button, on which a crowd fits only as the whole party."""
    climbers = [character for character in campaign.party if not character.is_animal]
    return "party" if list(team) == climbers else on_button(team)


def stage_of(span: Span) -> str:
    return f"pitch {span.number}"
