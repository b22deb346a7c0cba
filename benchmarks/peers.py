"""Rulerun beside hand-written C++, interleaved in one run on one core.

`rollouts`, or the names of games: random play at every game that OpenSpiel has too. Ours is whole
deals of the shipped files, shuffle included, with their safety checks on. OpenSpiel's is its
fastest path: C++ random rollouts from a hand that is already dealt.

`python`: stepping and observing from Python, as a researcher would. The last row needs EnvPool
(`pip install envpool`), which nothing else does.

Times are CPU seconds, and each figure is the best of the rounds.
"""

import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from statistics import fmean
from typing import Any

import numpy as np
import pyspiel

import rulerun

ROUNDS = 7
SECONDS = 0.15
"""About how long one side plays in a round."""
HANDS = 50
"""How many dealt hands OpenSpiel's rollouts start from."""
BATCH = 1024

Run = Callable[[int], int]
"""Does about so much, and says how much it did."""


@dataclass(frozen=True)
class Shared:
    """A game, with the settings that bring its rules nearest to OpenSpiel's."""

    title: str
    name: str
    players: int
    peer: str
    options: dict[str, object] = field(default_factory=lambda: {"deals": 1})


SHARED = [
    Shared("Hearts with passing", "hearts", 4, "hearts"),
    Shared("Euchre", "euchre", 4, "euchre"),
    Shared("Spades", "spades", 4, "spades"),
    Shared(
        "Oh Hell, 10 cards",
        "oh_hell",
        4,
        "oh_hell(players=4,num_tricks_fixed=10)",
        {"deals": 1, "cards": 10},
    ),
    Shared("Blackjack, one pack", "blackjack", 1, "blackjack", {"deals": 1, "packs": 1}),
    Shared("Bridge", "bridge", 4, "bridge(use_double_dummy_result=false)"),
    Shared("Crazy Eights", "crazy_eights", 3, "crazy_eights(players=3,max_draw_cards=1)"),
    Shared("Cribbage, to 121", "cribbage", 2, "cribbage", {}),
    Shared("Dou Dizhu", "dou_dizhu", 3, "dou_dizhu", {"deals": 1, "fours_carry": False}),
    Shared("Gin Rummy", "gin_rummy", 2, "gin_rummy"),
    Shared("Go Fish", "go_fish", 2, "go_fish(initial_cards=7)", {"play_out": True}),
    Shared(
        "Goofspiel",
        "goofspiel",
        2,
        "turn_based_simultaneous_game(game=goofspiel())",
        {"ties": "discard"},
    ),
    Shared("Hanabi", "hanabi", 2, "hanabi", {}),
    Shared("Klondike, three at a time", "klondike", 1, "solitaire", {"draw": 3}),
    Shared("Kuhn poker", "kuhn", 2, "kuhn_poker"),
    Shared("Leduc hold'em", "leduc", 2, "leduc_poker"),
    Shared("Skat", "skat", 3, "skat"),
    Shared(
        "Texas hold'em, no limit",
        "holdem",
        2,
        pyspiel.hunl_game_string("fullgame"),
        {"deals": 1, "big_blind": 100, "stack": 20_000},
    ),
]


