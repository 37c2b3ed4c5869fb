"""Adding, dropping, giving and picking up gear."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.campaign import gear, limits, names
from rules.campaign.character import Character, Pack
from rules.campaign.gear import Item
from rules.campaign.larder import HALF_MEALS_A_DAY, MOST_DAYS, show_food
from rules.campaign.left_packs import all_packs, can_reach, show_where
from rules.campaign.load import food_room, show_load, strength
from rules.campaign.places import companions, height_on, require_together
from rules.campaign.rope import STANDARD_LENGTH, Rope, show_ropes
from rules.campaign.route import Dropped, Route
from rules.campaign.toml_values import read_slots
from rules.climbing.ruleset import RULESETS
from rules.dice.steps import NOTE, WARNING
from rules.engine.action import Action
from rules.engine.agreement import NeedsAgreement
from rules.engine.conditions import require_able
from rules.engine.packs import pick_up
from rules.engine.scene import Scene
from rules.engine.several import alike, anyone_named, for_each, said_once, show_names
from rules.engine.view import means_party, one_or_more, whoever
from rules.engine.waiting import require_can_give, require_can_repack, wait_for_giver
from rules.food.packs import pass_food, stock_up
from rules.gear.typed import FOOD, Thing, TypedRope, read_list, resembles
from rules.refusal import Refusal
from rules.request import Ref
from rules.wording import listing

LONGEST_ROPE = 1000


class AddGear(Action, kind="AddGear"):
    character: Ref = None
    item: str
    count: int | None = None
    slots: str | None = None

    def resolve(self, scene: Scene) -> None:
        self.give(scene, one_or_more(scene, self.character))

    def give(self, scene: Scene, party: Sequence[Character]) -> None:
        things = read_things(scene, self.item, self.count)
        self._note_doubts(scene, party[0], things)
        for character in party:
            require_can_repack(scene, character)
            added = [
                self._add(scene, scene.current(character), thing, in_list=len(things) > 1)
                for thing in things
            ]
        who = listing((character.name for character in party), most=4)
        gains = "gains" if len(party) == 1 else "each gain"
        _conclude(scene, f"{who} {gains} {listing(added, most=6)}", *party)

    def _note_doubts(self, scene: Scene, character: Character, things: list[Thing]) -> None:
        """A typo would otherwise make an item that no rule can use."""
        for thing in things:
            is_new = not (self.slots or thing.rope or carried(character, thing.name))
            if is_new and thing.name == gear.BOLT and not carried(character, gear.DRILL):
                scene.note(NOTE, "These bolts go in rock", "for the other sort, add crossbow bolts")
            unknown = is_new and thing.slots is None and thing.name != FOOD
            if unknown and (meant := resembles(thing.name, scene.campaign.house.catalogue)):
                scene.note(
                    NOTE,
                    f"“{thing.name}” is an item of your own, of 1 slot, and no use on a climb",
                    f"if you meant {meant}, use /gear drop and add it again",
                )

    def _add(self, scene: Scene, character: Character, thing: Thing, *, in_list: bool) -> str:
        count = thing.count or 1
        if thing.rope:
            return add_ropes(scene, character, thing.rope, count, may_soften=scene.is_gm)
        if thing.name == FOOD:
            return _add_food(scene, character, count * HALF_MEALS_A_DAY, what_fits=in_list)
        slots = None if self.slots is None else read_slots(self.slots)
        item = carried(character, thing.name)
        if item is None and thing.name in gear.CLIMBING_GEAR:
            item = scene.campaign.house.catalogue.stock(thing.name)
        if item is None:
            each = next(size for size in (slots, thing.slots, Fraction(1)) if size is not None)
            item = Item(names.new_name(thing.name, "item"), 1, each)
        elif slots not in (None, item.slots):
            raise Refusal(f"Each {item.name} takes {item.slots} of a slot. Use another name.")
        _receive(scene, character, replace(item, count=count))
        return gear.show_amount(item.name, count)


class DropGear(Action, kind="DropGear"):
    character: Ref = None
    item: str
    count: int | None = None

    def resolve(self, scene: Scene) -> None:
        def drop(character: Character) -> str:
            require_can_repack(scene, character)
            return _hand_over(scene, character, self.item, self.count, None)

        dropped = for_each(scene, one_or_more(scene, self.character), drop)
        _conclude(scene, said_once(dropped, "drops", "drop"), *(c for c, _ in dropped))


class GiveGear(Action, kind="GiveGear"):
    character: Ref = None
    to: Ref
    item: str
    count: int | None = None

    def resolve(self, scene: Scene) -> None:
        givers, receivers = one_or_more(scene, self.character), anyone_named(scene, self.to)
        if givers[1:] and receivers[1:]:
            raise Refusal("Name one giver or one receiver: several cannot give to several.")
        if givers[1:]:
            [to] = receivers
            given = for_each(scene, _but(givers, to), lambda c: self._give(scene, c, to))
            _conclude(scene, said_once(given, f"gives {to.name}", f"give {to.name}"), to)
            return
        [giver] = givers
        given = for_each(scene, _but(receivers, giver), lambda c: self._give(scene, giver, c))
        gifts = (
            f"{show_names(who)} {what}{' each' * (len(who) > 1)}"
            for what, who in alike(given).items()
        )
        _conclude(scene, f"{giver.name} gives {listing(gifts, most=4)}", *(c for c, _ in given))

    def _give(self, scene: Scene, giver: Character, receiver: Character) -> str:
        require_can_give(scene, giver, receiver)
        require_together(scene.campaign, giver, receiver, anywhere=scene.is_gm)
        wait_for_giver(scene, giver, receiver)
        return _hand_over(
            scene, scene.current(giver), self.item, self.count, scene.current(receiver)
        )


class TakeGear(Action, kind="TakeGear"):
    """Pick up what lies where they stand, or take from someone who is dead or down [R]."""

    character: Ref = None
    source: Ref = None
    item: str | None = None
    count: int | None = None

    def resolve(self, scene: Scene) -> None:
        if self.source is None and (self.item or self.count):
            raise Refusal("Say whom to take that from. Without it, all that lies here is taken.")
        bodies = self._bodies(scene)

        def fits(c: Character) -> bool:
            beside = any(c in companions(scene.campaign, body) for body in bodies)
            beside = beside or any(c.id == body.id and c.left_packs for body in bodies)
            return c.can("act") and (beside if bodies else _finds(scene, c))

        def take(taker: Character) -> str:
            if not bodies:
                return self._pick_up(scene, taker)
            taken = for_each(
                scene, bodies, lambda c: self._take_from(scene, c, scene.current(taker))
            )
            return listing(
                f"{what} from {'each of ' * (len(who) > 1)}{show_names(who)}"
                for what, who in alike(taken).items()
            )

        unnamed = self.character is None
        takers = (whoever(scene, None, fits),) if unnamed else one_or_more(scene, self.character)
        taken = for_each(scene, _but(takers, *(c for c in bodies if not c.left_packs)), take)
        verbs = ("takes", "take") if bodies else ("picks up", "pick up")
        _conclude(scene, said_once(taken, *verbs), *(taker for taker, _ in taken))

    def _bodies(self, scene: Scene) -> tuple[Character, ...]:
        """Here the party means all of it who are dead or down."""
        if isinstance(self.source, str) and means_party(self.source):
            if fallen := tuple(c for c in scene.campaign.characters.values() if not c.hp):
                return fallen
            raise Refusal("Nobody in the party is dead or down. They can use /gear give.")
        return () if self.source is None else anyone_named(scene, self.source)

    def _take_from(self, scene: Scene, body: Character, taker: Character) -> str:
        if body.hp and body.left_packs and not self.item:
            return _fetch(scene, body, taker)
        require_able(scene.campaign, taker)
        if body.hp or (body.away and not body.dead):
            raise Refusal(
                f"Things can be taken only from someone who lies dead or down. {body.name} can"
                " hand them over with /gear give or /food give."
            )
        require_together(scene.campaign, body, taker, anywhere=scene.is_gm)
        wait_for_giver(scene, body, taker)
        if self.item is None:
            taken = _strip(scene, body, taker)
        elif names.fold(self.item) == "food":
            taken = _take_food(scene, body, taker, self.count)
        else:
            taken = _hand_over(scene, body, self.item, self.count, taker)
        if not taken:
            raise Refusal(f"{body.name} has nothing of the kind that {taker.name} has room for.")
        return taken

    def _pick_up(self, scene: Scene, taker: Character) -> str:
        require_able(scene.campaign, taker)
        if not _finds(scene, taker):
            raise Refusal(
                f"Nothing lies where {taker.name} is. /party and /route show list what lies where."
            )
        here = _packs_by(scene, taker)
        found = _take_packs(scene, taker, [pair for pair in here if pair[0].id == taker.id] or here)
        for route, thing in _lying(scene, taker):
            scene.update(
                route, dropped=tuple(t for t in scene.current(route).dropped if t != thing)
            )
            _receive(scene, taker, thing.item)
            found.append(str(thing.item))
        if not found:
            raise Refusal(f"{taker.name} has no room for what lies here. Drop something first.")
        return listing(found)


def _but(party: tuple[Character, ...], *others: Character) -> tuple[Character, ...]:
    """Someone named alone stays, so that they are told why they cannot."""
    return tuple(character for character in party if character not in others) or party


def _finds(scene: Scene, finder: Character) -> bool:
    return bool(_lying(scene, finder) or _packs_by(scene, finder))


def read_things(
    scene: Scene, text: str, count: int | None, owner: Character | None = None
) -> list[Thing]:
    """The name of something that the owner carries is taken whole, however it reads."""
    if owner and (item := carried(owner, text)):
        return [Thing(item.name, count)]
    return read_list(text, count, scene.campaign.settings.units, scene.campaign.house.catalogue)


def _fetch(scene: Scene, owner: Character, taker: Character) -> str:
    """A GM can rule that the last one left is fetched, from wherever it lies [R]."""
    require_able(scene.campaign, taker)
    packs = [pack for pack in owner.left_packs if can_reach(scene.campaign, pack, taker)]
    if not (packs := packs or list(owner.left_packs[-1:] if scene.is_gm else ())):
        where = show_where(scene.campaign, owner, owner.left_packs[-1])
        raise Refusal(
            f"What {owner.name} left lies {where}. Go there, use /gear haul, or ask a GM to give"
            " this command, which rules that it is fetched."
        )
    if not _take_packs(scene, taker, [(owner, pack) for pack in packs]):
        raise Refusal(f"{taker.name} has no room for it. Drop something first.")
    return f"a {packs[0].noun}"


def _take_packs(scene: Scene, taker: Character, packs: list[tuple[Character, Pack]]) -> list[str]:
    """A cache is still its owner's to give [R]."""
    kept = {c.id: c for c, pack in packs if pack.cached and c.hp and not scene.may_spend(c)}
    if kept:
        deed = f"let {taker.name} have what {listing(c.name for c in kept.values())} cached"
        raise NeedsAgreement(taker, deed, kept.values())
    taken = (f"{c.name}'s {pack.noun}" for c, pack in packs if pick_up(scene, taker, c, pack))
    return list(dict.fromkeys(taken))


