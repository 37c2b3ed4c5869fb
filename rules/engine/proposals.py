"""An action that needs agreement is put to a vote, and played afresh once it has it."""

from dataclasses import replace

from pydantic_core import to_json

from rules.campaign.places import companions
from rules.campaign.prompt import Prompt, Proposal
from rules.dice.steps import NOTE
from rules.engine.action import Action, Consequence
from rules.engine.agreement import NeedsAgreement, require_agreed
from rules.engine.harm import require_fate_known
from rules.engine.left_behind import is_stranded, players_of, tell_what_is_left, unanswered
from rules.engine.prompts import Answer, tell_who_would_stay
from rules.engine.rehearsal import rehearsal
from rules.engine.scene import Scene
from rules.engine.view import Caller
from rules.refusal import Refusal
from rules.request import KINDS, Request
from rules.wording import listing


def resolve_or_propose(scene: Scene, action: Action) -> None:
    """Resolve the action, or else put it to whoever must agree, with nothing else changed."""
    before, agreed, scene.beat.request = scene.campaign, scene.agreed, action
    try:
        action.resolve(scene)
        if not isinstance(action, Answer):
            require_agreed(before, scene)
    except NeedsAgreement as need:
        need.favours |= scene.favours
        scene.start_over(before)
        _propose(scene, action, need, agreed)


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
            if earlier.deed != need.deed:
                scene.note(NOTE, f"This takes the place of their proposal to {earlier.deed}")
    look_ahead(scene, action, need, agreed)
    named = {key: value for key, value in need.aim.items() if key in ("route", "line")}
    go_ahead = GoAhead(
        member=scene.ensure_member().id,
        kind=action.KIND,
        fields=action.model_copy(update=named).model_dump_json(),
        active=scene.active.id if scene.active else None,
    )
    prompt = scene.ask(
        need.question,
        {"Agree": go_ahead, "Not now": Decline(deed=need.deed)},
        answerers=need.asked,
    )
    own = {c.id for c in companions(scene.campaign, proposer) if scene.plays(c)}
    willing = (proposer.id, *sorted((agreed | own) - {proposer.id}))
    places = {c.id: scene.current(c).place for c in (proposer, *need.party, *need.asked)}
    proposal = Proposal(need.deed, willing, proposer.time, aim, party, need.routine, need.divisible)
    proposal = replace(proposal, favours=tuple(sorted(need.favours)), places=tuple(places.items()))
    tell_who_would_stay(scene, scene.update(prompt, proposal=proposal))
    whom = "to" if proposer.id in party else f"that {listing((c.name for c in need.party), most=4)}"
    scene.title = f"{proposer.name} proposes {whom} {need.deed}"
    scene.conclude("Nothing happens until it is agreed.", "mixed")
    scene.offers += need.instead
    scene.cast[proposer.id] = None


def _joins(
    scene: Scene, action: Action, need: NeedsAgreement, prompt: Prompt, earlier: Proposal
) -> bool:
    """Whether the command carries on an earlier proposal of the same, and so keeps its votes.

    It may bring in newcomers, or leave out up to half of the players, if they have not answered.
    """
    campaign, party = scene.campaign, {character.id for character in need.party}
    if need.proposer.id not in (*earlier.agreed, *earlier.party):
        return False
    if party == set(earlier.party):
        Answer(prompt=prompt.id, option=0).resolve(scene)
        return True
    left, absent = [c for c in campaign.party if c.id in {*earlier.party} - party], []
    going, everyone = (players_of(campaign, keys) for keys in (party, earlier.party))
    if earlier.divisible and 2 * len(going) >= len(everyone):
        absent = [c for c in unanswered(campaign, prompt) if not is_stranded(campaign, c)]
    if any(character not in absent for character in left):
        return False
    scene.remove(prompt)
    scene.take_votes(prompt)
    resolve_or_propose(scene, action)
    tell_what_is_left(scene, left)
    return True


def look_ahead(scene: Scene, action: Action, need: NeedsAgreement, agreed: frozenset[int]) -> None:
    """What would refuse it anyway does so before any vote, and one vote asks all who must agree."""
    while need.asked:
        told = (*need.asked, *filter(scene.plays, need.party))
        willing = agreed | ({c.id for c in told} & {c.id for c in need.party})
        try:
            with rehearsal(scene, willing) as copy:
                copy.favours = need.favours
                action.resolve(copy)
            return
        except NeedsAgreement as more:
            further = [character for character in more.asked if character.id not in willing]
            need.asked = (*{c.id: c for c in (*need.asked, *further)}.values(),) if further else ()
            joining = () if more.favours else further
            need.party = (*need.party, *(c for c in joining if c not in need.party))
            need.favours |= more.favours
            need.why = f"{need.why} {more.why}".strip()


class GoAhead(Consequence, kind="GoAhead"):
    """The proposed action, played as its proposer meant it and as things now stand."""

    member: int
    kind: str
    fields: str
    who: tuple[int, ...] | None = None
    """Only these of its party. If they cannot, the proposal still stands for them all."""
    active: int | None = None
    """The character that the proposer's commands then meant."""

    def proposed(self, scene: Scene) -> tuple[Caller, Action]:
        member, kind = scene.campaign.members.get(self.member), KINDS.get(self.kind, Decline)
        meant = scene.campaign.characters.get(self.active or 0)
        if (
            member is None
            or (meant and member.id not in (meant.owner, meant.lent_to))
            or not issubclass(kind, Action)
            or issubclass(kind, Consequence)
        ):
            raise Refusal("That proposal can no longer be carried out. Choose Not now.")
        action = kind.model_validate_json(self.fields)
        action = action.model_copy(update={"who": self.who}) if self.who else action
        as_then = replace(member, is_gm=False, active=self.active or member.active)
        return Caller(member.user_id, as_member=as_then), action

    def resolve(self, scene: Scene) -> None:
        before, answerer = scene.campaign, scene.caller
        scene.caller, action = self.proposed(scene)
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
        scene.cast |= {c.id: None for c in scene.campaign.party if scene.plays(c)}
        scene.title = f"{who} says not now"
        scene.conclude(f"They do not {self.deed}, and no time passes.")
