"""The one way in: (campaign, caller, action, dice) → outcome."""

from dataclasses import dataclass

import rules.rulebook  # noqa: F401
from rules.alpine.cleaning import clean_abandoned
from rules.campaign.character import Character
from rules.campaign.clock import show_time
from rules.campaign.state import Campaign
from rules.dice.rolling import RandomSource, RolledDice
from rules.endurance.rescue import bring_ashore
from rules.engine.action import Action, Query
from rules.engine.agreement import carry_out
from rules.engine.changes import describe_changes, describe_scenery
from rules.engine.conditions import end_timed_conditions
from rules.engine.lines import hand_back_ropes
from rules.engine.packs import gather_packs
from rules.engine.prompts import cancel_overtaken
from rules.engine.report import Report, Story
from rules.engine.scene import Scene
from rules.engine.view import Caller, CampaignView
from rules.food.meals import eat_at_dawn
from rules.refusal import Refusal
from rules.survival.collapse import tidy_obstacles
from rules.views.next_steps import closing_offers, offers_after_refusal
from rules.views.routes import route_card
from rules.views.sheet import sheet

AFTER_EVERY_ACTION = (
    bring_ashore,
    clean_abandoned,
    gather_packs,
    eat_at_dawn,
    end_timed_conditions,
    tidy_obstacles,
    hand_back_ropes,
    cancel_overtaken,
)


@dataclass(frozen=True, slots=True)
class Outcome:
    campaign: Campaign
    report: Report
    cast: tuple[int, ...] = ()
    """The characters who took part."""


def play(campaign: Campaign, caller: Caller, action: Action, source: RandomSource) -> Outcome:
    scene = Scene(campaign, caller, RolledDice(source))
    action.require_allowed(scene)
    try:
        carry_out(scene, action)
    except Refusal as refusal:
        refusal.offers = refusal.offers or offers_after_refusal(
            CampaignView(campaign, caller), action, refusal
        )
        raise
    for settle in AFTER_EVERY_ACTION:
        settle(scene)
    return Outcome(scene.campaign, _report(campaign, scene), tuple(scene.cast))


def look(campaign: Campaign, caller: Caller, query: Query) -> Report:
    view = CampaignView(campaign, caller)
    if query.gm_only:
        view.require_gm()
    return query.show(view)


def undone(
    campaign: Campaign, restored: Campaign, caller: Caller, what: str, cast: tuple[int, ...]
) -> Outcome:
    """The card for an undo, with any choice that it has opened again."""
    prompts = tuple(p for key, p in restored.prompts.items() if key not in campaign.prompts)
    changes = (*describe_changes(campaign, restored), *describe_scenery(campaign, restored))
    story = Story("The GM undoes an action", what, "mixed", (), changes, show_time(restored.clock))
    present = [restored.characters[key] for key in cast if key in restored.characters]
    offers = () if prompts else closing_offers(CampaignView(restored, caller), present, [])
    return Outcome(restored, Report(story, prompts=prompts, offers=offers), cast)


def _report(before: Campaign, scene: Scene) -> Report:
    after = scene.campaign
    cast = [after.characters[key] for key in scene.cast if key in after.characters]
    now = max((character.time for character in cast), default=after.clock)
    prompts = tuple(p for key, p in after.prompts.items() if key not in before.prompts)
    if isinstance(scene.featured, Character):
        shown = sheet(scene, scene.current(scene.featured))
    elif scene.featured:
        shown = route_card(after, scene.current(scene.featured))
    else:
        offers = () if prompts else closing_offers(scene, cast, scene.offers)
        shown = Report(Story(""), offers=offers)
    story = Story(
        scene.title,
        scene.summary or shown.story.summary,
        scene.tone,
        tuple(scene.dice.steps),
        describe_changes(before, after),
        " · ".join(filter(None, (show_time(now), scene.aside))),
        scene.confided,
    )
    sections = (*scene.sections, *shown.sections)
    offers = (*scene.offers, *shown.offers)
    return Report(story, sections, prompts, offers, shown.picture, shown.again)
