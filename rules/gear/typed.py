"""Gear as people type or paste it: '3 cams and a drill', 'Rope, hemp (50 feet)', 'Torches (6)'."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

from rules.campaign import gear, limits, names
from rules.campaign.gear import Catalogue
from rules.campaign.lengths import LENGTH_IN_TEXT, parse_feet
from rules.campaign.rope import Rope, RopeKind
from rules.campaign.settings import Units
from rules.refusal import Refusal

FOOD = "food"
_ROPE = "rope"
_ROPE_KINDS: dict[str, RopeKind] = {
    "dynamic": "dynamic",
    **dict.fromkeys(("static", "hemp", "hempen", "silk", "silken", "manila"), "static"),
}
_FOOD_WORDS = "food, rations, provisions, food rations"
# Words that leave a thing what it is. Any other makes it something else, as with a rope ladder.
_DESCRIPTIONS = (
    "a an of x long coil length pack bundle set each iron steel metal wood wooden small large"
    " standard common normal basic ordinary spare empty full hooded bullseye trail dry dried"
    " preserved unpreserved fresh travel worth nylon climbing hand sized tipped pint"
    " military per fine traveler traveller"
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"dozen": 12}
_N = rf"(\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}|{'|'.join(_NUMBERS)})"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# A paste loses its line breaks, which leaves a bullet or a capital after a bracket to go by.
_BREAK = re.compile(r"((?:;|,(?!\d)|(?<!\d),|•|(?<!\S)[*+-] |(?<=\)) (?=[A-Z]))(?![^()]*\)))")
# A published pack is its contents, in brackets or in a sentence or two.
_PACK = _pattern(r"(?<![^,;])[^,;()]*\b(?:pack|kit) \(((?:[^(),]*,){2}[^()]*)\)")
_PROSE = _pattern(
    r"(?:^|\. )(?:the pack |it )?(?:also )?(?:includes|contains|has)\b:?| containing\b"
    r"| (?:strapped to|on) the side(?: of it)?|\.$"
)
_SPELT_OUT = _pattern(rf"\b(?:{'|'.join(_NUMBERS)}) \((\d+)\)")
_AND = _pattern(r"( (?:and|&|with) (?![^()]*\)))")
_OPENING = _pattern(
    r"^(?:and )?(?:an? )?(?:(?:quiver|case|pouch|bag|box|pack) (?:of|with) (?=\d))?"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_PRICE = _pattern(r"(?<![\w.])\d[\d.,]* ?(?:[csegp]p|lbs?|kg|cn)\b\.?")
_SIZE = _pattern(rf"\b{_N}[ -]?(?:person|man|handed|hours?|hr|mm|pints?)\b")
_DAYS = _pattern(rf"(?:(?<![\w.,/])(?:{_N}[ -]?))?(?<![a-z])(day|week)s?\b(?:['’]s?)?")
_COUNT = _pattern(
    rf"^{_N}(?: ?[x×])? (?!foot |feet )|(?<!\S)[x×] ?{_N}\b|(?<=[a-z])×{_N}$|(?<= ){_N}[x×](?!\S)"
    rf"|(?<=[(\[,:]) ?(?:\w+ of |x)?{_N}(?:[ -](?:pack|flasks?|uses|count))?(?=[)\]]|, |$)"
)
_LAST_NUMBER = re.compile(r" (\d{1,9})$")
_LEFT_OVER = re.compile(r"[(\[][ ,]*[)\]]|[ ,:]+(?=[)\]]|$)|(?<=\()[ ,]+")
_LITRES = _pattern(r"(\d{0,4}\.?\d) ?(?:l|litres?|liters?) (?:of )?water")
_SHORTEST_BARE_ROPE = 10


@dataclass(frozen=True, slots=True)
class TypedRope:
    """As much as was said about it."""

    kind: RopeKind | None
    length: int | None

    def fits(self, rope: Rope) -> bool:
        return self.kind in (None, rope.kind) and self.length in (None, rope.length)


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    """The catalogue's, `FOOD`, or as it was typed."""
    count: int | None = None
    """Days, for food."""
    slots: Fraction | None = None
    """For each, if it is a thing that we know."""
    rope: TypedRope | None = None


