"""A forecast's margin never runs past 0% or 100%."""

import pytest

from rules.views.forecast import ForecastChart, show_chance


@pytest.mark.parametrize(
    ("through", "margin", "shown"),
    [(0.83, 0.035, "83% ± 4"), (1, 0.165, "100% (at least 83%)"), (0, 0.055, "0% (at most 6%)")],
)
def test_the_margin_is_one_sided_at_either_end(through, margin, shown):
    assert show_chance(ForecastChart(through, margin, ())) == shown
