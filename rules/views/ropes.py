"""Where every rope is."""

from rules.campaign.places import show_line
from rules.engine.action import Query
from rules.engine.report import Report, Section, Story
from rules.engine.view import CampaignView
from rules.views.sheet import ropes
from rules.wording import listing, plural


class ListRopes(Query, kind="ListRopes"):
    def show(self, view: CampaignView) -> Report:
        campaign = view.campaign
        fixed = (
            f"Line {line.id} on {campaign.routes[line.route].name}: {show_line(campaign, line)}"
            for line in campaign.lines.values()
        )
        packs = ((c.name, ropes(campaign, c)) for c in campaign.characters.values())
        carried = (f"{name}: {listing(pack)}" for name, pack in packs if pack)
        story = Story("Ropes", f"{plural(len(campaign.ropes), 'rope')} in all.")
        return Report(story, (Section("Fixed", tuple(fixed)), Section("Carried", tuple(carried))))
