"""Campaigns to export, and the files that come of them."""

import json
from dataclasses import replace

from db.transfer.exporting import Exporter
from rules.campaign.prompt import Prompt, PromptOption
from rules.campaign.rope import Line
from rules.climbing.routes import AddSampleRoutes
from rules.gear.inventory import AddGear
from rules.gm.setup import AppointGM
from rules.survival.files import ImportTable
from rules.survival.kinds import OUR_OBSTACLES
from rules.survival.light import LightOn
from rules.survival.setting_out import StartObstacle
from rules.survival.weather import SetWeather
from tests.game import ALICE, Game

CHANNEL = 876543210987654321
PARTY = (
    "Name,STR,DEX,CON,INT,WIS,CHA,HP,Level,Experience,Calling\n"
    "Mara,13,12,11,10,9,8,8,1,some,fighter\n"
    "Tobin,9,16,10,14,12,11,6,2,expert,thief\n"
    "Zoë d'Arc,15,8,14,9,13,12,11,3,none,other\n"
)


def expedition():
    """Something of everything: characters, routes, a fixed rope, a GM's tables and a choice."""
    game = Game()
    game.add("Mara", by=ALICE)
    game.add("Tobin")
    game.do(AppointGM(role_id=987654321098765432))
    route = game.route("alpine", 160, pitches=2, grade="5.9", protection=3)
    game.do(AddSampleRoutes(), then=1)
    game.do(ImportTable(source=OUR_OBSTACLES["cave"]))
    game.do(ImportTable(source="[house.items]\ntorch = 1"))
    game.do(AddGear(item="2 torches"))
    game.do(LightOn())
    game.do(SetWeather(now="rain", daily=True))
    game.do(StartObstacle(kind="cave", length="500 m", channel=CHANNEL), then=1)
    campaign = game.campaign
    [rope] = campaign.ropes_of(game["Tobin"])
    fixed = replace(rope, carrier=None, line=Line(campaign.next_id, route.id, 80.0, 0.0, None))
    option = PromptOption("They recover", "Bivouac", '{"characters":[3],"nights":1}')
    campaign = campaign.with_entity(Prompt(campaign.next_id + 1, "Any rest?", (option,)))
    game.campaign = replace(campaign.with_entity(fixed), next_id=campaign.next_id + 2)
    return game


def document_of(campaign):
    return json.loads(Exporter(campaign).finish(0).document.data)


async def downloads(card):
    return {file.filename: await file.read() for file in card.message.attachments}
