"""The chapter on place and time, which none of the posts covers."""

from rules.campaign.clock import HOUR, MINUTE, ROUND, TURN
from rules.campaign.limits import DAYS_BEHIND
from rules.manual import Chapter, bullets, topic
from rules.survival.rest import SHORTEST_NIGHT

CHAPTER = Chapter(
    "world",
    "Place and time",
    "The posts say how to roll, but not where people are or whose time passes, so all of this"
    " chapter is [R] and its numbers are [H].",
    (
        topic(
            "Sites",
            """A **site** is somewhere to stand. Play starts on the ground, and every route,
            crossing and long swim leads from one site to another. You are at a site, at a point on
            a route, or in a crossing, and you get anywhere else only by a move that a card shows,
            or by a GM's ruling.""",
            """Those in the same place are **together**. They share food, lend gear, belay one
            another and halt as one. Anything left behind stays behind.""",
            """A new character never appears part of the way along a route or a crossing. They join
            most of those who are not on a route, or else where the party set out from. Someone back
            from being away is where they were. If that is apart from most of the party, the card
            has a button for a GM to bring them there.""",
            """If you ask for a route that starts elsewhere, you are told where you are. A GM gets
            *Walk them there*, which brings you and your companions to it and carries on with the
            command, and a player gets a button to ask for that.""",
            """`/adjust place` puts anyone at any `height` on a route or any length along a
            crossing, at a crossing's `start` or `end`, on the `ground`, or with the `party`.""",
            keywords="site, place, together, walk them there, where",
        ),
        topic(
            "Routes",
            """A route is a stack of pitches under one ruleset. A new one starts where most of the
            party is: by its foot, or by its top with `start: top`, which makes a descent. Its far
            end is a new site. For those standing there it becomes what a bare `/climb` means.""",
            """Pitches are counted from the end where the route starts. To give it pitches that
            differ, use its name again with `pitch:`. `/route edit` changes one mid-scene.""",
            """Each pitch has a ledge at its foot unless the GM gives `ledge: False`, and a fall
            stops at the first ledge below. A typed `/fall` that is too short to reach one does its
            damage and leaves you where you were.""",
            keywords="route, ledge, descent, start, pitch",
        ),
        topic(
            "Clocks",
            f"""Play starts at 06:00 on day 1. A round is {ROUND} seconds and a turn
            {TURN // MINUTE} minutes. Each character keeps their own time, so things done side by
            side do not add up. Those who work together, such as a climber and a belayer, first wait
            for whoever is latest. The campaign's clock is the latest of all, and newcomers start
            there.""",
            """Time runs one way. Nobody uses a line before it is rigged, and nobody takes one in
            before its last user is off it. Players who give the same command one after another end
            up as the party would have together.""",
            f"""Whoever receives or takes gear or food waits for the giver's clock. A card tells of
            any wait of over an hour. No time passes for the dead. Someone left over {DAYS_BEHIND}
            days behind is brought to the present, and eats nothing for the days between.""",
            """Whoever passes 06:00 eats that day's food. `/adjust clock` moves everyone on. It
            asks for the day if a time of day is over twelve hours ahead, since that may be a
            slip. A character marked `/character away` spends neither time nor food.""",
            keywords="clock, time, round, turn, dawn, away",
        ),
        topic(
            "Halts and agreement",
            """A **halt** is a camp, or over an hour of rest or foraging. It belongs to everyone in
            that place, so a player's command only proposes it.""",
            bullets(
                (
                    """It starts when every other player there presses *Agree* or gives the same
                    command, or when a GM does. Only a GM can agree for an unclaimed character.""",
                    """*Not now* from any of them ends the proposal. It also lapses once the
                    proposer's clock moves on, and nobody is held up meanwhile. Someone who goes
                    away is not waited for: if they were the last, the proposer presses *Agree*.""",
                    """A proposal that has become impossible by the time it is agreed lapses.""",
                    """Nobody is asked while "dead or down?" is open for their character: a GM must
                    rule first.""",
                    """Anything else that would cost another player's character over an hour, or
                    take them past a meal, is proposed in the same way.""",
                    """One player alone may get a night ahead of the others. Any further takes a
                    GM. When the rest then camp, that player does not sleep the night again.""",
                    "Nobody eats from another player's pack without their agreement or a GM's.",
                )
            ),
            f"""A night's camp ends at 06:00, or after {SHORTEST_NIGHT // HOUR} hours if that is
            later. A GM's halt needs nobody's agreement.""",
            keywords="halt, agree, proposal, propose, camp together",
        ),
    ),
)
