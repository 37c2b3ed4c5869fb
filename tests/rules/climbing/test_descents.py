import pytest

from rules.climbing.climb import Climb
from rules.climbing.routes import EditRoute
from rules.refusal import Refusal
from rules.ropes.moves import Rappel


@pytest.fixture
def shaft(game):
    game.add("Mara")
    game.route("veins", 60, grade="2", start="top")
    game.route("veins", 40, grade="3", pitch=2)
    return game


def lengths(game):
    [route] = game.campaign.routes.values()
    return [pitch.length for pitch in route.pitches]


def test_a_descents_pitches_are_counted_from_its_top(shaft):
    assert lengths(shaft) == [40, 60]
    shaft.do(EditRoute(pitch=1, height="70"))
    assert lengths(shaft) == [40, 70]


def test_a_bare_climb_goes_down_its_first_pitch(shaft):
    report = shaft.do(Climb())
    assert "pitch 1 of 2" in report.story.title
    assert shaft["Mara"].place.height == 40


def test_it_cannot_grow_under_someone_who_has_set_off(shaft):
    shaft.do(Rappel())
    with pytest.raises(Refusal, match="already gone down"):
        shaft.route("veins", 40, grade="3", pitch=3)
