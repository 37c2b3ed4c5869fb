"""The Alpine rules, as /climb and /route meet them."""

from collections.abc import Mapping
from typing import ClassVar

from rules.alpine import cleaning, rack
from rules.alpine.attempt import AlpineFate, attempt
from rules.alpine.grades import CIRCUMSTANCES, HARDEST, graded, yosemite
from rules.alpine.modifiers import climbing, skill
from rules.alpine.situation import PLACE_PROTECTION, Situation, in_hand, planned, size_up
from rules.campaign.character import Character
from rules.campaign.clock import MINUTE, seconds_to_cover, show_duration
from rules.campaign.gear import CARRIED_CRAMPONS, CARRIED_SHOES
from rules.campaign.places import show_height
from rules.campaign.route import Pitch
from rules.campaign.state import Campaign
from rules.climbing.go import Go
from rules.climbing.ruleset import PitchTerms, Ruleset
from rules.dice.rolling import Dice, TableDice
from rules.dice.steps import GEAR, TIME
from rules.engine.harm import fall, hurt
from rules.engine.scene import Scene
from rules.wording import listing, signed

FEET_A_MINUTE = {"lead": 20, "follow": 20, "aid": 10, "solo": 20}


class Alpine(Ruleset[Situation, AlpineFate]):
    name = "alpine"
    uses_lines = False
    hows: ClassVar = {
        "lead": "go first, placing protection",
        "follow": "on a rope from above",
        "aid": "slow and safe, pulling on gear",
        "solo": "no rope",
    }
    habits = ("aid", "solo")
    circumstances: ClassVar = {
        name: f"DC {signed(harder)}" + (f", {surface} only" if surface else "")
        for name, (surface, harder) in CIRCUMSTANCES.items()
    }
    grades: ClassVar = {
        "random": "roll a d20",
        **{yosemite(d): f"D {d}" for d in range(1, HARDEST + 1)},
    }
    sample = (
        "The Fang",
        (
            PitchTerms(height="30 ft", grade="5.1", protection=1, shape="slab"),
            PitchTerms(height="25 ft", grade="5.2", protection=2),
            PitchTerms(height="15 ft", grade="5.5", protection=1, circumstances="exposed"),
        ),
    )

    def grade_pitch(self, pitch: Pitch, terms: PitchTerms, dice: TableDice) -> Pitch:
        return graded(pitch, terms, dice)

    def plan(self, go: Go) -> Go:
        return planned(go)

    def size_up(self, go: Go) -> Situation:
        return size_up(go)

    def attempt(self, situation: Situation, dice: Dice) -> AlpineFate:
        return attempt(situation, dice)

    def settle(self, scene: Scene, go: Go, situation: Situation, fate: AlpineFate) -> None:
        _land(scene, go, situation, fate)
        if situation.placed:
            scene.note(GEAR, f"Placed: {rack.show_pieces(situation.placed)}", _placing(go))
            cleaning.place(scene, go, situation.placed)
            if fate.ending == "success":
                cleaning.clean(scene, go.team, go.pitch.id, go.down)
            else:
                until = "they are cleaned once the pitch is finished or abandoned"
                scene.note(GEAR, "The pieces stay in for the next try", until)
        _spend_time(scene, go)

    def gear_in_use(self, go: Go, situation: Situation) -> Mapping[str, int]:
        footwear = CARRIED_CRAMPONS if go.pitch.surface == "ice" else CARRIED_SHOES
        return {footwear: 1, **in_hand(go, situation.placed)}

    def verb(self, go: Go) -> str:
        return f"{go.how}s down" if go.down else f"{go.how}s"

    def pitch_facts(self, pitch: Pitch) -> tuple[str, ...]:
        return (f"D {pitch.grade}", f"P {pitch.protection}")

    def sheet_line(self, campaign: Campaign, character: Character) -> str:
        modifiers = climbing(character, campaign.settings), skill(character, campaign.settings)
        return "Climbing {} · Skill {}".format(*map(signed, modifiers))


def _land(scene: Scene, go: Go, situation: Situation, fate: AlpineFate) -> None:
    if fate.ending == "success":
        scene.move(go.climber, go.route, go.goal)
        where = show_height(go.campaign, go.route, go.goal)
        done = go.goal in (0, go.route.height)
        scene.conclude(f"Reaches {where}." if done else f"Reaches the next belay, {where}.", "good")
    elif fate.ending == "safe":
        scene.conclude("Stalls, unhurt, and makes no progress.", "mixed")
    elif fate.ending == "caught":
        why = f"P {situation.protection} on a {situation.rope} rope"
        damage = hurt(scene, go.climber, fate.harm[0], "Rope shock", why)
        scene.conclude(f"Caught by the rope: {damage} damage, back at the belay.", "mixed")
    else:
        damage = fall(scene, go.climber, fate.feet_fallen)
        scene.move(go.climber, go.route, go.route.ledge_below(go.span.top))
        scene.conclude(f"Falls {go.campaign.length(fate.feet_fallen)}: {damage} damage.", "bad")


def _spend_time(scene: Scene, go: Go) -> None:
    seconds = seconds_to_cover(go.length, FEET_A_MINUTE[go.how])
    if go.how in PLACE_PROTECTION:
        seconds += rack.ANCHOR_MINUTES * MINUTE
    scene.spend(go.team, seconds)
    took = show_duration(seconds)
    if go.partners:
        took += f", with {listing(partner.name for partner in go.partners)} on the rope"
    scene.note(TIME, took)


def _placing(go: Go) -> str:
    if go.pitch.natural_anchor:
        return f"P {go.pitch.protection}; the anchor is natural"
    return f"P {go.pitch.protection}; {rack.ANCHOR_PIECES} pieces are the anchor"
