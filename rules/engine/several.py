"""One command for several characters: who is meant, who is left out, and saying it once."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rules.campaign.character import Character
from rules.dice.steps import NOTE
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.engine.view import CampaignView, means_party
from rules.refusal import Refusal
from rules.request import Ref
from rules.wording import listing

T = TypeVar("T")
MOST_NAMES = 4


def anyone_named(view: CampaignView, ref: Ref) -> tuple[Character, ...]:
    """One character, a typed list of them, or the party, whoever plays them."""
    if means_party(ref if isinstance(ref, str) else None):
        return view.campaign.party or view.actors("party")
    return view.characters(ref) if isinstance(ref, str) else (view.character(ref),)


def for_each(
    scene: Scene, party: Sequence[Character], deed: Callable[[Character], T]
) -> list[tuple[Character, T]]:
    """Those of whom it is refused are left out, and named. If all are, it is refused."""
    done, refused = [], []
    for character in party:
        try:
            with scene.further(Beat()):
                done.append((character, deed(scene.current(character))))
        except Refusal as refusal:
            refused.append((character.name, refusal))
    if not done:
        raise refused[0][1]
    if refused:
        scene.note(NOTE, f"Left out: {listing(name for name, _ in refused)}", str(refused[0][1]))
    return done


def show_names(characters: Iterable[Character]) -> str:
    return listing((character.name for character in characters), most=MOST_NAMES)


def alike(facts: Iterable[tuple[Character, T]]) -> dict[T, list[Character]]:
    grouped: dict[T, list[Character]] = {}
    for character, fact in facts:
        grouped.setdefault(fact, []).append(character)
    return grouped


def said_once(facts: Iterable[tuple[Character, str]], one: str, many: str) -> str:
    """'Ann and Bo each drop a rope; Cy drops a cam', given 'drops' and 'drop'."""
    clauses = [
        f"{show_names(who)} {f'each {many}' if who[1:] else one} {fact}"
        for fact, who in alike(facts).items()
    ]
    more = f"; and {len(clauses) - MOST_NAMES} more" if clauses[MOST_NAMES:] else ""
    return "; ".join(clauses[:MOST_NAMES]) + more
