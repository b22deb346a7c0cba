"""Rulerun beside OpenSpiel's hand-written C++, interleaved in one run on one core.

Ours is whole deals of the shipped files, shuffle included, with their safety checks on. OpenSpiel's
is its fastest path: C++ random rollouts from a hand that is already dealt. Times are CPU seconds,
and each figure is the best of the rounds.
"""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import pyspiel

import rulerun

ROUNDS = 7
Run = Callable[[int], object]

ROLLOUTS: list[tuple[str, str, dict[str, object], str]] = [
    ("Hearts with passing", "hearts", {}, "hearts"),
    ("Euchre", "euchre", {}, "euchre"),
    ("Spades", "spades", {}, "spades"),
    ("Oh Hell, 10 cards", "oh_hell", {"cards": 10}, "oh_hell(players=4,num_tricks_fixed=10)"),
    ("Dou Dizhu", "dou_dizhu", {}, "dou_dizhu"),
]


def chance_action(state: Any, chooser: random.Random) -> int:
    """Every chance node of these games is uniform. Hearts' first says where cards are passed."""
    if not state.history() and str(state.get_game()).startswith("hearts"):
        return 1
    return int(chooser.choice(state.legal_actions()))


def their_rollouts(name: str) -> Run:
    game, chooser = pyspiel.load_game(name), random.Random(0)
    dealt = []
    for _ in range(10):
        dealt.append(state := game.new_initial_state())
        while state.is_chance_node():
            state.apply_action(chance_action(state, chooser))

    def run(games: int) -> None:
        evaluator = pyspiel.RandomRolloutEvaluator(games // len(dealt), 0)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 0, False)
        for state in dealt:
            bot.mcts_search(state)

    return run


def our_rollouts(name: str, options: dict[str, object]) -> Run:
    game = rulerun.load(name, 3 if name == "dou_dizhu" else 4, {"deals": 1, **options})
    return lambda games: rulerun.simulate(game, games, seed=0, jobs=1)


def their_steps() -> Run:
    game, chooser = pyspiel.load_game("hearts"), random.Random(0)

    def run(games: int) -> None:
        for _ in range(games):
            state = game.new_initial_state()
            state.apply_action(1)
            while not state.is_terminal():
                state.apply_action(chooser.choice(state.legal_actions()))
            state.returns()

    return run


def our_steps() -> Run:
    game, chooser = rulerun.load("hearts", 4, {"deals": 1}), random.Random(0)

    def run(games: int) -> None:
        for seed in range(games):
            state = game.start(seed)
            while not state.is_over:
                state.apply(chooser.choice(state.legal_moves()))
            _ = state.scores

    return run


def rate(run: Run, games: int) -> float:
    started = time.process_time()
    run(games)
    return games / (time.process_time() - started)


def compare(title: str, ours: Run, theirs: Run, games: int) -> None:
    ours(games)
    rounds = [(rate(ours, 4 * games), rate(theirs, games)) for _ in range(ROUNDS)]
    us, them = (max(column) for column in zip(*rounds, strict=True))
    print(f"{title:<32}{us:>12,.0f}{them:>12,.0f}{us / them:>8.2f}", flush=True)


def main(wanted: list[str]) -> None:
    print(f"{'Deals a second':<32}{'rulerun':>12}{'OpenSpiel':>12}{'Ratio':>8}")
    for title, name, options, peer in ROLLOUTS:
        if name in wanted or not wanted:
            compare(title, our_rollouts(name, options), their_rollouts(peer), 10_000)
    if "steps" in wanted or not wanted:
        compare("Hearts stepped from Python", our_steps(), their_steps(), 100)


if __name__ == "__main__":
    main(sys.argv[1:])
