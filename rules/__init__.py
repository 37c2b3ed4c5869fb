"""The game: pure and synchronous, with no Discord, SQL, clock or global randomness.

>>> from random import Random
>>> from rules import AddRoute, Climb, CreateCharacter, Game, ShowSheet
>>> game = Game(Random(5), "alpine")
>>> scores = {"STR": 10, "DEX": 10, "CON": 10, "INT": 10, "WIS": 10, "CHA": 10}
>>> _ = game.play(CreateCharacter(name="Mara", hp=8, experience="some", **scores))
>>> _ = game.play(AddRoute(ruleset="alpine", height="60 ft", grade="5.13", protection=2))
>>> game.odds(how="solo", pack=False).success
Fraction(1, 4)
>>> game.play(Climb(how="solo", pack=False)).report.story.title
'Mara solos Wall 1 (5.13, 60 ft)'
>>> game["Mara"].place.height
60.0
>>> game.look(ShowSheet()).story.title
'Mara'

Any other `Action` or `Query` is played in the same way. One that breaks a rule raises `Refusal`.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "AddRoute": "rules.climbing.routes",
    "Answer": "rules.engine.prompts",
    "Caller": "rules.engine.view",
    "Climb": "rules.climbing.climb",
    "CreateCharacter": "rules.characters.roster",
    "Game": "rules.game",
    "Refusal": "rules.refusal",
    "ShowSheet": "rules.views.sheet",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    """Import on first use, so that importing one rule does not load them all."""
    if name not in _EXPORTS:
        raise AttributeError(f"module 'rules' has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)
