"""A campaign kept in memory, for scripts, simulations and tests."""

from typing import Any

from rules.campaign.character import Character
from rules.campaign.state import Campaign
from rules.climbing.choice import ClimbChoice
from rules.climbing.fate import Odds
from rules.climbing.ruleset import ruleset_of
from rules.dice.rolling import RandomSource
from rules.engine.action import Action, Query
from rules.engine.report import Report
from rules.engine.view import Caller, CampaignView
from rules.gm.setup import ChangeSettings, CreateCampaign
from rules.play import Outcome, look, play

GM = Caller(1)


class Game:
    def __init__(self, dice: RandomSource, rules: str = "alpine", **settings: Any) -> None:
        self.campaign, self.dice = Campaign(""), dice
        self.play(CreateCampaign(name="Game", rules=rules))
        self.play(ChangeSettings(**settings))

    def play(self, action: Action, by: Caller = GM) -> Outcome:
        """A `Refusal` leaves the campaign as it was."""
        outcome = play(self.campaign, by, action, self.dice)
        self.campaign = outcome.campaign
        return outcome

    def look(self, query: Query, by: Caller = GM) -> Report:
        return look(self.campaign, by, query)

    def odds(self, **options: Any) -> Odds:
        """The exact odds of a `Climb` with these options."""
        view, choice = CampaignView(self.campaign, GM), ClimbChoice(**options)
        attempt = choice.attempt(view, view.character(choice.character))
        ruleset = ruleset_of(attempt.route)
        return ruleset.odds(ruleset.plan(attempt))

    def __getitem__(self, name: str) -> Character:
        return CampaignView(self.campaign, GM).character(name)
