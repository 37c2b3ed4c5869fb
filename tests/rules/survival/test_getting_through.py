from statistics import median

import pytest

from tests.rules.survival.simulation import travel


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize(("kind", "length"), [("cave", "100 m"), ("swamp", "10 km")])
@pytest.mark.slow
def test_ordinary_parties_get_through_in_an_evening(kind, length, size):
    trips = [travel(kind, length, size, seed) for seed in range(40)]
    assert sum(trip.through for trip in trips) >= 38
    assert 3 <= median(trip.rounds for trip in trips) <= 20