def _strip(scene: Scene, body: Character, taker: Character) -> str:
    ropes = scene.campaign.ropes_of(body)
    _pass_ropes(scene, ropes, taker)
    for item in body.items:
        _receive(scene, taker, item)
    scene.update(body, items=())
    taken = (
        "all the gear" if body.items else "",
        show_ropes(ropes, scene.campaign.settings.units),
        _take_food(scene, body, taker),
    )
    return listing(filter(None, taken))


def _take_food(scene: Scene, body: Character, taker: Character, days: int | None = None) -> str:
    amount = min(days * HALF_MEALS_A_DAY if days else body.larder.total, body.larder.total)
    amount = min(amount, food_room(scene.campaign, taker))
    pass_food(scene, body, taker, amount)
    return f"{show_food(amount)} of food" if amount else ""


def _pass_ropes(scene: Scene, ropes: Iterable[Rope], receiver: Character | None) -> None:
    for rope in ropes:
        if receiver:
            scene.update(rope, carrier=receiver.id)
        else:
            scene.remove(rope)


def _lying(scene: Scene, finder: Character) -> list[tuple[Route, Dropped]]:
    return [
        (route, thing)
        for route in scene.campaign.routes.values()
        for thing in route.dropped
        if thing.height == height_on(scene.campaign, finder, route)
    ]


