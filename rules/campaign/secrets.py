"""The campaign as the players know it, and as it is with nothing hidden.

What is hidden is kept in `adventures` and `secrets`, where no ordinary rule or view looks.
"""

from collections.abc import Iterator
from dataclasses import replace
from types import MappingProxyType

from rules.campaign import limits
from rules.campaign.adventure import Adventure, Secret, Stage, between, ends
from rules.campaign.places import show_far_end
from rules.campaign.route import Route
from rules.campaign.site import Site
from rules.campaign.state import Campaign


def without_secrets(campaign: Campaign) -> Campaign:
    if not (campaign.adventures or campaign.secrets):
        return campaign
    return replace(campaign, adventures=MappingProxyType({}), secrets=MappingProxyType({}))


def laid_bare(campaign: Campaign) -> Campaign:
    """Every hidden stage, site and pitch as an ordinary one, to show a GM. It is never stored."""
    for adventure in campaign.adventures.values():
        for site in adventure.sites:
            key = site_in_play(adventure, site.id)
            if key not in campaign.sites or campaign.sites[key].hidden:
                campaign = campaign.with_entity(replace(site, id=key))
        for stage in hidden_stages(adventure):
            campaign = campaign.with_entity(stage)
            if not adventure.sites:
                campaign = campaign.with_entity(Site(ends(stage)[1], show_far_end(stage)))
    for route in campaign.routes.values():
        if route.has_hidden_pitches:
            campaign = campaign.with_entity(true_route(campaign, route))
    return campaign


def site_in_play(adventure: Adventure, site: int) -> int:
    if adventure.start is not None and site == adventure.sites[0].id:
        return adventure.start
    return site


def hidden_stages(adventure: Adventure) -> Iterator[Stage]:
    for stage in adventure.hidden:
        yield between(stage, *(site_in_play(adventure, site) for site in ends(stage)))


def secret_of(campaign: Campaign, key: int) -> Secret | None:
    return next((secret for secret in campaign.secrets.values() if secret.about == key), None)


def note_on(campaign: Campaign, key: int) -> str:
    return secret.note if (secret := secret_of(campaign, key)) else ""


def true_route(campaign: Campaign, route: Route) -> Route:
    """With its hidden pitches in place of their stand-ins."""
    truths = {secret.about: secret.pitch for secret in campaign.secrets.values() if secret.pitch}
    pitches = (truths.get(pitch.id, pitch) if pitch.hidden else pitch for pitch in route.pitches)
    return replace(route, pitches=tuple(pitches))


def require_room_for_words(campaign: Campaign) -> None:
    """Descriptions and notes together, so that an export can always be imported."""
    adventures = campaign.adventures.values()
    routes = [*campaign.routes.values(), *(r for a in adventures for r in a.routes)]
    described = [
        *adventures,
        *routes,
        *(pitch for route in routes for pitch in route.pitches),
        *(secret.pitch for secret in campaign.secrets.values() if secret.pitch),
        *campaign.sites.values(),
        *campaign.crossings.values(),
        *(thing for a in adventures for thing in (*a.sites, *a.crossings)),
    ]
    size = sum(len(getattr(thing, "description", "")) for thing in described)
    size += sum(len(secret.note) for secret in campaign.secrets.values())
    what = "characters of descriptions and notes in a campaign"
    limits.require_room(size, limits.ALL_DESCRIPTIONS, what, "Remove an old route or adventure.")
