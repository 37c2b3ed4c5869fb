"""Getting a sinking swimmer out, a minute at a time."""

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE
from rules.campaign.condition import Condition
from rules.campaign.places import show_place, spot
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE, TIME
from rules.endurance.breath import black_out, lose_a_minute, sinking
from rules.endurance.effort import REST_ADVICE, is_spent
from rules.endurance.move import feat
from rules.engine.action import Action
from rules.engine.conditions import cure, require_able
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Offer


def is_sinking(character: Character) -> bool:
    return sinking(character) is not None


def attempt_rescue(scene: Scene, rescuer: Character, swimmer: Character) -> None:
    campaign, under = scene.campaign, _require_sinking(swimmer)
    if rescuer.id == swimmer.id:
        raise Refusal(
            f"{swimmer.name} cannot rescue themselves. A friend can try, with the Rescue button or"
            " /assist, or the GM can grant it."
        )
    require_able(campaign, rescuer, "help")
    if spot(campaign, rescuer) != spot(campaign, swimmer):
        raise Refusal(
            f"{rescuer.name} is {show_place(campaign, rescuer)}, too far from {swimmer.name}."
            " Someone nearer can try, or the GM can grant the rescue."
        )
    scene.title = f"{rescuer.name} dives for {swimmer.name}"
    scene.spend([rescuer, swimmer], MINUTE)
    saved = scene.dice.read(feat("Rescue"))
    scene.note(TIME, "1 minute")
    if saved:
        _bring_up(scene, swimmer, under)
    else:
        _stay_under(scene, swimmer, under)


def rescue_offers(swimmer: Character) -> tuple[Offer, ...]:
    """The same buttons however much breath is left."""
    return (
        Offer(f"Rescue {swimmer.name[:40]}", Rescue(swimmer=swimmer.id), primary=True),
        Offer("GM: grant the rescue", GrantRescue(swimmer=swimmer.id)),
        Offer("GM: a minute passes", PassMinute(swimmer=swimmer.id)),
        Offer("GM: out of breath", EndBreath(swimmer=swimmer.id)),
    )


class _ForSwimmer(Action):
    swimmer: int

    def premise(self, campaign: Campaign) -> object:
        """Their clock, which moves with every try: a double press cannot cost two minutes."""
        swimmer = campaign.characters.get(self.swimmer)
        return swimmer and swimmer.time

    def in_the_water(self, scene: Scene) -> tuple[Character, Condition]:
        swimmer = scene.character(self.swimmer)
        return swimmer, _require_sinking(swimmer)


class Rescue(_ForSwimmer, kind="Rescue"):
    """By whoever presses."""

    def resolve(self, scene: Scene) -> None:
        swimmer, _ = self.in_the_water(scene)
        attempt_rescue(scene, scene.actor(None), swimmer)


class GrantRescue(_ForSwimmer, kind="GrantRescue"):
    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.in_the_water(scene)
        scene.title = f"The GM grants {swimmer.name}'s rescue"
        scene.spend([swimmer], MINUTE)
        _bring_up(scene, swimmer, under)


class PassMinute(_ForSwimmer, kind="PassMinute"):
    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.in_the_water(scene)
        scene.title = f"A minute passes for {swimmer.name}"
        scene.spend([swimmer], MINUTE)
        _stay_under(scene, swimmer, under)


class EndBreath(_ForSwimmer, kind="EndBreath"):
    """No time passes, since the clock would give the roll away."""

    gm_only = True

    def resolve(self, scene: Scene) -> None:
        swimmer, under = self.in_the_water(scene)
        scene.title = f"Nobody reaches {swimmer.name} in time"
        black_out(scene, swimmer, under)


def _require_sinking(swimmer: Character) -> Condition:
    if under := sinking(swimmer):
        return under
    raise Refusal(f"{swimmer.name} is not sinking. /party shows how things stand.")


def _bring_up(scene: Scene, swimmer: Character, under: Condition) -> None:
    cure(scene, swimmer, under)
    scene.conclude(f"{swimmer.name} is pulled out in time.", "good")
    if is_spent(scene.campaign, swimmer):
        scene.note(NOTE, f"{swimmer.name} has no effort left", REST_ADVICE)


def _stay_under(scene: Scene, swimmer: Character, under: Condition) -> None:
    if lose_a_minute(scene, swimmer, under):
        scene.conclude(f"{swimmer.name} is still under water, holding their breath.", "mixed")
