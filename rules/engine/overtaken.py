"""Prompts and proposals that events have overtaken."""

from contextlib import suppress
from dataclasses import replace

from rules.campaign.character import Character, Place
from rules.campaign.places import spot
from rules.campaign.prompt import Prompt, Proposal
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE
from rules.engine.agreement import NeedsAgreement
from rules.engine.joining import show_wait, until_all_are_ready, waits_unduly
from rules.engine.prompts import all_choices, consequence_of, who_answers
from rules.engine.proposals import GoAhead, look_ahead
from rules.engine.rehearsal import rehearsal
from rules.engine.scene import Scene
from rules.refusal import Refusal


def cancel_stale_prompts(scene: Scene) -> None:
    campaign = scene.campaign
    for prompt in campaign.prompts.values():
        if prompt.proposal:
            _review(scene, prompt, prompt.proposal)
            continue
        subject = campaign.characters.get(prompt.subject or 0)
        moved = prompt.subject and (not subject or subject.dead or subject.place != prompt.place)
        answerers = tuple(key for key in prompt.answerers if key in campaign.characters)
        if moved or (prompt.obstacle and prompt.obstacle not in campaign.obstacles):
            scene.remove(prompt)
            scene.note(NOTE, f"No longer a question: {prompt.question}")
        elif answerers != prompt.answerers:
            scene.update(prompt, answerers=answerers)


def _review(scene: Scene, prompt: Prompt, proposal: Proposal) -> None:
    """It lapses with its proposer. Anyone else whom it no longer concerns loses their say."""
    campaign = scene.campaign
    present = {character.id: character for character in campaign.party}
    proposer = present.get(proposal.agreed[0])
    if (
        proposer is None
        or proposer.time != proposal.time
        or _hides_a_wait(campaign, prompt, proposal)
    ):
        scene.remove(prompt)
        if prompt.answerers != proposal.agreed[:1]:  # Or it was theirs to go ahead with.
            scene.note(NOTE, f"The proposal to {proposal.deed} has lapsed")
        return
    gone = {k for k, at in proposal.places if k in present and _has_left(campaign, present[k], at)}
    has_changed = gone or not present.keys() >= {*prompt.answerers}
    need = _needed_now(scene, prompt) if has_changed and proposer.id not in gone else None
    if proposer.id not in gone:
        for key in gone - {c.id for c in ((*need.party, *need.asked) if need else ())}:
            del present[key]
    left, agreed, party = (
        tuple(key for key in keys if key in present)
        for keys in (prompt.answerers, proposal.agreed, proposal.party)
    )
    places = tuple((key, present[key].place) for key, _ in proposal.places if key in present)
    proposal = replace(proposal, agreed=agreed, party=party, places=places)
    scene.update(prompt, proposal=proposal)
    if need and left and {*left} <= {character.id for character in need.asked}:
        scene.update(prompt, question=need.question)
    if left == prompt.answerers:
        return
    if left:
        news = f"now waits for {who_answers(campaign, scene.update(prompt, answerers=left))}"
    else:
        news = f"has nobody left to ask, so {proposer.name} can go ahead"
        question = f"Nobody is left to ask. Does {proposer.name} still want to {proposal.deed}?"
        wait = show_wait([present[key] for key in party if proposal.divisible])
        scene.update(
            prompt,
            question=f"{question} {wait}".strip(),
            options=(replace(prompt.options[0], label="Go ahead"), *prompt.options[1:]),
            answerers=(proposer.id,),
            proposal=replace(proposal, routine=False),
        )
    scene.note(NOTE, f"The proposal to {proposal.deed} {news}")
    scene.offers += all_choices(scene.campaign, scene.current(prompt))


def _hides_a_wait(campaign: Campaign, prompt: Prompt, proposal: Proposal) -> bool:
    """A vote on a move covers only the wait that its question told of."""
    party = [c for c in campaign.party if proposal.divisible and c.id in proposal.party]
    is_costly = any(waits_unduly(character, party) for character in party)
    return is_costly and until_all_are_ready(party) not in prompt.question


def _has_left(campaign: Campaign, character: Character, place: Place) -> bool:
    if place == character.place or (place.route and place.route not in campaign.routes):
        return False
    return spot(campaign, character) != spot(campaign, replace(character, place=place))


def _needed_now(scene: Scene, prompt: Prompt) -> NeedsAgreement | None:
    """Who would be in it, and what they would be asked, if it were proposed now."""
    if isinstance(go_ahead := consequence_of(prompt, prompt.options[0]), GoAhead):
        try:
            with suppress(Refusal), rehearsal(scene, ()) as copy:
                copy.caller, action = go_ahead.proposed(copy)
                copy.gm_agrees = False
                action.resolve(copy)
        except NeedsAgreement as need:
            copy.start_over(scene.campaign)
            with suppress(Refusal):
                look_ahead(copy, action, need, frozenset())
            return need
    return None
