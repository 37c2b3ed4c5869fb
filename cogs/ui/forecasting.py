"""Running forecasts, which take seconds, where nothing else has to wait for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from time import thread_time

from cogs.ui.cards import Card
from cogs.ui.context import Context
from cogs.ui.pictures.attach import with_picture
from rules.engine.report import Picture, Report
from rules.engine.view import CampaignView
from rules.party.forecast import CPU_SECONDS, Sandbox
from rules.refusal import Refusal
from rules.request import Request

SEED = 0
"""So the same question plays the same trials, however many there is time for."""
_THREADS = ThreadPoolExecutor(2)
"""Their own, and few: more would end no sooner, and would crowd out play."""


async def forecast_card(
    context: Context, request: Request, show: Callable[[CampaignView, Sandbox], Report]
) -> Card:
    """A member has one under way or waiting, and a server's take turns."""
    view, cards = await context.load(request.private)
    server, under_way = context.server_id, context.interaction.client.forecasting
    if (asker := (server, context.caller.user_id)) in under_way:
        raise Refusal("Your last forecast is still being played. Ask again once it has arrived.")

    def play() -> tuple[Card, Picture | None]:
        deadline = thread_time() + CPU_SECONDS
        report = show(view, Sandbox(Random(SEED), lambda: thread_time() < deadline))
        return cards.paged(report, request, context.page), report.picture

    under_way.add(asker)
    try:
        await context.turn.aclose()
        async with context.store.locks.hold(("forecasting", server)):
            card, picture = await asyncio.get_running_loop().run_in_executor(_THREADS, play)
    finally:
        under_way.remove(asker)
    return await with_picture(card, picture, context.page)
