"""Reading an export, which may have been edited or damaged on its way here."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from pydantic import ValidationError
from sqlalchemy.ext.asyncio import AsyncConnection

from db import directory
from db.documents import parse_json
from db.store import Address, Receipt, Store
from db.transfer.format import FIELDS, FORMAT, LISTS, VERSION, Flaw, Logged, barred_characters
from db.transfer.log import write_log
from db.transfer.packing import NOT_AN_EXPORT, unpack
from db.transfer.rehearsal import rehearse
from db.transfer.soundness import require_sound
from db.upgrades import add_sites
from rules.bookkeeping.arrivals import ResumeCampaign
from rules.campaign.names import exactly, tidy
from rules.campaign.state import Campaign
from rules.engine.table import Caller
from rules.play import Outcome, play
from rules.refusal import Refusal

LARGEST_NUMBER = 10**15
_KEYS = ("format", "version", "campaign", "log_left_out", "log")
# Python would also read 1e999999999 as a fraction, and take hours over it.
_FRACTION = re.compile(r"\d{1,6}(/[1-9]\d{0,5}|\.\d{1,6})?")
_ICON = re.compile(r"[^\x00-\x7f]{0,8}")
_YEARS = range(2000, 9000)


@dataclass(frozen=True, slots=True)
class Arrival:
    campaign: Campaign
    log: tuple[Logged, ...]


async def import_campaign(
    store: Store,
    address: Address,
    caller: Caller,
    data: bytes,
    name: str | None,
    interaction_id: int,
) -> Receipt:
    arrival = await asyncio.to_thread(read_export, data)
    resume = ResumeCampaign(name=name or arrival.campaign.name)

    def found(_: Campaign, others: list[directory.Listing]) -> Outcome:
        if twin := exactly(resume.name, others):
            raise Refusal(
                f"This server already has a campaign called {twin.name}. Import it again with"
                " another name in the name option."
            )
        return play(arrival.campaign, caller, resume, store.source)

    async def past(connection: AsyncConnection, campaign_id: int) -> int:
        await write_log(connection, campaign_id, arrival.log)
        return arrival.log[-1].number if arrival.log else 0

    return await directory.start(store, address, caller, found, interaction_id, past)


def read_export(data: bytes) -> Arrival:
    document = unpack(data)
    if document.get("format") != FORMAT:
        raise Refusal(NOT_AN_EXPORT)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Flaw("version", f"it should be a whole number, such as {VERSION}")
    if version > VERSION:
        raise Refusal(
            f"That export is version {version}, from a newer cruxbot; this one reads up to version"
            f" {VERSION}. Ask the bot's host to upgrade."
        )
    _vet(document, "", "")
    _require_known(document, _KEYS, "")
    campaign = _campaign(document.get("campaign"), version)
    require_sound(campaign)
    rehearse(campaign)
    return Arrival(campaign, _log(document.get("log", [])))


def _vet(value: Any, place: str, key: str) -> None:
    """Check what holds for every value, wherever it is, and tidy names as if they were typed."""
    if isinstance(value, dict):
        for name, part in value.items():
            _vet(part, f"{place}.{ascii(name)[1:-1]}".lstrip("."), name)
        if isinstance(value.get("name"), str):
            value["name"] = tidy(value["name"])
    elif isinstance(value, list):
        for index, part in enumerate(value):
            _vet(part, f"{place}[{index}]", key)
    elif isinstance(value, str) and (barred := barred_characters(key).search(value)):
        raise Flaw(place, f"text cannot hold the character U+{ord(barred[0]):04X}")
    elif key == "slots" and not _FRACTION.fullmatch(str(value)):
        raise Flaw(place, "it should be a number or a fraction, such as 1/3")
    elif isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
        raise Flaw(place, "it is not a number, or is too large")


def _require_known(document: dict[str, Any], keys: tuple[str, ...], prefix: str) -> None:
    for key in document:
        if key not in keys:
            raise Flaw(prefix + ascii(key)[1:-1], "this cruxbot knows no such key")


def _campaign(state: Any, version: int) -> Campaign:
    if not isinstance(state, dict) or "name" not in state:
        raise Flaw("campaign", "it should hold the campaign's name and the rest of its state")
    _require_known(state, (*FIELDS, *LISTS), "campaign.")
    if version == 1:
        # Damage that stops the upgrade is found below, where it can be given its place.
        with suppress(AttributeError, LookupError, TypeError, ValueError):
            add_sites(state)
    parts = {
        name: _parsed(kind, state[name], f"campaign.{name}")
        for name, kind in FIELDS.items()
        if name in state
    }
    for name, kind in LISTS.items():
        entities: dict[int, Any] = {}
        for index, entity in enumerate(_each(kind, state.get(name, []), f"campaign.{name}")):
            if entities.setdefault(entity.id, entity) is not entity:
                raise Flaw(f"campaign.{name}[{index}].id", f"the id {entity.id} is used twice")
        parts[name] = MappingProxyType(dict(sorted(entities.items())))
    return Campaign(**parts)


def _log(documents: Any) -> tuple[Logged, ...]:
    log: list[Logged] = _each(Logged, documents, "log")
    for index, entry in enumerate(log):
        if index and entry.number <= log[index - 1].number:
            raise Flaw(f"log[{index}].number", "each entry's number is higher than the last")
        if entry.written_at.year not in _YEARS:
            raise Flaw(f"log[{index}].written_at", "that is not a date of play")
        # Icons are the one thing that a card shows unescaped.
        if not all(_ICON.fullmatch(step.icon) for step in entry.story.steps):
            raise Flaw(f"log[{index}].story.steps", "an icon should be one emoji")
    return tuple(log)


def _each(kind: Any, documents: Any, place: str) -> list[Any]:
    if not isinstance(documents, list):
        raise Flaw(place, "it should be a list")
    return [_parsed(kind, one, f"{place}[{index}]") for index, one in enumerate(documents)]


def _parsed(kind: Any, document: Any, place: str) -> Any:
    try:
        return parse_json(kind, json.dumps(document), strict=True)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        inside = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"])
        unknown = error["type"] in ("unexpected_keyword_argument", "extra_forbidden")
        problem = "this cruxbot knows no such key" if unknown else error["msg"]
        raise Flaw(place + inside, problem) from None
