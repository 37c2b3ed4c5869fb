"""Resting and camping. Neither is a round, and neither rolls a hazard."""

from rules.campaign import limits
from rules.campaign.character import Character
from rules.campaign.clock import (
    DAY,
    HOUR,
    MINUTE,
    dawns_passed,
    next_dawn,
    show_duration,
    show_time,
)
from rules.campaign.ledger import effective
from rules.campaign.places import groups
from rules.campaign.state import Campaign
from rules.dice.steps import NOTE
from rules.endurance.effort import effort_of, rest_needed
from rules.engine.action import Action, Consequence
from rules.engine.agreement import FREELY_SPENT, require_not_far_ahead
from rules.engine.harm import heal
from rules.engine.percentile import lift_penalties
from rules.engine.scene import Scene
from rules.engine.view import Who
from rules.food.meals import eat_at_dawn
from rules.food.supplies import show_outlooks, show_who
from rules.refusal import Refusal
from rules.survival.halts import can_lie_down, halt
from rules.survival.recovery import catch_breath, exertion
from rules.wording import listing, plural

MINUTES_A_CHECK = 10
LONGEST_REST = 12 * 60
SHORTEST_NIGHT = 8 * HOUR
OUTLAST_CAMP = ("hunger", "well fed", "GM")


class Rest(Action, kind="Rest"):
    minutes: int = MINUTES_A_CHECK
    who: Who = None
    channel: int | None = None

    def resolve(self, scene: Scene) -> None:
        if not MINUTES_A_CHECK <= self.minutes <= LONGEST_REST:
            raise Refusal(
                f"A rest takes from {MINUTES_A_CHECK} to {LONGEST_REST} minutes. For a night's"
                " sleep, use /camp."
            )
        seconds = self.minutes * MINUTE
        deed = f"rest for {show_duration(seconds)}" if seconds > FREELY_SPENT else None
        party = halt(scene, self.who, self.channel, deed)
        was_tired = any(_is_tired(scene.campaign, character) for character in party)
        for character in party:
            catch_breath(scene, character, self.minutes // MINUTES_A_CHECK)
            _renew_effort(scene, character, seconds)
        for group in groups(scene.campaign, party) if deed else zip(party):
            scene.spend(group, seconds)
        scene.title = f"{show_who(scene.campaign, party)}: a rest of {show_duration(seconds)}"
        causes = dict.fromkeys(cause for c in party for cause in _cleared_by_camp(c))
        if lasting := [cause for cause in causes if cause != "exertion"]:
            scene.note(NOTE, f"A rest does nothing for {listing(lasting, 'or')}. That takes /camp")
        if tired := [c.name for c in map(scene.current, party) if _is_tired(scene.campaign, c)]:
            scene.conclude(f"Still tired: {listing(tired)}.", "mixed")
        elif was_tired:
            scene.conclude("Rested, with no exertion left.", "good")
        else:
            scene.conclude("Nobody had any exertion to recover from.")


class Camp(Action, kind="Camp"):
    days: int = 1
    who: Who = None
    channel: int | None = None

    def staleness_key(self, campaign: Campaign) -> object:
        """A second press is not a second night."""
        return min(
            (dawns_passed(character.time) for character in campaign.party), default=0
        ), dawns_passed(campaign.clock)

    def resolve(self, scene: Scene) -> None:
        if not 1 <= self.days <= limits.DAYS_AT_ONCE:
            raise Refusal(f"A camp lasts from 1 to {limits.DAYS_AT_ONCE} days.")
        deed = f"camp for {plural(self.days, 'night')}"
        party = _yet_to_sleep(scene, halt(scene, self.who, self.channel, deed))
        now = max(character.time for character in party)
        morning = max(next_dawn(now) + (self.days - 1) * DAY, now + SHORTEST_NIGHT)
        if all(map(scene.plays, party)):
            require_not_far_ahead(scene, party[0], deed, morning)
        # Stragglers first catch up, and the nights that they spend doing so are not in camp.
        scene.spend(party, 0)
        eat_at_dawn(scene)
        hanging = [c for c in party if not can_lie_down(scene.campaign, c)]
        sleepers = [c for c in party if c not in hanging]
        for sleeper in sleepers:
            _sleep_it_off(scene, sleeper)
        scene.spend(party, morning - now)
        eat_at_dawn(scene, {sleeper.id: scene.campaign.settings.healing for sleeper in sleepers})
        if hanging:
            self._ask_about(scene, hanging)
        scene.title = f"{show_who(scene.campaign, party)}: {plural(self.days, 'night')} in camp"
        summary = f"It is {show_time(morning)}. {show_outlooks(scene.campaign)}"
        starving = any(scene.current(character).larder.starving_days for character in party)
        scene.conclude(summary, "bad" if starving else "neutral")

    def _ask_about(self, scene: Scene, hanging: list[Character]) -> None:
        ids = tuple(character.id for character in hanging)
        scene.ask(
            f"{listing(c.name for c in hanging)} camped off a ledge. Was it any rest?",
            {
                "No recovery": Bivouac(characters=ids, nights=0),
                "They recover": Bivouac(characters=ids, nights=self.days),
            },
        )


class Bivouac(Consequence, kind="Bivouac"):
    characters: tuple[int, ...]
    nights: int
    """Those that the GM counts as sleep."""

    def resolve(self, scene: Scene) -> None:
        if not self.nights:
            scene.conclude("A night on the wall does nobody any good.", "mixed")
            return
        for character in (c for c in scene.campaign.party if c.id in self.characters):
            _sleep_it_off(scene, character)
            if effective(scene.current(character), "Con"):
                heal(scene, character, self.nights * scene.campaign.settings.healing)
        scene.conclude("They slept as well as in any camp.", "good")


def _yet_to_sleep(scene: Scene, party: tuple[Character, ...]) -> tuple[Character, ...]:
    """A few who have got a night ahead of the rest do not take them through a second one."""
    today = max(dawns_passed(character.time) for character in party)
    ahead = [character for character in party if dawns_passed(character.time) == today]
    behind = [character for character in party if dawns_passed(character.time) == today - 1]
    if len(behind) < len(ahead) or min(c.time for c in ahead) <= max(c.time for c in behind) + HOUR:
        return party
    scene.note(NOTE, f"Already past this night: {listing(c.name for c in ahead)}")
    return tuple(character for character in party if character not in ahead)


def _is_tired(campaign: Campaign, character: Character) -> bool:
    return bool(exertion(character) or effort_of(campaign, character))


def _renew_effort(scene: Scene, character: Character, seconds: int) -> None:
    """A long climb or swim starts afresh only after a full rest, with somewhere to take it."""
    if not effort_of(scene.campaign, character):
        return
    needed = rest_needed(scene.campaign, character)
    if not can_lie_down(scene.campaign, character):
        scene.note(NOTE, f"{character.name} has no footing, so their effort still counts")
    elif seconds < needed:
        why = f"the overburdened need {show_duration(needed)} at a stretch"
        scene.note(NOTE, f"{character.name}'s effort still counts", why)
    else:
        scene.update(character, effort=0)


def _cleared_by_camp(character: Character) -> list[str]:
    causes = dict.fromkeys(penalty.cause for penalty in character.penalties)
    return [cause for cause in causes if cause not in OUTLAST_CAMP]


def _sleep_it_off(scene: Scene, sleeper: Character) -> None:
    if causes := _cleared_by_camp(scene.current(sleeper)):
        scene.note(NOTE, f"{sleeper.name} sleeps off: {listing(causes)}")
    lift_penalties(scene, sleeper, lambda penalty: penalty.cause in causes)
    scene.update(sleeper, effort=0)
