"""The buttons that carry on from the last move: who follows, and what the mover does next."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from rules.assist import Assist
from rules.campaign.character import Character
from rules.campaign.copying import changed
from rules.campaign.places import height_on, party_by_height
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt, attempt_from_here
from rules.climbing.climb import Climb, require_free_to_climb
from rules.climbing.ruleset import ruleset_of
from rules.endurance.swim import Swum
from rules.engine.conditions import require_able
from rules.party.journey import Journey
from rules.refusal import Refusal
from rules.request import Offer
from rules.ropes.moves import Descended, Rappel
from rules.ropes.team import can_follow_down
from rules.wording import percent

MOST_FOLLOWERS = 6


class _Planned(NamedTuple):
    attempt: Attempt
    chance: Fraction

    def offer(self, label: str) -> Offer:
        return Offer(f"{label}, {percent(self.chance)}", Climb.like(self.attempt), primary=True)


def after_move(campaign: Campaign, move: object) -> Iterator[Offer]:
    match move:
        case Journey():
            yield from move.ways_on()
        case Attempt():
            yield from ruleset_of(move.route).offers(campaign, move)
            yield from _climbs(campaign, move)
        case Descended(route, first):
            yield from _follow_down(campaign, route, campaign.characters[first.id])
        case Assist(target=int(key), character=int(helper)):
            lowered = campaign.characters[key]
            if wall := campaign.route_of(lowered):
                height = lowered.place.height
                further = height and not (lowered.place.line or wall.is_level(height, down=True))
                if further and campaign.characters[helper].can("help"):
                    yield Offer("Lower further", move, primary=True)
                yield from _follow_down(campaign, wall, lowered)
        case Swum():
            yield from _after_a_swim(campaign, move)


def _after_a_swim(campaign: Campaign, swum: Swum) -> Iterator[Offer]:
    again, pack_is_behind, waiting = swum
    if pack_is_behind:
        yield Offer("Swim back for the pack", again)
    able = (c for c in waiting if c.can("climb") and not campaign.prompt_for(c))
    for other in islice(able, MOST_FOLLOWERS):
        across = again.model_copy(update={"character": other.id, "following": True})
        yield Offer(f"{other.name[:40]} follows", across, primary=True)


def _follow_down(campaign: Campaign, route: Route, first: Character) -> Iterator[Offer]:
    if not first.place.line and can_follow_down(campaign, route, first.place.height):
        yield Offer("Follow down", Rappel(route=route.id, joining=first.place.height), True)


def _climbs(campaign: Campaign, made: Attempt) -> Iterator[Offer]:
    """For those who are behind the foremost on the route, and then for the climber."""
    route, sign = campaign.routes[made.route.id], -1 if made.down else 1
    ruleset, climber = ruleset_of(route), campaign.characters[made.climber.id]
    at = party_by_height(campaign, route)
    behind = (c for h in sorted(at, reverse=made.down)[:-1] for c in at[h] if c.id != climber.id)
    if campaign.obstacles:  # Those who have set out across something are not about to follow.
        behind = (
            c for c in behind if campaign.obstacles_of(c) in ((), campaign.obstacles_of(climber))
        )
    tries = (attempt_from_here(campaign, c, route, made.down) for c in behind)
    followers = list(islice(filter(None, map(_planned, tries)), MOST_FOLLOWERS))
    yield from (go.offer(f"{go.attempt.climber.name[:40]} follows") for go in followers)
    if height_on(campaign, climber, route) in (None, 0 if made.down else route.height):
        return
    onward = attempt_from_here(campaign, climber, route, made.down, pack=made.pack)
    if onward.span.number == made.span.number:
        extra = tuple(c for c in made.extra if c not in ruleset.favours)
        partners = tuple(campaign.characters[partner.id] for partner in made.partners)
        onward = changed(onward, how=made.how, partners=partners, extra=extra)
    elif made.how in ruleset.habits:
        onward = changed(onward, how=made.how)
    elif any(follower.attempt.partners for follower in followers):
        return  # Someone below needs a rope held, so the party closes up first.
    gain = sign * (onward.start - made.start)
    if go := _planned(onward):
        verb = "Cross" if onward.pitch.traverse else "Climb"
        yield go.offer(f"{verb} on" if gain > 0 else f"{verb} again" if gain else "Try again")


def _planned(attempt: Attempt) -> _Planned | None:
    """None if it could not be made."""
    ruleset = ruleset_of(attempt.route)
    with suppress(Refusal):
        require_free_to_climb(attempt)
        for partner in attempt.partners:
            require_able(attempt.campaign, partner, "help", attempt.pitch.id)
        attempt = ruleset.plan(attempt)
        return _Planned(attempt, ruleset.chance(ruleset.size_up(attempt)))
    return None
