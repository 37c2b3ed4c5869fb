"""The marks that a chart's entries leave: conditions, lost gear and reminders for the GM."""

from rules.campaign.character import Character
from rules.campaign.clock import HOUR, ROUND, TURN
from rules.campaign.condition import Condition, Deed
from rules.dice.checks import AtLeast, Total
from rules.dice.steps import NOTE, ROPE
from rules.engine.conditions import WaitOut, add_condition
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Offer
from rules.veins.bystanders import drop_an_item, rain_rocks
from rules.veins.fate import Plight, VeinsFate
from rules.veins.grades import ABSEIL, HARD, HUMAN_LIMIT, SLOPE, SUPERHUMAN, VERY_HARD
from rules.veins.memory import START, remember
from rules.veins.situation import SELF_DOUBT, Situation

TIRED = "tired from abseiling"
_NO_INJURY = "The dynamic rope prevents the injury from landing"
_HELPLESS: tuple[Deed, ...] = ("climb", "help", "rig")


def leave_marks(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    _MARKS[climb.leg.grade](scene, scene.current(climber), climb, fate)


def require_rested(climber: Character) -> None:
    """The tired may go on down, but not back up."""
    if tired := climber.condition(TIRED):
        wait = Offer("Wait it out", WaitOut(character=climber.id), primary=True)
        raise Refusal(f"{climber.name} is {tired}.", wait)


def _abseil(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if "STR" in fate.entries:
        effect = "cannot climb up or help, and acts a level lower"
        add_condition(
            scene, climber, Condition(TIRED, effect, "time", climber.time + TURN, ("help",))
        )


def _slope(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if "DEX" in fate.entries and fate.plight is Plight.SLID and not _spared(scene, climb):
        save = AtLeast("Save against death", 20, climber.save_death, why="spun round in a slide")
        if not scene.dice.read(save):
            _out_for(scene, climber, "knocked out", Total("Rounds out cold", 6), ROUND)
    if "INT" in fate.entries:
        _until_helped(scene, climber, climb, fate, "tangled")
    if "WIS" in fate.entries:
        _until_helped(scene, climber, climb, fate, "frozen")


def _hard(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if fate.plight is Plight.STUCK:
        _until_helped(scene, climber, climb, fate, "trapped")
    if "WIS" in fate.entries and fate.plight is Plight.THROUGH:
        effect = f"cannot rig or help on {_pitch_name(scene, climb)}"
        lost = Condition("unsure of the way", effect, bars=("rig", "help"), pitch=climb.leg.pitch)
        add_condition(scene, climber, lost)
    if "CHA" in fate.entries and fate.plight is not Plight.FALLEN:
        drop_an_item(scene, climber, climb)


def _very_hard(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if fate.by_dyno:
        _remind(scene, f"NPCs who saw the dyno may give {climber.name} +1 CHA with them")


def _human_limit(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if "STR" in fate.entries:
        _out_for(scene, climber, "too weak to act", Total("Rounds too weak to act", 20), ROUND)
    if "DEX" in fate.entries and not _spared(scene, climb):
        effect = "cannot climb, help or rig; only magic heals it"
        add_condition(scene, climber, Condition("injured in the spine", effect, bars=_HELPLESS))
    if "INT" in fate.entries:
        effect = f"may never try {_pitch_name(scene, climb)} again"
        add_condition(
            scene, climber, Condition("beaten", effect, bars=("climb",), pitch=climb.leg.pitch)
        )
    if "WIS" in fate.entries:
        _remind(scene, "the scream may draw an encounter")
    if "CHA" in fate.entries:
        _remind(
            scene,
            "onlookers test morale, retainers may flee, and the party may fight a level lower"
            " for a day",
        )


def _superhuman(scene: Scene, climber: Character, climb: Situation, fate: VeinsFate) -> None:
    if "STR" in fate.entries and not fate.dies:
        save = AtLeast("Save against paralysis", 20, climber.save_paralysis, why="exhausted")
        if not scene.dice.read(save):
            _out_for(scene, climber, "unconscious", Total("Hours unconscious", 20), HOUR)
    if "DEX" in fate.entries and climb.cushioned:
        scene.note(ROPE, _NO_INJURY)
    if "INT" in fate.entries and not fate.dies:
        add_condition(scene, climber, Condition(SELF_DOUBT, "every climb is hard", "level"))
    if "WIS" in fate.entries:
        rain_rocks(scene, climber, climb.leg)
        _remind(scene, "the rockfall may draw an encounter")
    if "CHA" in fate.entries:
        _remind(scene, f"if an NPC saw this fall, it joins {climber.name}'s name for good")


def _spared(scene: Scene, climb: Situation) -> bool:
    if climb.cushioned:
        scene.note(ROPE, _NO_INJURY)
    return climb.cushioned


def _out_for(scene: Scene, climber: Character, name: str, count: Total, seconds: int) -> None:
    until = climber.time + scene.dice.read(count) * seconds
    add_condition(scene, climber, Condition(name, "cannot act", "time", until, ("act",)))


def _until_helped(
    scene: Scene, climber: Character, climb: Situation, fate: VeinsFate, name: str
) -> None:
    leg = climb.leg
    start = round(leg.start) if leg.down and fate.plight is Plight.STUCK else 0
    remember(scene, climber, leg, START, start)
    add_condition(
        scene, climber, Condition(name, "cannot climb, help or rig", "help", bars=_HELPLESS)
    )


def _remind(scene: Scene, text: str) -> None:
    scene.note(NOTE, f"For the GM: {text}")


def _pitch_name(scene: Scene, climb: Situation) -> str:
    route = scene.campaign.routes[climb.leg.route]
    number = route.span_from(climb.leg.foot).number
    return f"pitch {number} of {route.name}" if len(route.pitches) > 1 else route.name


_MARKS = {
    ABSEIL: _abseil,
    SLOPE: _slope,
    HARD: _hard,
    VERY_HARD: _very_hard,
    HUMAN_LIMIT: _human_limit,
    SUPERHUMAN: _superhuman,
}
