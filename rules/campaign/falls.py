"""The three tables of fall damage."""

from dataclasses import dataclass
from fractions import Fraction

from rules.campaign.lengths import METRE, as_meant
from rules.campaign.settings import FallTable, Settings, Units
from rules.dice.amount import Amount

FEET_PER_ROW = 10
METRES_PER_ROW = 3  # [R]
_VEINS_SECOND_DIE = {2: 6, 3: 6, 4: 8, 5: 10, 6: 12, 7: 20, 8: 50, 9: 100}
_LOWLIFE_LEFT_OVER = ((), (6,), (12,))


@dataclass(frozen=True, slots=True)
class FallChart:
    """A fall table, as it is read in a campaign's units."""

    table: FallTable
    units: Units = "feet"

    @property
    def step(self) -> Fraction:
        """The feet in each row."""
        return METRES_PER_ROW * METRE if self.units == "metres" else Fraction(FEET_PER_ROW)

    def __str__(self) -> str:
        return self.table


def table_in_force(settings: Settings, usual: FallTable) -> FallChart:
    return FallChart(usual if settings.falls == "by ruleset" else settings.falls, settings.units)


def fall_damage(feet: float | Fraction, chart: FallChart) -> Amount:
    """Distance rounds down to a row, and the classic table is a d6 for each [R]."""
    rows = as_meant(feet, chart.units) // chart.step
    if chart.table == "lowlife":
        thirties, left_over = divmod(rows, 3)
        return Amount((20,) * thirties + _LOWLIFE_LEFT_OVER[left_over])
    if chart.table == "veins" and rows > 1:
        return Amount((6, _VEINS_SECOND_DIE[min(rows, 9)]), multiplied=True)
    return Amount((6,) * rows)
