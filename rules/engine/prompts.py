"""Answering a prompt, and counting the votes on a proposal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import ValidationError

from rules.campaign.character import Character
from rules.campaign.prompt import PROMPT_VERSION, Prompt, PromptOption, Proposal
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE
from rules.engine.action import Action, Consequence
from rules.engine.left_behind import (
    is_stranded,
    may_go_without,
    players_of,
    tell_what_is_left,
    unanswered,
)
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import KINDS, Offer
from rules.wording import listing


class Answer(Action, kind="Answer"):
    prompt: int
    option: int

    def resolve(self, scene: Scene) -> None:
        prompt = self.open_prompt(scene)
        self._require_a_say(scene, prompt)
        if prompt.proposal and self.option == 0 and not scene.is_gm:
            prompt = _count_agreement(scene, prompt, prompt.proposal)
            if prompt.answerers:
                return
        scene.remove(prompt)
        if prompt.proposal:
            scene.take_votes(prompt)
            if self.option and not scene.plays(scene.character(prompt.proposal.agreed[0])):
                set_said_no(scene, filter(scene.plays, scene.campaign.party), True)
        elif prompt.obstacle:
            scene.gm_agrees = True  # It is the GM's round that goes on.
        option = prompt.options[self.option]
        scene.title = option.label
        if consequence := consequence_of(prompt, option):
            if not prompt.proposal:
                scene.note(NOTE, f"Chosen: {option.label}")
            consequence.resolve(scene)
        else:
            scene.conclude("This choice dates from an older cruxbot and has expired. The GM rules.")

    def open_prompt(self, scene: Scene) -> Prompt:
        if (prompt := scene.campaign.prompts.get(self.prompt)) is None:
            raise Refusal(
                "That choice is already settled, or was undone. /party lists any still open."
            )
        return prompt

    def _require_a_say(self, scene: Scene, prompt: Prompt) -> None:
        def plays_any(keys: Iterable[int]) -> bool:
            return any(
                scene.controls(c) for c in scene.campaign.characters.values() if c.id in keys
            )

        if scene.is_gm or plays_any(prompt.answerers):
            return
        waiting = who_answers(scene.campaign, prompt)
        if not (prompt.proposal and plays_any((*prompt.proposal.agreed, *prompt.proposal.party))):
            raise Refusal(f"That choice is for {waiting}.")
        is_carried = prompt.answerers == prompt.proposal.agreed[:1]  # The others dropped out.
        if self.option == 0 and not is_carried:
            offers = all_choices(scene.campaign, prompt)
            ways_on = (offer for offer in offers if offer.request.KIND == GoWithout.KIND)
            raise Refusal(f"You have already agreed. It waits for {waiting}.", *ways_on)


class AlwaysAgree(Answer, kind="AlwaysAgree"):
    """Agreement to a party's move, and to those that follow."""

    option: int = 0

    def resolve(self, scene: Scene) -> None:
        for character in filter(scene.plays, scene.campaign.party):
            orders = replace(character.orders, goes_along=True, said_no=False)
            scene.update(character, orders=orders)
            scene.note(NOTE, "will go along with party moves from now on", actors=(character.id,))
        super().resolve(scene)


class GoWithout(Answer, kind="GoWithout"):
    """Those who are willing carry out a proposal by themselves."""

    option: int = 0

    def resolve(self, scene: Scene) -> None:
        prompt, campaign = self.open_prompt(scene), scene.campaign
        proposal, go_ahead = prompt.proposal, consequence_of(prompt, prompt.options[0])
        absent, plain = unanswered(campaign, prompt), choices(prompt)
        if not (proposal and go_ahead and may_go_without(campaign, prompt)):
            raise Refusal(f"That waits for {who_answers(campaign, prompt)}.", *plain)
        ids = (proposal.agreed[0], *proposal.party)
        going = [c for c in campaign.party if c.id in ids and c not in absent]
        if not any(map(scene.controls, going)):
            raise Refusal("That is for those who have agreed to go.", *plain)
        if not scene.is_gm and (stuck := [c.name for c in absent if is_stranded(campaign, c)]):
            why = f"That would strand {listing(stuck)} on the route, so only a GM can press it."
            raise Refusal(why, *plain)
        scene.remove(prompt)
        scene.gm_agrees = False  # Even a GM's press spends nothing of theirs.
        scene.may_strand = scene.is_gm
        willing = (c for c in going if c.id in proposal.agreed or goes_along(campaign, c, going))
        scene.agreed = frozenset(character.id for character in willing)
        try:
            go_ahead.model_copy(update={"who": tuple(c.id for c in going)}).resolve(scene)
        except Refusal as refusal:
            raise Refusal(str(refusal), *(refusal.offers or plain)) from None
        tell_what_is_left(scene, absent)


