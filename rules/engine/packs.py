"""Putting a pack down, hauling it and picking it up again."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.campaign import gear, limits
from rules.campaign.character import Character, Haul, Pack, Place
from rules.campaign.clock import Duration, seconds_to_cover
from rules.campaign.larder import Larder
from rules.campaign.left_packs import all_packs, can_reach, lies_near
from rules.campaign.lengths import Length
from rules.campaign.load import food_room, pack_slots
from rules.campaign.places import (
    height_on,
    is_committed,
    nearest_site,
)
from rules.campaign.rope import Rope
from rules.campaign.route import Route
from rules.campaign.state import Campaign
from rules.dice.steps import TIME, WARNING
from rules.engine.conditions import end_timed_conditions
from rules.engine.scene import Scene
from rules.engine.sites import site_under
from rules.text import say

NO_WAY_BACK = "A crossing has no way back, so once you move on only a GM can have it fetched"


def put_down(
    scene: Scene,
    owner: Character,
    in_use: Mapping[str, int] | None = None,
    ropes_in_use: Collection[Rope] = (),
    haul: Haul | None = None,
    gap: Fraction = Fraction(0),
) -> None:
    """Everything that is neither worn nor in use stays where they stand [R]."""
    if scene.campaign.settings.gear == "on":
        pack = whole_pack(scene, owner, in_use or {}, ropes_in_use)
        leave_pack(scene, owner, replace(pack, haul=haul, gap=round(gap)))


def whole_pack(
    scene: Scene, owner: Character, in_use: Mapping[str, int], ropes_in_use: Collection[Rope] = ()
) -> Pack:
    owner = scene.current(owner)
    items = owner.items
    for item in owner.items:
        items = gear.without_item(items, item.name, max(item.worn, in_use.get(item.name, 0)))
    ropes = tuple(rope for rope in scene.campaign.ropes_of(owner) if rope not in ropes_in_use)
    return Pack(owner.place, items, ropes, owner.larder)


def leave_pack(scene: Scene, owner: Character, pack: Pack, out_of_reach: int = 0) -> None:
    """Its contents lie where they stand, to be had again after `out_of_reach` seconds."""
    if pack.is_empty:
        return
    owner = scene.current(owner)
    advice = "Fetch one first, or carry this one."
    limits.require_room(len(owner.left_packs) + 1, limits.LEFT_PACKS, "packs left each", advice)
    pack = replace(pack, place=underfoot(scene, owner), left=owner.time + out_of_reach)
    if scene.campaign.obstacles_of(owner) and not pack.haul:
        scene.note(WARNING, f"{owner.name}'s {pack.noun} stays here", NO_WAY_BACK)
    kept = owner.items
    for item in pack.items:
        kept = gear.without_item(kept, item.name, item.count)
    for rope in pack.ropes:
        scene.remove(rope)
    larder = owner.larder.minus(pack.larder.packed, pack.larder.foraged)
    scene.update(owner, items=kept, larder=larder, left_packs=(*owner.left_packs, pack))


def underfoot(scene: Scene, owner: Character) -> Place:
    if is_committed(scene.campaign, owner):
        return replace(owner.place, line=None, site=nearest_site(scene.campaign, owner))
    return Place(site=site_under(scene, owner))


def cross_gap(scene: Scene, character: Character, feet: Fraction) -> Pack | None:
    """A jump or a short swim stays within one place, so going as far again is going back [R].

    Returns a pack of theirs that this leaves behind them.
    """
    character, behind = scene.current(character), None
    for owner, pack in list(all_packs(scene.campaign)):
        if pack.gap and pack.gap == round(feet) and lies_near(scene.campaign, pack, character):
            crossed = replace(pack, beyond=tuple(sorted({*pack.beyond} ^ {character.id})))
            _swap(scene, owner, pack, crossed)
            if owner.id == character.id and owner.id in crossed.beyond:
                behind = crossed
    return behind


def pick_up(scene: Scene, taker: Character, owner: Character, pack: Pack) -> bool:
    """What they have no room for stays. False if that is all of it."""
    taker = scene.current(taker)
    items, no_room = taker.items, []
    for item in pack.items:
        more = gear.with_item(items, item)
        if len(more) > limits.KINDS_OF_ITEM or gear.count_of(more, item.name) > limits.ITEM_COUNT:
            no_room.append(item)
        else:
            items = more
    stowed = pack.larder
    larder = replace(taker.larder, weightless=max(taker.larder.weightless, stowed.weightless))
    room = food_room(scene.campaign, taker)
    packed = min(stowed.packed, room + larder.weightless - taker.larder.weightless)
    foraged = min(
        stowed.foraged, food_room(scene.campaign, replace(taker, larder=larder.plus(packed)))
    )
    if items == taker.items and not (pack.ropes or packed or foraged):
        return False
    scene.update(taker, items=items, larder=larder.plus(packed, foraged))
    scene.wait_until([taker], pack.left)
    for rope in pack.ropes:
        lender = rope.owner or (None if owner.id == taker.id else owner.id)
        scene.put(replace(rope, id=scene.new_id(), carrier=taker.id, owner=lender, line=None))
    food = Larder(stowed.packed - packed, stowed.foraged - foraged)
    rest = replace(pack, items=tuple(no_room), ropes=(), larder=food)
    _swap(scene, owner, pack, rest if no_room or food.total else None)
    return True


def gather_packs(scene: Scene) -> None:
    """Whoever is able hauls their pack after the pitch, or picks it up on coming back [R]."""
    end_timed_conditions(scene)  # Or someone who has just recovered would do so an action late.
    for owner, pack in list(all_packs(scene.campaign)):
        pack = _swap(scene, owner, pack, _as_it_lies(scene, owner, pack)) or pack
        campaign, owner = scene.campaign, scene.current(owner)
        if not owner.can("act") or campaign.prompt_for(owner):
            continue
        if pack.haul and _height_of(scene, owner, pack.haul) == pack.haul.goal:
            pack = _haul(scene, owner, pack, pack.haul)
        is_there = not pack.cached and pack.left <= scene.current(owner).time
        if is_there and can_reach(scene.campaign, pack, owner):
            pick_up(scene, owner, owner, pack)


def _as_it_lies(scene: Scene, owner: Character, pack: Pack) -> Pack:
    """Its route may have been shortened or removed, or its owner may have left the pitch."""
    if pack.place.route:
        route = scene.campaign.routes.get(pack.place.route)
        if route is None:
            pack = replace(pack, place=Place(site=pack.place.site))
        elif pack.place.height > route.height:
            pack = replace(pack, place=Place(site=route.top_site))
    if haul := pack.haul:
        height, (low, high) = _height_of(scene, owner, haul), sorted((haul.start, haul.goal))
        if height is None or not low <= height <= high:
            pack = replace(pack, haul=None)
    return pack


def _height_of(scene: Scene, owner: Character, haul: Haul) -> float | None:
    route = scene.campaign.routes.get(haul.route)
    return height_on(scene.campaign, owner, route) if route else None


def _haul(scene: Scene, owner: Character, pack: Pack, haul: Haul) -> Pack:
    route, slots = scene.campaign.routes[haul.route], pack_slots(scene.campaign, pack)
    pull(scene, owner, "their pack", slots, route, haul.start, haul.goal)
    return bring(scene, owner, pack, owner)


def haul_seconds(campaign: Campaign, slots: Fraction, feet: float) -> int:
    """For each full pack's worth of slots, or part of one [R]."""
    loads = max(1, ceil(slots / campaign.house.load.overburdened_over))
    return loads * seconds_to_cover(feet, campaign.house.hauling.feet_a_minute)


