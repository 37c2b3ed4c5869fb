import pytest

from rules.campaign.clock import MINUTE
from rules.gear.inventory import DropGear
from rules.gm.setup import ChangeSettings
from rules.refusal import Refusal
from rules.survival.approaches import AdjustObstacle
from rules.survival.setting_out import EndObstacle
from tests.dice import d2, d6, d10, d100
from tests.game import ALICE, told
from tests.rules.survival.trek import (
    CALM,
    FULL,
    MISS,
    labels,
    ledger,
    play_round,
    secrets,
    set_out,
    sp_left,
)

TIGHT, LOOSE, PIT, SHAFT = map(d100, (51, 63, 75, 80))
CONFUSION, SPLIT, DEAD_END, RIVER = map(d100, (84, 89, 94, 96))


@pytest.mark.parametrize(("faces", "sp"), [((d100(45), FULL), 9), ((d100(46),), 10)])
def test_tight_passage(game, faces, sp):
    set_out(game, "cave")
    assert not play_round(game, TIGHT, *faces).prompts
    play_round(game, CALM, FULL)
    assert sp_left(game) == [sp - 1]


@pytest.mark.parametrize(("agi", "penalty"), [(60, ""), (61, "exertion −2 Con")])
def test_loose_rock(game, agi, penalty):
    set_out(game, "cave")
    play_round(game, LOOSE, d100(agi), FULL)
    assert ledger(game) == penalty


def test_a_pit_is_rigged_in_twenty_minutes_and_the_round_goes_on(game):
    set_out(game, "cave")
    [prompt] = play_round(game, PIT, d6(4), d100(25)).prompts
    assert labels(prompt) == ["Rig a rope (20 min)", "Another way (GM)"]
    game.answer("Rig", FULL)
    assert (sp_left(game), game["Mara"].time) == ([9], 30 * MINUTE)


@pytest.mark.parametrize(("faces", "hp", "sp"), [((d6(5), FULL), 8, 9), ((d6(4), d6(3)), 5, 10)])
def test_a_pit_is_jumped(game, faces, hp, sp):
    game.add("Mara", move=6)
    set_out(game, "cave")
    play_round(game, PIT, d6(4), d100(26))
    game.answer("Jump", d10(2), *faces)
    assert (game["Mara"].hp, sp_left(game)) == (hp, [sp])


def test_a_pit_too_wide_and_no_rope_is_left_to_the_gm(game):
    game.add("Mara", move=6, by=ALICE)
    game.do(DropGear(character="Mara", item="rope"))
    set_out(game, "cave")
    [prompt] = play_round(game, PIT, d6(6), d100(26)).prompts
    assert (labels(prompt), prompt.answerers) == (["Another way (GM)"], ())
    game.answer("Another", FULL)
    assert sp_left(game) == [9]


def test_a_player_cannot_accept_their_own_way_across(game):
    game.add("Mara", by=ALICE)
    set_out(game, "cave")
    play_round(game, PIT, d6(1), d100(26))
    with pytest.raises(Refusal, match="Only a GM"):
        game.answer("Another", by=ALICE)


def test_a_vertical_climb_is_finished_by_all_before_the_cave_goes_on(game):
    set_out(game, "cave", "Mara", "Tobin")
    assert "The 4 m climb up" in told(play_round(game, SHAFT, d10(2), d2(1)))
    play_round(game, CALM, d100(32), FULL)
    assert sp_left(game) == [1]
    play_round(game, CALM, FULL)
    assert sp_left(game) == [10, 10]
    assert play_round(game, FULL, FULL).story.title == "The cave, round 1 continued"
    assert (sp_left(game), game["Mara"].time) == ([9, 9], 12 * MINUTE)


def test_ending_the_cave_ends_its_wall(game):
    set_out(game, "cave")
    play_round(game, SHAFT, d10(2), d2(2))
    game.do(EndObstacle())
    assert not game.campaign.obstacles


