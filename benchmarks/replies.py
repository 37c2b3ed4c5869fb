"""Time from an interaction to its reply. The two sides of a pair take turns, to share any noise."""

import asyncio
import signal
from itertools import product
from random import Random
from timeit import timeit

from benchmarks.bots import running
from benchmarks.campaigns import build, lead, usual
from benchmarks.measured_bot import empty_rule_caches
from benchmarks.results import Row, compare
from rules import Game
from rules.campaign.character import ABILITIES
from rules.characters.roster import CreateCharacter
from rules.climbing.choice import ClimbChoice
from rules.climbing.odds import describe_hows
from rules.climbing.routes import AddRoute
from rules.climbing.ruleset import RULESETS
from rules.engine.view import CampaignView
from rules.game import GM
from rules.refusal import Refusal

CAMPAIGNS = 1000
ROUNDS = 200
MOST_OVER_A_TENTH = 1.04
MOST_OVER_FLOOR = {"first action since a restart": 2.5, "in play": 2}


async def climbing(discord, folder, floor):
    """Each campaign is climbed in twice: first read from the disk, then already in memory."""
    file, rows = await build(folder / "thousand.db", usual(), servers=CAMPAIGNS), []
    async with running(discord, file, servers=CAMPAIGNS) as bot:
        for pair, (when, most) in enumerate(MOST_OVER_FLOOR.items()):
            ours, theirs = [], []
            for guild in range(1, CAMPAIGNS + 1):
                ours.append(await bot.time("climb", "leads", guild=guild, **lead(pair)))
                theirs.append(await floor.time("climb", guild=guild))
            measure = f"A lead `/climb` over {CAMPAIGNS:,} campaigns, {when}"
            rows.append(compare(measure, ours, "the floor", theirs, most))
    return rows


def _sheets():
    for ruleset in RULESETS.values():
        grades = list(ruleset.grades) or [None]
        for grade, score, roped in product(grades[:: len(grades) // 8 + 1], (3, 10), (0, 1)):
            scores = dict.fromkeys(ABILITIES, score)
            people = [CreateCharacter(name=name, hp=30, **scores) for name in "BA"[1 - roped :]]
            route = AddRoute(ruleset=ruleset.name, height="100 ft", grade=grade)
            name = f"{ruleset.name} grade {grade}, every score {score}"
            yield name, [*people, route], {"partner": "B"} if roped else {}


def _cost(sheet):
    _, actions, options = sheet
    game = Game(Random(0))
    try:
        for action in actions:
            game.play(action)
    except Refusal:
        return 0
    view, choice = CampaignView(game.campaign, GM), ClimbChoice(**options)
    if not any("% success" in hint for hint in describe_hows(view, choice).values()):
        return 0
    runs = (
        timeit(lambda: describe_hows(view, choice), empty_rule_caches, number=1) for _ in range(3)
    )
    return min(runs)


async def autocomplete(discord, folder, floor):
    name, actions, options = max(_sheets(), key=_cost)
    cold, warm, theirs = [], [], []
    async with running(discord, await build(folder / "slowest.db", actions)) as bot:
        for _ in range(ROUNDS):
            bot.process.send_signal(signal.SIGUSR1)
            await asyncio.sleep(0.02)
            await bot.time("climb", focused="character", character="")  # Wakes it up again.
            for times in (cold, warm):
                times.append(await bot.time("climb", "% success", focused="how", how="", **options))
            theirs += [await floor.time("climb") for _ in range(2)]
    measure = f"`how` autocomplete on the slowest sheet ({name})"
    return [
        compare(f"{measure}, odds caches empty", cold, "the floor", theirs, 3),
        compare("The same, at the next keystroke", warm, "the floor", theirs, 3),
    ]


async def big_campaign(discord, folder):
    small = await build(folder / "usual.db", usual(), entries=10_000)
    big = await build(folder / "big.db", usual(10), entries=100_000)
    times = [], []
    async with running(discord, big) as one, running(discord, small) as other:
        for _ in range(ROUNDS):
            for bot, its_times in zip((one, other), times, strict=True):
                its_times.append(await bot.time("climb", "leads", **lead(0)))
                await bot.time("undo")
    measure = "A lead `/climb` among 60 characters, 100 routes and 100,000 entries"
    size = f"{(big.stat().st_size - small.stat().st_size) / 90_000:,.0f} bytes"
    return [
        compare(measure, times[0], "a tenth of each", times[1], MOST_OVER_A_TENTH),
        Row("Disk for a climb's journal entry", size),
    ]
