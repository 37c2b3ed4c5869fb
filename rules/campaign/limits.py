"""How big things may get. Each limit keeps a card readable or an action quick."""

from rules.refusal import Refusal

CAMPAIGNS = 50
"""In one server."""
CHARACTERS = 100
ROUTES = 200
PITCHES = 50
PITCH_FEET = 1000
FALL_FEET = 10_000
ROPES = 500
KINDS_OF_ITEM = 50
"""Carried by one character."""
ITEM_COUNT = 9999
LEFT_PACKS = 10
"""That one character has lying about."""
CONDITIONS = 20
"""That a GM may put on one character."""
NAME_LENGTH = 100
MACROS = 100
"""Saved by one user, and in one campaign."""
MACRO_NAME_LENGTH = 32
DAYS_AT_ONCE = 60
UNDO_DEPTH = 50


def require_room(count: int, limit: int, what: str, advice: str) -> None:
    if count > limit:
        raise Refusal(f"The limit is {limit:,} {what}. {advice}".strip())
