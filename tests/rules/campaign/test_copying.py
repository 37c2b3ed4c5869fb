from dataclasses import replace

import pytest

from rules.campaign.character import Character, Place, Scores
from rules.campaign.copying import changed
from rules.campaign.route import Pitch, Route
from rules.campaign.state import Campaign

MARA = Character(1, "Mara", Scores(*[10] * 6))


@pytest.mark.parametrize(("record", "changes"), [(MARA, {"hp": 3}), (Place(), {"height": 5.0})])
def test_it_makes_what_replace_does(record, changes):
    assert changed(record, **changes) == replace(record, **changes) != record


def test_a_copy_works_everything_out_afresh():
    route = Route(2, "Wall", "alpine", (Pitch(3, 40),))
    campaign = Campaign("Test").with_entity(MARA)
    assert (route.height, campaign.party, campaign.clock) == (40, (MARA,), 0)

    later = campaign.with_entity(changed(MARA, away=True, time=60))
    assert (later.party, later.clock) == ((), 60)
    assert changed(route, pitches=(Pitch(3, 70),)).height == 70
    assert (route.height, campaign.party) == (40, (MARA,))


def test_an_unknown_field_is_an_error():
    with pytest.raises(TypeError, match="hit_points"):
        changed(MARA, hit_points=3)
