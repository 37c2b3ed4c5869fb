"""/roll: any dice, at a campaign's table or away from one."""

from rules.alpine.modifiers import modifier
from rules.campaign.character import ABILITIES
from rules.campaign.names import tidy
from rules.campaign.state import Campaign
from rules.dice import notation
from rules.dice.rolling import RolledDice
from rules.dice.steps import ROLLED, verdict
from rules.engine.action import Action
from rules.engine.render import render
from rules.engine.report import Beat, Story
from rules.engine.scene import Scene
from rules.engine.view import CampaignView
from rules.text import say
from rules.wording import number, plural

_NEEDS = {
    ">=": "{}",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
    "!=": "anything but {}",
}
_MARKED = (1, 20)


class RollDice(Action, kind="RollDice"):
    dice: str
    secret: bool = False
    name: str = ""
    """The saved roll that the dice came from."""

    def resolve(self, scene: Scene) -> None:
        roll = _roll(self.dice, scene.dice, sheet_of(scene), self.name, self.secret)
        if roller := scene.active:
            scene.cast[roller.id] = None
        who = roller.name if roller else "The GM" if scene.is_gm else "A player"
        if self.secret:
            scene.ensure_member()
            scene.confided = True
            scene.title = f"{who} rolls in secret"
            scene.conclude("Only the roller and the GMs can look.")
        else:
            scene.title = say("{} rolls {}", who, roll.title)
            scene.conclude(roll.result, roll.tone)


def sheet_of(view: CampaignView) -> notation.Sheet | None:
    """The caller's scores as written: fatigue lowers them only on a climb."""
    if (roller := view.active) is None:
        return None
    system = view.campaign.settings.modifiers
    return {a: (roller.scores[a], modifier(roller.scores[a], system)) for a in ABILITIES}


def roll_story(
    text: str, dice: RolledDice, sheet: notation.Sheet | None = None, name: str = ""
) -> Story:
    """Away from any campaign."""
    roll, blank = _roll(text, dice, sheet, name), Campaign("")
    return Story(blank.word(roll.title), blank.word(roll.result), roll.tone, render(blank, roll))


def _roll(
    text: str, dice: RolledDice, sheet: notation.Sheet | None, name: str, secret: bool = False
) -> Beat:
    results = notation.roll(text, dice.die, sheet)
    title = " ; ".join(dict.fromkeys(result.expression for result in results))
    for earlier, result in zip((None, *results), results, strict=False):
        kind = ROLLED if (passed := _verdict(result)) is None else verdict(passed)
        label = "" if earlier and earlier.label == result.label else tidy(result.label)
        dice.note(kind, _working(result), label, secret=secret)
    verdicts, totals = set(map(_verdict, results)), list(map(_total, results))
    return Beat(
        title=f"{name}: {title}" if name else title,
        result=("; " if any("," in total for total in totals) else ", ").join(totals),
        tone="good" if verdicts == {True} else "bad" if verdicts == {False} else "neutral",
        steps=dice.steps,
    )


def _verdict(result: notation.Result) -> bool | None:
    """None, too, for a roll that has two readings."""
    return result.passed if result.target and result.target.dice_passing is None else None


def _working(result: notation.Result) -> str:
    """'1d20 [2] + 5 = 7, needs 15'."""
    text = f"{result.detail} = {number(result.total)}"
    if target := result.target:
        source = "" if target.detail.endswith(f" [{target.number}]") else f" = {target.number}"
        needed = target.detail + source if target.detail else number(target.number)
        text += f", needs {_NEEDS[target.comparison].format(needed)}"
    return text


def _total(result: notation.Result) -> str:
    """'7 (failed)', or '25 (natural 20)'."""
    target, remarks = result.target, []
    if target:
        remarks.append("passed" if result.passed else "failed")
    if result.natural in _MARKED:
        remarks.append(f"natural {result.natural}")
    total, said = number(result.total), f" ({', '.join(remarks)})" if remarks else ""
    if not target or target.dice_passing is None:
        return total + said
    count = plural(target.dice_passing, "die", "dice") if target.dice_passing else "no die"
    faces = "{} or more" if target.comparison == ">=" else _NEEDS[target.comparison]
    return f"{total} in total{said}, and {count} of {faces.format(number(target.number))}"