_PLAIN = {gear.singular(word) for word in (*_DESCRIPTIONS.split(), *_ROPE_KINDS)}


def _words(text: str) -> tuple[str, ...]:
    """What a thing is, so that 'Iron Spikes' and 'spike' agree."""
    words = re.findall(r"[^\W_]+", text.lower().replace("armor", "armour").replace("&", " and "))
    return tuple(word for word in map(gear.singular, words) if word and word not in _PLAIN)


Known = Mapping[tuple[str, ...], Thing]


@lru_cache(maxsize=64)
def _known(catalogue: Catalogue) -> Known:
    spellings, slots_for = catalogue.spellings, catalogue.slots_for
    known = {
        **{_words(name): Thing("", slots=slots_for(name)) for name in catalogue.slots},
        **{_words(s): Thing(name, slots=slots_for(name)) for s, name in spellings.items()},
        **{_words(name): Thing(FOOD) for name in _FOOD_WORDS.split(", ")},
        _words(_ROPE): Thing(_ROPE),
    }
    return {words: thing for words, thing in known.items() if words}


def read_list(text: str, count: int | None, units: Units, catalogue: Catalogue) -> list[Thing]:
    """`count` is that of the command's own option."""
    listed = _PROSE.sub(";", _PACK.sub(r"\1", _SPELT_OUT.sub(r"\1", names.tidy(text))))
    parts = _split(listed, _known(catalogue))
    limits.require_room(len(parts), limits.KINDS_OF_ITEM, "things in a list", "Split it up.")
    things = [_read_one(part, units, catalogue) for part in parts or [""]]
    if count and any(thing.count for thing in things):
        raise Refusal("The count is given twice. Leave it out of the item's name.")
    return [replace(thing, count=count) if count else thing for thing in things]


def resembles(name: str, catalogue: Catalogue) -> str | None:
    """The gear that an unknown name may have been meant for, by a word of it or a slip."""
    known = {gear.singular(s): listed for s, listed in catalogue.spellings.items()}
    known |= {gear.singular(_ROPE): _ROPE, "ration": FOOD, FOOD: FOOD}
    close = get_close_matches(gear.singular(name), known, n=1, cutoff=0.8)
    return next((known[word] for word in (*close, *_words(name)) if word in known), None)


def _split(text: str, known: Known) -> list[str]:
    """A part that only describes the one before stays with it, as in 'Lantern, hooded'."""
    parts: list[str] = []
    pieces = ["", *_BREAK.split(text)]
    for gap, piece in zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True):
        if not piece:
            continue
        if parts and (
            not _words(_nouns(piece)) or (gap == "," and _is_inverted(parts[-1], piece, known))
        ):
            parts[-1] += f"{' +' if gap == '+ ' else ','} {piece}"
        else:
            parts.append(piece)
    return [piece for part in parts for piece in _split_at_and(part, known)]


def _is_inverted(head: str, tail: str, known: Known) -> bool:
    """'Armour, plate' is one thing, but 'lantern, oil' is two."""
    if re.match(r"\d", head) or (_lookup(head, known) and _lookup(tail, known)):
        return False
    return _words(_nouns(tail)) + _words(_nouns(head)) in known


def _split_at_and(text: str, known: Known) -> list[str]:
    """'Mortar and pestle' is one thing, since neither part is known gear."""
    text = _OPENING.sub("", text)
    pieces = _AND.split(text)[::2]
    if len(pieces) == 1 or _lookup(text, known) or not any(_lookup(p, known) for p in pieces):
        return [text]
    return [_OPENING.sub("", piece) for piece in pieces]


