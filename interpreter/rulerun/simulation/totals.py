"""Exact sums over games. They are whole numbers, so no way of dividing a run can change them."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from operator import mul

from rulerun.diagnostics import limits
from rulerun.simulation.batches import LENGTH, SCORES, STATUS, WINNERS, Batch, Plan


@dataclass
class Moments:
    count: int = 0
    total: int = 0
    squares: int = 0
    least: int = limits.LARGEST
    most: int = limits.SMALLEST

    @staticmethod
    def of(counts: Mapping[int, int]) -> "Moments":
        weighted = list(map(mul, counts, counts.values()))
        squares = sum(map(mul, counts, weighted))
        return Moments(sum(counts.values()), sum(weighted), squares, min(counts), max(counts))

    def add(self, other: "Moments") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.least, self.most = min(self.least, other.least), max(self.most, other.most)

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def deviation(self) -> float:
        pairs = self.count * (self.count - 1)
        return math.sqrt((self.count * self.squares - self.total**2) / pairs) if pairs else 0.0


class Totals:
    def __init__(self, plan: Plan) -> None:
        players = plan.game.players
        self.games = 0
        self.statuses: Counter[int] = Counter()
        self.winners: Counter[int] = Counter()
        """Games, by how many seats won them."""
        self.lengths: Counter[int] = Counter()
        """It stays small: to have n entries takes n² / 2 steps of play."""
        self.scores = [Moments() for _ in range(players)]
        self.wins = [0] * players
        self.tallies = [Moments() for _ in plan.tallies]

    def count(self, batch: Batch) -> None:
        self.games += batch.games
        self.statuses.update(batch.counted(STATUS))
        self.winners.update(batch.counted(WINNERS))
        self.lengths.update(batch.counted(LENGTH))
        for seat, scores in enumerate(self.scores):
            scores.add(Moments.of(batch.counted(SCORES + seat)))
            self.wins[seat] += batch.counted(SCORES + len(self.wins) + seat).get(1, 0)
        for at, tally in enumerate(self.tallies):
            tally.add(Moments.of(Counter(batch.tally(at))))

    def add(self, other: "Totals") -> None:
        self.games += other.games
        self.statuses.update(other.statuses)
        self.winners.update(other.winners)
        self.lengths.update(other.lengths)
        for seat, scores in enumerate(self.scores):
            scores.add(other.scores[seat])
            self.wins[seat] += other.wins[seat]
        for tally, more in zip(self.tallies, other.tallies, strict=True):
            tally.add(more)
