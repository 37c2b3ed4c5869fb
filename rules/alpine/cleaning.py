"""Pitons and bolts stay in a pitch between tries, and are cleaned once [R].

Until then they still count in their owner's pack, and the owner remembers how many are in the rock.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from rules.alpine import rack
from rules.campaign.character import Character
from rules.campaign.gear import BOLT, PITON, count_of
from rules.campaign.places import height_on
from rules.campaign.route import Route, Span
from rules.campaign.state import Campaign
from rules.climbing.attempt import Attempt
from rules.dice.checks import thrown
from rules.dice.steps import GEAR
from rules.engine.scene import Scene
from rules.wording import plural

PITON_RECOVERY_PERCENT = 50
_PLACED = {
    (kind, down): f"{kind}s placed going {'down' if down else 'up'}"
    for kind in (PITON, BOLT)
    for down in (False, True)
}
"""The subjects of those memories. Cams, screws and webbing always come back, so need none."""
_SUBJECTS = frozenset(_PLACED.values())


def place(scene: Scene, attempt: Attempt, needed: Mapping[str, int]) -> None:
    """Add what the team's earlier tries have not already put in, the climber's own first."""
    for kind in (PITON, BOLT):
        if not needed.get(kind):
            continue
        subject = _PLACED[kind, attempt.down]
        team = [scene.current(character) for character in attempt.team]
        wanted = needed[kind] - sum(c.recall(attempt.pitch.id, subject) for c in team)
        for owner in team:
            there = owner.recall(attempt.pitch.id, subject)
            if (more := min(wanted, count_of(owner.items, kind) - there)) > 0:
                scene.remember(owner, attempt.pitch.id, subject, there + more)
                wanted -= more


def clean(
    scene: Scene, owners: Iterable[Character], pitch: int, down: bool, label: str = "Cleaning"
) -> None:
    """Each piton comes out half the time, and no bolt does."""
    faces: list[int] = []
    stuck = bolts = 0
    for owner in owners:
        drilled = _take_out(scene, owner, BOLT, pitch, down)
        rolls = [scene.dice.die(100) for _ in range(_take_out(scene, owner, PITON, pitch, down))]
        lost = len([face for face in rolls if face > PITON_RECOVERY_PERCENT])
        rack.use_up(scene, [owner], {PITON: lost, BOLT: drilled})
        faces, stuck, bolts = faces + rolls, stuck + lost, bolts + drilled
    if faces:
        scene.note(
            GEAR,
            f"{label}: {len(faces) - stuck} of {plural(len(faces), PITON)} come out",
            f"{thrown(100, faces)}, each needs {PITON_RECOVERY_PERCENT} or less",
        )
    if bolts:
        scene.note(GEAR, f"Left in the rock for good: {plural(bolts, BOLT)}")


def clean_abandoned(scene: Scene) -> None:
    """Whoever has left a pitch, by whatever means, has taken their pieces out on the way [R]."""
    for owner in scene.campaign.party:
        pitches = owner.memories and {m.pitch for m in owner.memories if m.subject in _SUBJECTS}
        if not pitches:
            continue
        for route, span in islice(_spans_of(scene.campaign, owner, pitches), len(pitches)):
            for down in (False, True):
                if _has_left(scene.campaign, owner, route, span, down):
                    label = f"{owner.name} cleans pitch {span.number} of {route.name}"
                    clean(scene, [owner], span.pitch.id, down, label)


def _spans_of(
    campaign: Campaign, owner: Character, pitches: set[int]
) -> Iterator[tuple[Route, Span]]:
    """Nearly always they are on the owner's own route, which is tried first."""
    own = campaign.route_of(owner)
    for route in chain([own] if own else (), (r for r in campaign.routes.values() if r is not own)):
        if not pitches.isdisjoint([pitch.id for pitch in route.pitches]):
            yield from ((route, span) for span in route.spans if span.pitch.id in pitches)


def _has_left(campaign: Campaign, owner: Character, route: Route, span: Span, down: bool) -> bool:
    height = height_on(campaign, owner, route)
    if height is None or height == span.end(down):
        return True
    return not route.ledge_below(span.top) <= height <= span.top


def _take_out(scene: Scene, owner: Character, kind: str, pitch: int, down: bool) -> int:
    owner, subject = scene.current(owner), _PLACED[kind, down]
    if not (placed := owner.recall(pitch, subject)):
        return 0
    scene.remember(owner, pitch, subject, 0)
    return min(placed, count_of(owner.items, kind))