def _packs_by(scene: Scene, finder: Character) -> list[tuple[Character, Pack]]:
    packs = all_packs(scene.campaign)
    return [(owner, pack) for owner, pack in packs if can_reach(scene.campaign, pack, finder)]


def carried(character: Character, name: str) -> Item | None:
    key = gear.singular(name)
    return next((item for item in character.items if gear.singular(item.name) == key), None)


def _receive(scene: Scene, character: Character, item: Item) -> None:
    items = gear.with_item(scene.current(character).items, item)
    advice = "Drop something first."
    limits.require_room(len(items), limits.KINDS_OF_ITEM, "kinds of item each", advice)
    limits.require_room(gear.count_of(items, item.name), limits.ITEM_COUNT, "of one item", advice)
    scene.update(character, items=items)


def _add_food(scene: Scene, character: Character, amount: int, *, what_fits: bool) -> str:
    """A published pack's ten days of rations should not cost the rest of its list."""
    if what_fits and amount > (room := food_room(scene.campaign, character)):
        scene.note(
            WARNING,
            f"{character.name} has no room for {show_food(amount - room)} of the food",
            f"they carry at most {MOST_DAYS * strength(scene.campaign, character)} days",
        )
        amount = room
    stock_up(scene, character, amount)
    return f"{show_food(amount)} of food" if amount else "no food"


