"""Beats become words once, and only when they are shown."""

from dataclasses import replace

import pytest

from rules import Climb, Refusal
from rules.campaign.lengths import Length
from rules.dice.rolling import RolledDice
from rules.dice.steps import FOOD, HARM, NOTE, WARNING, Step
from rules.engine.changes import describe_changes
from rules.engine.render import render
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.text import say, word
from rules.upkeep import play_further
from tests.game import GM


def lines(game, *events, digest=False):
    return [line.text for line in render(game.campaign, Beat(steps=list(events)), digest)]


@pytest.fixture
def trio(game):
    return [game.add(name).id for name in ("Mara", "Tobin", "Wren")]


def test_a_phrase_is_worded_in_the_units_asked_for_and_names_stay_text():
    fall = say("{} falls {}", "{0}", say("{} more", Length(100)))
    assert word(fall, "feet") == "{0} falls 100 ft more"
    assert word(fall, "metres") == "{0} falls 30.5 m more"
    assert fall == say("{} falls {}", "{0}", say("{} more", Length(100)))
    with pytest.raises(TypeError):
        str(fall)


def test_what_is_true_of_several_is_said_once(game, trio):
    steps = [Step(NOTE, "waits", actors=(key,)) for key in trio]
    assert lines(game, *steps) == ["The party: waits"]
    assert lines(game, steps[0], steps[1], Step(HARM, "Rockfall"), steps[2]) == [
        "Mara and Tobin: waits",
        "Rockfall",
        "Wren: waits",
    ]
    assert lines(game, steps[0], replace(steps[1], secret=True)) == ["Mara: waits", "Tobin: waits"]


def test_runs_of_days_are_joined_for_each_eater_and_then_shared(game, trio):
    meals = (
        Step(
            FOOD, "none" if key == trio[1] and day > 2 else "fed", actors=(key,), count=("day", day)
        )
        for day in range(1, 5)
        for key in trio
    )
    assert lines(game, *meals) == [
        "Mara and Wren, days 1–4: fed",
        "Tobin, days 1–2: fed",
        "Tobin, days 3–4: none",
    ]


def test_a_digest_has_a_line_a_stage_and_all_of_what_stopped_them(game):
    lead = Beat(title="Mara leads", steps=[Step(NOTE, "Easy"), Step(WARNING, "Loose rock")])
    stages = [Beat(count=("stage", n), brief="all follow", steps=[lead]) for n in (1, 2)]
    stop = Beat(title="Wren follows", result="Falls.", tone="bad", steps=[Step(HARM, "5 damage")])
    cascade = ["Wren follows: Falls.", "5 damage"]
    assert lines(game, *stages, stop, digest=True) == [
        "Stages 1–2: all follow",
        "Loose rock",
        *cascade,
    ]
    assert lines(game, *stages, stop) == [*["Mara leads", "Easy", "Loose rock"] * 2, *cascade]


def test_like_changes_share_a_line(game, trio):
    for name, hp in (("Mara", 4), ("Tobin", 4), ("Wren", 3)):
        game.set(name, hp=hp)
    before = game.campaign
    for name in ("Mara", "Tobin", "Wren"):
        game.set(name, hp=2)
    assert describe_changes(before, game.campaign) == ("Mara and Tobin: HP 4 → 2", "Wren: HP 3 → 2")


def test_nothing_is_worded_until_the_report_is_asked_for(game, monkeypatch):
    game.add("Mara")
    game.route("tree", 60, circumstances="vines")
    monkeypatch.setattr("rules.play.render", None)
    monkeypatch.setattr("rules.play.describe_changes", None)
    outcome = game.play(Climb(how="careful"))
    monkeypatch.undo()
    assert outcome.report.story.summary == "Climbs to 7.5 ft up."
    assert outcome.report is outcome.report


def test_further_actions_on_one_scene_come_to_the_same_as_single_ones(game):
    game.add("Mara")
    game.route("tree", 15, circumstances="vines")
    scene, climb = Scene(game.campaign, GM, RolledDice(game.dice)), Climb(how="careful")
    for _ in range(2):
        play_further(scene, climb)
        game.do(climb)
    with pytest.raises(Refusal, match="already at the top"):
        play_further(scene, climb)
    assert scene.campaign == game.campaign
    assert [beat.request for beat in scene.beat.beats] == [climb, climb]
