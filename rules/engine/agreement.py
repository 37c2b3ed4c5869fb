"""A player spends only their own [R]. What would cost others more becomes a proposal."""

from collections.abc import Iterable, Sequence

from rules.campaign.character import Character
from rules.campaign.clock import HOUR, dawns_passed, show_duration
from rules.campaign.places import companions
from rules.campaign.prompt import Prompt, Proposal
from rules.campaign.state import Campaign
from rules.engine.action import Action, Consequence
from rules.engine.harm import require_fate_known
from rules.engine.prompts import Answer, who_answers
from rules.engine.scene import Scene
from rules.engine.view import Caller
from rules.refusal import Refusal
from rules.request import KINDS
from rules.wording import listing

FREELY_SPENT = HOUR
"""Of another player's character's time, in one action [H]."""
NIGHTS_AHEAD = 1
"""How far one player may get ahead of all the others without a GM [H]."""


class NeedsAgreement(Exception):
    """From these characters' players or a GM. With none named, from a GM."""

    def __init__(
        self, proposer: Character, deed: str, asked: Iterable[Character] = (), why: str = ""
    ) -> None:
        self.proposer, self.deed, self.asked, self.why = proposer, deed, tuple(asked), why


class NeedsCompany(NeedsAgreement):
    """To something that standing orders can agree to."""


def enlist(scene: Scene, party: Sequence[Character], deed: str, terms: Sequence[str] = ()) -> None:
    """A player moves their own characters, and those whose players have agreed [R].

    No standing order agrees to unusual `terms`, such as 'with no packs', or to going on hurt.
    """
    if not scene.gm_agrees:
        proposer = next(filter(scene.controls, party), None) or scene.actor(party[0].id)
        party = [c for c in party if c.present or scene.may_spend(c)]  # The rest cannot be asked.
        others = [c for c in party if not scene.may_spend(c)]
        if others and terms:
            raise NeedsAgreement(proposer, ", ".join((deed, *terms)), others)
        if asked := [c for c in others if (c.hp and c.calls_a_halt) or not c.orders.goes_along]:
            hurt = [f"{c.name} has {c.hp} of {c.max_hp} HP" for c in asked if c.calls_a_halt]
            why = f"{listing(hurt, most=5)}." if hurt else ""
            raise NeedsCompany(proposer, deed, asked, why)
    scene.enlisted = frozenset(character.id for character in party)
    scene.agreed |= scene.enlisted


def resolve_or_propose(scene: Scene, action: Action) -> None:
    """Resolve the action, or else put it to whoever must agree, with nothing else changed."""
    before, agreed, scene.beat.request = scene.campaign, scene.agreed, action
    try:
        action.resolve(scene)
        if not (scene.gm_agrees or isinstance(action, Answer)):
            _require_fair(before, scene)
    except NeedsAgreement as need:
        scene.start_over(before)
        _propose(scene, action, need, agreed)


def _require_fair(before: Campaign, scene: Scene) -> None:
    """Whatever the action was, it is judged by whose clocks it moved."""
    was = before.characters
    cast = (scene.campaign.characters.get(key) for key in scene.cast if key in was)
    moved = [c for c in cast if c and c.time > was[c.id].time and not c.is_animal]
    if not moved:
        return
    proposer = next(filter(scene.plays, moved), None) or scene.character(None)
    deed = f"go ahead with “{scene.campaign.word(scene.title)}”"
    overnight = [c for c in moved if dawns_passed(c.time) > dawns_passed(was[c.id].time)]
    dear = [c for c in moved if c in overnight or c.time - was[c.id].time > FREELY_SPENT]
    if asked := [character for character in dear if not scene.may_spend(character)]:
        longest = show_duration(max(c.time - was[c.id].time for c in asked))
        why = f"It moves the clock on by {longest} for {listing(c.name for c in asked)}."
        raise NeedsAgreement(proposer, deed, asked, why)
    if overnight and all(map(scene.plays, overnight)):
        require_not_far_ahead(scene, proposer, deed, max(c.time for c in overnight))