def goes_along(campaign: Campaign, character: Character, going: Sequence[Character]) -> bool:
    """A standing order is to go with the party: not hurt, nor after saying no [R]."""
    orders, is_hurt = character.orders, character.hp and character.calls_a_halt
    return orders.goes_along and not (is_hurt or orders.said_no or splits_off(campaign, going))


def set_said_no(scene: Scene, characters: Iterable[Character], said_no: bool) -> None:
    for one in characters:
        if one.orders.said_no != said_no:
            scene.update(one, orders=replace(one.orders, said_no=said_no))


def splits_off(campaign: Campaign, going: Sequence[Character]) -> bool:
    """They are under half of the players who have an adventurer on their feet [H]."""
    able = {c.id for c in campaign.party if c.hp and c.kind == "adventurer"}
    few = able.intersection(character.id for character in going)
    return 2 * len(players_of(campaign, few)) < len(players_of(campaign, able))


def tell_who_would_stay(scene: Scene, prompt: Prompt) -> None:
    if may_go_without(scene.campaign, prompt):
        tell_what_is_left(scene, unanswered(scene.campaign, prompt))


def _count_agreement(scene: Scene, prompt: Prompt, proposal: Proposal) -> Prompt:
    """The prompt keeps its id, so that the same card serves everyone."""
    willing = [c for c in scene.characters(prompt.answerers) if scene.plays(c)]
    agreed = (*proposal.agreed, *(character.id for character in willing))
    left = tuple(key for key in prompt.answerers if key not in agreed)
    prompt = scene.update(prompt, answerers=left, proposal=replace(proposal, agreed=agreed))
    if left:
        names = listing((character.name for character in willing), most=4)
        proposer = scene.character(proposal.agreed[0])
        lets = f"let {proposer.name} " * ({c.id for c in willing} <= proposal.onlookers)
        scene.title = f"{names} will {lets}{proposal.deed}"
        scene.conclude(f"Nothing happens yet: it waits for {who_answers(scene.campaign, prompt)}.")
        scene.offers += all_choices(scene.campaign, prompt)
        tell_who_would_stay(scene, prompt)
    return prompt


def consequence_of(prompt: Prompt, option: PromptOption) -> Consequence | None:
    kind = KINDS.get(option.kind)
    if prompt.version != PROMPT_VERSION or kind is None or not issubclass(kind, Consequence):
        return None
    try:
        return kind.model_validate_json(option.fields)
    except ValidationError:
        return None


def who_answers(campaign: Campaign, prompt: Prompt) -> str:
    players = [campaign.characters[key].name for key in prompt.answerers]
    if prompt.proposal and len(players) > 1:
        return f"{listing(players, most=5)}, or the GM"
    named = players if len(players) <= 5 else [*players[:4], f"{len(players) - 4} more"]
    return listing([*named, "the GM"], "or")


def choices(prompt: Prompt) -> tuple[Offer, ...]:
    return tuple(
        Offer(option.label, Answer(prompt=prompt.id, option=index), not (prompt.proposal and index))
        for index, option in enumerate(prompt.options)
    )


def all_choices(campaign: Campaign, prompt: Prompt) -> tuple[Offer, ...]:
    """With the further ways to settle a proposal."""
    offers, asked = [*choices(prompt)], (campaign.characters[key] for key in prompt.answerers)
    if prompt.proposal and prompt.proposal.routine and not all(c.orders.goes_along for c in asked):
        offers.append(Offer("Always agree", AlwaysAgree(prompt=prompt.id)))
    if may_go_without(campaign, prompt):
        offers.append(Offer("Go on without them", GoWithout(prompt=prompt.id)))
    return tuple(offers)


def players_asked(campaign: Campaign, prompt: Prompt) -> set[int]:
    """The members who are there to answer. With none, it waits for a GM."""
    characters = (campaign.characters[key] for key in prompt.answerers)
    return {c.player for c in characters if c.player and not c.away}


def newly_asked(before: Campaign, after: Campaign) -> tuple[Prompt, ...]:
    """The new prompts, and any that has just been left to a GM."""
    return tuple(
        prompt
        for key, prompt in after.prompts.items()
        if key not in before.prompts
        or (players_asked(before, before.prompts[key]) and not players_asked(after, prompt))
    )


def users_to_ping(campaign: Campaign, prompt: Prompt) -> set[int]:
    """Whoever must answer: those characters' players, or failing them the GMs."""
    players, members = players_asked(campaign, prompt), campaign.members.values()
    return {m.user_id for m in members if (m.id in players if players else m.is_gm)}
