"""Finds games that agree with what one seat has seen. `sampler.routines.worlds` does the work."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError, SampleError
from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.ir.arithmetic import signed
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from rulerun.sampler.facts import Facts
from rulerun.sampler.hook import FOR_SAMPLING, WORLD
from rulerun.sampler.knowledge import Knowledge
from rulerun.views.sight import Sight

_SLICE = 200_000
"""Steps replayed in one call, so that Ctrl-C is not kept waiting."""
_FAILURE = 2_000
"""What a rule's failure costs, in steps."""
_THOROUGH_TRIES = 3
_SHARES = (200, 100, 50, 20, 10, 4, 2)
"""Each try has the budget divided by one of these."""
_MIXES = 20
_MOST_HAPPENINGS = limits.SAMPLE_FACTS + 2 * limits.SAMPLE_STOPS
"""More cannot fit: each makes a fact or a stop, or shows a move that was chosen at a stop."""


@dataclass(frozen=True)
class Guess:
    """Shuffles, top card first, and moves: all that it takes to play a game again."""

    decks: list[tuple[int, ...]]
    moves: list[Move]


class Sampler:
    """Holds one world at a time, for a part of the history, in this thread's machine."""

    def __init__(self, rules: Rules, knowledge: Knowledge, build: Build = FOR_SAMPLING) -> None:
        self._rules, self._knowledge = rules, knowledge
        self.driver = driver = rules.own_driver("native", build)
        setup, sight = rules.setup, Sight(rules, [knowledge.seat])
        variables = [
            owner < setup.owners(variable) and sight.sees(variable, owner)
            for variable in setup.program.variables
            for owner in range(setup.players)
        ]
        driver.put("facts.seat", [knowledge.seat])
        driver.put("facts.dealer", [knowledge.first_dealer])
        driver.put("facts.sees_zone", [sight.sees(p.zone, p.owner or 0) for p in setup.places])
        driver.put("facts.sees_variable", variables)
        marks = [sight.sees_mark(mark, at) for mark in setup.shown_marks for at in setup.places]
        driver.put("facts.sees_mark", marks)
        driver.put("world.step_limit", [rules.step_limit])
        self._statuses: list[int] = []
        self.loose = 0
        """How many cards the seat has not seen since they were shuffled."""

    def seed(self, key: int) -> None:
        self.driver.put("world.random", [signed(key)])

    @property
    def work(self) -> int:
        """The steps replayed since `find` began."""
        return self.driver.take("world.work", 1)[0]

    def find(self, start: int, end: int | None, block: bytes | None, budget: int) -> None:
        """Finds a world for a part of the history, which begins with this block or with the game.

        Raises `SampleError` if that takes more than `budget` steps.
        """
        driver, facts = self.driver, self._facts(start, end)
        self._statuses = facts.statuses
        for name, column in facts.columns().items():
            driver.put(name, column)
        if block is None:
            driver.call("reset")
            driver.set_field("status", Status.PAUSE)
        else:
            driver.load(block)
        driver.put("world.start", driver.state)
        driver.put("world.work", [0])
        driver.call("scatter")
        while not self._through("repair", min(budget, self.work + _SLICE)):
            if self.work >= budget:
                raise SampleError(f"no world was found in {budget:,} steps")
        self.loose = driver.call("loosen")

    def _facts(self, start: int, end: int | None) -> Facts:
        """Raises `SampleError` if the machine has no room for them."""
        happenings = (len(self._knowledge.history) if end is None else end) - start
        if happenings <= _MOST_HAPPENINGS:
            facts = Facts(self._rules, self._knowledge, start, end)
            sizes = len(facts) / limits.SAMPLE_FACTS, len(facts.statuses) / limits.SAMPLE_STOPS
            if max(*sizes, facts.room / WORLD) <= 1:
                return facts
        raise SampleError("this deal has gone on too long to be sampled")

    def _through(self, routine: str, *arguments: int) -> int:
        """A rule may well fail in a world that is wrong. The routine then goes on."""
        while True:
            try:
                return self.driver.call(routine, *arguments)
            except RuleError:
                self.driver.put("world.work", [self.work + _FAILURE])

    def mix(self, tries: int) -> None:
        """Moves on to another world, and leaves the machine at its end."""
        self.driver.put("world.tries", [_THOROUGH_TRIES])
        self.driver.put("world.tries", [tries // 8 if self._through("mix", 1) else tries])
        self._through("mix", 0)
        self._through("replay")

    def guess(self) -> Guess:
        driver, guess = self.driver, Guess([], [])
        driver.put("world.transcribing", [1])
        try:
            driver.call("replay")
        finally:
            driver.put("world.transcribing", [0])
        words = iter(driver.take("world.journal", driver.take("world.journalled", 1)[0]))
        for status in self._statuses[:-1]:
            if status == Status.SHUFFLE:
                guess.decks.append(tuple(next(words) for _ in range(next(words))))
            elif status == Status.DECISION:
                menu = self._rules.menus[next(words)]
                guess.moves.append(menu.move(tuple(next(words) for _ in range(driver.machine.row))))
        return guess


def guesses(rules: Rules, knowledge: Knowledge, key: int) -> Iterator[Guess]:
    """Tries at the whole game so far, with more and more patience, until the budget is spent.

    Deal by deal is quicker, but fails where a secret of one deal shows in a later one.
    """
    starts, steps = knowledge.deal_starts(), limits.SAMPLE_STEPS
    plans = [starts, [0]] if len(starts) > 1 else [starts]
    for attempt, (share, plan) in enumerate(product(_SHARES, plans)):
        with suppress(SampleError):
            yield _guess(rules, knowledge, key + attempt, plan, steps // share)


def _guess(rules: Rules, knowledge: Knowledge, key: int, starts: list[int], steps: int) -> Guess:
    sampler, whole, block = Sampler(rules, knowledge), Guess([], []), None
    sampler.seed(key)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        sampler.find(start, end, block, steps)
        enough = sampler.work + limits.SAMPLE_STEPS // 100
        for _ in range(_MIXES):
            if sampler.work < enough:
                sampler.mix(16 + sampler.loose)
        part, block = sampler.guess(), sampler.driver.block()
        whole.decks.extend(part.decks)
        whole.moves.extend(part.moves)
    return whole
