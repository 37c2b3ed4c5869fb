from dataclasses import replace

import pytest

from rules.endurance.rescue import EndBreath, GrantRescue, PassMinute, Rescue, is_sinking
from rules.endurance.swim import Swim
from rules.engine.conditions import EndCondition
from rules.gm.adjust import AdjustClock
from rules.placing import AdjustPlace
from rules.refusal import Refusal
from rules.views.party import ShowParty
from rules.views.sheet import ShowSheet
from tests.dice import d6
from tests.game import ALICE, BOB, Game

TORRENT = Swim(character="Mara", distance="72", force_roll=True)


def sinks(game, *breath, **sheet):
    """Mara goes under at 06:01, with Tobin on the bank."""
    game.add("Tobin", by=BOB)
    game.add("Mara", by=ALICE, **sheet)
    return game.do(TORRENT, d6(1), *breath)


def rescue(game, face):
    return game.do(Rescue(swimmer=game["Mara"].id), face, by=BOB)


@pytest.mark.parametrize(
    ("setting", "con", "faces", "minutes"),
    [
        ("modifier", 8, (d6(3),), 2),
        ("modifier", 9, (d6(3),), 3),
        ("modifier", 12, (d6(3),), 3),
        ("modifier", 13, (d6(3),), 4),
        ("modifier", 8, (d6(1),), 1),
        ("roll", 8, (d6(3),), 3),
        ("roll", 9, (d6(3), d6(5)), 4),
        ("roll", 12, (d6(3), d6(5)), 4),
        ("roll", 12, (d6(3), d6(4)), 3),
        ("roll", 13, (d6(3), d6(5)), 5),
        ("roll", 13, (d6(3), d6(4)), 3),
    ],
)
def test_breath_lasts_for_so_many_failed_rescues(setting, con, faces, minutes):
    game = Game(breath=setting)
    sinks(game, *faces, CON=con)
    for _ in range(minutes):
        assert game["Mara"].hp == 8
        rescue(game, d6(4))
    assert (game["Mara"].hp, game["Mara"].dead, game["Mara"].conditions) == (0, False, ())


def test_a_rescue_in_the_last_minute_is_in_time(game):
    sinks(game, d6(2))
    rescue(game, d6(4))
    rescue(game, d6(5))
    assert (game["Mara"].hp, game["Mara"].conditions) == (8, ())
    assert game["Mara"].time == game["Tobin"].time == (1 + 2 + 1) * 60, "out, two dives, and back"


def test_the_clock_alone_uses_no_breath(game):
    sinks(game, d6(1))
    game.do(AdjustClock(time="2 hours"))
    assert is_sinking(game["Mara"])


def test_a_sinking_swimmer_can_do_nothing(game):
    sinks(game, d6(3))
    with pytest.raises(Refusal, match="cannot act: sinking"):
        game.do(TORRENT)
    with pytest.raises(Refusal, match="cannot rescue themselves"):
        game.do(Rescue(swimmer=game["Mara"].id), by=ALICE)


def test_a_rescuer_must_be_near_and_able(game):
    sinks(game, d6(3))
    game.route("tree", 60)
    game.do(AdjustPlace(character="Tobin", height="30"))
    with pytest.raises(Refusal, match="too far"):
        rescue(game, d6(6))
    game.set("Tobin", hp=0)
    with pytest.raises(Refusal, match="down at 0 HP"):
        rescue(game, d6(6))


@pytest.mark.parametrize(
    ("ruling", "hp", "under"),
    [(GrantRescue, 8, False), (PassMinute, 8, True), (EndBreath, 0, False)],
)
def test_only_the_gm_rules_on_a_sinking(game, ruling, hp, under):
    sinks(game, d6(2))
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(ruling(swimmer=game["Mara"].id), by=BOB)
    game.do(ruling(swimmer=game["Mara"].id))
    assert (game["Mara"].hp, is_sinking(game["Mara"])) == (hp, under)


def test_the_gms_minutes_use_up_the_breath(game):
    sinks(game, d6(2))
    for _ in range(2):
        game.do(PassMinute(swimmer=game["Mara"].id))
    assert game["Mara"].hp == 0


def test_ending_the_condition_leaves_nothing_behind(game):
    sinks(game, d6(1))
    game.do(EndCondition(character="Mara", condition="sinking"))
    with pytest.raises(Refusal, match="not sinking"):
        rescue(game, d6(1))
    game.do(TORRENT, d6(1), d6(2))
    rescue(game, d6(1))
    assert is_sinking(game["Mara"])


def all_that_players_see(setting, *breath):
    game = Game(breath=setting)
    reports = [sinks(game, *breath), rescue(game, d6(1))]
    reports += [game.look(ShowParty(), by=BOB), game.look(ShowSheet(), by=ALICE)]
    with pytest.raises(Refusal) as refusal:
        game.do(Swim(distance="10"), by=ALICE)
    staleness_key = EndCondition(character=game["Mara"].id, condition=0).staleness_key(
        game.campaign
    )
    reports.append(game.do(EndBreath(swimmer=game["Mara"].id)))
    public = [replace(report, story=report.story.without_secrets()) for report in reports]
    return repr((public, str(refusal.value), staleness_key, game.campaign.clock))


@pytest.mark.parametrize(
    ("setting", "short", "long"),
    [("modifier", (d6(2),), (d6(6),)), ("roll", (d6(2), d6(1)), (d6(6), d6(6)))],
)
def test_players_cannot_tell_a_short_breath_from_a_long_one(setting, short, long):
    assert all_that_players_see(setting, *short) == all_that_players_see(setting, *long)
