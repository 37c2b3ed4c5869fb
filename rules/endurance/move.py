"""The Move that a character climbs, jumps and swims with, and the one roll that they make."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.campaign.character import Character
from rules.campaign.lengths import PACE, pace_in
from rules.campaign.load import is_encumbered, is_overburdened
from rules.campaign.state import Campaign
from rules.dice.checks import AtLeast
from rules.engine.conditions import require_able
from rules.refusal import Refusal
from rules.text import Text, joined
from rules.wording import signed

NEED = 5
FIGHTER_MOVE_A_LEVEL = 2
ENCUMBERED_MOVE = 6  # [R]
OVERBURDENED_MOVE = 3  # [R]


@dataclass(frozen=True, slots=True)
class Move:
    paces: int
    reason: str = ""
    """Why it is not the number on the sheet."""
    pace: Fraction = PACE

    @property
    def feet(self) -> Fraction:
        """Covered in a minute [R], and the longest jump."""
        return self.paces * self.pace

    def __str__(self) -> str:
        return f"Move {self.paces}" + (f" ({self.reason})" if self.reason else "")


def move_of(campaign: Campaign, character: Character, pack: bool | None = None) -> Move:
    move = Move(character.move, pace=pace_in(campaign.settings.units))
    by_level = character.level * FIGHTER_MOVE_A_LEVEL
    if character.calling == "fighter" and by_level > move.paces:
        move = replace(move, paces=by_level, reason=f"a level {character.level} fighter")
    if move.paces > OVERBURDENED_MOVE and is_overburdened(campaign, character, pack):
        return replace(move, paces=OVERBURDENED_MOVE, reason="overburdened")
    if move.paces > ENCUMBERED_MOVE and is_encumbered(campaign, character, pack):
        return replace(move, paces=ENCUMBERED_MOVE, reason="encumbered")
    return move


def d6_check(label: str, why: Text = "", modifier: int = 0) -> AtLeast:
    """Whatever is in doubt under these rules takes the same roll."""
    ruling = f"{signed(modifier)} from the GM" if modifier else ""
    return AtLeast(label, 6, NEED, modifier, joined("; ", (why, ruling)))


def require_free_to(campaign: Campaign, character: Character, deed: str) -> None:
    """Whatever stops every climb, such as being trapped, stops a jump or a swim too [R]."""
    require_able(campaign, character)
    for condition in character.conditions:
        if condition.forbids("climb"):
            raise Refusal(
                f"{character.name} cannot {deed}: {condition}. A friend can use /assist, and a GM"
                " can end it from /party."
            )
