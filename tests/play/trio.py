"""Ann, Bo and Cy, each with a player of their own, under a GM who has no character."""

from rules.campaign.clock import show_time
from rules.campaign.places import show_place
from tests.dice import d100

NAMES = ("Ann", "Bo", "Cy")
TENS = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)


class Trio:
    """A server, with shorter ways to set a scene and to see how it stands."""

    def __init__(self, server):
        self.server, self.run, self.press = server, server.run, server.press
        self.gm, self.ann, self.bo, self.cy = server.gm, server.alice, server.bob, server.cleo
        self.players = dict(zip(NAMES, (self.ann, self.bo, self.cy), strict=True))

    async def start(self):
        await self.server.start()
        for name, player in self.players.items():
            await self.server.join(player, name, **TENS)
        return self

    async def wall(self, height, name="Wall", **terms):
        """Easy enough to be climbed with no roll."""
        terms = {"grade": "6", "protection": 3} | terms
        return await self._arrange("route alpine", name=name, height=str(height), **terms)

    async def put(self, who, height, **options):
        return await self._arrange("adjust place", character=who, height=str(height), **options)

    async def set_out(self, obstacle, length, **options):
        """With no foul air and no boat."""
        options |= {"obstacle": obstacle, "length": length}
        return await self._arrange("hazard start", d100(100), **options)

    async def _arrange(self, command, /, *faces, **options):
        card = await self.run(self.gm, command, *faces, **options)
        assert not card.private, card
        return card

    async def each(self, fact):
        campaign = await self.server.campaign()
        return [fact(campaign, character) for character in campaign.characters.values()]

    async def places(self):
        return await self.each(show_place)

    async def clocks(self):
        return await self.each(lambda _, character: show_time(character.time))

    async def ropes(self):
        return await self.each(lambda campaign, character: len(campaign.ropes_of(character)))

    async def half_meals(self):
        return await self.each(lambda _, c: c.larder.packed + c.larder.foraged)

    async def sp_left(self):
        [obstacle] = (await self.server.campaign()).obstacles.values()
        return [crosser.sp for crosser in obstacle.crossers]

    async def refused(self, member, command, /, **options):
        """The refusal, having checked that it changed nobody and nothing."""
        before = await self.server.campaign()
        card = await self.run(member, command, **options)
        after = await self.server.campaign()
        assert card.private, card
        assert (after.characters, after.ropes) == (before.characters, before.ropes)
        return card
