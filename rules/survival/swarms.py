"""Biting insects."""

from rules.campaign.character import Character
from rules.campaign.condition import Condition
from rules.campaign.ledger import effective, net_penalty
from rules.dice.steps import HARM
from rules.engine.conditions import add_condition
from rules.engine.harm import kill
from rules.engine.percentile import check_attribute, penalise, show_amounts
from rules.survival.choices import RoundChoice, ask
from rules.survival.crossing import Crossing
from rules.survival.effects import Swarm
from rules.survival.results import unprotected


def meet_swarm(crossing: Crossing, swarm: Swarm) -> None:
    for character in unprotected(crossing, crossing.movers, swarm.unless):
        if dice := swarm.bites.on(check_attribute(crossing.scene, character, "Ref", "to swat")):
            _bite(crossing, swarm, character, dice)


def _bite(crossing: Crossing, swarm: Swarm, victim: Character, dice: str) -> None:
    scene, (bites, working) = crossing.scene, crossing.roll(dice)
    if bites <= 0:
        return
    amounts = {attribute: each * bites for attribute, each in swarm.per_bite.items()}
    noun = "bite" if bites == 1 else "bites"
    scene.note(HARM, f"{victim.name}: {working} {noun}, {show_amounts(amounts)}")
    penalise(scene, victim, amounts, swarm.cause)
    if swarm.disease:
        crossing.happens(f"{victim.name} catches a disease", swarm.disease, secret=True)
    if amounts.get("Con", 0) < 0 and _is_overcome(scene.current(victim), swarm.cause):
        key, cause = crossing.obstacle.id, swarm.cause
        fates = {
            label: Succumb(obstacle=key, victim=victim.id, cause=cause, dies=dies)
            for label, dies in (("Illness", False), ("Death", True))
        }
        ask(
            crossing,
            f"{victim.name} is at Con 0 from {cause}. What comes of it?",
            fates,
            gm_alone=True,
        )


def _is_overcome(victim: Character, cause: str) -> bool:
    """At Con 0, and more from this than from all else: one bite does not kill the starving."""
    from_this = net_penalty(victim, "Con", cause)
    return not effective(victim, "Con") and from_this <= net_penalty(victim, "Con") - from_this


class Succumb(RoundChoice, kind="Succumb"):
    victim: int
    cause: str
    dies: bool

    def follow(self, crossing: Crossing) -> str:
        victim = crossing.scene.campaign.characters.get(self.victim)
        if victim is None or victim.dead:
            return ""
        if self.dies:
            kill(crossing.scene, victim)
            return f"{victim.name} dies"
        add_condition(crossing.scene, victim, Condition("ill", f"from {self.cause}"))
        return f"{victim.name} falls ill"
