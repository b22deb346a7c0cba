"""The nodes of the search's tree, and the choice among them."""

from rulerun.bots.routines.memory import given, tree
from rulerun.runtime.routines.memory import (
    shift_right,
    state,
)
from rulerun.sampler.routines.guesses import roll


def node_for(key: int) -> int:
    """Where the node is or, if its key there is 0, where it would go."""
    node = shift_right(key, 1) & (tree.size - 1)
    while tree.key[node] != 0 and tree.key[node] != key:
        node = (node + 1) & (tree.size - 1)
    return node


def promise(node: int) -> int:
    """The upper confidence bound, with the rewards' own spread as its scale."""
    if tree.is_final:
        return tree.visits[node]
    offered = tree.offered[node]
    visits = tree.visits[node]
    bonus = tree.spread * given.root_log[offered if offered < given.roots else given.roots - 1]
    # A move looks better as the play after it is learnt, so the first ones are tried more evenly.
    bonus = bonus if tree.depth > 0 else 5 * bonus
    while visits >= given.roots:
        visits = shift_right(visits, 2)
        bonus = shift_right(bonus, 1)
    return tree.mean[node] + shift_right(shift_right(bonus, 4) * given.over_root[visits], 16)


def select(count: int) -> int:
    """Which of so many of `tree.option` to take: one not yet tried, or else the most promising."""
    best = -1
    highest = 0
    chosen = 0
    untried = 0
    for option in range(count):
        node = node_for(tree.option[option] | 1)
        if tree.key[node] != 0:
            tree.offered[node] += 1
            value = promise(node)
            if untried == 0 and (best < 0 or value > highest):
                best = node
                highest = value
                chosen = option
        elif not tree.is_final:
            untried += 1
            if roll(untried) == 0:
                best = node
                chosen = option
    tree.has_left |= untried != 0 or tree.depth == given.depth
    if tree.is_final or tree.depth == given.depth or (untried != 0 and 2 * tree.nodes > tree.size):
        return chosen
    if untried != 0:
        tree.nodes += 1
        tree.key[best] = tree.option[chosen] | 1
        tree.visits[best] = 0
        tree.offered[best] = 1
        tree.total[best] = 0
        tree.mean[best] = 0
    tree.visits[best] += 1
    tree.path[tree.depth] = best
    tree.mover[tree.depth] = state.subject
    tree.depth += 1
    return chosen
