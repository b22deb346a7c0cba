"""Plays games for a report, and counts what happens in each."""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

from rulerun.api.game import rules_of
from rulerun.api.state import State, play_of
from rulerun.balance.kinds import Kinds
from rulerun.bots.seats import RANDOM, Chooser, chooser
from rulerun.diagnostics.errors import RuleError
from rulerun.engine.driver import Driver
from rulerun.engine.legal import notable
from rulerun.engine.moves import Move
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from rulerun.simulation.batches import (
    SCORES,
    Plan,
    Stopped,
    batches,
    blaming,
    bots_of,
    finished,
    lent_driver,
    prepare,
    result,
    stepped_game,
)
from rulerun.simulation.parts import Part, Task
from rulerun.simulation.summary import side_size

Key = tuple[str, object]
Counts = dict[Key, int]
"""Of one game. `("result", column)` is as in a batch."""

WIDTHS = (1, 2, 3, 4, 5, 6, 8, 12, 20, 50)
"""The most legal moves in each class of decision. The last class has more."""
QUARTERS = (1, 2, 3)
_PAUSING = Build(pauses=True)
_name_of = attrgetter("name")


def _results(row: Sequence[int], name: str = "result") -> Counts:
    return {(name, column): value for column, value in enumerate(row)}


def _begin(driver: Driver, seed: int, number: int) -> int:
    """Returns the first dealer."""
    driver.call("reset")
    driver.call("run")
    driver.seed(seed, number)
    driver.settle(None)
    return driver.field("subject")


@dataclass(frozen=True)
class Scoring(Task[list[Counts]]):
    """Each game's result and first dealer."""

    @property
    def is_native(self) -> bool:
        return not self.plan.is_stepped

    def prepare(self) -> list[Counts]:
        prepare(self.plan)
        with lent_driver(self.plan, _PAUSING):
            return []

    def fill(self, part: Part[list[Counts]], numbers: range, stop: threading.Event) -> None:
        plan = self.plan
        with lent_driver(plan, _PAUSING) as driver:
            for batch in batches(plan, numbers, stop):
                columns = [*map(batch.column, range(width := SCORES + 2 * plan.game.players))]
                columns += map(batch.tally, range(len(plan.tallies)))
                for number, row in enumerate(zip(*columns, strict=True), batch.first):
                    dealer = _begin(driver, plan.seed, number)
                    found = _results(row[:width]) | _results(row[width:], "tally")
                    part.found.append(found | {("dealer", None): dealer})
                    part.games += 1


@dataclass(frozen=True)
class _Stepping(Task[list[Counts]]):
    @property
    def is_native(self) -> bool:
        return False

    def prepare(self) -> list[Counts]:
        stepped_game(self.plan)
        return []

    def played(self, plan: Plan, number: int, bots: list[Chooser], stop: threading.Event) -> State:
        with blaming(plan, number):
            return finished(stepped_game(plan).start(plan.seed, number=number), bots, stop)


@dataclass(frozen=True)
class Following(_Stepping):
    """All that `Scoring` finds, and each game's decisions and standings too."""

    def fill(self, part: Part[list[Counts]], numbers: range, stop: threading.Event) -> None:
        plan, kinds = self.plan, kinds_of(self.plan)
        with lent_driver(plan, _PAUSING) as driver:
            for number in numbers:
                if stop.is_set():
                    raise Stopped
                counts: Counter[Key] = Counter()
                bots = [_counting(kinds, bot, counts) for bot in bots_of(plan)]
                state = self.played(plan, number, bots, stop)
                counts["dealer", None] = _begin(driver, plan.seed, number)
                _count_standings(plan, list(_standings(plan, driver, state)), state, counts)
                found = _results(result(state, plan.game.players))
                found |= _results(play_of(state).loaded().tallies(), "tally")
                part.found.append({**counts, **found})
                part.games += 1


