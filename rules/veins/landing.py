"""Making one climber's fate so: the damage, where they end up, and what the card says of it."""

from collections.abc import Iterator

from rules.campaign.character import Character
from rules.campaign.places import show_height
from rules.campaign.state import Campaign
from rules.dice.steps import HARM, ROPE
from rules.engine.harm import hurt, kill, wound
from rules.engine.scene import Scene
from rules.veins.bystanders import someone_below
from rules.veins.fate import Plight, VeinsFate
from rules.veins.marks import leave_marks
from rules.veins.situation import Situation
from rules.wording import listing

_VERBS = {Plight.SLID: "slides", Plight.HANGING: "slips"}


def land(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> str:
    """Returns what became of them, and of anyone hurt below, as a sentence or two."""
    before = scene.campaign
    drop = _take_the_drop(scene, scene.current(climber), climb, fate) if fate.feet_fallen else ""
    scene.move(climber, before.routes[climb.leg.route], fate.height)
    landed = scene.campaign
    leave_marks(scene, climber, climb, fate)
    rockfall = tuple(_hit_by_rocks(landed, scene.campaign))
    if fate.dies:
        kill(scene, climber)
    own = _what_befell(scene, before.characters[climber.id], climb, fate, drop)
    return " ".join((own, *rockfall, *_left_down(before, scene.campaign)))


def _what_befell(
    scene: Scene, climber: Character, climb: Situation, fate: VeinsFate, drop: str
) -> str:
    if fate.dies:
        return f"{climber.name} {drop}, and dies."
    route = scene.campaign.routes[climb.leg.route]
    where = _whereabouts(fate, show_height(scene.campaign, route, fate.height))
    if fate.plight in (Plight.THROUGH, Plight.BACK) and not climb.leg.length:
        where = "keeps their hold"
    marks = [c.name for c in scene.current(climber).conditions if c not in climber.conditions]
    if fate.plight is Plight.STUCK:
        return f"{climber.name} is {listing(marks) or 'stuck'} {where} until helped (/assist)."
    sentence = f"{climber.name} {', and '.join(filter(None, (drop, where)))}."
    return f"{sentence} Now {listing(marks)}." if marks else sentence


def _hit_by_rocks(before: Campaign, after: Campaign) -> Iterator[str]:
    for character in before.party:
        if lost := character.hp - after.characters[character.id].hp:
            yield f"Falling rock costs {character.name} {lost} HP."


def _left_down(before: Campaign, after: Campaign) -> Iterator[str]:
    for character in after.party:
        if character.hp == 0 < before.characters[character.id].hp:
            yield f"{character.name} is down."


def _take_the_drop(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> str:
    drop = f"{_VERBS.get(fate.plight, 'falls')} {scene.campaign.length(fate.feet_fallen)}"
    if not fate.harm:
        scene.note(ROPE, f"{climber.name} {drop}, and the dynamic rope absorbs it")
        return f"{drop}, unhurt on the dynamic rope"
    under = someone_below(scene, climber, climb) if fate.lands_on_someone else None
    why = f"{climb.fall_table} fall table"
    if fate.plight is Plight.SLID:
        why += "; a third of it for a slide"
    if fate.lands_on_someone:
        why += "; half of it, shared"
    if climb.belay:
        why += "; an ordinary rope does not soften it"
    damage = hurt(scene, climber, fate.harm[0], f"{climber.name} {drop}", why)
    if under is None:
        return f"{drop} for {damage} damage"
    scene.note(HARM, f"{under.name} is underneath, and takes the other half: {damage}")
    wound(scene, under, damage)
    return f"{drop} onto {under.name}, for {damage} damage each"


def _whereabouts(fate: VeinsFate, height: str) -> str:
    at = f"at {height}" if height.startswith("the") else height
    narrowly = " after all" if fate.entries else ""
    return {
        Plight.THROUGH: f"gets to {height}{' by a dyno' if fate.by_dyno else narrowly}",
        Plight.BACK: f"is back {at}, unhurt",
        Plight.STUCK: at,
        Plight.CLINGING: f"clings on {at}, and must face the chart again",
        Plight.HANGING: f"hangs where the rope has snagged, {height}",
        Plight.FALLING: f"comes off {at}, and all depends on the rope",
    }.get(fate.plight, "")
