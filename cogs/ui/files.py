"""Files that users upload, and files that the bot sends."""

import io
import re

import discord

from cogs.ui.cards import Card
from db.transfer.packing import PackedFile
from rules.campaign.names import fold
from rules.refusal import Refusal
from rules.wording import file_size


async def read_upload(attachment: discord.Attachment, limit: int) -> bytes:
    """One of more than `limit` bytes is refused without being fetched."""
    if attachment.size > limit:
        raise Refusal(
            f"That file is too large: the limit here is {file_size(limit)}, and it has"
            f" {attachment.size:,} bytes. Check that it is the one you meant."
        )
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None


def attach(card: Card, name: str, *files: PackedFile) -> Card:
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, re.split("[ -]", name)))))
    for file in files:
        filename = (stem[:60] or "campaign") + file.suffix
        card.files.append(discord.File(io.BytesIO(file.data), filename))
    return card


def shortened(file: PackedFile, subject: str) -> str:
    """A sentence to add to the card, if the file's log does not go back to the start."""
    note = f" {subject} leaves out the oldest {file.left_out:,} of the log's entries, for size."
    return note if file.left_out else ""
