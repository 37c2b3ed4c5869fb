"""/climb and /odds."""

from discord.app_commands import Namespace

from cogs.ui import suggest
from cogs.ui.client import Cog, Interaction
from cogs.ui.moves import submit_move
from cogs.ui.options import Modifier, command
from cogs.ui.suggest import Suggestions, from_campaign
from rules.climbing.choice import ClimbChoice
from rules.climbing.climb import Climb
from rules.climbing.odds import ShowOdds, describe_hows
from rules.engine.view import CampaignView
from rules.party.climbing import PartyClimb
from rules.party.route_move import Until
from rules.views.forecast import ShowForecast

CIRCUMSTANCES = (
    "What is true of this attempt alone",
    from_campaign(suggest.route_circumstances, several=True),
)
DOWN = "Climb down instead of up. On a descent, False goes back up"
_SHAPE_THE_ODDS = ClimbChoice.model_fields.keys() - {"how"}


def hows(view: CampaignView, typed: Namespace) -> Suggestions:
    others = {
        name: value for name, value in typed if name in _SHAPE_THE_ODDS and value not in ("", None)
    }
    return describe_hows(view, ClimbChoice.model_validate({"down": None} | others))


class Climbing(Cog):
    @command(
        how=("The style, study or pace; each shows its odds", from_campaign(hows)),
        down=DOWN,
        circumstances=CIRCUMSTANCES,
        prose="A line in your own words, for the card and the log",
    )
    async def climb(
        self,
        interaction: Interaction,
        route: str | None = None,
        how: str | None = None,
        partner: str | None = None,
        down: bool | None = None,
        pack: bool | None = None,
        circumstances: str | None = None,
        character: str | None = None,
        modifier: Modifier = 0,
        force_roll: bool = False,
        waive_gear: bool = False,
        prose: str = "",
        who: str | None = None,
        until: Until | None = None,
        fix_lines: bool | None = None,
    ) -> None:
        """Try the next pitch. With no options, it picks a sensible way and partner."""
        await submit_move(interaction, Climb, PartyClimb, down=None)

    @command(down=DOWN, circumstances=CIRCUMSTANCES)
    async def odds(
        self,
        interaction: Interaction,
        route: str | None = None,
        partner: str | None = None,
        down: bool | None = None,
        pack: bool | None = None,
        circumstances: str | None = None,
        character: str | None = None,
        who: str | None = None,
        fix_lines: bool | None = None,
    ) -> None:
        """Privately, the exact odds of the next pitch. With who, a forecast of the whole way."""
        await submit_move(interaction, ShowOdds, ShowForecast, down=None)
