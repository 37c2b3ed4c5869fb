import pytest

from rules.campaign.names import choose_many
from rules.refusal import Refusal

KNOWN = "wet", "wet rock", "rock", "loose-rock"


def test_words_run_together_take_the_longest_match():
    assert choose_many("Wet rock wet LOOSE - rock", KNOWN, "thing") == (
        "wet rock",
        "wet",
        "loose-rock",
    )
    assert choose_many("wet Wet WET " * 500, KNOWN, "thing") == ("wet",)
    with pytest.raises(Refusal, match="no thing called “dry rock”"):
        choose_many("wet dry rock", KNOWN, "thing")


async def test_a_list_of_gear_has_a_limit(server):
    await server.start()
    await server.join(server.alice, "Mara")
    refusal = await server.run(server.gm, "gear add", character="party", item="cam," * 51)
    assert refusal.private
    assert "The limit is 50 things in a list" in refusal
