"""What a move costs as its choice grows: a bet of up to 10 or 5 million, and some of 40 cards.

    python benchmarks/choices.py

From Python a move is `legal_moves()`, a random choice among them, and `apply`. In a simulation it
is a decision of a native playout. Times are CPU time, each the best of interleaved rounds. The exit
status is 1 if a target is missed.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rulerun

ROUNDS = 5
MOVES = 1_000
GAMES = 100
MOST_RATIO = 2.0
MOST_SECONDS = 0.001

DEFINITION = """\
rulerun: 1
name: Choices
players: 1
options: {{most: {{default: 10}}}}
deck: {{suits: [clubs, diamonds, hearts, spades]}}
ranks: [A, 2..10, J, Q, K]
zones:
  stock: {{ordered: true}}
  hand: {{per: player, seen_by: owner}}
variables:
  chips: {{start: most, seen_by: everyone}}
  total: {{seen_by: everyone}}
deal: {{from: stock, to: hand, cards: 40}}
phases:
  play:
    repeat: {moves}
    turns: dealer
    moves:
      act: {{choose: {{chosen: {source}}}, do: total += {worth}}}
win: {{highest: total}}
"""


def game_with(source: str, worth: str, most: int = 10) -> rulerun.Game:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "choices.yaml"
        path.write_text(DEFINITION.format(moves=MOVES, source=source, worth=worth), "utf-8")
        return rulerun.load(path, options={"most": most})


def stepped(game: rulerun.Game) -> int:
    state, luck = game.start(), random.Random(1)
    while not state.is_over:
        state.apply(luck.choice(state.legal_moves()))
    return MOVES


def simulated(game: rulerun.Game) -> int:
    rulerun.simulate(game, GAMES, seed=1, jobs=1)
    return GAMES * MOVES


def seconds_a_move(run: Callable[[], int]) -> float:
    began = time.process_time()
    moves = run()
    return (time.process_time() - began) / moves


def main() -> int:
    games = {
        "A bet of up to 10": game_with("1..chips", "chosen"),
        "A bet of up to 5 million": game_with("1..chips", "chosen", 5_000_000),
        "Some of 40 cards": game_with("some of hand", "count(chosen)"),
    }
    runs = [partial(way, game) for game in games.values() for way in (stepped, simulated)]
    rounds = [[seconds_a_move(run) for run in runs] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    small, large, group = rows = list(zip(best[::2], best[1::2], strict=True))
    print("| Choice | From Python, µs | In a simulation, µs |\n|---|---|---|")
    for name, row in zip(games, rows, strict=True):
        print(f"| {name} | {row[0] * 1e6:.1f} | {row[1] * 1e6:.3f} |")
    is_level = all(big <= MOST_RATIO * little for little, big in zip(small, large, strict=True))
    return int(not is_level or max(group) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
