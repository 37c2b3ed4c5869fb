"""What comes in from a file: characters from a spreadsheet, or a whole campaign."""

from collections.abc import Iterable

from rules.campaign.character import ABILITIES, Character
from rules.campaign.names import new_name
from rules.characters.roster import UseCharacter, join
from rules.characters.spreadsheet import SheetRow, on_row
from rules.dice.steps import NOTE, WARNING
from rules.engine.action import Action
from rules.engine.scene import Scene
from rules.wording import listing, plural

_MOST_BUTTONS = 10
_HOW_TO_CLAIM = "Players: claim yours with its button, or with /character use."


class ImportCharacters(Action, kind="ImportCharacters"):
    rows: tuple[SheetRow, ...]
    ignored: tuple[str, ...] = ()

    def resolve(self, scene: Scene) -> None:
        if self.ignored:
            columns = listing(heading[:40] for heading in self.ignored)
            scene.note(WARNING, f"Columns ignored: {columns}")
        owner = None if scene.is_gm else scene.ensure_member().id
        joined = []
        for row in self.rows:
            with on_row(row.row):
                joined.append(join(scene, row.name, row, owner))
            rolled = listing(ability for ability in ABILITIES if getattr(row, ability) is None)
            scene.note(NOTE, show_briefly(joined[-1]), rolled and f"Not given, so rolled: {rolled}")
        scene.title = f"{plural(len(joined), 'character')} imported"
        if owner is None:
            scene.conclude(_HOW_TO_CLAIM, "good")
        else:
            scene.update(scene.ensure_member(), active=joined[0].id)
            scene.conclude(f"They are yours, and you are playing {joined[0].name}.", "good")
        _offer_to_play(scene, joined if owner is None else joined[1:])


class ResumeCampaign(Action, kind="ResumeCampaign"):
    """The first entry that an imported campaign gains in its new home."""

    name: str

    def resolve(self, scene: Scene) -> None:
        scene.update_campaign(name=new_name(self.name, "campaign"))
        scene.update(scene.ensure_member(), is_gm=True)
        campaign = scene.campaign
        scene.title = f"{campaign.name} carries on here"
        party = plural(len(campaign.characters), "character")
        routes = plural(len(campaign.routes), "route")
        scene.conclude(f"Imported with {party} and {routes}. {_HOW_TO_CLAIM}", "good")
        _offer_to_play(scene, (c for c in campaign.characters.values() if not c.dead))


def show_briefly(character: Character) -> str:
    scores = " ".join(f"{ability} {character.scores[ability]}" for ability in ABILITIES)
    return (
        f"{character.name}: {scores} · HP {character.hp}/{character.max_hp}"
        f" · level {character.level} {character.calling} · experience: {character.experience}"
    )


def _offer_to_play(scene: Scene, characters: Iterable[Character]) -> None:
    for character in list(characters)[:_MOST_BUTTONS]:
        scene.offer(f"Play {character.name}", UseCharacter(character=character.id), primary=True)
