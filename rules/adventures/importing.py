"""From a file to a hidden adventure, by the same rules that a GM's commands run."""

from dataclasses import replace
from importlib.resources import files
from typing import Any

import tomli_w

from rules.adventures.format import (
    CROSSING_OPTIONS,
    PITCH_OPTIONS,
    ROUTE_OPTIONS,
    AdventureFile,
    CrossingEntry,
    PitchEntry,
    RouteEntry,
    StageEntry,
    Told,
)
from rules.adventures.itinerary import reachable
from rules.adventures.keeping import confide, tidy_secrets, workshop
from rules.adventures.revealing import RevealStage
from rules.campaign import limits, names
from rules.campaign.adventure import Adventure, CrossingPlan, Stage, between
from rules.campaign.route import Route
from rules.campaign.secrets import site_in_play
from rules.campaign.site import Site
from rules.campaign.toml_files import as_pasted, at, read_document, validate
from rules.climbing.pitches import with_drops
from rules.climbing.routes import AddRoute
from rules.climbing.ruleset import RULESETS
from rules.dice.steps import NOTE, WARNING
from rules.engine.action import Action
from rules.engine.scene import Scene
from rules.food.foraging import foraging_table
from rules.gear.inventory import read_things
from rules.refusal import Refusal
from rules.survival.files import TABLE_KEYS, install_tables
from rules.survival.quests import revise_quest
from rules.survival.setting_out import StartObstacle
from rules.wording import listing, plural

_SECRET = ("note", "weather", "gear")
_FILES = files("rules.adventures") / "files"
TEMPLATE = (_FILES / "template.toml").read_text("utf-8")
OUR_ADVENTURES = {
    key: (_FILES / f"{key}.toml").read_text("utf-8") for key in ("mountain", "delve", "forest")
}


class ImportAdventure(Action, kind="ImportAdventure"):
    private = gm_only = True

    source: str

    def resolve(self, scene: Scene) -> None:
        adventure = add_adventure(scene, as_pasted(self.source))
        scene.title = f"{adventure.name} is ready"
        size = (
            f"{plural(len(adventure.sites), 'site')} and {plural(len(adventure.stages), 'stage')}"
        )
        scene.conclude(f"{size}, all hidden. It begins wherever the party then stands.", "good")
        scene.offer("Begin it here", RevealStage(stage=adventure.id), primary=True)


class BeginOurAdventure(Action, kind="BeginOurAdventure"):
    gm_only = True

    which: str

    def resolve(self, scene: Scene) -> None:
        source = OUR_ADVENTURES[names.choose(self.which, OUR_ADVENTURES, "adventure")]
        adventure = add_adventure(scene, source)
        scene.start_over(scene.campaign)  # This card is public, and says nothing of the reading.
        RevealStage(stage=adventure.id).resolve(scene)


class RemoveAdventure(Action, kind="RemoveAdventure"):
    private = gm_only = True

    name: str

    def resolve(self, scene: Scene) -> None:
        named = [adventure for adventure in scene.campaign.adventures.values() if adventure.name]
        scene.remove(adventure := names.find(self.name, named, "adventure"))
        for key in (site_in_play(adventure, site.id) for site in adventure.sites):
            if site := scene.campaign.sites.get(key):
                scene.update(site, hidden=False, leads_on=False)
        revise_quest(scene, adventure.name, None)
        tidy_secrets(scene)
        scene.title = f"{adventure.name} is removed"
        scene.conclude("What was already revealed stays. /undo brings back the rest.")


def add_adventure(scene: Scene, source: str) -> Adventure:
    """It replaces one of the same name that has not begun."""
    document = read_document(source)
    tables = {key: document.pop(key) for key in TABLE_KEYS if key in document}
    if not document.keys() & {"site", "route", "crossing"}:
        raise Refusal(
            "Nothing was imported. That file has no sites, routes or crossings. /adventure template"
            " gives one to start from, and /hazard import takes a file of tables."
        )
    file = validate(document, AdventureFile, source)
    _make_room(scene, file.name)
    reader, theirs = _Reader(scene, source), scene.campaign.obstacle_files.values()
    with workshop(scene):
        installed = install_tables(scene, source)
        adventure = reader.adventure(file)
    scene.featured = None
    adventure = scene.put(replace(adventure, source=tomli_w.dumps(tables)))
    read_document(adventure.source)  # Written out afresh, it may have grown past a limit.
    for key, known in reader.secrets.items():
        confide(scene, key, **known)
    tidy_secrets(scene)
    if installed:
        scene.note(NOTE, f"In force once it begins: {listing(installed)}")
    if replaced := [name for name in installed if names.exactly(name, theirs)]:
        scene.note(WARNING, f"They will then take the place of your own: {listing(replaced)}")
    return adventure


def _make_room(scene: Scene, name: str) -> None:
    if earlier := names.exactly(name, scene.campaign.adventures.values()):
        if earlier.start is not None:
            raise Refusal(
                f"{earlier.name} has already begun here. To start it afresh, use /adventure remove"
                " first, or give the file another name."
            )
        scene.remove(earlier)
        scene.note(NOTE, "It replaces the one of that name")
    named = sum(bool(adventure.name) for adventure in scene.campaign.adventures.values())
    limits.require_room(named + 1, limits.ADVENTURES, "adventures", "Use /adventure remove first.")