def require_rope_length(feet: int | None) -> None:
    if feet is not None and not 1 <= feet <= LONGEST_ROPE:
        raise Refusal(f"A rope is from 1 to {LONGEST_ROPE:,} ft long.")


def add_ropes(
    scene: Scene, character: Character, typed: TypedRope, count: int, may_soften: bool
) -> str:
    campaign = scene.campaign
    kind = typed.kind or RULESETS[campaign.rules].usual_rope
    length = STANDARD_LENGTH[kind] if typed.length is None else typed.length
    require_rope_length(length)
    limits.require_room(len(campaign.ropes) + count, limits.ROPES, "ropes", "Drop some first.")
    softens = typed.kind == "dynamic" and may_soften
    ropes = [
        scene.put(Rope(scene.new_id(), kind, length, character.id, softens=softens))
        for _ in range(count)
    ]
    return show_ropes(ropes, campaign.settings.units)


def _hand_over(
    scene: Scene, giver: Character, text: str, count: int | None, receiver: Character | None
) -> str:
    """Take things from a character, one of each unless told, and pass them on or lose them."""
    things = read_things(scene, text, count, giver)
    return listing([_part_with(scene, scene.current(giver), thing, receiver) for thing in things])


def _part_with(scene: Scene, giver: Character, thing: Thing, receiver: Character | None) -> str:
    name, count = thing.name, thing.count or 1
    if name == FOOD:
        raise Refusal("Food is kept apart from gear: use /food give, or /food add with a minus.")
    if thing.rope:
        ropes = [rope for rope in scene.campaign.ropes_of(giver) if thing.rope.fits(rope)]
        require_enough(giver, len(ropes), count, name)
        _pass_ropes(scene, ropes[:count], receiver)
        return show_ropes(ropes[:count], scene.campaign.settings.units)
    item = carried(giver, name) or names.find(name, giver.items, f"item in {giver.name}'s pack")
    require_enough(giver, item.count, count, gear.many(item.name))
    scene.update(giver, items=gear.without_item(giver.items, item.name, count))
    if receiver:
        _receive(scene, receiver, replace(item, count=count))
    return gear.show_amount(item.name, count)


def require_enough(character: Character, has: int, wants: int, name: str) -> None:
    if wants > has:
        raise Refusal(f"{character.name} has {has or 'no'} {name}. /gear list shows their pack.")


def _conclude(scene: Scene, title: str, *carriers: Character) -> None:
    scene.title = title
    loads = [(c, show_load(scene.campaign, scene.update(c))) for c in carriers]
    scene.conclude(f"{said_once(loads, 'carries', 'carry')}.")
