from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.ui.pictures.canvas import WIDTH
from cogs.ui.pictures.lettering import font
from cogs.ui.pictures.odds import draw_odds
from cogs.ui.pictures.topo import draw_topo
from tests.cogs.pictures.scenes import CHART, LONG_NAME, TOPOS, climber, line, pitch, topo

PHONE = 330


def ink(label):
    left, top, right, bottom = font(label.size).getbbox(label.text, anchor="lm")
    return label.left + left, label.middle + top, label.left + right, label.middle + bottom


def assert_readable(canvas):
    boxes = [(label.text, ink(label)) for label in canvas.labels]
    for text, (left, top, right, bottom) in boxes:
        assert 0 <= left < right <= WIDTH, text
        assert 0 <= top < bottom <= canvas.height, text
    for (one, a), (other, b) in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)
    on_a_phone = PHONE / max(WIDTH, canvas.height)
    assert min(label.size for label in canvas.labels) * on_a_phone >= 10


@pytest.mark.parametrize("scene", TOPOS)
def test_a_topos_labels_are_inside_it_apart_and_big_enough(scene):
    assert_readable(draw_topo(TOPOS[scene]))


@pytest.mark.slow
def test_so_are_the_labels_of_the_odds():
    assert_readable(draw_odds(CHART))


@st.composite
def topos(draw):
    any_pitch = st.builds(
        pitch,
        st.sampled_from([1, 15, 80, 1000]),
        st.sampled_from(["", "5.10a", LONG_NAME]),
        shape=st.sampled_from(["slab", "vertical", "overhang", "roof"]),
        surface=st.sampled_from(["rock", "ice"]),
        ledge=st.booleans(),
        traverse=st.booleans() if draw(st.booleans()) else st.just(False),
        drop=st.sampled_from([1, 40, 10_000]),
    )
    count = draw(st.integers(1, 50))
    pitches = draw(st.lists(any_pitch, min_size=count, max_size=count))
    heights = st.integers(0, sum(each.length for each in pitches))
    bottom, top = sorted([draw(heights), draw(heights)])
    rope = line(1, top, bottom, held_in=draw(st.booleans()), horizontal=draw(st.booleans()))
    names, hp = st.sampled_from(["Jo", "Åsa Gý", LONG_NAME]), st.integers(0, 1)
    party = draw(st.lists(st.builds(climber, names, heights, hp=hp), max_size=20))
    ruleset, pursuer = draw(st.sampled_from(["tree", "veins"])), draw(st.integers(0, 30))
    return topo(pitches, [*party, climber("Mara", bottom, 1)], [rope], "Any", ruleset, pursuer)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(topos())
def test_so_are_the_labels_of_any_route(scene):
    assert_readable(draw_topo(scene))
