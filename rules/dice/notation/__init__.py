"""Dice notation, as people type it into /roll."""

from rules.dice.notation.evaluation import Sheet
from rules.dice.notation.limits import MAX_DICE, MAX_LENGTH, MAX_ROLLS
from rules.dice.notation.rolling import Result, Target, amount, as_term, fault, roll

EXAMPLES = (
    ("1d20+5", "a d20, plus 5"),
    ("1d20+5 adv", "with advantage; dis for disadvantage"),
    ("1d20+5 >= 15", "the total, and whether it passed"),
    ("2-in-6", "a chance on one die"),
    ("d20+STR", "with the modifier from your sheet"),
    ("d20 <= DEX", "after a comparison, the score; STR score and DEX mod say which outright"),
    ("(1d8+4)*2", "arithmetic; division rounds down"),
    ("1d6-1 (min 1)", "a total with a floor; max for a ceiling"),
    ("4d6kh3", "keep the highest three; also kl, dh, dl and 4d6-L"),
    ("max(d10!, d6!)", "the higher total; also min, and {1d8, 1d6}kh1"),
    ("3d6!", "each 6 adds another die; with !! it adds to the same die"),
    ("4d6ro<3", "reroll 1s and 2s once; rr rerolls until they are gone. Keeping comes after"),
    ("6d10 t7", "count the dice that show 7 or more"),
    ("6 4d6k3", "the same roll six times"),
    ("d66", "two d6 as tens and units; also d666"),
    ("d% ; 4dF", "two rolls: percentile dice, then Fate dice"),
    ("2d6 # rockfall", "a label"),
)

__all__ = [
    "EXAMPLES",
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_ROLLS",
    "Result",
    "Sheet",
    "Target",
    "amount",
    "as_term",
    "fault",
    "roll",
]
