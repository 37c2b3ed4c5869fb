"""A player spends only their own [R]. What would cost others more needs their agreement."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.campaign.character import ANYWHERE, Character
from rules.campaign.clock import HOUR, TURN, dawns_passed, show_duration
from rules.campaign.patch import changed_characters
from rules.campaign.places import show_place, spot
from rules.campaign.prompt import Favour
from rules.campaign.pursuit import is_hunted
from rules.campaign.state import Campaign
from rules.dice.steps import WARNING
from rules.engine.joining import RESTED, show_wait, waits_unduly
from rules.engine.left_behind import stranded_by
from rules.engine.prompts import goes_along, set_said_no, splits_off
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Offer
from rules.wording import listing

FREELY_SPENT = HOUR
"""Of another player's character's time, in one action [H]."""
NIGHTS_AHEAD = 1
"""How far one player may get ahead of all the others without a GM [H]."""


@dataclass(eq=False)
class NeedsAgreement(Exception):
    """From these characters' players or a GM. With none named, from a GM."""

    proposer: Character
    deed: str
    asked: Iterable[Character] = ()
    why: str = ""
    party: Sequence[Character] = ()
    """Everyone who is in it, if that is not just the proposer and those asked."""
    aim: Mapping[str, object] = field(default_factory=dict)
    """What the action's fields turn out to mean, where two commands could mean the same."""
    routine: bool = False
    divisible: bool = False
    instead: Sequence[Offer] = ()
    """What the proposer could do with nobody's agreement."""
    favours: frozenset[tuple[int, Favour]] = frozenset()

    def __post_init__(self) -> None:
        self.asked = tuple(self.asked)
        self.party = self.party or (self.proposer, *self.asked)

    @property
    def question(self) -> str:
        is_theirs_alone = (self.favours or not self.asked) and not self.party[1:]
        lets = f"let {self.proposer.name} " * bool(is_theirs_alone)
        return f"Do you agree to {lets}{self.deed}? {self.why}".strip()


class NeedsFavour(NeedsAgreement):
    """From each of those asked, who take no other part in it."""

    def __init__(
        self, favour: Favour, proposer: Character, deed: str, asked: Sequence[Character], why: str
    ) -> None:
        favours = frozenset((character.id, favour) for character in asked)
        super().__init__(proposer, deed, asked, why, (proposer,), favours=favours)


class NeedsRope(NeedsFavour):
    """To leave on a route."""

    def __init__(self, borrower: Character, purpose: str, asked: Sequence[Character]) -> None:
        why = f"It takes a rope from {listing(c.name for c in asked)}."
        super().__init__("rope", borrower, f"borrow rope {purpose}", asked, why)


def enlist(
    scene: Scene,
    party: Sequence[Character],
    deed: str,
    aim: Mapping[str, object],
    terms: Sequence[str] = (),
    named: Sequence[Character] = (),
) -> None:
    """A player moves their own characters, and those whose players have agreed [R].

    No standing order agrees to unusual `terms`, such as 'with no packs'. Any others who are
    `named` are in the move, but have got there already.
    """
    if not scene.gm_agrees:
        going = tuple({character.id: character for character in (*party, *named)}.values())
        proposer, campaign = _own(scene, going), scene.campaign
        party = [c for c in party if c.present or scene.may_spend(c)]  # The rest cannot be asked.
        others = (character for character in party if not scene.may_spend(character))
        deed = ", ".join((deed, *terms))
        waiting = [c for c in party if c.id not in scene.agreed and waits_unduly(c, party)]
        asked = [c for c in others if terms or c in waiting or not goes_along(campaign, c, going)]
        if waiting and not (asked or scene.plays(max(party, key=lambda c: c.time))):
            asked = waiting  # The proposer's own, who would otherwise learn of it too late.
        if asked:
            hurt = [f"{c.name} has {c.hp} of {c.max_hp} HP" for c in asked if c.calls_a_halt]
            why = f"{listing(hurt, most=5)}." if hurt else ""
            if splits_off(campaign, going):
                why = f"Only {listing((c.name for c in going), most=5)} would go. {why}".strip()
            why, routine = f"{show_wait(party)} {why}".strip(), not (terms or waiting)
            raise NeedsAgreement(proposer, deed, asked, why, party, aim, routine, divisible=True)
        if not (scene.may_strand or all(map(scene.plays, party))):
            left = [c.name for c in stranded_by(campaign, going) if not scene.plays(c)]
            if left:
                why = f"It would strand {listing(left, most=5)} on the route."
                raise NeedsAgreement(proposer, deed, (), why, party, aim)
    scene.enlisted = frozenset(character.id for character in party)
    scene.agreed |= scene.enlisted
    set_said_no(scene, party, False)
    for character in (c for c in party if c.recall(ANYWHERE, RESTED)):
        scene.remember(character, ANYWHERE, RESTED, 0)


