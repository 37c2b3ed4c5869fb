"""/rappel, /rope and /assist."""

from discord.app_commands import Namespace, Range

from cogs.ui.client import Cog, Interaction, ServerGroup
from cogs.ui.dispatch import submit
from cogs.ui.options import ANY_CHARACTER, ANY_GROUP, command, given
from cogs.ui.suggest import Suggestions, from_campaign
from rules.assist import Assist, Help
from rules.campaign.places import show_line
from rules.engine.view import CampaignView
from rules.party.on_ropes import PartyAscend, PartyRappel
from rules.party.route_move import Until
from rules.ropes.failures import Cut, Stress
from rules.ropes.fixed import FixLine, LowerRope, Retrieve
from rules.ropes.moves import Ascend, Rappel, Swing, Traverse
from rules.ropes.rigging import Manner
from rules.views.ropes import ListRopes

RopeCount = Range[int, 1, 50]


def lines(view: CampaignView, typed: Namespace) -> Suggestions:
    campaign = view.campaign
    return {
        f"line {key}": f"{show_line(campaign, line)}, on {campaign.routes[line.route].name}"
        for key, line in campaign.lines.items()
    }


LINE = ("Which line; the one at hand if left out", from_campaign(lines))


class Descending(Cog):
    @command(
        rope="single: full length, left fixed. double: half the length, and you keep it",
        ropes="Tie together at most this many",
    )
    async def rappel(
        self,
        interaction: Interaction,
        route: str | None = None,
        rope: Manner | None = None,
        who: str | None = None,
        ropes: RopeCount | None = None,
        waive_gear: bool = False,
        until: Until | None = None,
    ) -> None:
        """Go down a rope to the lowest ledge that it reaches. A GM sends the whole party."""
        await submit(interaction, (PartyRappel if until else Rappel)(**given(interaction)))

    @command(
        target=("Who needs help", ANY_CHARACTER),
        how="Whatever they need most, if left out",
        character=("Who helps; your own if left out", ANY_CHARACTER),
    )
    async def assist(
        self,
        interaction: Interaction,
        target: str,
        how: Help | None = None,
        character: str | None = None,
        waive_gear: bool = False,
    ) -> None:
        """Free, rescue, lower, haul or carry someone."""
        await submit(interaction, Assist(**given(interaction)))


class Ropes(ServerGroup, name="rope", description="Fixed lines, which stay where left"):
    @command(
        ropes="How many to tie together; enough for the next ledge if left out",
        horizontal="String it across the pitch just crossed, as a traverse",
    )
    async def fix(
        self,
        interaction: Interaction,
        route: str | None = None,
        ropes: RopeCount | None = None,
        horizontal: bool = False,
        character: str | None = None,
        waive_gear: bool = False,
    ) -> None:
        """Fix a line down from where you stand."""
        await submit(interaction, FixLine(**given(interaction)))

    @command()
    async def ascend(
        self,
        interaction: Interaction,
        route: str | None = None,
        who: str | None = None,
        until: Until | None = None,
    ) -> None:
        """Go up a fixed line."""
        await submit(interaction, (PartyAscend if until else Ascend)(**given(interaction)))

    @command(back="Go towards the route's start")
    async def traverse(
        self,
        interaction: Interaction,
        route: str | None = None,
        who: str | None = None,
        back: bool = False,
    ) -> None:
        """Cross on a horizontal line."""
        await submit(interaction, Traverse(route=route, who=who, back=back))

    @command()
    async def swing(self, interaction: Interaction, character: str | None = None) -> None:
        """Hanging under an overhang, try to swing in to the wall."""
        await submit(interaction, Swing(character=character))

    @command(line=LINE)
    async def lower(
        self,
        interaction: Interaction,
        line: str | None = None,
        character: str | None = None,
        waive_gear: bool = False,
    ) -> None:
        """Send down another rope, to lengthen one that is too short."""
        await submit(interaction, LowerRope(character=character, line=line, waive_gear=waive_gear))

    @command(line=LINE, who=("Who is on it, besides anyone hanging", ANY_GROUP))
    async def stress(
        self, interaction: Interaction, line: str | None = None, who: str | None = None
    ) -> None:
        """GM: test a line under a heavy load, or on a doubtful anchor."""
        await submit(interaction, Stress(line=line, who=who))

    @command(line=LINE)
    async def cut(
        self, interaction: Interaction, line: str | None = None, character: str | None = None
    ) -> None:
        """Cut a line. Anyone hanging on it falls."""
        await submit(interaction, Cut(character=character, line=line))

    @command(line=LINE)
    async def retrieve(
        self, interaction: Interaction, line: str | None = None, character: str | None = None
    ) -> None:
        """Untie a line from its top, or pull a doubled one down."""
        await submit(interaction, Retrieve(character=character, line=line))

    @command("list")
    async def list_ropes(self, interaction: Interaction) -> None:
        """Where every rope is."""
        await submit(interaction, ListRopes())
