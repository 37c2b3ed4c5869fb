"""Who is in a state to handle their things, change their sheet or leave the game."""

from dataclasses import replace

from rules.campaign.character import Character
from rules.campaign.state import Campaign
from rules.engine.conditions import require_able, require_afloat, require_no_open_choice
from rules.engine.harm import require_fate_known
from rules.engine.scene import Scene
from rules.engine.view import CampaignView
from rules.engine.waiting import require_no_choice_on, require_time_to_spare
from rules.refusal import Refusal


def require_alive(character: Character) -> None:
    if character.dead:
        raise Refusal(
            f"{character.name} is dead. A friend who is there can have their things, with"
            " /gear take from."
        )


def require_can_repack(view: CampaignView, character: Character) -> None:
    """To add or drop something. A GM may rule what is in any living character's pack."""
    require_alive(character)
    if not view.is_gm:
        require_able(view.campaign, replace(character, away=False))


def require_can_give(view: CampaignView, giver: Character, receiver: Character) -> None:
    """A GM may also pass things to and from someone who is away."""
    require_alive(giver)
    require_able(view.campaign, replace(giver, away=False) if view.is_gm else giver)
    if receiver.dead or (receiver.away and not view.is_gm):
        state = "dead" if receiver.dead else "away"
        raise Refusal(f"{receiver.name} is {state}, and cannot take anything.")


def wait_for_giver(scene: Scene, giver: Character, receiver: Character) -> None:
    """Nobody has a thing before it is handed over."""
    if receiver.present and receiver.time < giver.time:
        require_time_to_spare(scene.campaign, receiver)
        scene.wait_until([receiver], giver.time)


def require_nothing_pending(campaign: Campaign, character: Character) -> None:
    """What is about to befall them cannot be dodged."""
    require_afloat(character)
    require_fate_known(campaign, character)
    require_no_open_choice(campaign, character)
    for obstacle in campaign.obstacles_of(character):
        require_no_choice_on(campaign, obstacle.id)
