"""The Veins rules for a lone, unroped climber, written again in icepool. An abseil goes down."""

from icepool import Die, d

FALL_DIE = {2: 6, 3: 6, 4: 8, 5: 10, 6: 12, 7: 20, 8: 50}
NONE = Die([0])


def fall_damage(feet):
    tens = int(feet // 10)
    return NONE if tens == 0 else d(6) if tens == 1 else d(6) * d(FALL_DIE.get(tens, 100))


def ends(ending, damage=NONE):
    return damage.map(lambda amount: (ending, amount, False))


def roll(target, passed, failed, hard=False):
    def passes(number):
        return number < target and not (hard and int(f"{number:02}"[::-1]) >= target)

    return (d(100) - 1).map(passes).if_else(passed, failed)


def abseil(failed, **_):
    slip = 10 * ("DEX" in failed)
    if "INT" in failed:
        if "WIS" in failed:
            return ends("fall", fall_damage(slip + 10))
        return ends("undecided", fall_damage(slip))
    return ends("fall", d(6)) if slip else ends("success" if failed else "safe")


def slope(failed, target, fall):
    if "STR" in failed:
        return ends("fall", fall // 3)
    if failed - {"CHA"} == {"DEX"}:
        return roll(target, ends("success"), ends("undecided"), hard=True)
    return ends("safe")


def hard(failed, target, fall):
    if {"DEX", "INT"} <= failed:
        return ends("fall", fall)
    if {"INT", "WIS"} <= failed:
        return ends("safe")
    if not failed & {"STR", "DEX"}:
        return ends("success" if "WIS" in failed else "safe")
    onward = roll(target, ends("safe" if "INT" in failed else "success"), ends("undecided"), True)
    return (
        (d(20) > d(6)).if_else(ends("fall", fall), onward) if {"STR", "DEX"} <= failed else onward
    )


def very_hard(failed, target, fall):
    demands = failed - {"CHA"}
    if len(demands) > 1:
        return ends("fall", fall)
    if demands & {"STR", "INT"}:
        return roll(target, ends("success"), ends("fall", fall), hard=True)
    if demands:
        return roll(target, ends("success" if "WIS" in demands else "safe"), ends("undecided"))
    return ends("safe")


def human_limit(failed, target, fall):
    return ends("fall", fall)


def superhuman(failed, target, fall):
    """With AC 12 and a save against death of 13."""
    damage = fall + (d(6) @ (d(20) >= 12).if_else(d(6), 0) if "WIS" in failed else 0)
    lives, dies = ends("fall", damage), damage.map(lambda amount: ("fall", amount, True))
    return (d(20) >= 13).if_else(lives, dies) if "DEX" in failed else lives


def attempt(grade, scores, target, feet):
    """A die of (ending, damage, dead)."""
    chart = (abseil, slope, hard, very_hard, human_limit, superhuman)[grade - 1]

    def read(face):
        failed = [name for name in ("STR", "DEX", "INT", "WIS", "CHA") if face >= scores[name]]
        applied = set(failed if face >= scores["CON"] else failed[:1])
        return (
            chart(applied, target=target, fall=fall_damage(feet / 2)) if applied else ends("safe")
        )

    return roll(target, ends("success"), d(20).map(read))
