import pytest

from tests.dice import Script, d20
from tools.browser import CHROMIUM, browsing


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
async def test_the_demo_is_played_from_a_typed_command_to_a_pressed_button():
    dice = Script()
    async with browsing(dice) as browser:
        dice.load(then=1)
        led = await browser.type("climb", partner="Tobin")
        assert "Mara leads The Fang, pitch 1 of 3" in await led.inner_text()

        await browser.become("GM")
        dice.load(d20(20))
        text = await (await browser.press(led, "Zoë follows")).inner_text()
        assert "Climb: d20 [20]" in text
        assert "Reaches the next belay, 30 ft up." in text
