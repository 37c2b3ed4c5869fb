"""A player spends only their own [R]. What would cost others more becomes a proposal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic_core import to_json

from rules.campaign.character import Character
from rules.campaign.clock import HOUR, TURN, dawns_passed, show_duration
from rules.campaign.places import companions, spot
from rules.campaign.prompt import Prompt, Proposal
from rules.campaign.pursuit import is_hunted
from rules.campaign.state import Campaign
from rules.dice.steps import WARNING
from rules.engine.action import Action, Consequence
from rules.engine.harm import require_fate_known
from rules.engine.left_behind import is_stranded, tell_what_is_left, unanswered
from rules.engine.prompts import Answer, goes_along, tell_who_would_stay
from rules.engine.rehearsal import rehearsal
from rules.engine.scene import Scene
from rules.engine.view import Caller
from rules.refusal import Refusal
from rules.request import KINDS, Offer, Request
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

    def __post_init__(self) -> None:
        self.asked = tuple(self.asked)
        self.party = self.party or (self.proposer, *self.asked)


class NeedsRope(NeedsAgreement):
    """From each of those asked, to leave on a route."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.why = f"It takes a rope from {listing(c.name for c in self.asked)}."


def enlist(
    scene: Scene,
    party: Sequence[Character],
    deed: str,
    aim: Mapping[str, object],
    terms: Sequence[str] = (),
    named: Sequence[Character] = (),
) -> None:
    """A player moves their own characters, and those whose players have agreed [R].

    No standing order agrees to unusual `terms`, such as 'with no packs'. The proposer is of the
    party, or of the others who were `named`.
    """
    if not scene.gm_agrees:
        proposer = next(filter(scene.controls, (*party, *named)), None) or scene.actor(party[0].id)
        party = [c for c in party if c.present or scene.may_spend(c)]  # The rest cannot be asked.
        if asked := [c for c in party if not scene.may_spend(c) and (terms or not goes_along(c))]:
            hurt = [f"{c.name} has {c.hp} of {c.max_hp} HP" for c in asked if c.calls_a_halt]
            why = f"{listing(hurt, most=5)}." if hurt else ""
            routine = not (terms or all(c.orders.goes_along for c in asked))
            deed = ", ".join((deed, *terms))
            raise NeedsAgreement(proposer, deed, asked, why, party, aim, routine, divisible=True)
    scene.enlisted = frozenset(character.id for character in party)
    scene.agreed |= scene.enlisted


def resolve_or_propose(scene: Scene, action: Action) -> None:
    """Resolve the action, or else put it to whoever must agree, with nothing else changed."""
    before, agreed, scene.beat.request = scene.campaign, scene.agreed, action
    try:
        action.resolve(scene)
        if not isinstance(action, Answer):
            _require_no_dawdling(before, scene)
            if not scene.gm_agrees:
                _require_fair(before, scene)
                _require_ropes_lent(before, scene)
    except NeedsAgreement as need:
        scene.start_over(before)
        _propose(scene, action, need, agreed)


def require_no_pursuer(scene: Scene, party: Iterable[Character], deed: str) -> None:
    """It takes no turns while they do that, so whether it lets them is for a GM [R]."""
    if hunted := [character for character in party if is_hunted(scene.campaign, character)]:
        why = f"The pursuer is after {listing((c.name for c in hunted), most=4)}"
        if not scene.gm_agrees:
            proposer = next(filter(scene.plays, hunted), None) or scene.character(None)
            raise NeedsAgreement(proposer, deed, why=f"{why}.")
        scene.note(WARNING, why, "the GM rules what it does meanwhile")


def _require_no_dawdling(before: Campaign, scene: Scene) -> None:
    """Whatever the action was, it is judged by who stood still through it."""
    after = scene.campaign
    if any(route.pursuit != "waits" for route in before.routes.values()):
        pairs = ((was, after.characters.get(was.id, was)) for was in before.party)
        slow = [(was, now) for was, now in pairs if now.time - was.time >= TURN]
        still = (now for was, now in slow if spot(before, was) == spot(after, now))
        require_no_pursuer(scene, still, _in_its_own_words(scene))


def _in_its_own_words(scene: Scene) -> str:
    return f"go ahead with “{scene.campaign.word(scene.title)}”"


def _require_fair(before: Campaign, scene: Scene) -> None:
    """Whatever the action was, it is judged by whose clocks it moved."""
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
    """Whatever the action was, a rope that it leaves on a route was its carrier's to lend."""
    if before.ropes is not scene.campaign.ropes:
        fixed = (key for key, rope in scene.campaign.ropes.items() if rope.line)
        carriers = {before.ropes[key].carrier for key in fixed if key in before.ropes}
        able = (c for c in before.party if c.id in carriers and c.can("climb"))
        if asked := [character for character in able if not scene.may_spend(character)]:
            raise NeedsRope(scene.character(None), _in_its_own_words(scene), asked)


def require_not_far_ahead(scene: Scene, proposer: Character, deed: str, until: int) -> None:
    campaign = scene.campaign
    others = [c.time for c in campaign.party if not (scene.plays(c) or c.is_animal)]
    lead = dawns_passed(until) - dawns_passed(max([campaign.clock_floor, *others]))
    if others and lead > NIGHTS_AHEAD and not scene.gm_agrees:
        raise NeedsAgreement(proposer, deed, why="That is over a night ahead of the others.")


