"""Answering a prompt, and cancelling the ones that events have overtaken."""

from pydantic import ValidationError

from rules.campaign.prompt import PROMPT_VERSION, Option, Prompt
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE
from rules.engine.action import Action, Consequence
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import KINDS, Offer
from rules.wording import listing


class Answer(Action, kind="Answer"):
    prompt: int
    option: int

    def resolve(self, scene: Scene) -> None:
        prompt = scene.campaign.prompts.get(self.prompt)
        if prompt is None:
            raise Refusal(
                "That choice is already settled, or was undone. /party lists any still open."
            )
        if not scene.is_gm and not any(map(scene.plays, scene.characters(prompt.answerers))):
            raise Refusal(f"That choice is for {who_answers(scene.campaign, prompt)}.")
        scene.remove(prompt)
        option = prompt.options[self.option]
        scene.title = option.label
        if consequence := consequence_of(prompt, option):
            scene.note(NOTE, f"Chosen: {option.label}")
            consequence.resolve(scene)
        else:
            scene.conclude("This choice dates from an older cruxbot and has expired. The GM rules.")


def consequence_of(prompt: Prompt, option: Option) -> Consequence | None:
    kind = KINDS.get(option.kind)
    if prompt.version != PROMPT_VERSION or kind is None or not issubclass(kind, Consequence):
        return None
    try:
        return kind.model_validate_json(option.fields)
    except ValidationError:
        return None


def who_answers(campaign: Campaign, prompt: Prompt) -> str:
    players = [campaign.characters[key].name for key in prompt.answerers]
    return listing([*players, "the GM"], "or", most=5)


def choices(prompt: Prompt) -> tuple[Offer, ...]:
    return tuple(
        Offer(option.label, Answer(prompt=prompt.id, option=index), primary=True)
        for index, option in enumerate(prompt.options)
    )


def users_to_ping(campaign: Campaign, prompt: Prompt) -> set[int]:
    """Whoever must answer: those characters' players, or failing them the GMs."""
    characters = (campaign.characters[key] for key in prompt.answerers)
    seats = {c.lent_to or c.owner for c in characters if not c.away}
    members = campaign.members.values()
    return {m.user_id for m in members if m.id in seats} or {m.user_id for m in members if m.is_gm}


def cancel_overtaken(scene: Scene) -> None:
    campaign = scene.campaign
    for prompt in campaign.prompts.values():
        subject = campaign.characters.get(prompt.subject or 0)
        moved = prompt.subject and (not subject or subject.dead or subject.place != prompt.place)
        answerers = tuple(key for key in prompt.answerers if key in campaign.characters)
        if moved or (prompt.obstacle and prompt.obstacle not in campaign.obstacles):
            scene.remove(prompt)
            scene.note(NOTE, f"No longer a question: {prompt.question}")
        elif answerers != prompt.answerers:
            scene.update(prompt, answerers=answerers)
