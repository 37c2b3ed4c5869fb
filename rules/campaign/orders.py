"""Standing orders: what a character does in a party's move, without being asked."""

from dataclasses import dataclass
from typing import Literal

Leads = Literal["if best", "first", "never"]
StopsAt = Literal["half HP", "any damage", "quarter HP"]
Answers = Literal["ask", "cautious", "bold"]
STOPS_AT = {"any damage": 1, "half HP": 1 / 2, "quarter HP": 1 / 4}


@dataclass(frozen=True, slots=True)
class Orders:
    goes_along: bool = False
    """Their player agrees beforehand to other players' party moves."""
    leads: Leads = "if best"
    stops_at: StopsAt = "half HP"
    answers: Answers = "ask"
    """To routine choices."""
    said_no: bool = False
    """To another's proposal, since their last party move or halt. So they are asked anyway."""