def aim_of(request: Request, /, **meaning: object) -> str:
    """Equal for two commands that ask for the same thing, whoever is to do it."""
    options = request.model_dump(exclude={"who", "channel", "prose"}, exclude_defaults=True)
    return to_json(sorted({"kind": request.KIND, **options, **meaning}.items())).decode()


def _propose(scene: Scene, action: Action, need: NeedsAgreement, agreed: frozenset[int]) -> None:
    proposer, party = scene.current(need.proposer), tuple(c.id for c in need.party)
    for asked in need.asked:
        require_fate_known(scene.campaign, asked)
    aim = aim_of(action, **need.aim)
    for prompt in scene.campaign.prompts.values():
        earlier = prompt.proposal
        if earlier and earlier.aim == aim and _joins(scene, action, need, prompt, earlier):
            return
        if earlier and earlier.agreed[0] == proposer.id:
            scene.remove(prompt)
    _look_ahead(scene, action, need, agreed)
    go_ahead = GoAhead(
        member=scene.ensure_member().id, kind=action.KIND, fields=action.model_dump_json()
    )
    prompt = scene.ask(
        f"Do you agree to {need.deed}? {need.why}".strip(),
        {"Agree": go_ahead, "Not now": Decline(deed=need.deed)},
        answerers=need.asked,
    )
    own = {c.id for c in companions(scene.campaign, proposer) if scene.plays(c)}
    willing = (proposer.id, *sorted((agreed | own) - {proposer.id}))
    proposal = Proposal(need.deed, willing, proposer.time, aim, party, need.routine, need.divisible)
    tell_who_would_stay(scene, scene.update(prompt, proposal=proposal))
    scene.title = f"{proposer.name} proposes to {need.deed}"
    scene.conclude("Nothing happens until it is agreed.", "mixed")
    scene.offers += need.instead
    scene.cast[proposer.id] = None


def _joins(
    scene: Scene, action: Action, need: NeedsAgreement, prompt: Prompt, earlier: Proposal
) -> bool:
    """Whether the command carries on an earlier proposal of the same, and so keeps its votes.

    It may bring in newcomers, or leave out those who have not answered.
    """
    campaign, party = scene.campaign, {character.id for character in need.party}
    if need.proposer.id not in (*earlier.agreed, *earlier.party):
        return False
    if party == set(earlier.party):
        Answer(prompt=prompt.id, option=0).resolve(scene)
        return True
    left, absent = [c for c in campaign.party if c.id in {*earlier.party} - party], []
    if earlier.divisible:
        absent = [c for c in unanswered(campaign, prompt) if not is_stranded(campaign, c)]
    if any(character not in absent for character in left):
        return False
    scene.remove(prompt)
    scene.agreed = frozenset(earlier.agreed)
    resolve_or_propose(scene, action)
    tell_what_is_left(scene, left)
    return True


def _look_ahead(scene: Scene, action: Action, need: NeedsAgreement, agreed: frozenset[int]) -> None:
    """What would refuse it anyway does so before any vote, and one vote asks all who must agree."""
    asked = {character.id for character in need.asked}
    while need.asked:
        try:
            with rehearsal(scene, agreed | asked) as copy:
                action.resolve(copy)
            return
        except NeedsAgreement as more:
            further = [character for character in more.asked if character.id not in asked]
            asked.update(character.id for character in further)
            need.asked = (*need.asked, *further) if further else ()
            need.party = (*need.party, *(c for c in further if c not in need.party))
            need.why = f"{need.why} {more.why}".strip()


class GoAhead(Consequence, kind="GoAhead"):
    """The proposed action, played as its proposer's and as things now stand."""

    member: int
    kind: str
    fields: str
    who: tuple[int, ...] | None = None
    """Only these of its party. If they cannot, the proposal still stands for them all."""

    def resolve(self, scene: Scene) -> None:
        member, kind = scene.campaign.members.get(self.member), KINDS.get(self.kind, Decline)
        if member is None or not issubclass(kind, Action) or issubclass(kind, Consequence):
            raise Refusal("That proposal can no longer be carried out. Choose Not now.")
        answerer, scene.caller = scene.caller, Caller(member.user_id)
        action = kind.model_validate_json(self.fields)
        action = action.model_copy(update={"who": self.who}) if self.who else action
        before = scene.campaign
        try:
            action.require_allowed(scene)
            resolve_or_propose(scene, action)
        except Refusal as refusal:
            ways_on = {offer.request.KIND for offer in refusal.offers}
            if self.who or (ways_on and self.kind not in ways_on):
                raise  # Once that is seen to, it can be agreed after all.
            scene.start_over(before)
            scene.title = "The proposal has lapsed"
            scene.conclude(str(refusal), "mixed")
            scene.offers += refusal.offers
        scene.caller = answerer


class Decline(Consequence, kind="Decline"):
    deed: str

    def resolve(self, scene: Scene) -> None:
        who = scene.active.name if scene.active and not scene.is_gm else "The GM"
        scene.title = f"{who} says not now"
        scene.conclude(f"They do not {self.deed}, and no time passes.")
