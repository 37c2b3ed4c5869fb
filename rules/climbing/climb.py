"""/climb: one attempt, under whichever rules the route has."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from rules.campaign.character import Character
from rules.campaign.ledger import show_fatigue
from rules.campaign.places import height_on
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.climbing.choice import ClimbChoice
from rules.climbing.fate import Fate
from rules.climbing.go import FAILED_TRIES, Go, go_from_here
from rules.climbing.hauling import leave_pack
from rules.climbing.ruleset import ruleset_of, show_pitch
from rules.dice.steps import NOTE, WARNING
from rules.engine.action import Action
from rules.engine.conditions import require_able
from rules.engine.lines import lines_beside, mark_used
from rules.engine.packs import gather_packs
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.wording import a_or_an, listing, percent

MOST_FOLLOWERS_OFFERED = 6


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
        height = height_on(campaign, climber, route)
        start = (route.height if self.down else 0) if height is None else height
        pitch = route.span_from(start, self.down).pitch
        words = list(ruleset_of(route).circumstances) if self.circumstances else None
        return float(start), climber.recall(pitch.id, FAILED_TRIES), words

    def resolve(self, scene: Scene) -> None:
        go = self.ready(scene)
        fate = make_attempt(scene, go)
        _warn_of_stragglers(scene, go)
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
    if go.pack is False:
        leave_pack(scene, go, ruleset.gear_in_use(go, situation))

    beside = lines_beside(go.campaign, go.route, go.low, go.low + go.length)
    line = min(beside, key=lambda line: line.ready) if beside and ruleset.uses_lines else None
    if line:
        scene.wait_until([climber], line.ready)
    fate: Fate = ruleset.attempt(situation, scene.dice)
    if fate.ending != "success":
        tries = climber.recall(go.pitch.id, FAILED_TRIES) + 1
        scene.update(climber, memories=climber.remembering(go.pitch.id, FAILED_TRIES, tries))
    ruleset.settle(scene, go, situation, fate)
    gather_packs(scene)  # Before the next buttons are worked out, which may need what is in one.
    if line:
        mark_used(scene, line, climber)
    return fate


def offer_next(scene: Scene, go: Go, succeeded: bool) -> None:
    """Buttons for everyone who can climb next: those left behind, then the climber."""
    ruleset, climber = ruleset_of(go.route), scene.fresh(go.climber)
    behind = offer_to_follow(scene, go.route, climber, go.down)
    if climber.place.height == (0 if go.down else go.route.height):
        return
    onward = replace(_from_here(scene, climber, go.route, go.down), pack=go.pack)
    if onward.span.number == go.span.number:
        extra = tuple(c for c in go.extra if c not in ruleset.favours)
        partners = tuple(map(scene.fresh, go.partners))
        onward = replace(onward, how=go.how, partners=partners, extra=extra)
    elif go.how in ruleset.habits:
        onward = replace(onward, how=go.how)
    elif any(follower.partners for follower in behind):
        return  # Someone below needs a rope held, so the party closes up first.
    moved = "Climb on" if succeeded else "Climb again"
    _offer(scene, "Try again" if climber.place.height == go.start else moved, onward)


def offer_to_follow(scene: Scene, route: Route, climber: Character, down: bool) -> list[Go]:
    """A button for each other who is behind the foremost on the route. Returns their goes."""
    heights = {c.id: height_on(scene.campaign, c, route) for c in scene.campaign.party}
    progress = {key: -h if down else h for key, h in heights.items() if h is not None}
    front = max(progress.values(), default=0)
    offered: list[Go] = []
    for other in scene.characters(tuple(sorted(progress, key=progress.__getitem__))):
        if other.id == climber.id or progress[other.id] == front:
            continue
        with suppress(Refusal):
            go = _from_here(scene, other, route, down)
            offered += _offer(scene, f"{other.name[:40]} follows", go)
        if len(offered) == MOST_FOLLOWERS_OFFERED:
            break
    return offered


def _warn_of_stragglers(scene: Scene, go: Go) -> None:
    """A follower needs someone at the top of their pitch."""
    campaign, route = scene.campaign, go.route
    if ruleset_of(route).uses_lines or go.down or scene.fresh(go.climber).place.height <= go.start:
        return
    heights = {c.name: height_on(campaign, c, route) for c in campaign.party}
    below = [name for name, height in heights.items() if height is not None and height < go.start]
    if below and go.start not in heights.values():
        why = "someone must go back down to them, or /rope fix a line"
        scene.note(WARNING, f"Left below, with nobody to belay them: {listing(below)}", why)


def _from_here(scene: Scene, climber: Character, route: Route, down: bool) -> Go:
    return go_from_here(scene.campaign, climber, scene.fresh(route), down)


def _offer(scene: Scene, label: str, go: Go) -> list[Go]:
    """With its chance, and only if it could be made. Returns it as planned, if it could."""
    ruleset = ruleset_of(go.route)
    with suppress(Refusal):
        require_free_to_climb(go)
        for partner in go.partners:
            require_able(scene.campaign, partner, "help", go.pitch.id)
        go = ruleset.plan(go)
        chance = ruleset.chance(ruleset.size_up(go))
        scene.offer(f"{label}, {percent(chance)}", Climb.like(go), primary=True)
        return [go]
    return []
