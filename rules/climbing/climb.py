"""/climb: one attempt, under whichever rules the route has."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from rules.campaign.character import Character
from rules.campaign.ledger import show_fatigue
from rules.campaign.state import Campaign
from rules.climbing.choice import ClimbChoice
from rules.climbing.fate import Fate
from rules.climbing.go import FAILED_TRIES, Go, go_from_here
from rules.climbing.ruleset import ruleset_of, show_pitch
from rules.dice.steps import NOTE
from rules.engine.action import Action
from rules.engine.conditions import require_able
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.wording import a_or_an, percent


class Climb(ClimbChoice, Action, kind="Climb"):
    @classmethod
    def like(cls, go: Go, favoured: bool = False) -> Self:
        """The same go again. The GM's favours were for one roll, so they lapse unless kept."""
        ruleset = ruleset_of(go.route)
        kept = set(go.extra) - set(() if favoured else ruleset.favours)
        return cls(
            character=go.climber.id,
            route=go.route.id,
            how=go.how,
            partner=tuple(partner.id for partner in go.partners) or None,
            down=go.down,
            pack=go.pack,
            circumstances=tuple(n for n, c in enumerate(ruleset.circumstances) if c in kept)
            or None,
        )

    def premise(self, campaign: Campaign) -> object:
        climber = campaign.characters.get(int(self.character or 0))
        if climber is None or (route := campaign.routes.get(int(self.route or 0))) is None:
            return None
        height = climber.place.height if climber.place.route == route.id else None
        start = (route.height if self.down else 0) if height is None else height
        pitch = route.span_from(start, self.down).pitch
        words = list(ruleset_of(route).circumstances) if self.circumstances else None
        return float(start), climber.recall(pitch.id, FAILED_TRIES), words

    def resolve(self, scene: Scene) -> None:
        go = self.ready(scene)
        fate = make_attempt(scene, go)
        offer_next(scene, go, succeeded=fate.ending == "success")

    def ready(self, scene: Scene) -> Go:
        """The go, once it is clear that the caller may make it."""
        climber = scene.actor(self.character)
        require_able(scene.campaign, climber)
        go = self.go(scene, climber)
        ruleset = ruleset_of(go.route)
        if favours := set(go.extra) & set(ruleset.favours):
            scene.require_gm(f"rule that a climb is {favours.pop()}")
        require_free_to_climb(go)
        return ruleset.plan(go)


def require_free_to_climb(go: Go) -> None:
    require_able(go.campaign, go.climber, "climb", go.pitch.id)
    if go.climber.place.line:
        raise Refusal(
            f"{go.climber.name} is hanging clear of the wall. Swing in with /rope swing, go back up"
            " with /rope ascend, or have another rope lowered with /rope lower."
        )


def make_attempt(scene: Scene, go: Go) -> Fate:
    ruleset, climber = ruleset_of(go.route), go.climber
    situation = ruleset.size_up(go)
    pitch = show_pitch(scene.campaign, go.route, go.span)
    scene.title = f"{climber.name} {ruleset.verb(go)} {pitch}"
    scene.aside = f"had {a_or_an(percent(ruleset.chance(situation)))} chance"
    if fatigue := show_fatigue(climber, scene.campaign.settings):
        scene.note(NOTE, f"{climber.name}'s penalties count: {fatigue}")
    for character in go.team:
        scene.move(character, go.route, go.height_of(character) or 0)

    fate: Fate = ruleset.attempt(situation, scene.dice)
    if fate.ending != "success":
        tries = climber.recall(go.pitch.id, FAILED_TRIES) + 1
        scene.update(climber, memories=climber.remembering(go.pitch.id, FAILED_TRIES, tries))
    ruleset.settle(scene, go, situation, fate)
    return fate


def offer_next(scene: Scene, go: Go, succeeded: bool) -> None:
    """Buttons for whoever can climb next: a partner left behind, then the climber."""
    ruleset, climber = ruleset_of(go.route), scene.fresh(go.climber)
    partners = tuple(map(scene.fresh, go.partners))
    behind = [partner for partner in partners if partner.place.height == go.start]
    for partner in behind if succeeded else ():
        _offer(scene, f"{partner.name[:40]} follows", _from_here(scene, partner, go))
    if climber.place.height == (0 if go.down else go.route.height):
        return
    onward = replace(_from_here(scene, climber, go), pack=go.pack)
    if onward.span.number == go.span.number:
        extra = tuple(c for c in go.extra if c not in ruleset.favours)
        onward = replace(onward, how=go.how, partners=partners, extra=extra)
    elif go.how in ruleset.habits:
        onward = replace(onward, how=go.how)
    elif behind:
        return
    moved = "Climb on" if succeeded else "Climb again"
    _offer(scene, "Try again" if climber.place.height == go.start else moved, onward)


def _from_here(scene: Scene, climber: Character, last: Go) -> Go:
    return go_from_here(scene.campaign, climber, scene.fresh(last.route), last.down)


def _offer(scene: Scene, label: str, go: Go) -> None:
    """With its chance, and only if it could be made."""
    ruleset = ruleset_of(go.route)
    with suppress(Refusal):
        require_free_to_climb(go)
        for partner in go.partners:
            require_able(scene.campaign, partner, "help", go.pitch.id)
        go = ruleset.plan(go)
        chance = ruleset.chance(ruleset.size_up(go))
        scene.offer(f"{label}, {percent(chance)}", Climb.like(go), primary=True)
