import pytest

from cogs.ui.pictures.attach import picture_file
from cogs.ui.text import size
from tests.cogs.pictures.scenes import CHART, TOPOS


def test_a_topo_says_who_is_where_and_what_the_pitches_are():
    words = picture_file(TOPOS["a party"])[0].description
    for fact in (
        "The Fang, a wall of 400 ft in 5 pitches",
        "Nguyễn is down, at the foot",
        "Þórunn is hanging 215 ft up",
        "2 fixed ropes",
        "Pitch 5: 5.8, 70 ft, vertical ice",
    ):
        assert fact in words


def test_a_tree_has_a_pursuer_and_no_rock():
    words = picture_file(TOPOS["a tree"])[0].description
    assert "A pursuer at the foot reaches 15 ft" in words
    assert "rock" not in words


def test_it_keeps_a_name_that_the_font_cannot_draw():
    assert "张伟 is 400 ft up" in picture_file(TOPOS["eighteen pitches"])[0].description


def test_the_odds_are_read_out():
    words = picture_file(CHART)[0].description
    assert "Solo: success 40%, safe failure 25%, fall 35%; down 33%." in words


@pytest.mark.parametrize("scene", TOPOS)
def test_it_fits_discords_limit(scene):
    assert 0 < size(picture_file(TOPOS[scene])[0].description) <= 1024
