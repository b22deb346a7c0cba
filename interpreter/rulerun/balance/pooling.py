"""Figures that rest on several trainings.

Each training counts as one observation, so an interval takes in both the luck of the deals and how
far the trainings disagree. Variants are compared training by training, on the same deals.
"""

from dataclasses import dataclass

import numpy as np

from rulerun.balance.estimates import Column, Ratio, possible
from rulerun.balance.results import Difference, Estimate
from rulerun.simulation.intervals import CONFIDENCE, mean_interval, share_interval, student_tails


@dataclass(frozen=True)
class Pooled:
    ratio: Ratio
    """With an entry for each training."""
    games: int

    @property
    def value(self) -> float:
        return self.ratio.value

    @property
    def each(self) -> Column:
        """The value in each training that has one."""
        weights = self.ratio.weights
        return self.ratio.counted[weights > 0] / weights[weights > 0]

    def estimate(self, tests: int = 1) -> Estimate:
        ratio, pulls = self.ratio, self.ratio.pulls
        interval = mean_interval(self.value, float(pulls.std(ddof=1)), len(pulls), tests)
        if interval and ratio.unit == "share":
            # Trainings may well agree that something never happens, after only a few chances.
            chances = float(ratio.weights.sum())
            low, high = share_interval(min(1, self.value) * chances, chances)
            interval = min(low, interval[0]), max(high, interval[1])
        return Estimate(self.value, possible(interval, ratio.unit), self.games, ratio.unit)

    def is_above(self, bar: float, tests: int = 1) -> bool:
        interval = self.estimate(tests).interval
        return interval is not None and interval[0] > bar

    def less(self, other: "Pooled", topic: str, name: str, tests: int) -> Difference:
        """Where trainings were left out, those that remain are paired as far as they go."""
        count = min(len(self.ratio.counted), len(other.ratio.counted))
        pulls = self.ratio.pulls[:count] - other.ratio.pulls[:count]
        is_same = np.isclose(self.value, other.value, rtol=1e-9, atol=0)
        value, deviation = 0.0 if is_same else self.value - other.value, float(pulls.std(ddof=1))
        p = student_tails(value * count**0.5 / deviation, count - 1) if deviation else 0.0
        p = min(1.0, tests * p) if value else 1.0
        unit = "number" if self.ratio.unit == "number" else "points"
        interval = possible(mean_interval(value, deviation, count, tests), unit)
        return Difference(topic, name, value, interval, unit, p, p < 1 - CONFIDENCE)
