"""The chapter on moving as a party."""

from rules.campaign.clock import DAYLIGHT, HOUR, show_time
from rules.engine.joining import USUAL_SPREAD
from rules.manual import Chapter, bullets, topic
from rules.party.crossing import BREATHER_AT, BREATHER_MINUTES
from rules.party.forecast import BUDGET, CPU_SECONDS, FEWER_TRIALS, TRIALS
from rules.party.stops import FRUITLESS_ROUNDS, HOPELESS, MOST_MOVES, MOST_STEPS
from rules.party.tactics import COSTLY, LONG_ODDS
from rules.wording import percent

CHAPTER = Chapter(
    "party",
    "Moving as a party",
    "Everyone at once, standing orders and forecasts",
    "All of this is ours [R]. It changes no roll: it only chooses the next ordinary move.",
    (
        topic(
            "A party's move",
            """`/climb who: party`, or a list of names, takes everyone over the next pitch. With
            `until: end` they go all the way, up or `down`. `/rappel` and `/rope ascend` take
            `until` too, and `/swim` and `/jump` send a party across one by one, the slowest
            first.""",
            f"""In a crossing, the GM's *Until something happens* plays round after round. The party
            rests for {BREATHER_MINUTES} minutes whenever anyone has {BREATHER_AT} points of
            exertion [H]. If there is no time for that, use *Next round*.""",
            """Every roll is made just as if each move had been typed, and it is all one action for
            `/undo`. The card gives a line to each stage, and the whole cascade of whatever stopped
            them, as it does for one climber's long run. *Every roll* shows the rest to anyone, and
            `/log` keeps it.""",
            keywords="party, who, until, together, everyone, every roll",
        ),
        topic(
            "Who must agree to a move",
            """A GM may move everyone. A player's command is first put to the other players whose
            characters would move or belay. Any warning comes first to whoever asks.""",
            """*Always agree* saves being asked again, and covers one night's camp after dark. You
            are still asked once you are as hurt as your orders allow, and about a move past a
            warning, a swim that needs a roll, or anything with `drop`, `how`, `circumstances`,
            `pack: False` or `fix_lines: False`.""",
            """It is an order to go with the party. So you are also asked if under half of the
            players are going [H], and after your *Not now* to another's proposal, until your next
            move or halt. Whoever is hurt by another's press is pinged, unless they have just
            played.""",
            f"""The question tells of any wait of over an hour for whoever's clock is latest. No
            standing order or earlier vote covers a wait that passes a dawn, is for over an hour of
            another's resting, or is over {USUAL_SPREAD // HOUR} hours [H].""",
            """Your agreement outlasts a stop, so any of the same group can press on. You are asked
            again if you were hurt, if your clock has moved since, if someone is down, or if the
            stop was for nightfall, weather, supplies or a warning.""",
            """Whoever goes where a proposal does not concern them drops out of its vote. A player
            has one proposal open at a time.""",
            keywords="always agree, vote, asked again",
        ),
        topic(
            "When a player is absent",
            """Once two or more players are willing, and at least half of those in a move [H], they
            can press *Go on without them*. Giving the same command with only the willing under
            `who` does the same, while the vote is open. A *Not now* ends it, and the next proposal
            is voted on afresh. A player counts once, however many characters they own.""",
            """Whoever stays keeps their gear and their animals, and any single line that hangs for
            them is left. The rest pull their own doubled rope down, unless that leaves someone
            above with none. The card says what they have, and whether anyone can belay them.""",
            """Anyone may be left on a ledge with a rope. Someone who is helpless part of the way
            along a route, or has no rope on an Alpine or Veins one, would be stranded. Those beside
            them need a GM's agreement to go on as a party.""",
            """A halt still waits for everyone in that place. A GM can press *Agree* for them all,
            mark the character `/character away`, or bring them along with `/adjust place`.""",
            keywords="absent, quiet, missing player, not answering, go on without, left behind",
        ),
        topic(
            "Who leads, and when a line is fixed",
            bullets(
                (
                    """The leader is whoever is least likely to end at 0 HP, and of those the
                    surest. The rest follow, and try again until they are over.""",
                    """On an Alpine pitch the most skilled belays the leader, with a third on the
                    rope if they need the gear. Followers go side by side, on one rope for every two
                    climbers.""",
                    f"""The leader fixes a line, or rigs a Veins pitch, if a follower cannot climb
                    it, could take a fall that no rope catches, has under {percent(LONG_ODDS)} a try
                    [H], or can expect to lose {percent(COSTLY)} of their HP [H]. It is taken in
                    afterwards. Going down, they rappel on a doubled rope for the same reasons.""",
                    """A line that already hangs there is used, and left. Nobody stops to fix one
                    with a pursuer about.""",
                    """Someone too laden for a pitch hauls their pack. Whoever is stuck is freed,
                    and whoever is stunned is waited for.""",
                )
            ),
            """`fix_lines: True` fixes a line on every pitch, and `False` uses none. `how` is for
            everyone, except that `lead` and `aid` are for the leader alone.""",
            keywords="leader, follow, fix_lines, fixed ropes, rope team",
        ),
        topic(
            "When a party stops",
            bullets(
                (
                    "There is a choice that no standing order answers.",
                    "Someone is hurt in a fall that was not caught.",
                    "Someone drops to half their HP, starts to sink or cannot go on.",
                    f"""In a crossing, someone's Str or Con drops to half, a hazard is the GM's to
                    play, or {FRUITLESS_ROUNDS} rounds get them nowhere [H].""",
                    "Supplies run low, or a cold night first costs someone Con.",
                    "The weather turns foul. If it comes with a place, they finish the pitch.",
                    "A pitch ahead needs more protection than is left, or a rope is too short.",
                    f"""A pitch is hopeless: under {percent(HOPELESS)} a try [H], or likelier to end
                    at 0 HP than to succeed.""",
                    "A hidden pitch comes into view, or a pursuer can attack one of them.",
                    f"""Night falls, at {show_time(DAYLIGHT)[-5:]} [H]. They first finish the pitch,
                    and find a ledge.""",
                    f"One press has played {MOST_MOVES} moves, or {MOST_STEPS:,} steps.",
                )
            ),
            """The card says why, and offers the ways on. Pressing on does not stop for the same
            thing: someone who sets out at half HP stops the party on losing half of what is left.
            """,
            keywords="stopped, hopeless, nightfall, badly hurt, climb on",
        ),
        topic(
            "Standing orders",
            "*Standing orders*, on `/character sheet`, opens a form with four of them.",
            bullets(
                (
                    "Whether other players' party moves take you along without asking.",
                    "Whether you lead if you are the best, whenever you can, or never.",
                    "Whether the party stops for you at any damage, half HP or a quarter.",
                    """Whether routine choices are put to you. The cautious slide down a tree,
                    climb back up a snagged rope and rig a rope over a pit. The bold cling, drop and
                    jump. Both roll a chart again, and pick a branch at a fork.""",
                )
            ),
            """A choice for several is answered only if they all have orders, and boldly only if
            all are bold. Holding a falling friend is never routine.""",
            keywords="orders, standing orders, consent, goes along, cautious, bold",
        ),
        topic(
            "The forecast",
            f"""`/odds who: party` plays the rest of the route or crossing {TRIALS} times, or
            {FEWER_TRIALS} if nearly all end alike, with dice of its own, and changes nothing. It
            stops after {CPU_SECONDS} seconds or {BUDGET:,} steps, so a long way or a large party
            gets fewer, and a wider margin.""",
            """In a trial the party keeps its orders, and presses on past every stop. It takes the
            first option of any other choice, and camps at nightfall. Whoever falls clear of the
            route climbs back to it. The trial fails once anyone is at 0 HP or there is no way on.
            What a GM would play out, such as a pursuer's attack, is left out.""",
            """It gives the chance that all get through, with a margin that holds 19 times in 20,
            who is most at risk and where, the time, and the gear and food used. A route with hidden
            pitches, or a crossing under the GM's own tables, is forecast only for a GM.""",
            keywords="forecast, odds, simulate, margin, risk",
        ),
    ),
)
