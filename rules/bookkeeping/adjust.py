"""The GM's last word: HP, penalties, conditions, places and the clock."""

from math import ceil

from rules.bookkeeping.characters import catch_up
from rules.bookkeeping.whom import one_or_more
from rules.campaign import limits, names
from rules.campaign.character import Attribute, Cause, Character
from rules.campaign.clock import DAY, parse_duration, parse_time, show_duration, show_time
from rules.campaign.condition import Condition, Deed
from rules.campaign.ledger import effective, show_ledger, with_penalty
from rules.dice import notation
from rules.dice.steps import ROLLED
from rules.engine.action import Action
from rules.engine.conditions import afflict
from rules.engine.harm import heal, kill, wound
from rules.engine.scene import Scene
from rules.refusal import Refusal
from rules.request import Ref
from rules.wording import listing, signed

LARGEST_CHANGE = 9999


def _rolled(scene: Scene, text: str) -> int:
    result = notation.amount(text, scene.dice.die)
    limits.require_room(abs(result.total), LARGEST_CHANGE, "either way", "Give a smaller amount.")
    if "d" in result.expression or result.label:
        scene.note(ROLLED, f"{result.detail} = {signed(result.total)}", result.label)
    return result.total


class AdjustHP(Action, kind="AdjustHP"):
    character: Ref = None
    amount: str

    def resolve(self, scene: Scene) -> None:
        party = one_or_more(scene, self.character)
        changes = [self._change(scene, character) for character in party]
        healed = max(changes) > 0
        left = {c.name: f"{scene.fresh(c).hp} of {c.max_hp} HP" for c in party}
        if len(party) == 1:
            [(name, summary)], [change] = left.items(), changes
            scene.title = (
                f"{name} heals {change} HP" if healed else f"{name} takes {-change} damage"
            )
        else:
            scene.title = f"{listing(left, most=4)} {'heal' if healed else 'take damage'}"
            summary = listing((f"{name} has {hp}" for name, hp in left.items()), most=6)
        scene.conclude(f"{summary}.", "good" if healed else "bad")

    def _change(self, scene: Scene, character: Character) -> int:
        """Dice are rolled afresh for each character."""
        change = _rolled(scene, self.amount)
        if character.dead and change > 0:
            scene.require_gm("bring back the dead")
            catch_up(scene, scene.update(character, dead=False))
        if change > 0:
            heal(scene, character, change)
        else:
            wound(scene, character, -change)
        return change


class AdjustCDF(Action, kind="AdjustCDF"):
    gm_only = True

    character: Ref = None
    attribute: Attribute | None = None
    amount: str
    """A change, or 'clear'."""
    cause: Cause | None = None

    def resolve(self, scene: Scene) -> None:
        character = scene.character(self.character)
        if names.fold(self.amount) == "clear":
            penalties = tuple(
                penalty
                for penalty in character.penalties
                if self.attribute not in (None, penalty.attribute)
                or self.cause not in (None, penalty.cause)
            )
        elif self.attribute is None:
            raise Refusal("Choose the attribute to change, or give amount: clear.")
        else:
            change = _rolled(scene, self.amount)
            penalties = with_penalty(character, self.attribute, change, self.cause or "GM")
        character = scene.update(character, penalties=penalties)
        scene.title = f"{character.name}'s penalties change"
        summary = f"Penalties: {show_ledger(character) or 'none'}."
        if self.attribute:
            summary = f"{self.attribute} is {effective(character, self.attribute)}. {summary}"
        scene.conclude(summary)


class AddCondition(Action, kind="AddCondition"):
    gm_only = True

    character: Ref = None
    name: str
    effect: str = ""
    lasts: str | None = None
    """A span of time, or 'help'. Without one it lasts until the GM ends it."""
    bars: Deed | None = None

    def resolve(self, scene: Scene) -> None:
        character = scene.character(self.character)
        name = names.new_name(self.name, "condition")
        scene.title = f"{character.name}: {name}"
        if names.fold(name) == "dead":
            kill(scene, character)
            scene.conclude("/adjust hp or /undo brings them back.", "bad")
            return
        count = len(character.conditions) + 1
        limits.require_room(count, limits.CONDITIONS, "conditions each", "End one first.")
        effect = names.tidy(self.effect) or (f"cannot {self.bars}" if self.bars else "")
        bars = (self.bars,) if self.bars else ()
        if self.lasts is None:
            condition = Condition(name, effect, "gm", bars=bars)
        elif names.fold(self.lasts) in ("help", "untilhelped"):
            condition = Condition(name, effect, "help", bars=bars)
        else:
            until = character.time + parse_duration(self.lasts)
            condition = Condition(name, effect, "time", until, bars)
        afflict(scene, character, condition)


class AdjustClock(Action, kind="AdjustClock"):
    gm_only = True

    time: str

    def resolve(self, scene: Scene) -> None:
        now = scene.campaign.clock
        then = parse_time(self.time, now)
        if then < now:
            raise Refusal(f"It is already {show_time(now)}. Only /undo turns the clock back.")
        limits.require_room(ceil((then - now) / DAY), limits.DAYS_AT_ONCE, "days at once", "")
        scene.amend(clock_floor=then)
        for character in scene.campaign.party:
            scene.update(character, time=then)
        scene.title = "Time passes"
        scene.conclude(f"{show_time(now)} → {show_time(then)}: {show_duration(then - now)}.")