class _Reader:
    def __init__(self, scene: Scene, source: str) -> None:
        self.scene, self.source = scene, source
        self.sites: list[Site] = []
        self.stages: list[Stage] = []
        self.secrets: dict[int, dict[str, str]] = {}

    def adventure(self, file: AdventureFile) -> Adventure:
        key = self.scene.new_id()
        self._confide(key, file)
        with at(self.source):
            stages = len(file.route) + len(file.crossing)
            limits.require_room(stages, limits.STAGES, "routes and crossings", "Split it in two.")
            if not stages:
                raise Refusal("it needs a [[route]] or a [[crossing]].")
        self._read_sites(file)
        for index, route in enumerate(file.route):
            self._add(route, self._route(route, index), "route", index)
        for index, crossing in enumerate(file.crossing):
            self._add(crossing, self._crossing(crossing, index), "crossing", index)
        reached = reachable(self.sites[0].id, self.stages)
        for index, site in enumerate(self.sites):
            with at(self.source, "site", index):
                if site.id not in reached:
                    raise Refusal(
                        f"no way leads to {site.name} from the first site, {self.sites[0].name}."
                        " Check each from and to, or take the site out."
                    )
        return Adventure(
            key,
            file.name,
            file.description,
            sites=tuple(self.sites),
            routes=tuple(stage for stage in self.stages if isinstance(stage, Route)),
            crossings=tuple(stage for stage in self.stages if isinstance(stage, CrossingPlan)),
            stages=tuple(stage.id for stage in self.stages),
        )

    def _read_sites(self, file: AdventureFile) -> None:
        terrains = foraging_table(self.scene.campaign).terrain
        for index, entry in enumerate(file.site):
            with at(self.source, "site", index):
                if names.exactly(entry.name, self.sites):
                    raise Refusal(f"an earlier site is called {entry.name}. Rename one.")
                terrain = entry.terrain and names.choose(entry.terrain, terrains, "terrain")
            site = Site(self.scene.new_id(), **entry.model_dump(exclude=set(_SECRET)))
            self.sites.append(replace(site, terrain=terrain))
            with at(self.source, "site", index):
                self._confide(site.id, entry)

    def _confide(self, key: int, entry: Told) -> None:
        known = entry.model_dump(include=set(_SECRET), exclude_defaults=True)
        if "weather" in known:
            kinds = (row.name for row in self.scene.campaign.house.weather.row)
            known["weather"] = names.choose(known["weather"], kinds, "weather")
        if "gear" in known:
            read_things(self.scene, known["gear"], None)
        if known:
            self.secrets[key] = known

    def _add(self, entry: StageEntry, stage: Stage, *path: str | int) -> None:
        with at(self.source, *path, "from"):
            start = self._site(entry.start_site)
        with at(self.source, *path, "to"):
            if (end := self._site(entry.end_site)) == start:
                raise Refusal("it is the same site as from. Add a site for the far end.")
        with at(self.source, *path, "name"):
            names.new_name(entry.name, "stage", self.stages)
        self.stages.append(between(stage, start, end))
        self._confide(stage.id, entry)

    def _site(self, name: str) -> int:
        by_name = {site.name: site.id for site in self.sites}
        return by_name[names.choose(name, by_name, "site")]

    def _crossing(self, entry: CrossingEntry, index: int) -> CrossingPlan:
        given = _given(entry, "name", "description", "length", *CROSSING_OPTIONS)
        with at(self.source, "crossing", index):
            plan = StartObstacle(kind=entry.obstacle, **given).plan(self.scene)
        return replace(plan, id=self.scene.new_id())

    def _route(self, entry: RouteEntry, index: int) -> Route:
        """A pitch has its route's keys, wherever it gives none of its own."""
        with at(self.source, "route", index, "rules"):
            shared = {"name": entry.name, "ruleset": names.choose(entry.rules, RULESETS, "ruleset")}
        shared |= _given(entry, *ROUTE_OPTIONS)
        with workshop(self.scene), at(self.source, "route", index):
            if entry.pitch and shared.keys() & {"height", "pitches"}:
                raise Refusal("it has a list of pitches, so give the height of each there.")
            beneath = None if entry.traverse or not entry.pitch else shared.pop("drop", None)
            route = None if entry.pitch else self._extend(None, shared, PitchEntry())
            for number, pitch in enumerate(entry.pitch):
                with at(self.source, "route", index, "pitch", number):
                    route = self._extend(route, shared, pitch)
            assert route
            route = with_drops(self.scene, route, beneath, ())
        return replace(route, description=entry.description)

    def _extend(self, route: Route | None, shared: dict[str, Any], entry: PitchEntry) -> Route:
        scene, options = self.scene, shared | _given(entry, *PITCH_OPTIONS)
        if "height" not in options:
            raise Refusal('it needs a height, such as height = "80 ft".')
        if options.get("traverse") and "drop" not in options:
            raise Refusal('say how far there is to fall from a traverse, as in drop = "40 ft".')
        if entry.weather and not entry.hidden:
            raise Refusal("weather comes as a pitch is first seen, so add hidden = true.")
        first_new, number = scene.campaign.next_id, len(route.pitches) + 1 if route else None
        AddRoute(**options, pitch=number).resolve(scene)
        [route] = scene.campaign.routes.values()
        first = next(span.pitch for span in route.spans if span.number == (number or 1))
        self._confide(first.id, entry)
        told = (
            replace(p, description=entry.description) if p == first else p for p in route.pitches
        )
        pitches = (replace(p, hidden=entry.hidden) if p.id >= first_new else p for p in told)
        return scene.update(route, pitches=tuple(pitches))


def _given(entry: Any, *keys: str) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(entry, key)) is not None}
