"""/jump and /swim."""

from cogs.ui.client import Cog, Interaction
from cogs.ui.moves import submit_move
from cogs.ui.options import Modifier, command
from rules.endurance.jump import Jump
from rules.endurance.swim import Swim
from rules.party.athletics import PartyJump, PartySwim


class Athletics(Cog):
    @command(
        distance="How wide the gap is, such as 15 ft or 4 m",
        running="With a run-up, which doubles the distance that needs no roll",
        drop="How far a miss falls",
    )
    async def jump(
        self,
        interaction: Interaction,
        distance: str,
        running: bool = False,
        drop: str | None = None,
        pack: bool | None = None,
        character: str | None = None,
        modifier: Modifier = 0,
        force_roll: bool = False,
        who: str | None = None,
    ) -> None:
        """Jump a gap. A short one needs no roll."""
        await submit_move(interaction, Jump, PartyJump)

    @command(
        distance="How far, such as 300 ft or 1 km",
        rests="Whether there are places to rest on the way (none if left out)",
    )
    async def swim(
        self,
        interaction: Interaction,
        distance: str,
        rests: bool = False,
        pack: bool | None = None,
        character: str | None = None,
        modifier: Modifier = 0,
        force_roll: bool = False,
        who: str | None = None,
    ) -> None:
        """Swim a distance. Going too long without a rest risks sinking."""
        await submit_move(interaction, Swim, PartySwim)
