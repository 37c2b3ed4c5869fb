"""Other games' special dice, which are refused by name so that none is taken for a label."""

import re

from rules.dice.notation.cursor import Cursor

_END = r"(?![^ ;#+-])"
_GENESYS = "ability|proficiency|difficulty|challenge|boost|setback"
# How a roll begins, and what it is. Those that start with dice would otherwise parse.
_SYSTEMS = (
    (rf"\d*d\d+ ?[dt]?aro{_END}", "Tunnels & Trolls' doubles that add and roll over"),
    (rf"\d*d\d+!p{_END}", "HackMaster's penetrating dice"),
    (rf"\d+k\d+{_END}", "Legend of the Five Rings' roll and keep"),
    (
        rf"(?:\d+[ygbrpk] ?){{2,}}{_END}|\d*d[abcps]{_END}|\d+ ?(?:{_GENESYS})\b|genesys\b",
        "the symbol dice of Genesys and Star Wars",
    ),
    (r"\d+[cw]od\d*\b|vtm ?\d|\d+d[vh]\b", "the pools of the World of Darkness"),
    (r"sr ?\d+\b", "Shadowrun's pools"),
    (r"ex\d+\b", "Exalted's pools"),
    (r"wng\b", "Wrath & Glory's pools"),
    (r"\d+yz\b", "Year Zero's pools"),
    (r"\d+hs[nkh]\b|\d*d\d+ hs[nkh]\b", "the Hero System's damage dice"),
    (r"sw\d+\b", "Savage Worlds' trait rolls"),
    (r"\d*d ?[\[{]", "dice with faces of their own"),
)
_SYSTEM = re.compile(" ?(?:" + "|".join(f"({pattern})" for pattern, _ in _SYSTEMS) + ")")


def refuse_other_games(cursor: Cursor) -> None:
    if found := cursor.peek(_SYSTEM):
        _, system = _SYSTEMS[(found.lastindex or 1) - 1]
        raise cursor.refusal(
            f"This looks like {system}, and other games' special dice are not rolled here",
            "plain dice, such as 2d6, 5d10!kh3 or 6d10 t7, with a # before a label",
        )
