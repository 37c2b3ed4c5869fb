"""A refusal as a card: private, with a button for each way forward."""

from contextlib import suppress

import discord

from cogs.ui import forms
from cogs.ui.cards import Card, Cards
from cogs.ui.context import Context
from cogs.ui.founding import StartHere
from db.store import NoCampaign
from rules.engine.report import Story
from rules.engine.view import CharacterForm
from rules.refusal import Refusal
from rules.request import Offer


async def refusal_card(context: Context, refusal: Refusal) -> Card:
    interaction, story = context.interaction, Story("", str(refusal), "mixed")
    if isinstance(refusal, NoCampaign):
        may_start = interaction.guild_id and not context.press
        return Cards().aside(story, [Offer("Start here", StartHere(), True)] if may_start else [])

    from_form = interaction.type is discord.InteractionType.modal_submit
    offers = [Offer("Fix it", CharacterForm(), primary=True)] if from_form else refusal.offers
    cards = Cards()
    if offers:
        # Like any other buttons, these belong to one campaign and go stale as it moves on.
        with suppress(Refusal):
            _, cards = await context.load()
    card = cards.aside(story, offers)
    if from_form:
        forms.keep_typing(interaction, card.embed)
    return card
