"""The three tables of fall damage."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.campaign.house import OUR_HOUSE, FallRows
from rules.campaign.lengths import METRE, as_meant
from rules.campaign.settings import FallTable, Units
from rules.campaign.state import Campaign
from rules.dice.amount import Amount

FEET_PER_ROW = 10
METRES_PER_ROW = 3  # [R]


@dataclass(frozen=True, slots=True)
class FallChart:
    """A fall table, as it is read in a campaign's units."""

    table: FallTable
    units: Units = "feet"
    rows: FallRows | None = field(default=None, hash=False)
    """The campaign's, or else ours."""

    @property
    def step(self) -> Fraction:
        """The feet in each row."""
        return METRES_PER_ROW * METRE if self.units == "metres" else Fraction(FEET_PER_ROW)

    def __str__(self) -> str:
        return self.table


def chart_of(campaign: Campaign, table: FallTable) -> FallChart:
    return FallChart(table, campaign.settings.units, campaign.house.falls[table])


def table_in_force(campaign: Campaign, usual: FallTable) -> FallChart:
    forced = campaign.settings.falls
    return chart_of(campaign, usual if forced == "by ruleset" else forced)


def fall_damage(feet: float | Fraction, chart: FallChart) -> Amount:
    """Distance rounds down to a row [R]."""
    rows = chart.rows or OUR_HOUSE.falls[chart.table]
    return rows.damage(as_meant(feet, chart.units) // chart.step)
