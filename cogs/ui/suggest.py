"""Autocomplete: what to suggest as an option is typed."""

import re
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord.app_commands import Choice, Namespace

from cogs.ui.client import Interaction
from cogs.ui.context import Context
from cogs.ui.text import clip, size
from rules.campaign.names import fold
from rules.campaign.places import show_place
from rules.campaign.secrets import laid_bare
from rules.climbing.ruleset import ruleset_of
from rules.engine.view import CampaignView
from rules.refusal import Refusal

MOST_CHOICES = 25
_LONGEST = 100
_SHORTEST_HINT = 10
_HINT = re.compile("\u2002⟨[^⟩]*⟩?")
"""An en space and angle brackets, which nobody types."""

Suggestions = Mapping[str, str] | Iterable[str]
"""Values, each with a hint to show beside it if there is one."""
Source = Callable[[CampaignView, Namespace], Suggestions]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def strip_hints(options: Iterable[dict[str, Any]]) -> None:
    """Discord sends a choice's label in place of its value once a command is edited or pasted."""
    for option in options:
        strip_hints(option.get("options", ()))
        if isinstance(option.get("value"), str):
            option["value"] = _HINT.sub("", option["value"])


def matching(suggestions: Suggestions, typed: str, several: bool = False) -> list[Choice[str]]:
    """With `several`, it is the last item of a comma-separated list that is completed."""
    hints = suggestions if isinstance(suggestions, Mapping) else dict.fromkeys(suggestions, "")
    *earlier, last = map(str.strip, typed.split(",")) if several else [typed]
    before = "".join(f"{item}, " for item in earlier)
    wanted, taken = fold(last), set(map(fold, earlier))
    found = [value for value in hints if wanted in fold(value) and fold(value) not in taken]
    found.sort(key=lambda value: not fold(value).startswith(wanted))
    fitting = [value for value in found if len(before + value) <= _LONGEST][:MOST_CHOICES]
    return [Choice(name=_label(before + v, hints[v]), value=before + v) for v in fitting]


def _label(value: str, hint: str) -> str:
    room = _LONGEST - size(value) - 3
    if not hint or room < _SHORTEST_HINT:
        return clip(value, _LONGEST)
    return f"{value}\u2002⟨{clip(hint.replace('⟩', '>'), room)}⟩"


def from_campaign(source: Source, several: bool = False) -> Autocomplete:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        context, others = Context(interaction), interaction.namespace
        try:
            async with context.member_lock("typing"):
                view, _ = await context.load(in_private=True)
                return await context.run_in_thread(
                    lambda: matching(source(view, others), typed, several)
                )
        except Refusal:
            return []

    return complete


def from_words(suggestions: Suggestions, several: bool = False) -> Autocomplete:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching(suggestions, typed, several)

    return complete


def characters(view: CampaignView, typed: Namespace) -> Suggestions:
    """The caller's own first."""
    everyone = sorted(view.campaign.characters.values(), key=lambda c: not view.plays(c))
    return {character.name: show_place(view.campaign, character) for character in everyone}


def party(view: CampaignView, typed: Namespace) -> Suggestions:
    return ["me", "party", *characters(view, typed)]


def routes(view: CampaignView, typed: Namespace) -> Suggestions:
    campaign = _meant(view, typed).campaign
    newest = reversed(list(campaign.routes.values()))
    return {r.name: f"{r.ruleset}, {campaign.length(r.height)}" for r in newest}


def route_circumstances(view: CampaignView, typed: Namespace) -> Suggestions:
    subject = view.character(typed.character) if typed.character else view.active
    return ruleset_of(_meant(view, typed).route(typed.route, subject)).circumstances


def route_grades(view: CampaignView, typed: Namespace) -> Suggestions:
    return ruleset_of(_meant(view, typed).route(typed.route, view.active)).grades


def _meant(view: CampaignView, typed: Namespace) -> CampaignView:
    """A hidden name is suggested only where it would be answered in private."""
    return CampaignView(laid_bare(view.campaign), view.caller) if typed.hidden else view
