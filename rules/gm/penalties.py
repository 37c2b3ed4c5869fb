"""A GM's changes to the CDF ledger."""

from dataclasses import replace
from typing import get_args

from rules.campaign import limits, names
from rules.campaign.character import Attribute, Cause, Character, Penalty
from rules.campaign.ledger import hunger_of, percentile, with_penalty
from rules.dice.steps import NOTE
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.wording import signed


def known_causes(character: Character) -> list[str]:
    return list(dict.fromkeys((*(p.name for p in character.penalties), *get_args(Cause))))


def cause_named(text: str, character: Character) -> str:
    known = {names.fold(cause): cause for cause in known_causes(character)}
    return known.get(names.fold(text)) or names.new_name(text, "cause")


def change_ledger(
    scene: Scene, character: Character, attribute: Attribute, change: int, cause: str | None
) -> None:
    """A rise eases what is there, and is a bonus only if there is nothing to ease."""
    lines = [p for p in character.penalties if p.attribute == attribute and cause in (None, p.name)]
    owed = sorted((p for p in lines if p.amount < 0), key=lambda p: p.cause != "GM")
    if change > 0 and owed:
        for line in owed:
            eased = min(change, -line.amount)
            _write(scene, character, replace(line, amount=eased))
            change -= eased
        if change:
            scene.note(NOTE, f"{signed(change)} is left over, with nothing more to ease")
        return
    line = _line_for(character, attribute, change, cause or "GM")
    if change > 0 and line.cause not in ("GM", "well fed"):
        raise Refusal(f"{character.name} has no {attribute} penalty from {line.cause} to ease.")
    if (attribute, line.cause) == ("Con", "hunger"):
        room = percentile(character, "Con") - hunger_of(character)
        line = replace(line, amount=max(change, -room))
    _write(scene, character, line)
    own = {penalty.label for penalty in scene.current(character).penalties if penalty.label}
    limits.require_room(len(own), limits.CONDITIONS, "causes of your own each", "Clear one first.")


def _line_for(character: Character, attribute: Attribute, amount: int, name: str) -> Penalty:
    if name in (*get_args(Cause), *(penalty.cause for penalty in character.penalties)):
        return Penalty(attribute, amount, name)
    return Penalty(attribute, amount, "GM", label=name)


def _write(scene: Scene, character: Character, line: Penalty) -> None:
    character = scene.current(character)
    ledger = with_penalty(character, line.attribute, line.amount, line.cause, line.label)
    scene.update(character, penalties=ledger)
