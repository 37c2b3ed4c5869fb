"""/roll: any dice, at a campaign's table or away from one."""

from rules.campaign.names import tidy
from rules.dice import notation
from rules.dice.rolling import RolledDice
from rules.dice.steps import ROLLED, Step, verdict
from rules.engine.action import Action
from rules.engine.report import Story
from rules.engine.scene import Scene
from rules.wording import number


class RollDice(Action, kind="RollDice"):
    dice: str
    secret: bool = False

    def resolve(self, scene: Scene) -> None:
        story = roll_story(self.dice, scene.dice)
        if roller := scene.active:
            scene.cast[roller.id] = None
        who = roller.name if roller else "The GM" if scene.is_gm else "A player"
        for step in story.steps:
            scene.note(step.icon, step.text, step.why, secret=self.secret)
        if self.secret:
            scene.ensure_member()
            scene.confided = True
            scene.title = f"{who} rolls in secret"
            scene.conclude("Only the roller and the GMs can look.")
        else:
            scene.title = f"{who} rolls {story.title}"
            scene.conclude(story.summary, story.tone)


def roll_story(text: str, dice: RolledDice) -> Story:
    results = notation.roll(text, dice.die)
    title = " ; ".join(dict.fromkeys(result.expression for result in results))
    steps = []
    for earlier, result in zip((None, *results), results, strict=False):
        icon = ROLLED if result.passed is None else verdict(result.passed)
        label = "" if earlier and earlier.label == result.label else tidy(result.label)
        steps.append(Step(icon, f"{result.detail} = {number(result.total)}", label))
    verdicts = {None: "", True: " (passed)", False: " (failed)"}
    totals = ", ".join(number(result.total) + verdicts[result.passed] for result in results)
    passes = {result.passed for result in results}
    return Story(
        title,
        totals,
        "good" if passes == {True} else "bad" if passes == {False} else "neutral",
        tuple(steps),
    )
