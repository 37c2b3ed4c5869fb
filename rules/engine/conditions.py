"""Conditions: gaining them, being stopped by them, and getting out of them."""

from functools import partial

from rules.campaign.character import Character
from rules.campaign.clock import Duration
from rules.campaign.condition import Condition, Deed
from rules.campaign.names import find
from rules.campaign.state import Campaign
from rules.dice.steps import TIME
from rules.engine.action import Action
from rules.engine.prompts import choices, who_answers
from rules.engine.scene import Scene
from rules.engine.several import alike, for_each, show_names
from rules.engine.view import one_or_more
from rules.refusal import Refusal
from rules.request import Offer, Ref
from rules.text import say
from rules.wording import listing


def add_condition(scene: Scene, character: Character, condition: Condition) -> None:
    """Give them the condition, in place of any earlier one of its name. The dead have none."""
    if scene.current(character).dead:
        return
    key = condition.name, condition.pitch
    others = (c for c in scene.current(character).conditions if (c.name, c.pitch) != key)
    scene.update(character, conditions=(*others, condition))


def remove_condition(scene: Scene, character: Character, condition: Condition) -> None:
    others = tuple(c for c in scene.current(character).conditions if c != condition)
    scene.update(character, conditions=others)


def end_timed_conditions(scene: Scene) -> None:
    for character in scene.campaign.characters.values():
        for condition in character.conditions:
            if condition.ends == "time" and condition.until <= character.time:
                remove_condition(scene, character, condition)


def require_present(character: Character) -> None:
    if character.dead:
        raise Refusal(f"{character.name} is dead. A GM can undo that with /adjust hp.")
    if character.away:
        raise Refusal(f"{character.name} is away. Bring them back with /character away.")


def require_afloat(character: Character) -> None:
    if any(condition.breath for condition in character.conditions):
        raise Refusal(
            f"{character.name} is sinking, and that cannot wait. A friend can use /assist, or a GM"
            " can end it from /party."
        )


def require_no_open_choice(campaign: Campaign, character: Character) -> None:
    if prompt := campaign.prompt_for(character):
        waiting = f"{character.name} is waiting on a choice by {who_answers(campaign, prompt)}."
        if character.id in prompt.answerers:
            waiting = f"{character.name} has a choice to make first."
        raise Refusal(f"{waiting} {prompt.question}", *choices(prompt))


def require_able(
    campaign: Campaign, character: Character, deed: Deed = "act", pitch: int | None = None
) -> None:
    require_present(character)
    name = character.name
    if character.hp == 0:
        raise Refusal(
            f"{name} is down at 0 HP and cannot act until healed, by /camp or /adjust hp."
            " A friend can move them with /assist."
        )
    if character.is_animal and deed != "act":
        advice = " Haul it with /gear haul from where you get to, or leave it." * (deed == "climb")
        raise Refusal(f"{name} is a pack animal, and cannot {deed}.{advice}")
    require_no_open_choice(campaign, character)
    for condition in character.conditions:
        if condition.forbids(deed, pitch):
            problem = f"{name} cannot {deed}: {condition}."
            if condition.ends == "time":
                raise Refusal(problem, Offer("Wait it out", WaitOut(character=character.id), True))
            helper = " A friend can use /assist." if condition.ends == "help" else ""
            raise Refusal(f"{problem}{helper} A GM can end it from /party.")


class WaitOut(Action, kind="WaitOut"):
    """Let time pass until nothing timed bars the character."""

    character: int

    def resolve(self, scene: Scene) -> None:
        character = scene.actor(self.character)
        require_present(character)
        require_afloat(character)
        require_no_open_choice(scene.campaign, character)
        ends = [c.until for c in character.conditions if c.ends == "time" and c.bars]
        if not ends:
            raise Refusal(f"{character.name} has nothing left to wait for.")
        wait = max(0, max(ends) - character.time)
        scene.spend([character], wait)
        scene.title = f"{character.name} waits"
        scene.note(TIME, say("{} go by", Duration(wait)))


class EndCondition(Action, kind="EndCondition"):
    gm_only = True

    character: Ref
    condition: int | str
    """Its place on the sheet (from a button), or its name."""

    def staleness_key(self, campaign: Campaign) -> object:
        character = campaign.characters.get(int(self.character or 0))
        return character and character.conditions[: int(self.condition) + 1]

    def resolve(self, scene: Scene) -> None:
        ended = for_each(scene, one_or_more(scene, self.character), partial(self._end, scene))
        scene.title = f"The GM ends a condition on {show_names(c for c, _ in ended)}"
        scene.conclude(f"No longer {listing(alike(ended), 'or')}.", "good")

    def _end(self, scene: Scene, character: Character) -> str:
        if isinstance(self.condition, int):
            condition = character.conditions[self.condition]
        else:
            condition = find(self.condition, character.conditions, f"condition on {character.name}")
        remove_condition(scene, character, condition)
        return condition.name
