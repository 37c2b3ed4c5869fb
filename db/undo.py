"""Before-images of the last few actions, and putting them back."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Delete, Row, Text, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.documents import PART_TYPES, dump, parse
from db.journal import LogEntry, read_entry
from db.statements import Write
from db.tables import journal, undo_steps
from db.workers import in_thread
from rules.campaign.invariants import broken_invariant, references
from rules.campaign.limits import UNDO_DEPTH
from rules.campaign.patch import Change, restore
from rules.campaign.rope import Rope
from rules.campaign.state import Campaign
from rules.engine.view import Caller, CampaignView
from rules.play import Outcome, undone
from rules.refusal import Refusal

_TRIM_EVERY = 10
_INSERT = undo_steps.insert()
_CHANGED_NOTHING = cast(undo_steps.c.images, Text) == "[]"


def saving(campaign_id: int, number: int, changes: Sequence[Change]) -> Write:
    """The before-images of an action."""
    images = [
        (c.part, c.id, None if c.before is None else dump(PART_TYPES[c.part], c.before))
        for c in changes
    ]
    states = [state for change in changes for state in (change.before, change.after)]
    written: set[int | str] = {change.id or change.part for change in changes}
    # Others may climb a fixed rope without changing it, so it counts as part of its route.
    written |= {rope.line.route for rope in states if isinstance(rope, Rope) and rope.line}
    touched = written.union(["settings"] if changes else [], *map(references, states))
    if any(change.part == "characters" and change.before is None for change in changes):
        touched.add("clock_floor")  # A newcomer starts at the campaign's time.
    row = {"images": images, "written": list(written), "touched": list(touched)}
    return _INSERT, row | {"campaign_id": campaign_id, "number": number}


def _trim(kind: ColumnElement[bool]) -> Delete:
    ours = undo_steps.c.campaign_id == bindparam("campaign"), kind
    newest = select(undo_steps.c.number).where(*ours).order_by(undo_steps.c.number.desc())
    too_old = undo_steps.c.number <= newest.offset(UNDO_DEPTH).limit(1).scalar_subquery()
    return undo_steps.delete().where(*ours, too_old)


# Counted apart, so that no run of mere rolls pushes a change out of reach.
_TRIMS = _trim(_CHANGED_NOTHING), _trim(~_CHANGED_NOTHING)


def trimming(campaign_id: int, number: int) -> list[Write]:
    """Now and then, rather than at the cost of a statement in every action."""
    is_due = number > UNDO_DEPTH and number % _TRIM_EVERY == 0
    return [(trim, {"campaign": campaign_id}) for trim in _TRIMS if is_due]


async def next_to_undo(connection: AsyncConnection, campaign_id: int) -> list[LogEntry]:
    """What a GM may want undone next: the last action, and the last that changed anything."""
    last = select(func.max(undo_steps.c.number)).where(undo_steps.c.campaign_id == campaign_id)
    numbers = [await connection.scalar(query) for query in (last, last.where(~_CHANGED_NOTHING))]
    return [await read_entry(connection, campaign_id, n) for n in dict.fromkeys(numbers) if n]


async def remove_member(connection: AsyncConnection, campaign_id: int, member_id: int) -> None:
    """Take a member out of every earlier state, so that no undo brings them back."""
    ours = undo_steps.c.campaign_id == campaign_id
    theirs = select(journal.c.number).where(
        journal.c.campaign_id == campaign_id,
        journal.c.number == undo_steps.c.number,
        journal.c.member == member_id,
    )
    await connection.execute(undo_steps.delete().where(ours, _CHANGED_NOTHING, theirs.exists()))
    for step in (await connection.execute(undo_steps.select().where(ours))).all():
        images = [
            [part, key, _without(member_id, image) if part == "characters" and image else image]
            for part, key, image in step.images
            if key != member_id
        ]
        if images != step.images:
            change = undo_steps.update().values(images=images) if images else undo_steps.delete()
            await connection.execute(change.where(ours, undo_steps.c.number == step.number))


def _without(member_id: int, character: dict[str, Any]) -> dict[str, Any]:
    return character | {key: None for key in ("owner", "lent_to") if character[key] == member_id}


async def undo_entry(
    connection: AsyncConnection,
    campaign_id: int,
    campaign: Campaign,
    caller: Caller,
    number: int | None,
) -> Outcome:
    """Undo that entry, or the last action, even one that only rolled."""
    CampaignView(campaign, caller).require_gm("undo")
    ours = undo_steps.c.campaign_id == campaign_id
    query = undo_steps.select().where(ours).order_by(undo_steps.c.number.desc())
    query = query.where(undo_steps.c.number >= number) if number else query.limit(1)
    steps = (await connection.execute(query)).all()
    if number is None and not steps:
        raise Refusal("There is nothing left to undo. /adjust can still put things right.")
    entry = await read_entry(connection, campaign_id, number or steps[0].number)
    step = next((step for step in steps if step.number == entry.number), None)
    if step is None:
        why = "is already undone" if entry.undone else "is too old to undo, or is itself an undo"
        raise Refusal(
            f"#{entry.number} {why}. Undo reaches back {UNDO_DEPTH} actions; try /adjust."
        )

    images = ((p, key, None if d is None else parse(PART_TYPES[p], d)) for p, key, d in step.images)
    restored = await in_thread(restore, campaign, images)
    later = [other for other in steps if other.number > step.number]
    if built_on := [other for other in later if _overlap(step, other)]:
        blocker = await read_entry(connection, campaign_id, built_on[0].number)
        raise Refusal(
            f"#{blocker.number} ({blocker.story.title}) builds on #{entry.number}. Undo that"
            " first, or use /adjust."
        )
    if problem := await in_thread(_new_problem, campaign, restored):
        advice = "Undo what followed it first." if later else "Use /adjust instead."
        raise Refusal(f"Undoing #{entry.number} would leave {problem}. {advice}")
    await connection.execute(undo_steps.delete().where(ours, undo_steps.c.number == step.number))
    that_entry = journal.c.campaign_id == campaign_id, journal.c.number == step.number
    await connection.execute(journal.update().where(*that_entry).values(undone=True))
    what = f"#{entry.number}: {entry.story.title}"
    return await in_thread(undone, campaign, restored, caller, what, entry.cast)


def _new_problem(campaign: Campaign, restored: Campaign) -> str | None:
    problem = broken_invariant(restored)
    return problem if problem and problem != broken_invariant(campaign) else None


def _overlap(one: Row[Any], other: Row[Any]) -> bool:
    return bool({*one.written} & {*other.touched} or {*one.touched} & {*other.written})
