"""Trains the policies that verdicts rest on, and has each play its games.

A game without choices needs none. Its games are played in as many lots, on deals of their own.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import get_type_hints

from rulerun.balance.hook import WITH_POLICY, WITHOUT_CHOICES
from rulerun.balance.routines.memory import Sums, Unit
from rulerun.diagnostics.errors import RuleError, SetupError
from rulerun.engine.driver import Driver
from rulerun.engine.rules import Rules
from rulerun.engine.seeds import stream
from rulerun.ir.arithmetic import signed
from rulerun.learning.cache import Schooling
from rulerun.learning.player import hold
from rulerun.simulation.batches import Stopped

Run = dict[str, list[int]]
"""The fields of `routines.memory.Sums`."""

_DECISIONS, _STEPS = 300_000, 3_000_000
"""About how long one run of games goes on, with choices and without."""
_MOST_GAMES = 200_000
_LONGEST_GAME = 50_000
"""In steps. A policy that dithers is not waited for."""


@dataclass(frozen=True)
class Lot:
    """The games of one policy."""

    careful: Run
    """It has every seat."""
    careless: Run = field(default_factory=dict)
    blind: Run = field(default_factory=dict)
    """The other sides slip now and then, or always move at random. Where there is one side, it."""


@dataclass(frozen=True)
class Watched:
    rules: Rules
    lots: Sequence[Lot] = ()
    doubt: str = ""
    """Why no verdict can be given, if none can."""


def watched(
    variants: Sequence[Rules],
    seed: int,
    trainings: int,
    effort: int,
    jobs: int,
    progress: Callable[[float], object],
) -> list[Watched]:
    """The first training is twice as long, to show whether the others stopped too soon.

    Their seeds are always the same, so that the next report finds them in the cache.
    """
    efforts = [2 * effort, *[effort] * (trainings - 1)]
    shares, stop = dict[object, float](), threading.Event()

    def lot(rules: Rules, number: int) -> Lot:
        def tell(share: float) -> None:
            if stop.is_set():
                raise Stopped
            shares[rules, number] = share
            progress(sum([*shares.values()]) / (len(variants) * len(efforts)))

        tell(0)
        schooling = Schooling(rules, efforts[number], 1 + number)
        found = _lot(schooling, stream(seed, "lot", number), lambda share: tell(0.8 * share))
        tell(1)
        return found

    with ThreadPoolExecutor(jobs, "rulerun") as pool:
        try:
            numbers = range(len(efforts))
            waiting = [[pool.submit(lot, rules, n) for n in numbers] for rules in variants]
            return [
                _gathered(rules, [each.result for each in own])
                for rules, own in zip(variants, waiting, strict=True)
            ]
        finally:
            stop.set()


def _gathered(rules: Rules, results: Sequence[Callable[[], Lot]]) -> Watched:
    try:
        return Watched(rules, [result() for result in results])
    except RuleError as error:
        failure = f"a rule failed at line {error.diagnostic.line}: {error.diagnostic.message}"
    except SetupError as error:
        failure = str(error)
    return Watched(rules, doubt=f"The game could not be played for a verdict: {failure}.")


def _lot(schooling: Schooling, seed: int, progress: Callable[[float], object]) -> Lot:
    rules = schooling.rules
    if not rules.decisions:
        return Lot(_run(rules.new_driver("native", WITHOUT_CHOICES), seed, 0, _STEPS))
    policy, driver = schooling.policy(1, progress), rules.new_driver("native", WITH_POLICY)
    hold(driver, rules, policy)
    driver.put("step_limit", [min(rules.step_limit, _LONGEST_GAME)])
    runs = ((0, _DECISIONS), (1, _DECISIONS), (Unit.SLIPS, _DECISIONS // 2))
    return Lot(*(_run(driver, seed, slips, length) for slips, length in runs))


def _run(driver: Driver, seed: int, slips: int, length: int) -> Run:
    """Whole rounds of the sides, until the games have this length in all."""
    layout = driver.machine.layout
    sizes = {name: layout.scratch[f"sums.{name}"].size for name in get_type_hints(Sums)}
    for name, size in sizes.items():
        driver.put(f"sums.{name}", [0] * size)
    driver.put("watch.slips", [slips])
    games = spent = 0
    while spent < length and games < _MOST_GAMES:
        count = layout.setup.sides * (1 + games // (8 * layout.setup.sides))
        driver.call("watch_games", signed(seed), games, count)
        games += count
        spent = games + driver.take("sums.length", 1)[0]
    return {name: driver.take(f"sums.{name}", size) for name, size in sizes.items()}