def pull(
    scene: Scene, hauler: Character, what: str, slots: Fraction, route: Route, *ends: float
) -> None:
    """Spend the time that a load takes on a rope, from one height to another, and tell of it."""
    (start, goal), house = ends, scene.campaign.house
    feet, seconds = abs(goal - start), haul_seconds(scene.campaign, slots, abs(goal - start))
    scene.spend([hauler], seconds)
    verb = "lowers" if route.level(goal) < route.level(start) else "hauls"
    text = say(
        "{} {} {} {} on a rope: {}", hauler.name, verb, what, Length(feet), Duration(seconds)
    )
    speed, full = Length(house.hauling.feet_a_minute), house.load.overburdened_over
    scene.note(TIME, text, say("{} a minute for each {} slots", speed, full))


def bring(scene: Scene, owner: Character, pack: Pack, hauler: Character) -> Pack:
    """It has been hauled, and lies at the hauler's feet."""
    hauler = scene.current(hauler)
    place = underfoot(scene, hauler)
    hauled = replace(pack, place=place, haul=None, left=hauler.time, gap=0, beyond=())
    _swap(scene, owner, pack, hauled)
    return hauled


def _swap(scene: Scene, owner: Character, old: Pack, new: Pack | None) -> Pack | None:
    if new != old:
        packs = list(scene.current(owner).left_packs)
        index = packs.index(old)
        packs[index : index + 1] = [new] if new else []
        scene.update(owner, left_packs=tuple(packs))
    return new
