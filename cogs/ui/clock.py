"""How old an interaction is. Its id says when Discord made it, but by Discord's clock."""

import time
from datetime import datetime

DISCORD_WAITS = 3.0
"""Seconds in which an interaction must be acknowledged."""
_UNBELIEVABLE = 24 * 3600
"""Nothing is this late, so the id is by a clock that tells us nothing, such as a simulator's."""


class DiscordClock:
    def __init__(self) -> None:
        self.catching_up = False
        """The gateway has dropped, and what it sends before it resumes is a replay."""
        self._ahead = 0.0
        """How far this machine's clock seems to be ahead of Discord's."""

    def age(self, made: datetime) -> float:
        """In seconds."""
        apparent = time.time() - made.timestamp()
        if abs(apparent) > _UNBELIEVABLE:
            return 0
        self._ahead = min(self._ahead, apparent)
        return apparent - self._ahead

    def accepted(self, made: datetime, age: float) -> None:
        """Discord took an answer at this age. If that is impossible, our clock is fast."""
        if age > DISCORD_WAITS:
            self._ahead = time.time() - made.timestamp()
