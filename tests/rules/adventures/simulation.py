"""Four new characters sent through our adventures by buttons, for docs/adventures.md.

Run it with: python -m tests.rules.adventures.simulation
"""

import random
from dataclasses import dataclass
from statistics import mean, median

from rules import Answer, Climb, CreateCharacter, Game, Refusal
from rules.adventures.importing import OUR_ADVENTURES, BeginOurAdventure
from rules.adventures.revealing import RevealStage, SetOut
from rules.campaign.clock import HOUR
from rules.campaign.light import in_the_dark
from rules.campaign.places import site_of
from rules.party.climbing import PartyClimb
from rules.party.crossing import PressOn
from rules.party.on_ropes import PartyRappel
from rules.ropes.moves import Rappel
from rules.survival.collapse import CarryCasualty, stranded
from rules.survival.light import LightOn
from rules.survival.rest import Camp, Rest, exertion
from rules.views.party import ShowParty

GIVE_UP_AFTER = 80
TRIPS = 100
ON_A_ROUTE = (PartyRappel, PartyClimb, Rappel, Climb)


@dataclass
class Trip:
    through: bool = False
    """All four are alive at the last site."""
    hurt: bool = False
    scared: bool = False
    """Someone was at half HP, collapsed, or had no light left."""
    dark: bool = False
    presses: int = 0
    hours: float = 0


def has_arrived(campaign):
    [adventure] = campaign.adventures.values()
    return {site_of(campaign, c) for c in campaign.party} == {adventure.sites[-1].id}


def rank(campaign, request, fork):
    """How much a table would want to press it, lowest first, or None for not at all."""
    route = campaign.routes.get(getattr(request, "route", None))
    if isinstance(request, ON_A_ROUTE):
        down = isinstance(request, PartyRappel | Rappel) or getattr(request, "down", False)
        way = next(n for n, kind in enumerate(ON_A_ROUTE) if isinstance(request, kind))
        return 5 + way if down == route.descent else None
    if isinstance(request, RevealStage) and len({site_of(campaign, c) for c in campaign.party}) > 1:
        return None
    kinds = (LightOn, RevealStage, CarryCasualty, SetOut if fork else (), PressOn)
    return next((n for n, kind in enumerate(kinds) if isinstance(request, kind)), None)


def next_moves(campaign, card, fork):
    """Take each default. Camp at nightfall or for someone who is down, and rest when tired."""
    if prompt := next(iter(campaign.prompts.values()), None):
        yield Answer(prompt=prompt.id, option=0)
    if "Night is falling" in card.story.summary or not all(c.hp for c in campaign.party):
        yield Camp()
    elif campaign.obstacles and any(n >= 10 for c in campaign.party for n in exertion(c).values()):
        yield from [Rest(minutes=60)] * ("rest" not in card.story.title)
    ranked = ((rank(campaign, offer.request, fork), offer.request) for offer in card.offers)
    for _, request in sorted((p for p in ranked if p[0] is not None), key=lambda p: p[0]):
        if isinstance(request, Climb) and request.character is None:  # Any player may press it.
            yield from (request.model_copy(update={"character": c.id}) for c in campaign.party)
        else:
            yield request


def press(game, card, fork):
    """From the newest card, or else from /party. Failing all else, they sleep on it."""
    for source in (lambda: card, lambda: game.look(ShowParty()), None):
        for move in next_moves(game.campaign, source(), fork) if source else [Camp()]:
            try:
                return game.play(move).report
            except Refusal as refusal:
                for offer in (o for o in refusal.offers if getattr(o.request, "anyway", False)):
                    return game.play(offer.request).report
    return None


def travel(which, seed):
    game, trip = Game(random.Random(seed)), Trip()
    for name in ("Ash", "Bryn", "Cole", "Dell"):
        game.play(CreateCharacter(name=name))
    card = game.play(BeginOurAdventure(which=which)).report
    while card and trip.presses < GIVE_UP_AFTER and len(game.campaign.party) == 4:
        campaign = game.campaign
        trip.hurt |= any(c.hp < c.max_hp for c in campaign.party)
        trip.dark |= any(in_the_dark(campaign, c) for c in campaign.party) and not any(
            isinstance(offer.request, LightOn) for offer in card.offers
        )
        trip.scared |= trip.dark
        trip.scared |= any(2 * c.hp <= c.max_hp for c in campaign.party)
        trip.scared |= any(stranded(campaign, o) for o in campaign.obstacles.values())
        trip.through = has_arrived(campaign)
        if trip.through:
            break
        card, trip.presses = press(game, card, fork=seed % 2), trip.presses + 1
    trip.hours = game.campaign.clock / HOUR
    return trip


if __name__ == "__main__":
    print("| Adventure | All four come through | A scare | Someone hurt | Presses | Game hours |")
    print("|---|---|---|---|---|---|")
    for which in OUR_ADVENTURES:
        trips = [travel(which, seed) for seed in range(TRIPS)]
        shares = (mean(getattr(t, what) for t in trips) for what in ("through", "scared", "hurt"))
        usual = (
            median(getattr(t, what) for t in trips if t.through) for what in ("presses", "hours")
        )
        cells = (which, *(f"{s:.0%}" for s in shares), *(f"{n:.0f}" for n in usual))
        print(f"| {' | '.join(cells)} |")