def require_not_far_ahead(scene: Scene, proposer: Character, deed: str, until: int) -> None:
    campaign = scene.campaign
    others = [c.time for c in campaign.party if not (scene.plays(c) or c.is_animal)]
    lead = dawns_passed(until) - dawns_passed(max([campaign.clock_floor, *others]))
    if others and lead > NIGHTS_AHEAD and not scene.gm_agrees:
        raise NeedsAgreement(proposer, deed, why="That is over a night ahead of the others.")


def _propose(scene: Scene, action: Action, need: NeedsAgreement, agreed: frozenset[int]) -> None:
    before, proposer, why = scene.campaign, scene.current(need.proposer), need.why
    for asked in need.asked:
        require_fate_known(scene.campaign, asked)
    for prompt in scene.campaign.prompts.values():
        if (earlier := prompt.proposal) is None:
            continue
        if earlier.deed == need.deed and proposer.id in (*earlier.agreed, *prompt.answerers):
            try:
                Answer(prompt=prompt.id, option=0).resolve(scene)
                return
            except Refusal as refusal:
                if all(offer.request != action for offer in refusal.offers):
                    raise
                # The earlier one cannot go ahead, and this is the way on that it offers.
                scene.start_over(before)
                scene.remove(prompt)
                why = str(refusal)
        elif earlier.deed == need.deed and {c.id for c in need.asked} & {*prompt.answerers}:
            waiting = who_answers(before, prompt)
            raise Refusal(f"That has been proposed already. It waits for {waiting}.")
        elif earlier.agreed[0] == proposer.id or _amends(need, prompt, proposer):
            scene.remove(prompt)
    go_ahead = GoAhead(
        member=scene.ensure_member().id, kind=action.KIND, fields=action.model_dump_json()
    )
    prompt = scene.ask(
        f"Do you agree to {need.deed}? {why}".strip(),
        {"Agree": go_ahead, "Not now": Decline(deed=need.deed)},
        answerers=need.asked,
    )
    own = {c.id for c in companions(scene.campaign, proposer) if scene.plays(c)}
    willing = (proposer.id, *sorted((agreed | own) - {proposer.id}))
    scene.update(prompt, proposal=Proposal(need.deed, willing, proposer.time))
    scene.title = f"{proposer.name} proposes to {need.deed}"
    scene.conclude("Nothing happens until it is agreed.", "mixed")
    scene.cast[proposer.id] = None
    routine = isinstance(need, NeedsCompany) and not all(c.orders.goes_along for c in need.asked)
    scene.beat.move = prompt if routine else None


def _amends(need: NeedsAgreement, prompt: Prompt, proposer: Character) -> bool:
    """It is the same deed on further terms, from the last player whom that was waiting for."""
    same = prompt.proposal is not None and need.deed.startswith(f"{prompt.proposal.deed}, ")
    return same and prompt.answerers == (proposer.id,)


class GoAhead(Consequence, kind="GoAhead"):
    """The proposed action, played as its proposer's and as things now stand."""

    member: int
    kind: str
    fields: str

    def resolve(self, scene: Scene) -> None:
        member, kind = scene.campaign.members.get(self.member), KINDS.get(self.kind, Decline)
        if member is None or not issubclass(kind, Action) or issubclass(kind, Consequence):
            raise Refusal("That proposal can no longer be carried out. Choose Not now.")
        answerer, scene.caller = scene.caller, Caller(member.user_id)
        action = kind.model_validate_json(self.fields)
        before = scene.campaign
        try:
            action.require_allowed(scene)
            resolve_or_propose(scene, action)
        except Refusal as refusal:
            if refusal.offers:
                raise  # Once that is seen to, it can be agreed after all.
            scene.start_over(before)
            scene.title = "The proposal has lapsed"
            scene.conclude(str(refusal), "mixed")
        scene.caller = answerer


class Decline(Consequence, kind="Decline"):
    deed: str

    def resolve(self, scene: Scene) -> None:
        who = scene.active.name if scene.active and not scene.is_gm else "The GM"
        scene.title = f"{who} says not now"
        scene.conclude(f"They do not {self.deed}, and no time passes.")
