"""Arriving at a site of an adventure: its name and description, its gear and its weather."""

from collections.abc import Sequence

from rules.campaign.adventure import Adventure, ends
from rules.campaign.character import Character
from rules.campaign.places import site_of
from rules.campaign.secrets import hidden_stages, secret_of, site_in_play
from rules.campaign.site import Site
from rules.dice.steps import GEAR, PROSE, WARNING
from rules.engine.discovery import bring_weather, read_out
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.gear.inventory import AddGear
from rules.refusal import Refusal


def arrive(scene: Scene) -> None:
    campaign = scene.campaign
    if not (begun := [a for a in campaign.adventures.values() if a.start is not None]):
        return
    where = [(site_of(campaign, character), character) for character in campaign.party]
    for adventure in begun:
        for site in adventure.sites:
            key = site_in_play(adventure, site.id)
            if there := [character for at, character in where if at == key]:
                if scene.campaign.site(key).hidden and key == site.id:
                    _discover(scene, adventure, site)
                provide(scene, adventure, site, there)


def _discover(scene: Scene, adventure: Adventure, site: Site) -> None:
    leads_on = any(ends(stage)[0] == site.id for stage in hidden_stages(adventure))
    scene.update(scene.put(site), leads_on=leads_on)
    scene.note(PROSE, f"This is {site.name}")
    read_out(scene, site.id, site.description, site.name)
    if not leads_on and all(ends(stage)[0] != site.id for stage in scene.campaign.stages):
        scene.note(PROSE, "The way ends here")


def provide(scene: Scene, adventure: Adventure, site: Site, there: Sequence[Character]) -> None:
    """The weather comes with the first to arrive, and each of them gains the gear once [R]."""
    secret, visits = secret_of(scene.campaign, site.id), scene.current(adventure).visits
    new = [c for c in there if (site.id, c.id) not in visits and not c.is_animal]
    if not (new and secret and (secret.gear or secret.weather)):
        return
    scene.update(adventure, visits=(*visits, *((site.id, character.id) for character in new)))
    if all(visited != site.id for visited, _ in visits):
        bring_weather(scene, secret)
    for character in new if secret.gear else ():
        try:
            with scene.further(Beat()) as adding:
                AddGear(item=secret.gear).give(scene, [character])
            adding.title = adding.result = ""
            scene.note(GEAR, f"gains {secret.gear}", actors=(character.id,))
        except Refusal as refusal:
            scene.note(WARNING, f"leaves {secret.gear}", str(refusal), actors=(character.id,))
