"""The journey, stage by stage: so far for players, and all of it for a GM."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.adventures.importing import OUR_ADVENTURES, BeginOurAdventure
from rules.adventures.itinerary import Itinerary, itineraries
from rules.adventures.keeping import UNSEEN
from rules.adventures.outlook import forecasts
from rules.adventures.revealing import RevealStage, still_hidden
from rules.campaign import names
from rules.campaign.adventure import CrossingPlan, Stage, ends
from rules.campaign.character import Character
from rules.campaign.places import is_committed, show_place, show_who, site_of
from rules.campaign.route import Route
from rules.campaign.secrets import secret_of
from rules.campaign.state import Campaign
from rules.campaign.toml_files import read_document
from rules.engine.action import Query
from rules.engine.report import Picture, Report, Section, Story
from rules.engine.view import CampaignView
from rules.party.forecast import Forecast, Sandbox
from rules.party.stages import show_briefly
from rules.refusal import Refusal
from rules.request import Offer
from rules.survival.quests import latest_quest, quest_called, show_ending
from rules.views.forecast import show_chance
from rules.wording import plural


class ListOurAdventures(Query, kind="ListOurAdventures"):
    private = True

    def show(self, view: CampaignView) -> Report:
        files = {key: read_document(source) for key, source in OUR_ADVENTURES.items()}
        summary = "Each is for about four new characters. A GM begins one where the party stands."
        return Report(
            Story("Adventures", summary, footer="/adventure template starts one of your own"),
            tuple(Section(f"{f['name']} ({key})", (f["description"],)) for key, f in files.items()),
            offers=tuple(
                Offer(f"Begin {file['name']}", BeginOurAdventure(which=key), primary=True)
                for key, file in files.items()
                if not quest_called(view.campaign, file["name"])
            ),
        )


class LookAtJourney(Query, kind="LookAtJourney"):
    """The card of /adventure show, without waiting for its forecasts."""

    private = True

    def show(self, view: CampaignView) -> Report:
        return journey_card(view, journey_meant(view, None), None)


CHOOSE_AN_ADVENTURE = Offer("Choose an adventure", ListOurAdventures())
THE_JOURNEY = Offer("The journey", LookAtJourney())
AFTER_THE_END = replace(THE_JOURNEY, primary=True), replace(CHOOSE_AN_ADVENTURE, primary=True)


@dataclass(frozen=True, slots=True)
class JourneyMap(Picture):
    journey: Itinerary
    hidden: frozenset[int]
    """The stages and sites that the players do not know yet."""
    chances: Mapping[int, float]
    """By stage: that everyone gets through."""


def journey_meant(view: CampaignView, name: str | None) -> Itinerary:
    if not (journeys := itineraries(view.campaign)):
        raise Refusal(
            "There is no route or crossing yet. A GM can add one with /route or /hazard start, or"
            " use /adventure import.",
            CHOOSE_AN_ADVENTURE,
        )
    return names.find(name, journeys, "journey") if name else journeys[0]


def journey_card(view: CampaignView, journey: Itinerary, sandbox: Sandbox | None) -> Report:
    campaign, whole = view.campaign, journey.campaign
    known = {stage.id for stage in campaign.stages}
    known |= {0, *(site.id for site in campaign.sites.values() if not site.hidden)}
    hidden = frozenset({*journey.sites(), *(stage.id for stage in journey.stages)} - known)
    sections, outlook = [], forecasts(view, journey, sandbox) if sandbox else {}
    quest = quest_called(campaign, journey.name) if campaign.adventures else latest_quest(campaign)
    if adventure := journey.adventure:
        sections.append(Section("", tuple(_told(whole, adventure.id, adventure.description))))
    elif quest and quest.goal:
        sections.append(Section("", (quest.goal,)))
    for key in journey.sites():
        site = whole.site(key)
        noted = adventure.sites[0].id if adventure and key == journey.start else key
        lines = (*_here(whole, at_site(whole, key)), *_told(whole, noted, site.description))
        sections.append(Section(f"At {site.name}" + " (not reached)" * (key in hidden), lines))
        sections += (
            _stage(whole, s, s.id in hidden, outlook.get(s.id)) for s in journey.leaving(key)
        )
    if quest and quest == latest_quest(campaign) and (rest := _the_rest(campaign, journey)):
        sections.append(Section("Away, or off the way", rest))
    waits = adventure and adventure.id in still_hidden(campaign)
    offers: tuple[Offer, ...] = (
        (Offer("Begin it here", RevealStage(stage=adventure.id), True),)
        if adventure and waits
        else ()
    )
    unknown = sum(stage.id in hidden for stage in journey.stages)
    summary = plural(len(journey.stages), "stage") + f", {unknown} still hidden" * bool(unknown)
    footer = "Each forecast is for the party as it is now" if outlook else ""
    title = journey.name if campaign.adventures else quest.name if quest else "The journey so far"
    if quest and quest.end is not None:
        summary = show_ending(quest)
        offers += (CHOOSE_AN_ADVENTURE,)
    elif quest and not campaign.adventures:
        summary += " so far"
    picture = JourneyMap(journey, hidden, {key: one.through for key, one in outlook.items()})
    return Report(
        Story(title, f"{summary}.", footer=footer), tuple(sections), offers=offers, picture=picture
    )


def _the_rest(campaign: Campaign, journey: Itinerary) -> tuple[str, ...]:
    """The living whom none of its sites or stages lists."""
    listed = {c.id for site in journey.sites() for c in at_site(campaign, site)}
    listed |= {c.id for stage in journey.stages for c in on_stage(campaign, stage)}
    return tuple(
        f"{c.name}{', away' * c.away}{', down' * (not c.hp)}: {show_place(campaign, c)}"
        for c in campaign.characters.values()
        if not (c.dead or c.id in listed)
    )


def at_site(campaign: Campaign, site: int) -> list[Character]:
    return [c for c in campaign.party if site_of(campaign, c) == site]


def on_stage(campaign: Campaign, stage: Stage) -> list[Character]:
    """Those who are part of the way."""
    if isinstance(stage, Route):
        return [c for c in campaign.on_route(stage) if c.present and is_committed(campaign, c)]
    return [
        character
        for character in campaign.party
        for obstacle in campaign.obstacles_of(character)[:1]
        if (obstacle.start_site, obstacle.end_site) == ends(stage)
        and site_of(campaign, character) != obstacle.start_site
    ]


def outline(campaign: Campaign, stage: Stage) -> str:
    if isinstance(stage, CrossingPlan):
        return f"{stage.length} of {stage.kind}"
    way = (
        "across"
        if len(stage.traverses) == len(stage.pitches)
        else "down"
        if stage.descent
        else "up"
    )
    seen = (pitch for pitch in stage.pitches if pitch.grade_name != UNSEEN)
    hardest = max(seen, key=lambda pitch: pitch.grade, default=None)
    facts = (
        f"{campaign.length(stage.height)} {way}",
        plural(len(stage.pitches), "pitch", "pitches"),
        hardest.grade_name if hardest and hardest.grade_name else stage.ruleset,
    )
    return ", ".join(facts)


def _stage(campaign: Campaign, stage: Stage, hidden: bool, ahead: Forecast | None) -> Section:
    lines = [f"{outline(campaign, stage)}, to {campaign.site(ends(stage)[1]).name}"]
    if ahead:
        usual = show_briefly(ahead.seconds())
        time = f", usually in {usual}" if usual else ""
        lines.append(f"All get through: {show_chance(ahead)}{time}")
        if down := ahead.share(sum(bool(trial.down) for trial in ahead.trials)):
            lines.append(f"Someone drops to 0 HP, which counts as not through: {down:.0%}")
    lines += _here(campaign, on_stage(campaign, stage))
    lines += _told(campaign, stage.id, stage.description)
    for span in stage.spans if isinstance(stage, Route) else ():
        lines += (f"Pitch {span.number}. {line}" for line in _told(campaign, span.pitch.id, ""))
    return Section(stage.name + " (hidden)" * hidden, tuple(lines))


def _here(campaign: Campaign, people: list[Character]) -> Iterator[str]:
    if people:
        yield f"Here: {show_who(campaign, people)}"


def _told(campaign: Campaign, key: int, description: str) -> Iterator[str]:
    if description:
        yield description
    if secret := secret_of(campaign, key):
        known = {"Note": secret.note, "Weather": secret.weather, "Each gains": secret.gear}
        yield from (f"{label}: {text}" for label, text in known.items() if text)
