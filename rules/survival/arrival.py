"""Arriving at a site of an adventure: its name and description, its gear and its weather.

The adventure is complete when the last of the party arrives at its end, or a GM says so.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.adventure import Adventure, ends
from rules.campaign.character import Character
from rules.campaign.places import say_place, site_of
from rules.campaign.secrets import hidden_stages, secret_of, site_in_play
from rules.campaign.site import GROUND, Quest, Site
from rules.campaign.state import Campaign
from rules.dice.steps import GEAR, NOTE, PROSE, WARNING
from rules.engine.action import Action
from rules.engine.discovery import bring_weather, read_out
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.gear.inventory import AddGear
from rules.refusal import Refusal
from rules.request import Offer
from rules.survival.quests import at_the_ending, quest_called, revise_quest
from rules.survival.setting_out import add_newcomers
from rules.text import say
from rules.wording import listing


def arrive(scene: Scene) -> None:
    if scene.campaign.obstacles:
        add_newcomers(scene)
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
                _reach_the_end(scene, adventure, site, there)


def _discover(scene: Scene, adventure: Adventure, site: Site) -> None:
    leads_on = any(ends(stage)[0] == site.id for stage in hidden_stages(adventure))
    scene.update(scene.put(site), leads_on=leads_on)
    scene.note(PROSE, f"This is {site.name}")
    is_the_end = site == _ending(scene.campaign, adventure)  # Its words wait for them all.
    read_out(scene, site.id, "" if is_the_end else site.description, site.name)
    if not is_the_end and site in _dead_ends(scene.campaign, adventure):
        scene.note(PROSE, "The way ends here")


def _dead_ends(campaign: Campaign, adventure: Adventure) -> list[Site]:
    known = (stage for stage in campaign.stages if stage.id in adventure.stages)
    starts = {ends(stage)[0] for stage in (*known, *hidden_stages(adventure))}
    return [site for site in adventure.sites[1:] if site.id not in starts]


def _ending(campaign: Campaign, adventure: Adventure) -> Site | None:
    """The last of its sites from which no way leads on [R]."""
    return next(reversed(_dead_ends(campaign, adventure)), None)


def _reach_the_end(
    scene: Scene, adventure: Adventure, site: Site, there: Sequence[Character]
) -> None:
    campaign, people = scene.campaign, [c for c in there if not c.is_animal]
    quest = quest_called(campaign, adventure.name)
    if not (quest and quest.end is None and site.id in campaign.sites):
        return
    is_the_end = site == _ending(campaign, adventure)
    scene.update(site, end_of=quest.name if is_the_end else "")
    if is_the_end and people and all(c in people or c.is_animal for c in campaign.party):
        if not any(character.id in scene.cast for character in people):  # Nobody has just arrived.
            scene.title = say("{}, and {} ends", scene.title, quest.name)
        _complete(scene, quest, scene.current(site), people)


def _complete(scene: Scene, quest: Quest, site: Site, people: Sequence[Character]) -> None:
    quest = replace(quest, end=site.id, took=max(0, max(c.time for c in people) - quest.began))
    revise_quest(scene, quest.name, quest)
    if site.description:
        scene.note(PROSE, site.description)
    everyone = scene.campaign.characters.values()
    lost = [c.name for c in everyone if c.dead and c.time >= quest.began]
    lost += (c.name for c in scene.campaign.party if c not in people and not c.is_animal)
    away = [c for c in everyone if c.away and not (c.dead or c.is_animal)]
    through = [*people, *(c for c in away if site_of(scene.campaign, c) == site.id)]
    fates = f"{listing(c.name for c in through)} came through"
    fates += f". {listing(lost)} did not" * bool(lost)
    scene.note(PROSE, f"{fates}.")
    for one in (c for c in away if c not in through and c.time >= quest.began):
        state, where = "still" if one.hp else "down", say_place(scene.campaign, one)
        scene.note(NOTE, say("{} is away, and {} {}", one.name, state, where))


class FinishAdventure(Action, kind="FinishAdventure"):
    """For those who are at its end. The rest stay where they are."""

    gm_only = True

    def resolve(self, scene: Scene) -> None:
        if not (there := at_the_ending(scene.campaign)):
            raise Refusal("No ending is waiting for anyone. /recap says how things stand.")
        site = scene.campaign.site(site_of(scene.campaign, there[0]) or GROUND)
        quest = quest_called(scene.campaign, site.end_of)
        assert quest
        scene.title = f"{quest.name} ends"
        scene.cast |= dict.fromkeys(character.id for character in there)
        _complete(scene, quest, site, there)


FINISH = Offer("GM: finish without the rest", FinishAdventure(), primary=True)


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
            scene.note(
                GEAR, f"{'each ' * bool(new[1:])}gains {secret.gear}", actors=(character.id,)
            )
        except Refusal as refusal:
            scene.note(WARNING, f"leaves {secret.gear}", str(refusal), actors=(character.id,))
