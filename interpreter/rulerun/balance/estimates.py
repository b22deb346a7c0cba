"""From counts to figures with intervals, and to differences that are tested together."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from rulerun.balance.counting import Counts, Key
from rulerun.balance.results import Difference, Estimate
from rulerun.simulation.intervals import (
    CONFIDENCE,
    Interval,
    mean_interval,
    share_interval,
    student_tails,
)

Column = NDArray[np.floating[Any]]
"""A number for each game."""
_ROUNDING = 1e-12


class Table:
    """The counts of some games, by column. What a game did not count is 0."""

    def __init__(self, games: int) -> None:
        self.games = games
        self.columns: dict[Key, Column] = {}
        self.filled = 0

    def add(self, games: Sequence[Counts]) -> None:
        start, self.filled = self.filled, self.filled + len(games)
        for key in set[Key]().union(*games):
            self.columns[key] = self[key]
            self.columns[key][start : self.filled] = [each.get(key, 0) for each in games]

    def keep(self, games: int) -> None:
        """Only the first so many."""
        self.games = min(self.games, games)
        kept = {key: column[:games] for key, column in self.columns.items()}
        self.columns = {key: column for key, column in kept.items() if column.any()}

    def __getitem__(self, key: Key) -> Column:
        return self.columns[key] if key in self.columns else np.zeros(self.games)


@dataclass(frozen=True)
class Ratio:
    """The sum of `counted` over the sum of `among`, which is 1 for each game unless given."""

    unit: Literal["share", "points", "number"]
    counted: Column
    among: Column | None = None

    @property
    def weights(self) -> Column:
        return np.ones(len(self.counted)) if self.among is None else self.among

    @property
    def games(self) -> int:
        """Those that it rests on."""
        return int(np.count_nonzero(self.weights))

    @property
    def value(self) -> float:
        return float(self.counted.sum() / self.weights.sum())

    @property
    def pulls(self) -> Column:
        """How each game pulls on the value: to first order, its error is their mean."""
        return (self.counted - self.value * self.weights) / float(self.weights.mean())

    @property
    def _is_yes_or_no(self) -> bool:
        return bool(self.weights.max() == 1 and np.isin(self.counted, (0, 1)).all())

    def estimate(self) -> Estimate:
        value, games = self.value, self.games
        if self.unit == "share" and (value in (0, 1) or self._is_yes_or_no):
            return Estimate(value, share_interval(value * games, games), games, self.unit)
        interval = mean_interval(value, _deviation(self.pulls, games), games)
        return Estimate(value, possible(interval, self.unit), games, self.unit)


def possible(interval: Interval | None, unit: str) -> Interval | None:
    if interval is None or unit == "number":
        return interval
    return max(0.0 if unit == "share" else -1.0, interval[0]), min(1.0, interval[1])


def _deviation(pulls: Column, games: int) -> float:
    """As it is among the games that count."""
    return float(np.sqrt((pulls**2).sum() / max(1, games - 1)) * games / len(pulls))


@dataclass(frozen=True)
class Question:
    """Is a figure really above or below another one, taken from the same games?"""

    topic: str
    name: str
    figure: Ratio
    other: Ratio

    @property
    def _differing(self) -> int:
        figure, other = self.figure, self.other
        is_apart = ~np.isclose(figure.counted, other.counted, _ROUNDING, 0)
        return int((is_apart | (figure.weights != other.weights)).sum())

    def _widened(self, interval: Interval, tests: int) -> Interval:
        """Of a difference that is not real. If few games differ, as many may have gone unseen."""
        unseen = log(2 * tests / (1 - CONFIDENCE))
        reach = 0.0
        if self._differing <= unseen / log(2):
            pulls = np.concatenate([self.figure.pulls, self.other.pulls])
            reach = unseen * max(1.0, float(np.ptp(pulls))) / len(self.figure.counted)
        return min(interval[0], 0.0 - reach), max(interval[1], reach)

    def answer(self, tests: int) -> Difference:
        figure, other = self.figure, self.other
        value, pulls = figure.value - other.value, figure.pulls - other.pulls
        if abs(value) <= _ROUNDING * abs(other.value):
            value = 0.0
        games = int(np.count_nonzero(figure.weights + other.weights))
        deviation, freedom = _deviation(pulls, games), min(figure.games, other.games) - 1
        p, interval = 1.0, None
        if freedom:
            # The figure with fewer games sets the degrees of freedom, but not the error.
            scaled = deviation * ((freedom + 1) / games) ** 0.5
            interval = mean_interval(value, scaled, freedom + 1, tests)
        if freedom and value:
            p = student_tails(value * games**0.5 / deviation, freedom) if deviation else 0.0
            # A few games that differ prove little, however well they agree: each is a coin's toss.
            p = min(1.0, tests * max(p, 0.5 ** (self._differing - 1)))
        if interval and p >= 1 - CONFIDENCE:
            interval = self._widened(interval, tests)
        unit = "number" if figure.unit == "number" else "points"
        interval = possible(interval, unit)
        return Difference(self.topic, self.name, value, interval, unit, p, p < 1 - CONFIDENCE)
