"""Which of a server's channels someone can see, as far as the bot knows."""

import discord

from cogs.ui.client import Interaction
from db.store import Visibility

Place = discord.abc.GuildChannel | discord.Thread


def visibility_of(interaction: Interaction) -> Visibility:
    guild, user, here = interaction.guild, interaction.user, interaction.channel

    def sees(channel_id: int) -> bool:
        place = guild.get_channel_or_thread(channel_id) if guild else None
        return isinstance(user, discord.Member) and _sees(user, place)

    def in_public() -> bool:
        return isinstance(here, Place) and is_public(here)

    return Visibility(sees, interaction.permissions.administrator, in_public)


def is_public(place: Place | None) -> bool:
    everyone = place.guild.get_role(place.guild.id) if place else None
    return everyone is not None and _sees(everyone, place)


def forum_of(interaction: Interaction) -> int | None:
    """The forum that this is a post in, if it is one."""
    post = interaction.channel
    if isinstance(post, discord.Thread) and isinstance(post.parent, discord.ForumChannel):
        return post.parent_id
    return None


def _sees(who: discord.Member | discord.Role, place: Place | None) -> bool:
    """Discord tells the bot of no archived thread, nor who is in a private one: those are shut."""
    if isinstance(place, discord.Thread):
        may_enter = place.parent and (
            not place.is_private() or place.permissions_for(who).manage_threads
        )
        return bool(may_enter) and _sees(who, place.parent)
    return place is not None and place.permissions_for(who).view_channel