@dataclass(frozen=True)
class Contest(_Stepping):
    """The plan's bot takes each side in turn against random seats. Each game has a random twin."""

    def fill(self, part: Part[list[Counts]], numbers: range, stop: threading.Event) -> None:
        plan, kinds, players = self.plan, kinds_of(self.plan), self.plan.game.players
        chance = chooser(RANDOM)
        for number in numbers:
            counts: Counter[Key] = Counter()
            is_bot = [(seat - number) % plan.sides == 0 for seat in range(players)]
            seated = replace(plan, seats=tuple(plan.seats[0] if b else RANDOM for b in is_bot))
            bots = [
                _counting(kinds, bot, counts) if is_bot[seat] else chance
                for seat, bot in enumerate(bots_of(plan))
            ]
            skilled = self.played(seated, number, bots, stop)
            unseated = replace(plan, seats=(RANDOM,) * players)
            lucky = self.played(unseated, number, [chance] * players, stop)
            rows = _results(result(skilled, players)) | _results(result(lucky, players), "luck")
            part.found.append({**counts, **rows})
            part.games += 1


def _counting(kinds: Kinds, bot: Chooser, counts: Counter[Key]) -> Chooser:
    def choose(state: State) -> Move:
        legal, move = play_of(state).legal, state.find(bot(state))
        some = notable(legal)
        names = set(map(_name_of, some))
        offered = set(map(kinds.of, some)) if len(names) > 1 or names & kinds.split else ()
        counts["legal moves", None] += len(legal)
        counts["width", bisect_left(WIDTHS, len(legal))] += 1
        counts["made", kinds.of(move)] += 1
        if len(offered) > 1:
            counts["preferred", kinds.of(move)] += 1
            for kind in offered:
                counts["offered", kind] += 1
        return move

    return choose


def kinds_of(plan: Plan) -> Kinds:
    rules = rules_of(plan.game)
    return Kinds(rules.setup, rules.decisions)


@dataclass(frozen=True)
class _Standing:
    dealer: int
    scores: list[int]


def is_match(plan: Plan) -> bool:
    return rules_of(plan.game).setup.deals > 1


def _standings(plan: Plan, driver: Driver, state: State) -> Iterator[_Standing]:
    """Plays a begun game again: the scores after each deal, or in a single deal at each stop."""
    program, players = rules_of(plan.game).setup.program, plan.game.players
    deal_number = program.deal_number
    by_deal, moves = is_match(plan), iter(state.moves)
    deal, paused = [1], None

    def standing() -> _Standing | None:
        # A game's score need not make sense before its end.
        with suppress(RuleError):
            driver.call("judge")
            return _Standing(driver.variable(program.dealer, 0)[0], driver.take("scores", players))
        return None

    while (status := driver.call("run")) < Status.FINISHED:
        if status == Status.SHUFFLE:
            # The last pause before a new deal's shuffle is the one between the deals.
            if deal != (deal := driver.variable(deal_number, 0)) and paused:
                yield paused
            driver.settle(None)
            continue
        if by_deal and status == Status.PAUSE:
            paused = standing()
        elif not by_deal and (now := standing()):
            yield now
        if status == Status.DECISION:
            driver.decide(next(moves)._row)
    yield _Standing(driver.variable(program.dealer, 0)[0], state.scores)


def _count_standings(
    plan: Plan, standings: list[_Standing], state: State, counts: Counter[Key]
) -> None:
    players, best = plan.game.players, max if plan.game.highest_wins else min
    if is_match(plan):
        counts["deals", None] = len(standings)
        for before, after in pairwise(standings):
            for place in range(players):
                seat = (after.dealer + place) % players
                counts["gain", place] += after.scores[seat] - before.scores[seat]
    if state.outcome != "finished":
        return

    def leaders(scores: list[int]) -> set[int]:
        """Nobody leads while two sides are level."""
        top = best(scores)
        seats = {seat for seat, score in enumerate(scores) if score == top}
        is_clear = len(seats) <= side_size(plan) and len(seats) < players
        return seats if is_clear and len({seat % plan.sides for seat in seats}) == 1 else set()

    leads = [leaders(each.scores) for each in standings]
    counts["was led", None] = any(leads[:-1])
    counts["lead changes", None] = sum(a.isdisjoint(b) for a, b in pairwise(filter(None, leads)))
    for quarter in QUARTERS:
        if (passed := quarter * len(leads) // 4) and leads[passed - 1]:
            counts["led", quarter] = 1
            counts["caught", quarter] = leads[passed - 1].isdisjoint(state.winners)
