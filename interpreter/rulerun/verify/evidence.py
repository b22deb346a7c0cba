"""What the games so far say of a claim, and whether that decides it.

A game is the unit of chance, however many readings it gives. The evidence is looked at each time
the games have doubled, so each interval is far wider than the usual 95% one.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rulerun.model.claims import Claim
from rulerun.simulation.intervals import Interval, share_interval

Verdict = Literal["holds", "fails", "undecided"]

_Z = 3.5
"""The truth lies beyond one end of an interval in 1 look of 4,000."""
_UNSEEN = 8
"""What comes this often in so many games would be missed in 1 look of 3,000."""
_ENOUGH_FOR_A_MEAN = 16_000
"""One rare and large value can move a mean a long way, so few games do not refute it early."""


class Evidence:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.games = 0
        self.example: int | None = None
        """The first game with a reading that is not 0."""
        self._games: Counter[tuple[int, int]] = Counter()
        """By the sum of their readings and the number of them, if there are any."""
        self._was_outside = False

    def add(self, first: int, totals: Sequence[int], counts: Sequence[int]) -> None:
        """The readings of consecutive games."""
        self.games += len(totals)
        self._games.update(pair for pair in zip(totals, counts, strict=True) if pair[1])
        if self.example is None:
            self.example = next((first + at for at, total in enumerate(totals) if total), None)

    @property
    def readings(self) -> int:
        return sum(count * games for (_, count), games in self._games.items())

    @property
    def witnesses(self) -> int:
        """How many games had a reading that is not 0."""
        return sum(games for (total, _), games in self._games.items() if total)

    @property
    def _scale(self) -> int:
        return 100 if self.claim.kind == "share" else 1

    @property
    def _ratio(self) -> float:
        return sum(total * games for (total, _), games in self._games.items()) / self.readings

    @property
    def estimate(self) -> float:
        return self._scale * self._ratio

    @property
    def interval(self) -> Interval:
        ratio, readings, games = self._ratio, self.readings, self._games.total()
        residues = sum(
            (total - ratio * count) ** 2 * n for (total, count), n in self._games.items()
        )
        variance = residues / readings**2 * games / max(1, games - 1)
        if self.claim.kind == "share":
            # As many independent readings as would give this variance.
            worth = min(readings, ratio * (1 - ratio) / variance) if variance else games
            low, high = share_interval(ratio * worth, worth, _Z)
            return 100 * low, 100 * high
        least, most = self._extremes
        reach = _Z * math.sqrt(variance) + _UNSEEN * max(1, most - least) / games
        return ratio - reach, ratio + reach

    @property
    def _extremes(self) -> Interval:
        means = [self._scale * total / count for total, count in self._games]
        return min(means), max(means)

    def look(self, is_last: bool) -> Verdict:
        """A claim fails only when two looks running are against it, or the last is."""
        bounds = self.claim.bounds
        if bounds is None:
            return "holds" if self.witnesses else "fails" if is_last else "undecided"
        if not self._games:
            return "undecided"
        low, high = self.interval
        if bounds.least <= low and high <= bounds.most:
            return "holds"
        was_outside, self._was_outside = self._was_outside, high < bounds.least or bounds.most < low
        is_sure = was_outside and (self.claim.kind == "share" or self.games >= _ENOUGH_FOR_A_MEAN)
        if self._was_outside and (is_sure or is_last):
            return "fails"
        # No interval fits inside a single point.
        is_constant = self._extremes == (bounds.least, bounds.most) == (bounds.least, bounds.least)
        return "holds" if is_last and is_constant else "undecided"
