"""Speed with random seats and default options, on one core.

First every shipped game, native, beside Hearts: decisions a second, or cards moved where there are
no decisions. Then games a second on both back ends. Each figure is the median of several runs of
about half a second of CPU time. Compiling is not timed. Name games to measure only those.
"""

import platform
import sys
import time
from dataclasses import replace
from importlib.metadata import version
from statistics import median

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.engine.rules import ENGINES, Engine
from rulerun.runtime.events import Event
from rulerun.syntax.sources import shipped_base_games
from rulerun.views.playback import Playback

YARDSTICK = "hearts"
BOTH_BACK_ENDS = (("napoleon", 4), ("robbery", 2), ("robbery", 4))
RUNS = 5
SECONDS = 0.5
COUNTED_GAMES = 100


def timed(game: rulerun.Game, games: int, seed: int, engine: Engine) -> rulerun.Summary:
    started = time.process_time()
    summary = rulerun.simulate(game, games, seed, engine, jobs=1)
    return replace(summary, seconds=time.process_time() - started)


def timed_runs(game: rulerun.Game, engine: Engine) -> list[rulerun.Summary]:
    rulerun.simulate(game, games := 10, 0, engine, jobs=1)
    while (trial := timed(game, games, 0, engine)).seconds < SECONDS / 10:
        games *= 4
    games = max(1, round(SECONDS * games / trial.seconds))
    return [timed(game, games, seed, engine) for seed in range(RUNS)]


def cards_a_step(game: rulerun.Game) -> float:
    """Native play does not count the cards that move, so some games are played with events on."""
    cards = steps = 0
    for number in range(COUNTED_GAMES):
        playback, log = Playback(rules_of(game)), play_of(game.start(0, number=number)).log
        while stretch := playback.advance(log):
            cards += sum(event[0] == Event.TRANSFER for event in stretch.events)
        steps += playback.driver.field("steps")
    return cards / steps


def rates(game: rulerun.Game) -> tuple[float, float, str]:
    """Games a second; units a second; and the unit."""
    runs = timed_runs(game, "native")
    games = median(run.games / run.seconds for run in runs)
    units = median(run.games * run.length.mean / run.seconds for run in runs)
    if runs[0].length.unit == "decisions":
        return games, units, "decisions"
    return games, units * cards_a_step(game), "cards moved"


def every_game(names: list[str]) -> None:
    print("| Game | Players | Games a second | Units a second | Unit | Over Hearts |")
    print("|---|---|---|---|---|---|")
    found: dict[str, float] = {}
    for name in dict.fromkeys([YARDSTICK, *names]):
        game = rulerun.load(name)
        games, found[name], unit = rates(game)
        row = f"{games:,.0f} | {found[name]:,.0f} | {unit} | {found[name] / found[YARDSTICK]:.3f}"
        print(f"| {game.name} | {game.players} | {row} |", flush=True)
    slowest = min(found, key=found.__getitem__)
    share = f"1/{found[YARDSTICK] / found[slowest]:.1f}"
    print(f"\nThe slowest of {len(found)} is {slowest}, at {share} of Hearts.\n")


def both_back_ends(names: list[str]) -> None:
    print(f"| Game | Players | {' | '.join(ENGINES)} |\n|---|---|---|---|")
    for game in (rulerun.load(name, players) for name, players in BOTH_BACK_ENDS if name in names):
        found = [median(r.games / r.seconds for r in timed_runs(game, each)) for each in ENGINES]
        row = " | ".join(f"{rate:,.0f}" for rate in found)
        print(f"| {game.name} | {game.players} | {row} |", flush=True)


def main(wanted: list[str]) -> None:
    print(f"Python {platform.python_version()}, wasmtime {version('wasmtime')}\n")
    names = wanted or list(shipped_base_games())
    every_game(names)
    both_back_ends(names)


if __name__ == "__main__":
    main(sys.argv[1:])
