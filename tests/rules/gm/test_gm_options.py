"""A player may not bend a roll or waive gear, whatever the action."""

import pytest

import rules.rulebook  # noqa: F401
from rules.campaign.state import Campaign
from rules.engine.action import Action
from rules.engine.view import Caller, CampaignView
from rules.refusal import Refusal
from rules.request import KINDS

DEEDS = {"modifier": "add a modifier", "force_roll": "force a roll", "waive_gear": "waive gear"}
OPTIONS = [
    (name, option)
    for name, kind in sorted(KINDS.items())
    if issubclass(kind, Action) and not kind.gm_only
    for option in DEEDS
    if option in kind.model_fields
]


@pytest.mark.parametrize(("kind", "option"), OPTIONS)
def test_only_a_gm_sets_a_gms_option(kind, option):
    action, campaign = KINDS[kind].model_construct(**{option: 1}), Campaign("The Deep")
    action.require_allowed(CampaignView(campaign, Caller(1, manages_server=True)))
    with pytest.raises(Refusal, match=f"Only a GM can {DEEDS[option]}"):
        action.require_allowed(CampaignView(campaign, Caller(1)))
