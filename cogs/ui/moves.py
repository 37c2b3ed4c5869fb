"""Commands that move one character, or with `who` a party."""

from typing import Any

from cogs.ui.client import Interaction
from cogs.ui.dispatch import refuse, submit
from cogs.ui.options import given
from rules.refusal import Refusal
from rules.request import Request


async def submit_move(
    interaction: Interaction, alone: type[Request], party: type[Request], **left_out: object
) -> None:
    typed: dict[str, Any] = left_out | given(interaction)
    if typed.keys().isdisjoint(("who", "until", "fix_lines")):
        await submit(interaction, alone(**typed))
    elif "partner" in typed:
        why = "A party chooses its own partners. Leave out partner, or move one character."
        await refuse(interaction, Refusal(why))
    elif "character" in typed and "who" in typed:
        await refuse(interaction, Refusal("Name them under who or under character, not both."))
    else:
        options = {"who" if name == "character" else name: value for name, value in typed.items()}
        await submit(interaction, party(**options))
