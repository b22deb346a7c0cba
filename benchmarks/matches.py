"""What a move costs in a short match of Hearts, and in one ten times as long.

    python benchmarks/matches.py [--deals N] [CASE ...]

Times are CPU time. The short match is played ten times for each long one, and each figure is the
best of the rounds. The exit status is 1 if a ratio is over the target.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import rulerun
from rulerun.adapters import openspiel, pettingzoo

ROUNDS = 3
LONGER = 10
TARGET = 1.5

Match = Callable[[], int]
"""Plays one match, and gives the number of moves made."""
Case = Callable[[rulerun.Game], Match]
"""Gets ready, which is not timed."""


def hearts(deals: int) -> rulerun.Game:
    """No score reaches the target, so every deal is played."""
    return rulerun.load("hearts", 4, {"deals": deals, "target": 26 * deals + 1})


def first_move(view: dict[str, Any], moves: list[rulerun.Move]) -> rulerun.Move:
    """A user's bot that looks at what has just happened."""
    return moves[len(view["history"][-4:]) % len(moves)]


def simulated(game: rulerun.Game) -> Match:
    def match() -> int:
        summary = rulerun.simulate(game, 1, seed=0, seats=[first_move] * game.players, jobs=1)
        return round(summary.mean_decisions)

    return match


def stepped(choose: Callable[[rulerun.State], rulerun.Move], game: rulerun.Game) -> Match:
    def match() -> int:
        state = game.start(0)
        while not state.is_over:
            state.apply(choose(state))
        return state.move_count

    return match


def by_view(state: rulerun.State) -> rulerun.Move:
    return first_move(state.view(state.to_move), state.legal_moves())


def by_looking_ahead(state: rulerun.State) -> rulerun.Move:
    """Only clones that are thrown away are ever viewed."""
    trial, move = state.clone(), state.legal_moves()[0]
    trial.apply(move)
    trial.view(state.to_move)
    return move


def by_bot(bot: object, state: rulerun.State) -> rulerun.Move:
    """In a clone, as a front end asks."""
    return rulerun.bot_move(state.clone(), bot)


def in_pettingzoo(game: rulerun.Game) -> Match:
    env = pettingzoo.make(game)

    def match() -> int:
        env.reset(0)
        actions = 0
        while not env.terminations[env.agent_selection]:
            env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
            actions += 1
        return actions

    return match


def in_openspiel(game: rulerun.Game) -> Match:
    theirs = openspiel.make(game)

    def match() -> int:
        state, chooser = theirs.new_initial_state(), random.Random(0)
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
        return len(state.history())

    return match


CASES: dict[str, Case] = {
    "simulate": simulated,
    "view": partial(stepped, by_view),
    "look-ahead": partial(stepped, by_looking_ahead),
    "own-bot": partial(stepped, partial(by_bot, first_move)),
    "random-bot": partial(stepped, partial(by_bot, "random")),
    "search-bot": partial(stepped, partial(by_bot, "search:1")),
    "pettingzoo": in_pettingzoo,
    "openspiel": in_openspiel,
}


def cost(match: Match, times: int) -> float:
    """Microseconds a move."""
    started = time.process_time()
    moves = sum(match() for _ in range(times))
    return 1e6 * (time.process_time() - started) / moves


def compare(name: str, deals: int) -> float:
    short, long = (CASES[name](hearts(each)) for each in (deals, LONGER * deals))
    rounds = [(cost(short, LONGER), cost(long, 1)) for _ in range(ROUNDS)]
    early, late = min(each for each, _ in rounds), min(each for _, each in rounds)
    print(f"{name:<24}{early:>12,.0f}{late:>12,.0f}{late / early:>8.2f}", flush=True)
    return late / early


def main() -> int:
    parser = argparse.ArgumentParser(description="What a move costs as a match gets longer.")
    parser.add_argument("--deals", type=int, default=10, help="in the short match")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    given = parser.parse_args()
    if unknown := [name for name in given.cases if name not in CASES]:
        parser.error(f"no case is called {unknown[0]}")
    short, long = (f"{each} deals" for each in (given.deals, LONGER * given.deals))
    print(f"{'Microseconds a move':<24}{short:>12}{long:>12}{'Ratio':>8}")
    ratios = [compare(name, given.deals) for name in given.cases or CASES]
    return 1 if max(ratios) > TARGET else 0


if __name__ == "__main__":
    sys.exit(main())
