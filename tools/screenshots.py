"""Retakes docs/images/ by playing the demo, with dice loaded to play the same each time."""

import asyncio
from collections import deque
from random import Random

from playwright.async_api import Locator

from tools.browser import browsing
from tools.reference import DOCS


class LoadedDice(Random):
    def __init__(self) -> None:
        super().__init__(7)
        self.faces: deque[int] = deque()

    def randint(self, a: int, b: int) -> int:
        return self.faces.popleft() if self.faces else super().randint(a, b)


async def keep(card: Locator, name: str) -> None:
    await card.scroll_into_view_if_needed()
    await asyncio.sleep(1)  # The channel scrolls on for a moment as a picture loads.
    await card.screenshot(path=DOCS / "images" / f"{name}.png")


async def main() -> None:
    dice = LoadedDice()
    async with browsing(dice, width=860, scale=2) as browser:
        # The sample is too easy for Mara to roll on, let alone to fall from.
        await browser.become("GM")
        await browser.type(
            "route edit", pitch="1", route="The Fang", height="60", grade="5.7", protection="2"
        )
        await browser.type(
            "route edit",
            pitch="2",
            route="The Fang",
            height="80",
            grade="5.10a",
            protection="3",
            add="exposed",
        )

        await browser.become("Mara's player")
        dice.faces += [15]
        led = await browser.type("climb", partner="Tobin")
        await browser.become("Tobin's player")
        await browser.press(led, "Tobin follows")

        await browser.become("Mara's player")
        await browser.type("rope fix")
        await keep(await browser.type("odds"), "odds")
        dice.faces += [7, 9, 2, 4, 1]
        await keep(await browser.type("climb"), "climb")

        await browser.become("GM")
        await browser.type("adjust place", height="foot", route="The Fang", character="Zoë")
        await keep(await browser.type("route show"), "route")

        await browser.type("route veins", height="60", grade="3", name="The Throat")
        dice.faces += [9, 4, 14, 2, 3]
        veins = await browser.type("climb", route="The Throat", character="Zoë", how="minute")
        await keep(veins, "veins")


if __name__ == "__main__":
    asyncio.run(main())
