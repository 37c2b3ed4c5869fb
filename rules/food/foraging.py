"""Living off the land."""

from rules.campaign.character import Character
from rules.campaign.clock import HOUR
from rules.campaign.larder import show_food
from rules.campaign.names import choose, fold
from rules.campaign.places import is_committed, show_place
from rules.campaign.state import Campaign
from rules.dice.steps import FOOD, NOTE
from rules.engine.action import Action
from rules.engine.conditions import require_able
from rules.engine.percentile import Terms, roll_checks, target_of
from rules.engine.scene import Scene
from rules.engine.table import Who
from rules.engine.waiting import require_time_to_spare
from rules.food.supplies import SHOW_FOOD
from rules.food.table import OUR_FORAGING, foraging_source, foraging_table
from rules.refusal import Refusal
from rules.wording import listing, plural, working

HOURS_A_CHECK = 2
MOST_HOURS = 24
LEAST_CHANCE = 5


class Forage(Action, kind="Forage"):
    terrain: str
    hours: int = HOURS_A_CHECK
    who: Who = None
    modifier: int = 0

    def resolve(self, scene: Scene) -> None:
        if not HOURS_A_CHECK <= self.hours <= MOST_HOURS:
            raise Refusal(f"A search takes from {HOURS_A_CHECK} to {MOST_HOURS} hours.")
        terrain = choose(self.terrain, foraging_table(scene.campaign).terrain, "terrain")
        party = scene.actors(self.who)
        for character in party:
            require_time_to_spare(scene.campaign, character)
        searchers = self._searchers(scene, party, terrain)
        note_yields(scene)
        checks = self.hours // HOURS_A_CHECK
        found = sum(search(scene, c, terrain, checks, self.modifier) for c in searchers)
        scene.spend(party, self.hours * HOUR)
        names = listing((c.name for c in searchers), most=4)
        verb = "forages" if len(searchers) == 1 else "forage"
        scene.title = f"{names} {verb} for {plural(self.hours, 'hour')} ({terrain})"
        if found:
            scene.conclude(f"Food found: {show_food(found)}.", "good")
        else:
            scene.conclude("Nothing to bring back.", "bad")
        scene.offers.append(SHOW_FOOD)

    def _searchers(
        self, scene: Scene, party: tuple[Character, ...], terrain: str
    ) -> list[Character]:
        """Those who stand a chance. The rest wait for them, unless that is everyone."""
        searchers = []
        excuses: dict[str, Refusal] = {}
        for character in party:
            try:
                require_able(scene.campaign, character)
                require_prospects(scene.campaign, character, terrain, self.modifier)
                searchers.append(character)
            except Refusal as excuse:
                excuses[character.name] = excuse
        if excuses:
            first = next(iter(excuses.values()))
            if not searchers:
                raise first
            scene.note(NOTE, f"Waiting for the search: {listing(excuses)}", str(first))
        return searchers


def forager_terms(
    campaign: Campaign, character: Character, terrain: str, modifier: int = 0
) -> Terms:
    table, skill = foraging_table(campaign), character.skill("foraging")
    ground = {fold(name): shift for name, shift in table.terrain.items()}.get(fold(terrain), 0)
    terms = [(terrain, ground), ("from the GM", modifier)]
    base = ("untrained", table.untrained) if skill is None else ("foraging", skill)
    short = LEAST_CHANCE - sum(value for _, value in (base, *terms))
    terms.append((f"never under {LEAST_CHANCE}", max(0, short)))
    return [base, *(term for term in terms if term[1])]


def require_prospects(
    campaign: Campaign, character: Character, terrain: str, modifier: int = 0
) -> None:
    name, terms = character.name, forager_terms(campaign, character, terrain, modifier)
    if is_committed(campaign, character):
        raise Refusal(f"{name} is {show_place(campaign, character)}, with nowhere to forage.")
    if not target_of(terms):
        raise Refusal(
            f"{name} has no chance of finding food here ({working(terms) or 'foraging 0'}). It"
            " takes better ground, a GM's modifier or the foraging skill, from /character edit."
        )
    if not character.larder.room:
        raise Refusal(f"{name} can carry no more food. Hand some over with /food give.")


def note_yields(scene: Scene) -> None:
    table, ours = foraging_table(scene.campaign), foraging_source(scene.campaign) == OUR_FORAGING
    whose = "house table" if ours and table.house_table else "the GM's table"
    yields = listing(map(str, table.yields), "or")
    scene.note(FOOD, f"Foraging finds {yields} half meals, by column ({whose})")


def search(scene: Scene, forager: Character, terrain: str, checks: int, modifier: int = 0) -> int:
    """Returns the half meals that they bring back."""
    yields = foraging_table(scene.campaign).yields
    terms = forager_terms(scene.campaign, forager, terrain, modifier)
    found = roll_checks(scene, f"{forager.name} forages", terms, yields, "half meals", checks)
    larder = scene.fresh(forager).larder
    kept = min(found, larder.room)
    if kept < found:
        scene.note(NOTE, f"{forager.name}'s pack is full, and leaves {show_food(found - kept)}")
    scene.update(forager, larder=larder.plus(foraged=kept))
    return kept
