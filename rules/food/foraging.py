"""Living off the land."""

from rules.campaign.character import Character
from rules.campaign.larder import show_food
from rules.campaign.names import fold
from rules.campaign.places import is_committed, show_place
from rules.campaign.state import Campaign
from rules.dice.steps import FOOD, NOTE
from rules.engine.percentile import Terms, roll_checks
from rules.engine.scene import Scene
from rules.food.table import OUR_FORAGING, foraging_source, foraging_table
from rules.refusal import Refusal
from rules.wording import listing

HOURS_A_CHECK = 2
MOST_HOURS = 24
LEAST_CHANCE = 5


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


def require_prospects(campaign: Campaign, character: Character) -> None:
    name = character.name
    if is_committed(campaign, character):
        raise Refusal(f"{name} is {show_place(campaign, character)}, with nowhere to forage.")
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
    larder = scene.current(forager).larder
    kept = min(found, larder.room)
    if kept < found:
        scene.note(NOTE, f"{forager.name}'s pack is full, and leaves {show_food(found - kept)}")
    scene.update(forager, larder=larder.plus(foraged=kept))
    return kept
