"""Coming upon a hidden pitch, and telling of whatever is revealed."""

from dataclasses import replace

from rules.campaign.adventure import Secret
from rules.campaign.clock import dawns_passed
from rules.campaign.places import party_by_height
from rules.campaign.route import Pitch, Route
from rules.campaign.secrets import note_on, secret_of
from rules.campaign.weather import Weather
from rules.dice.steps import NOTE, PROSE
from rules.engine.scene import Scene


def uncover_pitches(scene: Scene) -> None:
    campaign = scene.campaign
    for route in campaign.routes.values() if campaign.secrets else ():
        if route.has_hidden_pitches:
            for span in route.spans:
                if span.pitch.hidden and any(map(span.holds, party_by_height(campaign, route))):
                    uncover(scene, route, span.pitch)


def uncover(scene: Scene, route: Route, pitch: Pitch) -> Route:
    """The route, with that pitch as it really is."""
    if not pitch.hidden:
        return route
    route, secret = scene.current(route), secret_of(scene.campaign, pitch.id)
    span = next((span for span in route.spans if span.pitch == pitch), None)
    if not (span and secret and secret.pitch):
        return route
    found = replace(secret.pitch, hidden=False)
    facts = ", ".join(filter(None, (found.grade_name, *found.circumstances)))
    seen = f"Pitch {span.number} of {route.name} comes into view"
    scene.note(PROSE, f"{seen}: {facts}" if facts else seen)
    read_out(scene, found.id, found.description, f"Pitch {span.number}")
    bring_weather(scene, secret)
    return scene.update(route, pitches=tuple(found if p == pitch else p for p in route.pitches))


def read_out(scene: Scene, key: int, description: str, subject: str) -> None:
    """A thing's description for everyone, and its note for the GM."""
    if description:
        scene.note(PROSE, description)
    if note := note_on(scene.campaign, key):
        scene.note(NOTE, note, subject, secret=True)


def bring_weather(scene: Scene, secret: Secret) -> None:
    """It is rolled afresh at each dawn, so that a storm can be sat out [R]."""
    was, name = scene.campaign.weather, secret.weather
    if name and name != was.now:
        scene.update_campaign(weather=Weather(name, True, dawns_passed(scene.campaign.clock), name))
        scene.note(PROSE, f"The weather turns to {name}")