def dealt_hand(game: Any, chooser: random.Random) -> Any:
    """Hearts' first chance node says where cards are passed."""
    state = game.new_initial_state()
    if game.get_type().short_name == "hearts":
        state.apply_action(1)
    while state.is_chance_node():
        state.apply_action(chooser.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    return state


def their_decisions(game: Any) -> float:
    """In a random deal, on average."""
    chooser, lengths = random.Random(0), []
    for _ in range(200):
        state, made = dealt_hand(game, chooser), 0
        while not state.is_terminal():
            made += state.is_player_node()
            state.apply_action(chooser.choice(state.legal_actions()))
        lengths.append(made)
    return fmean(lengths)


def their_rollouts(game: Any) -> Run:
    chooser = random.Random(0)
    hands = [dealt_hand(game, chooser) for _ in range(HANDS)]
    # Only a search of one simulation can reach the rollouts from Python. It refuses a game with
    # rewards on the way, but plays from any state that it is given.
    acceptable = pyspiel.load_game("kuhn_poker")

    def run(games: int) -> int:
        each = max(1, games // HANDS)
        evaluator = pyspiel.RandomRolloutEvaluator(each, 0)
        bot = pyspiel.MCTSBot(acceptable, evaluator, 2.0, 1, 1000, False, 0, False)
        for state in hands:
            bot.mcts_search(state)
        return each * HANDS

    return run


def our_rollouts(game: rulerun.Game) -> Run:
    return lambda games: rulerun.simulate(game, games, seed=0, jobs=1).games


def their_steps(observes: bool) -> Run:
    """Counts deals or, if it takes the information tensor at each decision, those decisions."""
    game, chooser = pyspiel.load_game("hearts"), random.Random(0)

    def run(games: int) -> int:
        decisions = 0
        for _ in range(games):
            state = game.new_initial_state()
            state.apply_action(1)
            while not state.is_terminal():
                if observes and not state.is_chance_node():
                    state.information_state_tensor()
                    decisions += 1
                state.apply_action(chooser.choice(state.legal_actions()))
            state.returns()
        return decisions if observes else games

    return run


def our_steps(game: rulerun.Game) -> Run:
    chooser = random.Random(0)

    def run(games: int) -> int:
        for seed in range(games):
            state = game.start(seed)
            while not state.is_over:
                state.apply(chooser.choice(state.legal_moves()))
            _ = state.scores
        return games

    return run


def our_environment(game: rulerun.Game) -> Run:
    env, chooser = rulerun.adapters.pettingzoo.make(game), random.Random(0)

    def run(games: int) -> int:
        decisions = 0
        for seed in range(games):
            env.reset(seed)
            for _ in env.agent_iter():
                observation, _, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    env.step(chooser.choice(observation["action_mask"].nonzero()[0].tolist()))
                    decisions += 1
        return decisions

    return run


def at_random(masks: Any, chooser: np.random.Generator) -> Any:
    """A legal action for each row."""
    places = np.flatnonzero(masks.view(np.bool_))
    ends = np.searchsorted(places, np.arange(len(masks) + 1) * masks.shape[1])
    picked = ends[:-1] + (chooser.random(len(masks)) * np.diff(ends)).astype(np.int64)
    return places[picked] % masks.shape[1]


def our_batch(game: rulerun.Game) -> Run:
    tables, chooser = rulerun.batch(game, BATCH, seed=0), np.random.default_rng(0)

    def run(steps: int) -> int:
        for _ in range(steps):
            tables.step(at_random(tables.masks, chooser))
        return steps * BATCH

    return run


def their_pool() -> Run:
    import envpool

    pool = envpool.make_gymnasium("LeducHoldem-v1", num_envs=BATCH, num_threads=1, seed=0)
    chooser, info = np.random.default_rng(0), pool.reset()[1]

    def run(steps: int) -> int:
        nonlocal info
        for _ in range(steps):
            info = pool.step(at_random(info["legal_action_mask"], chooser).astype(np.int32))[-1]
        return steps * BATCH

    return run


def timed(run: Run, amount: int) -> tuple[int, float]:
    started = time.process_time()
    return run(amount), time.process_time() - started


def sized(run: Run) -> int:
    """The amount that takes about `SECONDS`. Finding it also warms up whatever is compiled."""
    amount = 1
    for _ in range(2):
        while (seconds := timed(run, amount)[1]) < SECONDS / 4:
            amount *= 2
    return max(1, round(amount * SECONDS / seconds))


def best_rates(ours: Run, theirs: Run) -> list[float]:
    sides = [(run, sized(run)) for run in (ours, theirs)]
    rounds = [[timed(*side) for side in sides] for _ in range(ROUNDS)]
    return [max(done / seconds for done, seconds in side) for side in zip(*rounds, strict=True)]


def rollouts(games: list[Shared]) -> None:
    print("| Game | rulerun | OpenSpiel | Ratio | Decisions a deal | Ratio by decisions |")
    print("|---|---|---|---|---|---|")
    for each in games:
        game, peer = (
            rulerun.load(each.name, each.players, each.options),
            pyspiel.load_game(each.peer),
        )
        us, them = best_rates(our_rollouts(game), their_rollouts(peer))
        lengths = rulerun.simulate(game, 2000, seed=0).length.mean, their_decisions(peer)
        row = f"{us:,.0f} | {them:,.0f} | {us / them:.2f} | {lengths[0]:.1f}, {lengths[1]:.1f}"
        print(f"| {each.title} | {row} | {us * lengths[0] / them / lengths[1]:.2f} |", flush=True)


def from_python() -> None:
    hearts = rulerun.load("hearts", 4, {"deals": 1})
    pairs = {
        "Hearts by `State`, deals | OpenSpiel": (our_steps(hearts), their_steps(False)),
        "Hearts by PettingZoo, actions | OpenSpiel, with its tensor": (
            our_environment(hearts),
            their_steps(True),
        ),
        "Hearts by `batch`, actions | The same": (our_batch(hearts), their_steps(True)),
    }
    if find_spec("envpool"):
        pairs["Leduc by `batch`, actions | EnvPool"] = (
            our_batch(rulerun.load("leduc")),
            their_pool(),
        )
    print("| What | Against | rulerun | Peer | Ratio |\n|---|---|---|---|---|")
    for title, pair in pairs.items():
        us, them = best_rates(*pair)
        print(f"| {title} | {us:,.0f} | {them:,.0f} | {us / them:.2f} |", flush=True)


def main(wanted: list[str]) -> None:
    wanted = wanted or ["rollouts", "python"]
    if games := [each for each in SHARED if {each.name, "rollouts"} & {*wanted}]:
        rollouts(games)
    if "python" in wanted:
        from_python()


if __name__ == "__main__":
    main(sys.argv[1:])
