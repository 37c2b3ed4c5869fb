"""Things to draw, from the everyday to the largest that a campaign allows."""

from dataclasses import replace
from fractions import Fraction
from itertools import count, cycle, islice

from rules.campaign.character import Character, Place, Scores
from rules.campaign.rope import Line, Rope
from rules.campaign.route import Pitch, Route
from rules.campaign.state import Campaign
from rules.climbing.fate import Odds
from rules.climbing.odds import OddsChart
from rules.views.routes import Topo

ROUTE = 1
LONG_NAME = "Wolfgang" * 12 + "Wolf"


def pitch(length, grade_name="", grade=0, **features):
    return Pitch(0, length, grade, grade_name, **features)


def climber(name, height, line=None, **sheet):
    return Character(0, name, Scores(*[10] * 6), place=Place(ROUTE, height, line), **sheet)


def line(line_id, top, bottom, **manner):
    return Line(line_id, ROUTE, top, bottom, None, **manner)


def topo(pitches, climbers=(), lines=(), name="The Fang", ruleset="alpine", pursuer=0):
    route, ids = Route(ROUTE, name, ruleset, tuple(pitches), pursuer), count(1000)
    campaign = Campaign("Test").with_entity(route)
    for character in climbers:
        campaign = campaign.with_entity(replace(character, id=next(ids)))
    for fixed in lines:
        campaign = campaign.with_entity(Rope(next(ids), "static", 250, line=fixed))
    return Topo(campaign, route)


def odds(*thousandths, down=0):
    """Success, safe failure, undecided, caught and fall."""
    chances = (Fraction(chance, 1000) for chance in (*thousandths, 0, down, 0))
    return Odds(*chances)


FANG = (
    pitch(90, "5.6", 6, shape="slab"),
    pitch(80, "5.9", 9),
    pitch(100, "5.11c", 16, shape="overhang"),
    pitch(60, "5.12a", 18, shape="roof", ledge=False),
    pitch(70, "5.8", 8, surface="ice"),
)


def many(pitches):
    return list(islice(cycle(FANG), pitches))


TOPOS = {
    "a party": topo(
        FANG,
        [
            climber("Zoë", 400),
            climber("Þórunn", 215, line=1),
            climber("Дмитрий", 90),
            climber("Νίκος", 90),
            climber("Nguyễn", 0, hp=0),
        ],
        [line(1, 330, 170), line(2, 90, 0, doubled=True)],
    ),
    "one bare pitch": topo([pitch(60)], ruleset="unheard of"),
    "a tree": topo(
        [pitch(30), pitch(30)],
        [climber("Mara", 45), climber("Tobin", 30)],
        name="The Old Oak",
        ruleset="tree",
        pursuer=5,
    ),
    "a giant under a sapling": topo(
        [pitch(15)], [climber("Mara", 7.5)], [line(1, 15, 0)], ruleset="tree", pursuer=20
    ),
    "every rope": topo(
        FANG,
        [climber("Mara", 360, line=3), climber("Tobin", 120, line=4, hp=0), climber("Ash", 40)],
        [
            line(1, 330, 170, held_in=True),
            line(2, 400, 250, doubled=True),
            line(3, 360, 360, horizontal=True),
            line(4, 170, 0),
        ],
    ),
    "eighteen pitches": topo(many(18), [climber("张伟", 400), climber("🧗 Ann 🧗", 90)]),
    "thirty pitches": topo(many(30), [climber("Mara", 1200), climber("שרה", 1290)]),
    "fifty pitches, all occupied": topo(
        many(50), [climber(f"Climber {n}", n * 40, hp=n % 9) for n in range(100)]
    ),
    "unequal pitches": topo(
        [pitch(1, "5.4"), pitch(1000, "5.9"), pitch(2, "5.13d", shape="roof"), pitch(5, "5.2")],
        [climber(name, 1001 + n) for n, name in enumerate(["Ann", "Bo", "Cy", "Di"])],
    ),
    "a crowd with long names": topo(
        [pitch(1000, LONG_NAME, shape="overhang")],
        [climber(LONG_NAME, 0, hp=n % 10) for n in range(100)],
        name=LONG_NAME,
    ),
    "a ceiling": topo(
        [pitch(60, shape="roof", traverse=True, drop=40)],
        [climber("Mara", 60), climber(LONG_NAME, 30, hp=0), climber("Ash", 0)],
        [line(1, 60, 0, horizontal=True)],
    ),
    "a canopy": topo(
        [pitch(60), pitch(45, traverse=True, drop=60), pitch(1), pitch(9, traverse=True, drop=5)],
        [climber(f"Climber {n}", n * 5) for n in range(20)],
        ruleset="tree",
        pursuer=4,
    ),
    "a staircase": topo(
        [pitch(1000), pitch(1000, traverse=True, drop=10_000)] * 25, [climber("Mara", 1200)]
    ),
    "a tree of fifty pitches": topo(
        [pitch(15)] * 50, [climber("Mara", 300)], ruleset="tree", pursuer=1
    ),
}
CHART = OddsChart(
    (
        ("lead", odds(400, 250, 0, 300, 50, down=62)),
        ("solo", odds(400, 250, 0, 0, 350, down=330)),
        ("aid", odds(996, 1, 1, 1, 1, down=1)),
        ("follow", odds(1000, 0, 0, 0, 0)),
    )
)
