"""Speed with random seats and default options, on one core.

First every shipped game, native, taking turns with release 0.1's Hearts: decisions a second, or
cards moved where there are no decisions. Then games a second on both back ends. Each figure is the
median of several short runs, in CPU time. Compiling is not timed. Name games to measure only those.
"""

import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from statistics import median

from first_release import installed

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.engine.rules import ENGINES, Engine
from rulerun.runtime.events import Event
from rulerun.syntax.sources import shipped_base_games
from rulerun.views.playback import Playback

BOTH_BACK_ENDS = (("napoleon", 4), ("robbery", 2), ("robbery", 4))
RUNS = 9
SECONDS = 0.15
COUNTED_GAMES = 100

_YARDSTICK = """
import sys, time, rulerun
game = rulerun.load("hearts")
rulerun.simulate(game, 10, 0)
for line in sys.stdin:
    began = time.process_time()
    summary = rulerun.simulate(game, 4000, 0, jobs=1)
    print(summary.games * summary.length.mean / (time.process_time() - began), flush=True)
"""


@contextmanager
def released_hearts() -> Iterator[Callable[[], float]]:
    """Each call plays for a moment, and gives the decisions a second."""
    command, pipe = [sys.executable, "-c", _YARDSTICK], subprocess.PIPE
    with (
        installed() as folder,
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as child,
    ):

        def rate() -> float:
            assert child.stdout
            print(file=child.stdin, flush=True)
            return float(child.stdout.readline())

        yield rate


def timed(game: rulerun.Game, games: int, seed: int, engine: Engine) -> rulerun.Summary:
    started = time.process_time()
    summary = rulerun.simulate(game, games, seed, engine, jobs=1)
    return replace(summary, seconds=time.process_time() - started)


def timed_runs(game: rulerun.Game, engine: Engine) -> Iterator[rulerun.Summary]:
    rulerun.simulate(game, games := 10, 0, engine, jobs=1)
    while (trial := timed(game, games, 0, engine)).seconds < SECONDS / 10:
        games *= 4
    games = max(1, round(SECONDS * games / trial.seconds))
    return (timed(game, games, seed, engine) for seed in range(RUNS))


def cards_a_step(game: rulerun.Game) -> float:
    """Native play does not count the cards that move, so some games are played with events on."""
    cards = steps = 0
    for number in range(COUNTED_GAMES):
        playback, log = Playback(rules_of(game)), play_of(game.start(0, number=number)).log
        while stretch := playback.advance(log):
            cards += sum(event[0] == Event.TRANSFER for event in stretch.events)
        steps += playback.driver.field("steps")
    return cards / steps


def every_game(names: list[str], yardstick: Callable[[], float]) -> None:
    print("| Game | Players | Games a second | Units a second | Unit | Over 0.1's Hearts |")
    print("|---|---|---|---|---|---|")
    shares: dict[str, float] = {}
    for name in names:
        game = rulerun.load(name)
        unit, scale = ("decisions", 1.0) if game.actions else ("cards moved", cards_a_step(game))
        runs = [(run, yardstick()) for run in timed_runs(game, "native")]
        games = median(run.games / run.seconds for run, _ in runs)
        units = [scale * run.games * run.length.mean / run.seconds for run, _ in runs]
        shares[name] = median(own / other for own, (_, other) in zip(units, runs, strict=True))
        row = f"{games:,.0f} | {median(units):,.0f} | {unit} | {shares[name]:.3f}"
        print(f"| {game.name} | {game.players} | {row} |", flush=True)
    slowest = min(shares, key=shares.__getitem__)
    print(f"\nThe slowest of {len(shares)} is {slowest}, at 1/{1 / shares[slowest]:.1f}.\n")


def both_back_ends(names: list[str]) -> None:
    print(f"| Game | Players | {' | '.join(ENGINES)} |\n|---|---|---|---|")
    for game in (rulerun.load(name, players) for name, players in BOTH_BACK_ENDS if name in names):
        found = [median(r.games / r.seconds for r in timed_runs(game, each)) for each in ENGINES]
        row = " | ".join(f"{rate:,.0f}" for rate in found)
        print(f"| {game.name} | {game.players} | {row} |", flush=True)


def main(wanted: list[str]) -> None:
    print(f"Python {platform.python_version()}, wasmtime {version('wasmtime')}\n")
    names = wanted or list(shipped_base_games())
    with released_hearts() as yardstick:
        every_game(names, yardstick)
    both_back_ends(names)


if __name__ == "__main__":
    main(sys.argv[1:])
