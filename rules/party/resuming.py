"""What one party move on a route leaves for the next, among its climbers' memories."""

from collections.abc import Iterable
from zlib import crc32

from rules.campaign.character import Character
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.engine.scene import Scene
from rules.party.journey import Journey

PRESSES, AGREED = "party moves", "agreed"


def presses(climbers: Iterable[Character], route: Route) -> int:
    """Goes up with each party move on it that any of them is in."""
    return sum(climber.recall(route.pitches[0].id, PRESSES) for climber in climbers)


def count_press(scene: Scene, team: Iterable[Character], route: Route) -> None:
    for climber in team:
        scene.remember(climber, route.pitches[0].id, PRESSES, presses([climber], route) + 1)


def remember_agreement(journey: Journey, route: Route, bargain: object) -> None:
    """It outlasts a stop that has not hurt them, and is no news or warning for them all [R]."""
    scene, stops = journey.scene, journey.stops
    holds = (
        stops and all(c.hp for c in journey.team) and not any(s.news or s.warning for s in stops)
    )
    for one in journey.team:
        unhurt = one.hp >= journey.start.characters[one.id].hp
        digest = _digest(scene.campaign, one, bargain) if holds and unhurt else 0
        scene.remember(one, route.pitches[0].id, AGREED, digest)


def still_agrees(campaign: Campaign, climber: Character, route: Route, bargain: object) -> bool:
    """Until their clock, their HP, their orders or the weather changes."""
    agreed = climber.recall(route.pitches[0].id, AGREED)
    return bool(agreed) and agreed == _digest(campaign, climber, bargain)


def _digest(campaign: Campaign, climber: Character, bargain: object) -> int:
    facts = bargain, climber.time, climber.hp, climber.orders, campaign.weather.now
    return 1 + (crc32(repr(facts).encode()) >> 2)