def _nouns(text: str) -> str:
    """Without its amounts. A price goes too, unless the thing is money."""
    if _words(unpriced := _PRICE.sub(" ", text)):
        text = names.tidy(unpriced)
    for amount in (LENGTH_IN_TEXT, _SIZE, _DAYS, _COUNT, _LAST_NUMBER):
        text = amount.sub(" ", text)
    return re.sub(r"^\d+(?=[csegp]p\b)|^\d+$", "", text)


def _lookup(text: str, known: Known) -> Thing | None:
    """By all its words, turned round or as they stand, or else by those outside brackets."""
    nouns = _nouns(text)
    head, *tail = re.split(r"[,(]", nouns, maxsplit=1)
    readings = " ".join((*tail, head)), nouns, _BRACKETS.sub(" ", nouns)
    return next((known[words] for words in map(_words, readings) if words in known), None)


def _read_one(text: str, units: Units, catalogue: Catalogue) -> Thing:
    if (water := _LITRES.fullmatch(text)) and (halves := round(2 * float(water[1]))):
        return Thing(gear.WATER, halves, catalogue.slots[gear.WATER])
    if (name := catalogue.usual_name(text)) in catalogue.slots:
        return Thing(name if name in catalogue.spellings else text, slots=catalogue.slots[name])
    known = _lookup(text, _known(catalogue))
    if known and _words(unpriced := _PRICE.sub(" ", text)):
        text = names.tidy(unpriced)
    name, count = _counted(re.sub(r"^(\d+)([csegp]p)$", r"\1 \2", text), known is not None)
    if known is None or not known.name:
        return Thing(name, count, known.slots if known else None)
    length = LENGTH_IN_TEXT.search(name)
    feet = parse_feet(length[0], units) if length and known.name in (_ROPE, gear.WEBBING) else None
    if known.name == _ROPE:
        return _rope(text, name, count, feet, units)
    if known.name == gear.WEBBING and feet is not None:
        count = (count or 1) * max(1, round(feet / gear.WEBBING_FEET))
    if known.name == FOOD and (span := _DAYS.search(name)):
        count = (count or 1) * _number(span[1] or "1") * (7 if span[2].lower() == "week" else 1)
    return replace(known, count=count)


def _counted(text: str, is_known: bool) -> tuple[str, int | None]:
    """The 10 of '10 torches' is a count, but that of '10 ft pole' is part of the name."""
    measures = {m.start() for p in (LENGTH_IN_TEXT, _SIZE, _DAYS) for m in p.finditer(text)}
    found = [m for m in _COUNT.finditer(text) if m.start(m.lastindex or 0) not in measures]
    if not is_known:
        # 'Caltrops (20)' is one bag of them, and not twenty slots.
        found = [match for match in found if not text[match.end() :].startswith((")", "]"))]
    elif not found:
        found = list(_LAST_NUMBER.finditer(text))
    counts = {_number(match[match.lastindex or 0]) for match in found}
    if 0 in counts or len(counts - {1}) > 1:
        raise Refusal(f"How many is “{text[:60]}”? Give one count, of 1 or more.")
    for match in reversed(found):
        text = text[: match.start()] + text[match.end() :]
    return (names.tidy(_LEFT_OVER.sub("", text)) if found else text), max(counts, default=None)


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(text.replace(",", ""))


def _rope(text: str, name: str, count: int | None, feet: int | None, units: Units) -> Thing:
    """'50 rope' and 'Rope (50)' are lengths. Ten ropes are '10 ropes' or 'rope x10'."""
    words = re.findall(r"[a-z]+|×", text.lower())
    is_count = feet is not None or {"ropes", "x", "×"} & {*words}
    if count and count >= _SHORTEST_BARE_ROPE and not is_count:
        name, count, feet = text, None, parse_feet(str(count), units)
    kind = next((kind for word, kind in _ROPE_KINDS.items() if word in words), None)
    return Thing(name, count, rope=TypedRope(kind, feet))
