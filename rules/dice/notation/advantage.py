"""Advantage and disadvantage: throw the d20 twice and keep one."""

from dataclasses import replace

from rules.dice.notation.tree import D20_FACES, Action, Chain, Group, Modifier, Node, Pool, Stat

D20 = Pool(1, D20_FACES)

_LEAVE_ONE_DIE = {Action.REROLL_ONCE, Action.REROLL, Action.MINIMUM, Action.MAXIMUM}


def doubled(d20: Pool, word: str) -> Pool:
    """The d20 with the advantage or disadvantage that `word` names."""
    keep = Action.KEEP_HIGHEST if word.startswith("adv") else Action.KEEP_LOWEST
    return Pool(2, d20.faces, (*d20.modifiers, Modifier(keep, 1)))


def with_edge(node: Node, word: str) -> Node | None:
    """The roll with its first lone d20 doubled, or None if it has no such die."""
    if isinstance(node, int | Stat | Group):
        return None
    if isinstance(node, Pool):
        lone = (node.count, node.faces) == (1, D20.faces)
        fits = all(modifier.action in _LEAVE_ONE_DIE for modifier in node.modifiers)
        return doubled(node, word) if lone and fits else None
    if isinstance(node, Chain):
        parts = [("", node.first), *node.rest]
        for index, (sign, part) in enumerate(parts):
            if changed := with_edge(part, word):
                parts[index] = (sign, changed)
                return Chain(parts[0][1], tuple(parts[1:]))
        return None
    inner = with_edge(node.inner, word)
    return replace(node, inner=inner) if inner else None
