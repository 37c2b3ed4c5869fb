"""The things that a climber carries, and the slots that they take."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.campaign.names import fold
from rules.wording import plural

PACK_SLOTS = 12  # [R]
ENCUMBERED_OVER = 8  # [R]
WEBBING_FEET = 10
"""In each length, which is enough for one anchor."""
WORN_WEBBING = 5
"""The lengths that go over a shoulder, and so take no room in the pack [H]."""
THIRD = Fraction(1, 3)
TENTH = Fraction(1, 10)

PITON = "piton"
BOLT = "bolt"
CAM = "cam"
SCREW = "ice screw"
WEBBING = "webbing (10 ft)"
HAMMER = "hammer"
DRILL = "drill"
ICE_TOOL = "ice tool"
BELAY_DEVICE = "belay device"
SHOES = "climbing shoes (worn)"
CARRIED_SHOES = "climbing shoes (carried)"
CRAMPONS = "crampons (worn)"
CARRIED_CRAMPONS = "crampons (carried)"
NETTING = "insect netting"
TORCH = "torch"
OIL = "oil flask"
LANTERN = "lantern"
TENT = "tent"
WATERSKIN = "waterskin"

CLIMBING_GEAR = {
    "ice axe": Fraction(1),
    CARRIED_SHOES: Fraction(1),
    DRILL: Fraction(1),  # [H]
    BELAY_DEVICE: THIRD,
    HAMMER: THIRD,
    ICE_TOOL: THIRD,
    CARRIED_CRAMPONS: THIRD,
    CAM: THIRD,
    WEBBING: THIRD,
    PITON: TENTH,
    BOLT: TENTH,
    SCREW: TENTH,
    "harness": Fraction(0),
    "ascender": Fraction(0),
    "carabiner": Fraction(0),
    "prusik": Fraction(0),
    SHOES: Fraction(0),
    CRAMPONS: Fraction(0),
}
SUPPLIES = {
    LANTERN: Fraction(1),
    TENT: Fraction(1),
    WATERSKIN: Fraction(1),
    TORCH: THIRD,
    OIL: THIRD,
    NETTING: Fraction(0),
}
CATALOGUE = CLIMBING_GEAR | SUPPLIES
_ALSO_CALLED = {
    CAM: "nut",
    PITON: "spike",
    SCREW: "screw",
    WEBBING: "webbing, cordelette",
    HAMMER: "piton hammer, rock hammer",
    SHOES: "shoes, climbing shoes, pair of climbing shoes",
    CRAMPONS: "crampons, pair of crampons",
    NETTING: "netting, mosquito net, mosquito netting",
    BELAY_DEVICE: "rappel device",
    "ice axe": "ice ax",
    "ascender": "mechanical ascender, jumar",
    "carabiner": "karabiner",
    "prusik": "prusik knot",
    OIL: "oil, lamp oil, lantern oil, flask of oil, flask of lamp oil",
    LANTERN: "lamp, oil lamp, oil lantern",
    TENT: "pup tent",
    WATERSKIN: "water skin, wineskin, wine skin, water flask, water bottle, canteen",
}
SPELLINGS = {
    spelling: name
    for name in CATALOGUE
    for spelling in (name, *_ALSO_CALLED.get(name, name).split(", "))
}
SUNDRIES = {
    Fraction(3): "plate armour, plate mail, platemail",
    Fraction(2): "chain armour, chain mail, chainmail",
    Fraction(1): "leather armour, war hammer",
    TENTH: "candle, chalk, flint and steel, garlic, holy symbol, mirror, stake, tinderbox,"
    " tinder box, wolfsbane",
    Fraction(1, 20): "arrow, crossbow bolt, quarrel, sling bullet, sling stone",
    Fraction(1, 100): "coin, cp, sp, ep, gp, pp, copper piece, silver piece, gold piece, gold,"
    " silver, copper, gold coin, silver coin, copper coin",
    Fraction(0): "backpack, belt pouch, clothes, pouch, quiver, sack",
}
"""Things that no rule uses, by the slots of each. They keep the name that they were typed with."""


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    count: Annotated[int, Field(ge=1)]
    slots: Annotated[Fraction, Field(ge=0)]
    """For each one."""

    @property
    def worn(self) -> int:
        """How many of them are on the body, and so not in the pack."""
        if self.name == WEBBING:
            return min(self.count, WORN_WEBBING)
        return 0 if self.slots else self.count

    @property
    def load(self) -> Fraction:
        """The slots that they take together."""
        return self.slots * (self.count - self.worn)

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


Items = tuple[Item, ...]


def stock(name: str, count: int = 1) -> Item:
    return Item(name, count, CATALOGUE[name])


KIT = (
    stock("harness"),
    stock(SHOES),
    stock(BELAY_DEVICE),
    stock(HAMMER),
    stock(PITON, 20),
    stock(WEBBING, WORN_WEBBING),
)  # [H]


def many(name: str) -> str:
    """The name as it reads beside a count."""
    return f"{name}s" if name in (PITON, BOLT, CAM, SCREW, ICE_TOOL) else name


def show_amount(name: str, count: int) -> str:
    """'1 piton', '3 cams', '20 ft of webbing', 'torch ×2'."""
    if name == WEBBING:
        return f"{WEBBING_FEET * count} ft of webbing"
    if many(name) != name:
        return plural(count, name)
    return name if count == 1 else f"{name} ×{count}"


def singular(name: str) -> str:
    """A key on which 'Torches' and 'torch' agree."""
    return re.sub("e?s*$", "", fold(name))


def is_same(name: str, other: str) -> bool:
    """Under any of their spellings."""
    listed = {singular(spelling): singular(name) for spelling, name in SPELLINGS.items()}
    return len({listed.get(key, key) for key in map(singular, (name, other))}) == 1


def count_of(items: Iterable[Item], name: str) -> int:
    return sum(item.count for item in items if item.name == name)


def slots_of(items: Iterable[Item]) -> Fraction:
    return sum((item.load for item in items), Fraction(0))


def with_item(items: Items, added: Item) -> Items:
    if not count_of(items, added.name):
        return (*items, added)
    return _recounted(items, added.name, added.count)


def without_item(items: Items, name: str, count: int) -> Items:
    return _recounted(items, name, -count)


def _recounted(items: Items, name: str, change: int) -> Items:
    counted = (replace(i, count=i.count + change) if i.name == name else i for i in items)
    return tuple(item for item in counted if item.count > 0)