@pytest.mark.parametrize(("faces", "sp"), [((d100(60),), 9), ((d100(61), d6(3, 4)), 16)])
def test_confusion_is_the_best_navigators_check(game, faces, sp):
    game.add("Mara")
    game.add("Tobin", skills="cave navigation 60")
    set_out(game, "cave")
    assert "Tobin leads" in told(play_round(game, CONFUSION, *faces, FULL, FULL))
    assert sp_left(game) == [sp, sp]


@pytest.mark.parametrize(("faces", "sp"), [((d100(25),), 9), ((d100(26), d6(4)), 13)])
def test_a_mapped_split_is_a_check_at_half_iq_for_the_untrained(game, faces, sp):
    set_out(game, "cave", mapped=True)
    play_round(game, SPLIT, *faces, FULL)
    assert sp_left(game) == [sp]


@pytest.mark.parametrize(("faces", "sp"), [((d2(2),), 9), ((d2(1), d6(4)), 13)])
def test_an_unmapped_split_is_a_guess(game, faces, sp):
    set_out(game, "cave")
    play_round(game, SPLIT)
    game.answer("Right", *faces, FULL)
    assert sp_left(game) == [sp]


def test_the_gm_rules_on_a_dead_end(game):
    set_out(game, "cave")
    assert play_round(game, DEAD_END).prompts[0].answerers == ()
    game.answer("A missed branch", d6(5), FULL)
    assert sp_left(game) == [14]
    play_round(game, DEAD_END)
    game.answer("The cave ends")
    assert not game.campaign.obstacles


@pytest.mark.parametrize(
    ("faces", "sp"),
    [
        ((d100(51), FULL), 9),
        ((d100(50), d10(5, 5), d100(55), FULL), 9),
        ((d100(50), d10(5, 6), d100(55), d100(55), FULL), 9),
        ((d100(50), d10(5, 6), d100(55), MISS), 10),
    ],
)
def test_a_river_takes_a_check_for_each_ten_metres_or_part(game, faces, sp):
    set_out(game, "cave")
    play_round(game, RIVER, *faces)
    assert (sp_left(game), ledger(game)) == ([sp], "")


def test_players_cannot_tell_a_long_dive_from_a_short_one(game):
    set_out(game, "cave")
    short = play_round(game, RIVER, d100(50), d10(1, 1), d100(55), FULL)
    long = play_round(game, RIVER, d100(50), d10(10, 10), d100(55), d100(55), FULL)
    assert "= 20 m" in secrets(long)
    assert short.story.without_secrets().steps[1:] == long.story.without_secrets().steps[1:]


def test_foul_air_tells_only_while_the_gm_has_it_on(game):
    assert "yes" in secrets(set_out(game, "cave", entering=10))
    play_round(game, CALM, FULL)
    game.do(AdjustObstacle(feature="Foul Air"))
    play_round(game, CALM, d100(55), FULL)
    play_round(game, CALM, d100(56), FULL)
    game.do(AdjustObstacle(feature="foul air", on=False))
    play_round(game, CALM, FULL)
    assert ledger(game) == "foul air −5 Con"


def test_foul_air_leaves_no_trace_outside_the_gms_notes(game):
    game.add("Mara")
    before = game.campaign
    foul, with_foul_air = set_out(game, "cave", entering=10), game.campaign
    game.campaign = before
    fresh = set_out(game, "cave", entering=11)
    assert game.campaign == with_foul_air
    assert fresh.story.has_secrets
    assert fresh.story.without_secrets() == foul.story.without_secrets()


@pytest.mark.parametrize(
    ("units", "each", "width"),
    [
        ("by ruleset", "10 m", "4 m"),
        ("metres", "10 m", "4 m"),
        ("feet", "10 m (32.8 ft)", "4 m (13.1 ft)"),
    ],
)
def test_a_caves_measures_follow_the_units(game, units, each, width):
    game.do(ChangeSettings(units=units))
    assert f"1 SP per {each}\n" in told(set_out(game, "cave"))
    assert f" = {width}\n" in told(play_round(game, PIT, d6(4), d100(25)))
