"""A campaign to test the rules on, with no database and no Discord."""

from dataclasses import replace

import rules
from rules import AddRoute, Answer, Caller, CreateCharacter
from rules.campaign.gear import count_of
from rules.campaign.invariants import dangling_ids
from rules.campaign.names import exactly
from rules.game import GM
from tests.dice import Script

ALICE, BOB = Caller(2), Caller(3)
SHEET = {"STR": 13, "DEX": 12, "CON": 11, "INT": 10, "WIS": 9, "CHA": 8, "experience": "some"}


class Game(rules.Game):
    def __init__(self, rules="alpine", **settings):
        super().__init__(Script(), rules, **settings)

    def do(self, action, *faces, by=GM, then=None):
        """Play an action with exactly these dice, and return its report."""
        self.dice.load(*faces, then=then)
        outcome = self.play(action, by)
        self.dice.assert_spent()
        assert not list(dangling_ids(self.campaign))
        return outcome.report

    def add(self, name, by=GM, **sheet):
        """A character with the usual test sheet. They become the caller's active one."""
        self.do(CreateCharacter(name=name, **SHEET | sheet), by=by)
        return self[name]

    def route(self, ruleset, height, name="Wall", **terms):
        self.do(AddRoute(ruleset=ruleset, height=str(height), name=name, **terms))
        return exactly(name, self.campaign.routes.values())

    def set(self, name, **fields):
        self.campaign = self.campaign.with_entity(replace(self[name], **fields))

    def answer(self, label, *faces, by=GM, then=None):
        """Choose the option of the oldest open prompt whose label starts with this."""
        prompt = next(iter(self.campaign.prompts.values()))
        [index] = [i for i, option in enumerate(prompt.options) if option.label.startswith(label)]
        return self.do(Answer(prompt=prompt.id, option=index), *faces, by=by, then=then)

    def count(self, name, item):
        return count_of(self[name].items, item)


def told(report):
    """All of a report's text."""
    story = report.story
    steps = (text for step in story.steps for text in (step.text, step.why))
    sections = (text for section in report.sections for text in (section.heading, *section.lines))
    return "\n".join((story.title, story.summary, *steps, *sections, *story.changes, story.footer))
