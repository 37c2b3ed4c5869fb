"""A GM's own tables: handing one out to edit, taking it back in, and dropping it again."""

from rules.campaign import limits
from rules.campaign.names import choose, exactly, find, fold
from rules.campaign.obstacle import ObstacleFile
from rules.campaign.state import Campaign
from rules.engine.action import Action
from rules.engine.scene import Scene
from rules.engine.toml_files import as_pasted, read_document
from rules.food.foraging import FORAGING, foraging_source, foraging_table, read_foraging
from rules.refusal import Refusal
from rules.survival.kinds import OUR_OBSTACLES, kind_sources, read_kind
from rules.wording import listing, plural

MOST_FILES = 20


def templates(campaign: Campaign) -> dict[str, str]:
    """Each table in force, by name."""
    return kind_sources(campaign) | {FORAGING: foraging_source(campaign)}


class ImportTable(Action, kind="ImportTable"):
    gm_only = True

    source: str

    def resolve(self, scene: Scene) -> None:
        campaign, source = scene.campaign, as_pasted(self.source)
        if fold(str(read_document(source).get("name"))) == FORAGING:
            name, yields = FORAGING, read_foraging(source).yields
            scene.conclude(f"A search now finds {listing(map(str, yields), 'or')} half meals.")
        else:
            name = _validate_obstacle(scene, source)
        replaces = fold(name) in map(fold, templates(campaign))
        if earlier := exactly(name, campaign.obstacle_files.values()):
            scene.update(earlier, name=name, source=source)
        else:
            advice = "Drop one with /hazard forget."
            limits.require_room(len(campaign.obstacle_files) + 1, MOST_FILES, "files", advice)
            scene.put(ObstacleFile(scene.new_id(), name, source))
        scene.title = f"The GM {'replaces' if replaces else 'adds'} the {name} table"


class ForgetTable(Action, kind="ForgetTable"):
    gm_only = True

    name: str

    def resolve(self, scene: Scene) -> None:
        file = find(self.name, scene.campaign.obstacle_files.values(), "imported table")
        scene.remove(file)
        scene.title = f"The GM drops their {file.name} table"
        ours = fold(file.name) in map(fold, (*OUR_OBSTACLES, FORAGING))
        outcome = "The built-in one is back" if ours else "It can no longer be started"
        scene.conclude(f"{outcome}. /undo restores the GM's.")


def _validate_obstacle(scene: Scene, source: str) -> str:
    kind = read_kind(source)
    if kind.terrain:
        try:
            choose(kind.terrain, foraging_table(scene.campaign).terrain, "foraging terrain")
        except Refusal as unknown:
            raise Refusal(f"Nothing was imported. In terrain: {unknown}") from None
    summary = (
        f"1 SP per {kind.sp_per}, {plural(len(kind.approach), 'approach', 'approaches')} and"
        f" {plural(len(kind.hazard), 'row')} of hazards. Begin one with /hazard start."
    )
    if any(fold(o.kind) == fold(kind.name) for o in scene.campaign.obstacles.values()):
        summary += " Anyone already on their way finishes by the old table."
    scene.conclude(summary, "good")
    return kind.name
