"""Coming upon what was hidden: a site on arriving at it, and a pitch on reaching it."""

from dataclasses import replace

from rules.campaign.adventure import Adventure, ends
from rules.campaign.places import height_on, site_of
from rules.campaign.route import Pitch, Route
from rules.campaign.secrets import hidden_stages, note_on, secret_of
from rules.campaign.site import Site
from rules.dice.steps import NOTE, PROSE
from rules.engine.scene import Scene


def discover(scene: Scene) -> None:
    campaign = scene.campaign
    for route in campaign.routes.values() if campaign.secrets else ():
        if any(pitch.hidden for pitch in route.pitches):
            heights = {height_on(campaign, character, route) for character in campaign.party}
            for span in route.spans:
                if any(at is not None and span.holds(at) for at in heights):
                    uncover(scene, route, span.pitch)
    reached = {site_of(campaign, c) for c in campaign.party} if campaign.adventures else ()
    for adventure in campaign.adventures.values():
        for site in adventure.sites:
            if site.id in reached and campaign.site(site.id).hidden:
                _arrive(scene, adventure, site)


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
    return scene.update(route, pitches=tuple(found if p == pitch else p for p in route.pitches))


def read_out(scene: Scene, key: int, description: str, subject: str) -> None:
    """A thing's description for everyone, and its note for the GM."""
    if description:
        scene.note(PROSE, description)
    if note := note_on(scene.campaign, key):
        scene.note(NOTE, note, subject, secret=True)


def _arrive(scene: Scene, adventure: Adventure, site: Site) -> None:
    leads_on = any(ends(stage)[0] == site.id for stage in hidden_stages(adventure))
    scene.put(replace(site, leads_on=leads_on))
    scene.note(PROSE, f"This is {site.name}")
    read_out(scene, site.id, site.description, site.name)
    if not leads_on and all(ends(stage)[0] != site.id for stage in scene.campaign.stages):
        scene.note(PROSE, "The way ends here")
