"""What a character remembers of a Veins pitch."""

from rules.campaign.character import Character
from rules.engine.scene import Scene
from rules.veins.leg import Leg

STUDIED = "study"
"""How deeply, as a place in STUDIES. It lasts for retries."""
CLIMBED = "climbed"
HOLDER = "rope held by"
"""Who held their rope on the last try, or NOBODY."""
START = "start"
"""Where help should leave someone who was heading down."""
NOBODY = 0


def remember(scene: Scene, character: Character, leg: Leg, subject: str, value: int) -> None:
    scene.update(
        character, memories=scene.current(character).remembering(leg.pitch, subject, value)
    )
