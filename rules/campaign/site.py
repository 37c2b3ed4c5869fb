"""A site is somewhere to stand. Every route and every crossing leads from one to another."""

from dataclasses import dataclass

GROUND = 0
"""Where every campaign begins. It is stored only once there is something to say about it."""


@dataclass(frozen=True, slots=True)
class Site:
    id: int
    name: str
    """As it reads after 'at': 'the top of The Fang'."""
    terrain: str = ""
    """What there is to forage in, once that is known."""
