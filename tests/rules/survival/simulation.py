"""Ordinary parties sent through obstacles, for the table in docs/obstacles.md.

Run it with: python -m tests.rules.survival.simulation
"""

import random
from dataclasses import dataclass
from statistics import median, quantiles

from rules import Answer, CreateCharacter, Game, Refusal
from rules.campaign.clock import HOUR
from rules.campaign.ledger import effective, percentile
from rules.survival.collapse import CarryCasualty, stranded
from rules.survival.rest import Camp, Rest, exertion
from rules.survival.rounds import PlayRound
from rules.survival.setting_out import StartObstacle

GIVE_UP_AFTER = 200
TRIPS = 500
OBSTACLES = [
    *[("cave", "50 m"), ("cave", "100 m"), ("cave", "300 m")],
    *[("swamp", "5 km"), ("swamp", "10 km"), ("swamp", "30 km")],
    *[("rock wall", "10 m"), ("rock wall", "30 m")],
]


@dataclass
class Trip:
    through: bool
    rounds: int
    """Presses of Next round, those on a wall inside a cave included."""
    hours: float


def next_move(campaign):
    """Take each default, carry the fallen, camp when all are spent, and rest when any is tired."""
    if prompt := next(iter(campaign.prompts.values()), None):
        return Answer(prompt=prompt.id, option=0)
    *_, obstacle = campaign.obstacles.values()
    going = [campaign.characters[crosser.character] for crosser in obstacle.crossers]
    spent = [c for c in going if not c.hp or 2 * effective(c, "Con") < percentile(c, "Con")]
    if any(points >= 10 for c in going if c not in spent for points in exertion(c).values()):
        return Rest(minutes=60)
    if casualties := stranded(campaign, obstacle):
        return CarryCasualty(casualty=casualties[0].id)
    return Camp() if spent == going else PlayRound()


def travel(kind, length, size, seed):
    game, rounds = Game(random.Random(seed)), 0
    for number in range(size):
        game.play(CreateCharacter(name=f"Walker {number}"))
    game.play(StartObstacle(kind=kind, length=length))
    for _ in range(GIVE_UP_AFTER):
        if not game.campaign.obstacles:
            break
        move = next_move(game.campaign)
        try:
            game.play(move)
            rounds += isinstance(move, PlayRound)
        except Refusal:
            game.play(Camp())
    return Trip(not game.campaign.obstacles, rounds, game.campaign.clock / HOUR)


def row(kind, length, size, trips=TRIPS):
    results = [travel(kind, length, size, seed) for seed in range(trips)]
    through = [trip for trip in results if trip.through]
    rounds = [trip.rounds for trip in through]
    hours = median(trip.hours for trip in through)
    span = f"{hours:.1f} h" if hours >= 1 else f"{hours * 60:.0f} min"
    cells = kind, length, size, f"{median(rounds):.0f}", f"{quantiles(rounds, n=10)[-1]:.0f}", span
    return f"| {' | '.join(map(str, cells))} | {len(through) / trips:.1%} |"


if __name__ == "__main__":
    for kind, length in OBSTACLES:
        for size in (2, 4):
            print(row(kind, length, size), flush=True)
