async def test_a_deadly_fall_goes_to_the_gm_and_a_friend_takes_the_rope(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.join(server.bob, "Tobin")
    blow = await server.run(server.alice, "adjust hp", amount="-40")
    assert "Dead or down?" in await server.run(server.bob, "party")
    assert "for the GM" in await server.press(server.alice, blow, "Down")
    assert "Mara is dead" in await server.press(server.gm, blow, "Dead")
    taken = await server.run(server.bob, "gear take", item="rope", **{"from": "Mara"})
    assert "Tobin: ropes 1 → 2" in taken


async def test_the_setting_makes_zero_deadly(server):
    await server.start()
    await server.join(server.alice, "Mara")
    await server.run(server.gm, "campaign settings", death="zero")
    assert "Mara dies" in await server.run(server.alice, "adjust hp", amount="-8")
