"""The line that stands for all the moves of one pitch."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.campaign.character import Character
from rules.campaign.clock import MINUTE
from rules.campaign.state import Campaign
from rules.engine.report import Beat
from rules.party.journey import Deed, Journey, Played
from rules.text import Phrase, joined
from rules.wording import listing

Progress = Callable[[Campaign, Character], float]
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth"}


def fold_stage(journey: Journey, name: str, moves: Sequence[Played], progress: Progress) -> Beat:
    beat = Beat(title=name, steps=[move.beat for move in moves])
    beat.brief = joined(": ", (name, Phrase(_line, journey, moves, progress)))
    went_wrong = any(move.hp_lost for move in moves) or _afflictions(moves)
    travellers = {key for played in moves if played.move.deed.travels for key in played.move.who}
    stalled = not all(
        _gained(progress, key, moves[0].before, moves[-1].after) for key in travellers
    )
    beat.tone = "mixed" if went_wrong or stalled else "good"
    return beat


def _afflictions(moves: Sequence[Played]) -> list[str]:
    """'Bram knocked out', even if he has come round since."""
    gained: dict[str, dict[str, None]] = {}
    for played in moves:
        for now in (c for c in played.after.characters.values() if c.conditions):
            was = played.before.characters[now.id]
            for name in (c.name for c in now.conditions if not was.condition(c.name)):
                gained.setdefault(now.name, {})[name] = None
    return [f"{who} {listing(conditions)}" for who, conditions in gained.items()]


def _gained(progress: Progress, key: int, before: Campaign, after: Campaign) -> bool:
    return progress(after, after.characters[key]) > progress(before, before.characters[key])


def _line(journey: Journey, moves: Sequence[Played], progress: Progress) -> str:
    """'Mara leads and fixes a line, all ascend · Mara −2 HP · 1 h 25'."""
    before, after = moves[0].before, moves[-1].after
    losses = ((c.name, c.hp - after.characters[c.id].hp) for c in before.party)
    hurt = listing((f"{name} −{lost}" for name, lost in losses if lost > 0), most=4)
    deeds = ", ".join(_deeds(journey, moves, progress)) or after.word(moves[-1].beat.title)
    took = show_briefly(journey.clock(after) - journey.clock(before))
    return " · ".join(filter(None, (deeds, hurt and f"{hurt} HP", *_afflictions(moves), took)))


def _deeds(journey: Journey, moves: Sequence[Played], progress: Progress) -> Iterator[str]:
    gained = partial(_gained, progress)
    failures: dict[Deed, dict[int, int]] = {}
    for played in moves:
        for key in played.move.who if played.move.deed.one else ():
            doers = failures.setdefault(played.move.deed, {})
            doers[key] = doers.get(key, 0) + (not gained(key, played.before, played.after))
    clauses: list[tuple[list[int], list[str]]] = []
    named: set[int] = set()
    for deed, doers in failures.items():
        done = [k for k in doers if not deed.travels or gained(k, moves[0].before, moves[-1].after)]
        if done:
            words = deed.several if done[1:] else deed.one
            if deed.travels and not done[1:] and (tries := doers[done[0]] + 1) > 1:
                words += (
                    f" at the {_ORDINALS[tries]} try"
                    if tries in _ORDINALS
                    else f" in {tries} tries"
                )
            if clauses and clauses[-1][0] == done:
                clauses[-1][1].append(words)
            else:
                clauses.append((done, [words]))
        if stalled := [key for key in doers if key not in done]:
            clauses.append((stalled, ["get no further" if stalled[1:] else "gets no further"]))
    for who, verbs in clauses:
        named.update(who)
        subject = _subject(journey, who, completes=len(named) == len(journey.ids))
        yield f"{subject} {listing(verbs)}"


def _subject(journey: Journey, who: Sequence[int], completes: bool) -> str:
    if len(who) > 1 and completes:
        return "all" if len(who) + 1 >= len(journey.ids) else "the rest"
    return listing((journey.start.characters[key].name for key in who), most=4)


def show_briefly(seconds: int) -> str:
    """'40 s', '52 min', '1 h 10', or nothing for no time."""
    if seconds < MINUTE:
        return f"{seconds} s" if seconds else ""
    hours, minutes = divmod(round(seconds / MINUTE), 60)
    return f"{hours} h {minutes:02}".removesuffix(" 00") if hours else f"{minutes} min"
