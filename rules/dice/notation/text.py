"""Rolls and their dice as plain text.

In a detail, (1) was dropped, 1→4 was rerolled or adjusted, 6! exploded, 14!! compounded,
8✓ is a success and 1✗ a failure.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.dice.notation.evaluation import Die, Sheet, Thrown, look_up
from rules.dice.notation.limits import MAX_DETAIL
from rules.dice.notation.tree import (
    FATE_FACES,
    Action,
    Bounded,
    Bracketed,
    Chain,
    Group,
    Modifier,
    Negated,
    Node,
    Pool,
    Roll,
    Stat,
)

# Tried in turn until the detail fits. No die takes less than three characters.
_DICE_SHOWN = (MAX_DETAIL // 3, 40, 30, 20, 10, 5, 2, 0)
# Comparisons that an action's spelling implies. The rest imply "=".
_IMPLIED = {
    Action.SUCCESS: ">=",
    Action.FAILURE: "<=",
    Action.KEEP_MATCHING: "",
}
_SCORES = {1: "✓", 0: "", -1: "✗"}


def expression(roll: Roll) -> str:
    """The roll in its usual spelling. Typed again, it means the same."""
    text = _node(roll.value, partial(_unrolled, in_target=False), tags=False)
    if check := roll.check:
        target = _node(check.target, partial(_unrolled, in_target=True), tags=False)
        text += f" {check.comparison} {target}"
    return text


def detail(node: Node, thrown: Sequence[Thrown], sheet: Sheet | None) -> str:
    """The expression with each pool's dice, as many of them as fit."""
    for shown in _DICE_SHOWN:
        text = _node(node, partial(_rolled, iter(thrown), shown, sheet), tags=True)
        if len(text) <= MAX_DETAIL:
            return text
    return text[: MAX_DETAIL - 1] + "…"


def _unrolled(leaf: Pool | Stat, in_target: bool) -> str:
    if isinstance(leaf, Pool):
        return _pool(leaf)
    unusual = " score" if leaf.is_score else " mod"
    return leaf.ability + ("" if leaf.is_score == in_target else unusual)


def _rolled(pools: Iterator[Thrown], shown: int, sheet: Sheet | None, leaf: Pool | Stat) -> str:
    if isinstance(leaf, Pool):
        return f"{_pool(leaf)} [{_dice(next(pools), shown)}]"
    return f"{leaf.ability} [{look_up(leaf, sheet):{'' if leaf.is_score else '+'}}]"


def _node(node: Node, leaf: Callable[[Pool | Stat], str], tags: bool) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, (Pool, Stat)):
        return leaf(node)
    if isinstance(node, Chain):
        text = _node(node.first, leaf, tags)
        for sign, part in node.rest:
            text += f" {'×' if sign == '*' else sign} {_node(part, leaf, tags)}"
        return text
    if isinstance(node, Group):
        parts = ", ".join(_node(part, leaf, tags) for part in node.parts)
        if node.keep == 1:
            return f"{'max' if node.highest else 'min'}({parts})"
        return f"{{{parts}}}{'kh' if node.highest else 'kl'}{node.keep}"
    inner = _node(node.inner, leaf, tags)
    if isinstance(node, Negated):
        return f"-{inner}"
    if isinstance(node, Bracketed):
        return f"({inner})"
    if isinstance(node, Bounded):
        return f"{inner} ({'min' if node.is_floor else 'max'} {node.bound})"
    return f"{inner} {node.tag}" if tags else inner


def _pool(pool: Pool) -> str:
    text = f"{pool.count}d{'F' if pool.faces == FATE_FACES else pool.faces[-1]}"
    for modifier in pool.modifiers:
        text += _modifier(modifier, pool.faces)
    return text


def _modifier(modifier: Modifier, faces: range) -> str:
    action, comparison, number = modifier.action, modifier.comparison, modifier.number
    if action is Action.EXPLODE and comparison == "=" and number == faces[-1]:
        return "!"
    if action is Action.COMPOUND:
        return "!!" if comparison == "=" else f"!!{number}"
    implied = comparison == _IMPLIED.get(action, "=") and number >= 0
    return f"{action}{'' if implied else comparison}{number}"


def _dice(thrown: Thrown, shown: int) -> str:
    if len(thrown.dice) <= max(shown, 1):
        return ", ".join([_die(die) for die in thrown.dice])
    if shown == 0:
        return f"… = {thrown.total}"
    first = ", ".join(map(_die, thrown.dice[:shown]))
    return f"{first}, … {len(thrown.dice) - shown} more = {thrown.total}"


def _die(die: Die) -> str:
    if die.kept and not (die.earlier or die.exploded or die.compounded or die.score):
        return str(die.face)
    earlier = die.earlier if len(die.earlier) <= 4 else (*die.earlier[:3], "…")
    text = (
        "→".join(map(str, (*earlier, die.face)))
        + ("!!" if die.compounded else "!" if die.exploded else "")
        + _SCORES[die.score]
    )
    return text if die.kept else f"({text})"
