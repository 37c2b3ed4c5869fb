"""Random but plausible things for a table to do."""

from rules.assist import Assist
from rules.characters import roster
from rules.climbing.climb import Climb
from rules.climbing.fall import Fall
from rules.climbing.routes import AddRoute, EditRoute, RemoveRoute
from rules.climbing.ruleset import RULESETS
from rules.endurance.jump import Jump
from rules.endurance.swim import Swim
from rules.engine.prompts import Answer
from rules.food.packs import AddFood, GiveFood, SetRation
from rules.gear import packs
from rules.gm import adjust
from rules.gm.setup import ChangeSettings
from rules.ropes.failures import Cut, Stress
from rules.ropes.fixed import FixLine, LowerRope, Retrieve
from rules.ropes.moves import Ascend, Rappel, Swing, Traverse
from rules.survival.forage import Forage
from rules.survival.rest import Camp, Rest
from rules.survival.rounds import PlayRound
from rules.survival.setting_out import EndObstacle, JoinObstacle, StartObstacle

GRADES = {"alpine": ["5.4", "5.9", "5.12", "random"], "veins": list("12334456")}
ITEMS = ["piton", "rope", "static rope", "webbing", "hammer", "cam", "bolt", "drill", "lamp"]


def new_character(rng):
    return roster.CreateCharacter(
        name=f"Climber {rng.randrange(1000)}",
        hp=rng.choice([4, 20, 200]),
        calling=rng.choice(["thief", "fighter", "other"]),
        experience=rng.choice(["none", "some", "expert"]),
    )


def new_route(rng):
    ruleset = rng.choice([*RULESETS, "veins"])
    words = list(RULESETS[ruleset].circumstances)
    return AddRoute(
        ruleset=ruleset,
        height=rng.choice(["45", "120", "330", "700"]),
        pitches=rng.randint(1, 3),
        grade=rng.choice(GRADES.get(ruleset, [None])),
        shape=rng.choice([None, "overhang", "roof"]),
        ledge=rng.random() < 0.7,
        circumstances=rng.choice(["", "pressed" if ruleset == "veins" else "", *words[:2]]),
    )


def anything(rng, campaign):
    """Often not possible just now, which tests the refusals too."""
    if not campaign.characters or not campaign.routes:
        return new_route(rng) if campaign.characters else new_character(rng)
    if campaign.prompts and rng.random() < 0.5:
        prompt = rng.choice(list(campaign.prompts.values()))
        return Answer(prompt=prompt.id, option=rng.randrange(len(prompt.options)))

    def maybe(*choices):
        return rng.choice([None, *choices])

    one, other = rng.choices(list(campaign.characters), k=2)
    route = campaign.route_of(campaign.characters[one])
    if route is None or rng.random() < 0.2:
        route = rng.choice(list(campaign.routes.values()))
    ruleset, coin = RULESETS[route.ruleset], rng.random() < 0.5
    me, who = {"character": one}, maybe((one,), tuple({one, other}))
    here, rigged = {"route": route.id}, {"waive_gear": rng.random() < 0.3}
    line, obstacle = maybe(*campaign.lines), maybe(*campaign.obstacles)
    word, item = rng.choice(list(ruleset.circumstances)), rng.choice(ITEMS)
    climb = Climb(**me, **here, **rigged, how=maybe(*ruleset.hows), down=coin, pack=maybe(False))
    return rng.choice(
        [
            *[climb] * 8,
            *[climb.model_copy(update={"partner": (other,)})] * 3,
            *[Rappel(**here, **rigged, who=who, rope=maybe("single", "double"), warned=True)] * 3,
            Ascend(**here, who=who),
            Traverse(**here, who=who, back=coin),
            Swing(**me),
            FixLine(**me, **here, **rigged, horizontal=rng.random() < 0.3),
            LowerRope(**me, line=line),
            Retrieve(**me, line=line),
            Stress(line=line, who=who),
            Cut(line=line),
            *[Assist(target=one, how=maybe("lower", "haul", "carry", "free"), warned=True)] * 2,
            Jump(**me, distance="20", running=coin, drop="20"),
            Swim(**me, distance="3000"),
            StartObstacle(
                kind=rng.choice(["cave", "swamp", "rock wall"]), length="60", who=who, apart=coin
            ),
            *[PlayRound(obstacle=obstacle, count=rng.choice([1, 5]))] * 3,
            JoinObstacle(who=(one,), obstacle=obstacle),
            EndObstacle(obstacle=obstacle, who=who),
            Rest(who=who),
            Camp(who=who, days=rng.choice([1, 4])),
            Forage(terrain="jungle", who=who),
            AddFood(who=(one,), days=1),
            GiveFood(**me, to=other, half_meals=3),
            SetRation(half_meals=rng.randint(0, 9), who=who),
            packs.AddGear(**me, item=item),
            packs.DropGear(**me, item=item),
            packs.GiveGear(**me, to=other, item=item),
            packs.TakeGear(**me),
            adjust.AdjustHP(**me, amount=rng.choice(["+200", "+200", "-d20"])),
            adjust.AdjustCDF(**me, attribute="Con", amount="-3d20"),
            adjust.AdjustPlace(**me, **here, height=rng.choice(["top", "foot", "30", "ground"])),
            adjust.AddCondition(**me, name="dazed", lasts=maybe("help", "1 hour"), bars="act"),
            adjust.AdjustClock(time="9 hours"),
            Fall(**me, height=maybe("15")),
            EditRoute(**here, **{"add" if coin else "remove": word}),
            rng.choice(
                [
                    new_character(rng),
                    new_route(rng),
                    roster.RetireCharacter(**me),
                    roster.SetAway(**me),
                    EditRoute(**here, pitch=1, height="55", ledge=coin),
                    RemoveRoute(**here, pitch=maybe(1)),
                    ChangeSettings(
                        gear=maybe("on", "off"), ties=maybe("pass"), falls=maybe("veins")
                    ),
                ]
            ),
        ]
    )
