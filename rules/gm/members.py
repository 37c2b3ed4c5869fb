"""Taking people out of a campaign. Their characters stay, for anyone to claim."""

from collections.abc import Iterable
from dataclasses import replace

from rules.campaign.state import Campaign, Member


def without_members(campaign: Campaign, members: Iterable[Member]) -> Campaign:
    for member in members:
        campaign = campaign.without_entity(member)
    seats = campaign.members
    for character in campaign.characters.values():
        owner = character.owner if character.owner in seats else None
        lent_to = character.lent_to if character.lent_to in seats else None
        if (owner, lent_to) != (character.owner, character.lent_to):
            campaign = campaign.with_entity(replace(character, owner=owner, lent_to=lent_to))
    return campaign
