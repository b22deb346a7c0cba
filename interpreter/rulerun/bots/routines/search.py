"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each simulation starts from a sampled world, follows the tree by the UCB rule, adds a node, and
plays at random to the end of the deal. A seat's nodes do not depend on the others' secret moves.
"""

from rulerun.bots.routines.choosing import choose_move, chosen_key
from rulerun.bots.routines.memory import given, tree
from rulerun.runtime.events import Status
from rulerun.runtime.routines.chance import settle, split
from rulerun.runtime.routines.memory import (
    clear,
    copy,
    fixed,
    run,
    score,
    scratch,
    shift_right,
    state,
)
from rulerun.runtime.routines.play import decide
from rulerun.sampler.routines.guesses import random_word
from rulerun.sampler.routines.memory import facts
from rulerun.sampler.routines.rows import chosen_shape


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