def _own(scene: Scene, going: Sequence[Character]) -> Character:
    if own := next(filter(scene.controls, going), None):
        return own
    outsider, names = scene.character(None), listing((c.name for c in going), most=5)
    raise Refusal(
        f"That move is for {names}, so it is up to them or a GM. {outsider.name} is"
        f" {show_place(scene.campaign, outsider)}, and not in it."
    )


def require_agreed(before: Campaign, scene: Scene) -> None:
    """Whatever the action was, it is judged by what it did."""
    _require_no_dawdling(before, scene)
    if not scene.gm_agrees:
        _require_fair(before, scene)
        _require_ropes_lent(before, scene)


def require_no_pursuer(scene: Scene, party: Iterable[Character], deed: str) -> None:
    """It takes no turns while they do that, so whether it lets them is for a GM [R]."""
    if hunted := [character for character in party if is_hunted(scene.campaign, character)]:
        why = f"The pursuer is after {listing((c.name for c in hunted), most=4)}"
        if not scene.gm_agrees:
            proposer = next(filter(scene.plays, hunted), None) or scene.character(None)
            raise NeedsAgreement(proposer, deed, why=f"{why}.")
        scene.note(WARNING, why, "the GM rules what it does meanwhile")


def _require_no_dawdling(before: Campaign, scene: Scene) -> None:
    """By who stood still through it."""
    after = scene.campaign
    pairs = changed_characters(before, after)
    slow = [(was, now) for was, now in pairs if was.present and now.time - was.time >= TURN]
    still = [now for was, now in slow if spot(before, was) == spot(after, now)]
    if still and any(route.pursuit != "waits" for route in before.routes.values()):
        require_no_pursuer(scene, still, _in_its_own_words(scene))


def _in_its_own_words(scene: Scene) -> str:
    return f"go ahead with “{scene.campaign.word(scene.title)}”"


def _require_fair(before: Campaign, scene: Scene) -> None:
    """By whose clocks it moved."""
    was = before.characters
    cast = (scene.campaign.characters.get(key) for key in scene.cast if key in was)
    moved = [c for c in cast if c and c.time > was[c.id].time and not c.is_animal]
    if not moved:
        return
    proposer = next(filter(scene.plays, moved), None) or scene.character(None)
    deed = _in_its_own_words(scene)
    overnight = [c for c in moved if dawns_passed(c.time) > dawns_passed(was[c.id].time)]
    dear = [c for c in moved if c in overnight or c.time - was[c.id].time > FREELY_SPENT]
    if asked := [character for character in dear if not scene.may_spend(character)]:
        longest = show_duration(max(c.time - was[c.id].time for c in asked))
        why = f"It moves the clock on by {longest} for {listing(c.name for c in asked)}."
        raise NeedsAgreement(proposer, deed, asked, why)
    if overnight and all(map(scene.plays, overnight)):
        require_not_far_ahead(scene, proposer, deed, max(c.time for c in overnight))


def _require_ropes_lent(before: Campaign, scene: Scene) -> None:
    """A rope that it leaves on a route was its carrier's to lend."""
    if before.ropes is not scene.campaign.ropes:
        fixed = (key for key, rope in scene.campaign.ropes.items() if rope.line)
        carriers = {before.ropes[key].carrier for key in fixed if key in before.ropes}
        able = (c for c in before.party if c.id in carriers and c.can("climb"))
        if asked := [character for character in able if not scene.grants(character, "rope")]:
            raise NeedsRope(scene.character(None), f"to {_in_its_own_words(scene)}", asked)


def require_not_far_ahead(scene: Scene, proposer: Character, deed: str, until: int) -> None:
    campaign = scene.campaign
    others = [c.time for c in campaign.party if not (scene.plays(c) or c.is_animal)]
    lead = dawns_passed(until) - dawns_passed(max([campaign.clock_floor, *others]))
    if others and lead > NIGHTS_AHEAD and not scene.gm_agrees:
        raise NeedsAgreement(proposer, deed, why="That is over a night ahead of the others.")
