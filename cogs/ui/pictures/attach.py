"""Putting a report's picture on its card."""

import asyncio
import logging
from io import BytesIO

import discord

from cogs.ui.cards import Card
from cogs.ui.pictures.alt_text import describe_odds, describe_topo
from cogs.ui.pictures.odds import draw_odds
from cogs.ui.pictures.topo import draw_topo
from cogs.ui.text import clip
from rules.climbing.odds import OddsChart
from rules.engine.report import Picture
from rules.views.routes import Topo

ALT_TEXT = 1024
log = logging.getLogger(__name__)


async def with_picture(card: Card, picture: Picture | None, page: int = 0) -> Card:
    """Only a first page has the picture."""
    if picture is None or page:
        return card
    try:
        file = await asyncio.to_thread(picture_file, picture)
    except Exception:
        # The card's text says all that the picture does, so it is still worth sending.
        log.exception("Could not draw a %s", type(picture).__name__)
        return card
    card.files.append(file)
    card.embed.set_image(url=f"attachment://{file.filename}")
    return card


def picture_file(picture: Picture) -> discord.File:
    match picture:
        case Topo():
            name, canvas, words = "topo.png", draw_topo(picture), describe_topo(picture)
        case OddsChart():
            name, canvas, words = "odds.png", draw_odds(picture), describe_odds(picture)
        case _:
            raise TypeError(f"Nothing draws a {type(picture).__name__}")
    return discord.File(BytesIO(canvas.png()), name, description=clip(words, ALT_TEXT))
