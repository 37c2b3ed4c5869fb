"""The labels in the left margin: each pitch's number, grade and length."""

import re
from collections.abc import Sequence

from cogs.ui.pictures import palette
from cogs.ui.pictures.canvas import Canvas
from cogs.ui.pictures.lettering import LARGE, SMALL, legible, width_of
from cogs.ui.pictures.profile import ONE_LINE, Face, Profile, x_on
from rules.campaign.route import Pitch
from rules.campaign.state import Campaign

_LEFT = 14
_CLEAR_OF_THE_EDGE = 26
_CLEAR_OF_THE_TREE = 226


def label_pitches(canvas: Canvas, campaign: Campaign, profile: Profile) -> None:
    badge = max(width_of(_numbers(band), SMALL) for band in profile.bands) + 16
    left = _LEFT + badge + 10
    for band in profile.bands:
        y = (band[0].foot[1] + band[-1].top[1]) / 2
        half = min(16, profile.label_height / 2 - 1)
        canvas.box((_LEFT, y - half), (_LEFT + badge, y + half), palette.LEDGE, 8)
        canvas.write((_LEFT + badge / 2, y), _numbers(band), SMALL, palette.GROUND, align="centre")

        edge = min(x_on(profile.outline, y + down) for down in (-24, 0, 24)) - _CLEAR_OF_THE_EDGE
        room = (_CLEAR_OF_THE_TREE if profile.is_tree else edge) - left
        pitches = [face.span.pitch for face in band]
        grade, length = _grades(pitches), campaign.length(sum(p.length for p in pitches))
        if profile.label_height == ONE_LINE:
            spare = room - width_of(length, SMALL) - 10
            after = canvas.write((left, y), grade, SMALL, room=spare).right + 10 * bool(grade)
            canvas.write((after, y), length, SMALL, palette.FAINT_INK)
            continue
        heading, *facts = filter(None, (grade, length, *_features(pitches)))
        size = LARGE if width_of(heading, LARGE) <= room else SMALL
        canvas.write((left, y - 13 * bool(facts)), heading, size, room=room)
        while len(facts) > 1 and width_of(" ".join(facts), SMALL) > room:
            facts.pop()
        canvas.write((left, y + 13), " ".join(facts), SMALL, palette.FAINT_INK, room=room)


def _numbers(band: Sequence[Face]) -> str:
    first, last = sorted((band[0].span.number, band[-1].span.number))
    return str(first) if first == last else f"{first}–{last}"


def _grades(pitches: Sequence[Pitch]) -> str:
    ranked = sorted(pitches, key=lambda pitch: pitch.grade)
    ends = dict.fromkeys(_short(pitch.grade_name) for pitch in (ranked[0], ranked[-1]))
    return "–".join(filter(None, ends))


def _short(grade_name: str) -> str:
    """There is no room for the grade that it was converted from."""
    return legible(re.sub(r"\(.*\)", "", grade_name))


def _features(pitches: Sequence[Pitch]) -> list[str]:
    """What is unusual about every one of them."""
    shared = set.intersection(*({pitch.shape, pitch.surface} for pitch in pitches))
    return sorted(shared - {"vertical", "rock"})
