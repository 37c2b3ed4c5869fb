"""Until something happens: round after round of a crossing, walls and routine choices included."""

from collections.abc import Iterator, Sequence

from rules.campaign.character import Character
from rules.campaign.obstacle import Obstacle
from rules.campaign.state import Campaign
from rules.engine.report import Beat
from rules.engine.scene import Scene
from rules.party.autopilot import PartyMove
from rules.party.journey import Journey, Move, Played
from rules.refusal import Refusal
from rules.request import Offer, Ref
from rules.ropes.team import ids
from rules.survival.rest import Rest, exertion
from rules.survival.rounds import PlayRound, fold_round, round_in
from rules.survival.setting_out import which_obstacle
from rules.text import Text

BREATHER_AT = 12
"""Points of exertion on anyone's Str or Con [H]."""
BREATHER_MINUTES = 60  # [H]


class PressOn(PartyMove, kind="PressOn"):
    gm_only = True

    obstacle: Ref = None
    channel: int | None = None

    def staleness_key(self, campaign: Campaign) -> object:
        return PlayRound(obstacle=self.obstacle).staleness_key(campaign)

    def set_out(self, scene: Scene) -> Journey:
        named = which_obstacle(scene, self.obstacle, self.channel)
        obstacle = scene.campaign.obstacles.get(named.within or 0, named)
        if not (team := [c for c in scene.campaign.party if obstacle.crosser(c.id)]):
            raise Refusal(f"Nobody on {obstacle.name} is here to go on. /hazard end ends it.")
        return InACrossing(scene, team, obstacle)

    def resolve(self, scene: Scene) -> None:
        super().resolve(scene)
        under_way = {obstacle.name for obstacle in scene.campaign.obstacles.values()}
        scene.sections = [section for section in scene.sections if section.heading in under_way]


class InACrossing(Journey):
    def __init__(self, scene: Scene, team: Sequence[Character], obstacle: Obstacle) -> None:
        super().__init__(scene, team)
        self.obstacle = obstacle

    def yet_to_arrive(self) -> list[Character]:
        now = self.scene.campaign.obstacles.get(self.obstacle.id)
        return [character for character in self.team if now and now.crosser(character.id)]

    def moves(self) -> Iterator[Move]:
        if self.yet_to_arrive():
            yield from self._breather()
            now = self.scene.current(self.obstacle)
            stage = f"round {now.round + (not now.paused)}"
            yield Move(PlayRound(obstacle=now.id), stage=stage)

    def _breather(self) -> Iterator[Move]:
        """Exertion feeds on itself, so they rest before it tells. Never twice running."""
        party = self.yet_to_arrive()
        tired = any(points >= BREATHER_AT for c in party for points in exertion(c).values())
        if tired and self.last and not isinstance(self.last.move.action, Rest):
            yield Move(Rest(who=ids(party), minutes=BREATHER_MINUTES))

    def title(self) -> Text:
        stages = [move.stage.removeprefix("round ") for move in self.played if move.stage]
        if not stages:
            return self.obstacle.name
        rounds = (
            f"round {stages[0]}" if stages[0] == stages[-1] else f"rounds {stages[0]}–{stages[-1]}"
        )
        return f"{self.obstacle.name}, {rounds}"

    def arrival(self) -> Text:
        return f"{self.obstacle.name} is behind them."

    def fold(self, played: Sequence[Played]) -> list[Beat]:
        for beat in (move.beat for move in played):
            if round_in(beat):
                beat.title = ""
                fold_round(beat.beats[0])
            elif isinstance(beat.request, Rest):
                beat.brief, beat.tone = f"They rest for {BREATHER_MINUTES} minutes", "neutral"
            else:
                beat.brief = beat.result or beat.title
        return [move.beat for move in played]

    def ways_on(self) -> Iterator[Offer]:
        """Every card in a crossing has its buttons already."""
        yield from ()
