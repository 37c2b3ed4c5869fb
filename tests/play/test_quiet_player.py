"""Cy's player has stopped answering."""


async def test_the_others_find_the_rule_and_go_on_from_the_recap(trio):
    route = await trio.wall(120, pitches=2)
    await trio.run(trio.ann, "climb", then=20)
    proposed = await trio.press(trio.ann, route, "All climb")  # Ann's own step has not spent it.
    await trio.press(trio.bo, proposed, "Agree")
    assert "Go on without them" in await trio.run(trio.bo, "help", topic="absent")
    await trio.server.restart()
    choice = await trio.press(trio.bo, await trio.run(trio.bo, "recap"), "Answer the choice")
    assert choice.buttons == ["Agree", "Not now", "Always agree", "Go on without them"]
    await trio.press(trio.bo, choice, "Go on without them", then=20)
    assert await trio.places() == ["at the top of Wall", "at the top of Wall", "on the ground"]
