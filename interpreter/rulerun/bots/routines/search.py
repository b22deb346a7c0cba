"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each simulation starts from a sampled world, follows the tree by the UCB rule, adds a node, and
plays at random to the end of the deal. A seat's nodes do not depend on the others' secret moves.
"""

from rulerun.bots.routines.memory import given, tree
from rulerun.runtime.events import Status
from rulerun.runtime.routines.chance import settle, split
from rulerun.runtime.routines.memory import (
    bit_count,
    clear,
    copy,
    fixed,
    lowest_bit,
    pick_decision,
    run,
    score,
    scratch,
    shift_right,
    state,
)
from rulerun.runtime.routines.play import decide, list_moves, nth_card
from rulerun.sampler.routines.keys import Word
from rulerun.sampler.routines.memory import facts, known, world
from rulerun.sampler.routines.replay import random_word, roll
from rulerun.sampler.routines.rows import chosen_shape, spell_chosen


def plant(size: int) -> None:
    """Starts an empty tree, just after a replay."""
    clear(tree.key, size)
    score()
    for seat in range(fixed.players):
        tree.base[seat] = scratch.scores[seat]
    tree.size = size
    tree.nodes = 0
    tree.simulations = 0
    tree.work = 0
    tree.rewards = 0
    tree.deviations = 0
    tree.furthest = 0
    tree.spread = 1


def take_root() -> None:
    copy(tree.root, state.word, fixed.state_size)


def go_to_root() -> None:
    copy(state.word, tree.root, fixed.state_size)
    for seat in range(fixed.players):
        tree.history[seat] = seat
    tree.depth = 0
    tree.has_left = 0
    scratch.scripted = 0
    scratch.automatic = 0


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


def chosen_key() -> int:
    shape = chosen_shape()
    key = known.name[shape]
    for index in range(spell_chosen()):
        key = split(key, world.spelt_value[index])
    return key


def choose_cards(shape: int, offer: int) -> None:
    """Chooses a group one card at a time, so that a few simulations go a long way."""
    history = split(tree.history[state.subject], known.name[shape])
    group = 0
    for _ in range(known.spread[shape]):
        count = 0
        cards = offer
        while cards != 0:
            rest = cards & (cards - 1)
            tree.option[count] = split(history, group | (cards ^ rest))
            count += 1
            cards = rest
        card = nth_card(offer, select(bit_count(offer)))
        group |= 1 << card
        offer ^= 1 << card
    is_group = known.word_kind[shape * fixed.row + 1] == Word.GROUP
    scratch.chosen[1] = group if is_group else lowest_bit(group)


def choose_move() -> None:
    legal = list_moves()
    pick_decision(state.decision, 0)
    if legal == 1:
        return
    shape = chosen_shape()
    if known.spread[shape] != 0 and scratch.ways[scratch.chosen[0]] == legal:
        choose_cards(shape, scratch.offers[scratch.chosen[0]])
        return
    # Of very many moves, it weighs more as the search goes on. The step is a prime above any count.
    count = 48 + tree.simulations // 16
    count = count if count < given.options else given.options
    count = count if count < legal else legal
    for option in range(count):
        pick_decision(state.decision, option * 100003 % legal)
        key = chosen_key()
        tree.option[option] = split(tree.history[state.subject], key)
    pick_decision(state.decision, select(count) * 100003 % legal)


def remember_move() -> None:
    key = chosen_key()
    shape = chosen_shape()
    for seat in range(fixed.players):
        is_told = seat == state.subject or not given.is_secret[shape]
        tree.history[seat] = split(tree.history[seat], key if is_told else 0)


def squeezed(gain: int) -> int:
    """A gain as it is up to two million, and from there by its logarithm, so that sums fit."""
    size = gain if gain > 0 else -gain
    halvings = 0
    while shift_right(size, 21) != 0:
        size = shift_right(size, 1)
        halvings += 1
    size += halvings << 20
    return size if gain > 0 else -size


def reward_seats() -> None:
    """Turns `scratch.scores` into what each seat has gained on the table as a whole.

    An eighth of the table's gain still counts, so that seats which share one score seek it.
    """
    score()
    total = 0
    for seat in range(fixed.players):
        gain = squeezed(scratch.scores[seat] - tree.base[seat])
        scratch.scores[seat] = gain if fixed.highest_wins else -gain
        total += scratch.scores[seat]
    for seat in range(fixed.players):
        scratch.scores[seat] = 2048 * scratch.scores[seat] - 1792 * total // fixed.players


def back_up() -> None:
    for index in range(tree.depth):
        node = tree.path[index]
        tree.total[node] += scratch.scores[tree.mover[index]]
        tree.mean[node] = tree.total[node] // tree.visits[node]
    tree.rewards += scratch.scores[facts.seat]
    deviation = scratch.scores[facts.seat] - tree.rewards // tree.simulations
    deviation = deviation if deviation > 0 else -deviation
    tree.deviations += deviation
    tree.furthest = deviation if deviation > tree.furthest else tree.furthest
    # With the mean deviation alone, a move with a sure reward would soon end all exploring.
    tree.spread = 1 + tree.deviations // tree.simulations // 2 + tree.furthest // 4


def search(until: int, horizon: int) -> None:
    """Simulates until `tree.simulations` reaches `until`, each for at most `horizon` steps."""
    tree.is_final = 0
    while tree.simulations < until:
        tree.simulations += 1
        go_to_root()
        start = state.steps
        scratch.step_limit = start + horizon
        scratch.chance_key = random_word()
        scratch.bot_key = random_word()
        while state.status <= Status.SHUFFLE:
            if state.status == Status.SHUFFLE:
                settle()
            else:
                choose_move()
                remember_move()
                decide()
                scratch.automatic = tree.has_left
            run()
        tree.work += state.steps - start + 4
        reward_seats()
        back_up()


def choose_best() -> int:
    """Leaves the move that was tried most in `scratch.chosen`, and returns its decision."""
    go_to_root()
    tree.is_final = 1
    choose_move()
    return state.decision
