"""Compares a few moves by what comes of them in the same worlds, and drops those that trail."""

from dataclasses import dataclass, field
from math import exp, sqrt
from typing import NamedTuple

from rulerun.engine.moves import Move

_TRUST, _FAITH = 0.4, 6.0
"""A move that the policy finds e times as likely starts so many standard errors ahead.

Or, if that is more, as far as one world's deviation would put it in so many worlds."""
_SURPRISE = 1.0
"""Worlds' log likelihoods are scaled to spread no wider, or a few would have all the weight."""
_DOUBT, _STRETCH = 2.2, 20
"""A move is dropped if it trails by so many standard errors after a stretch of worlds."""
_OWN_SHARE = 1 / 16
"""A seat's own gain counts for this much more, so that seats which share one score seek it."""


@dataclass
class Candidate:
    move: Move
    handle: tuple[int, int, int]
    """What `routines.rollouts` knows it by."""
    liking: float
    """The log of the policy's chance of making it."""
    own: float = 0
    lead: float = 0
    wins: float = 0
    """Sums of its outcomes, each times its world's weight."""


class Outcome(NamedTuple):
    own: float
    """What the seat gained, in points."""
    lead: float
    """That, less what the other sides gained on average."""
    wins: float
    """Likewise, where winning is 1, and only in a game that is won by reaching a goal."""


@dataclass
class _Spread:
    count: int = 0
    mean: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        gap = value - self.mean
        self.mean += gap / self.count
        self.squares += gap * (value - self.mean)

    @property
    def deviation(self) -> float:
        return sqrt(self.squares / max(1, self.count - 1))


@dataclass
class Race:
    running: list[Candidate]
    _likelihoods: _Spread = field(default_factory=_Spread)
    _weights: float = 0
    _leads: float = 0
    _noise: float = 0
    """Sums over the worlds: of their weights, the size of a lead, and the variance of luck."""
    _stakes: float = 1
    """A win counts for as much again as a usual lead, as it does in training."""

    def weight(self, log_likelihood: float) -> float:
        """Of a world, where 1 is usual."""
        seen = self._likelihoods
        seen.add(log_likelihood)
        scale = min(1, _SURPRISE / seen.deviation) if seen.deviation else 0
        return exp(min(2.0, scale * (log_likelihood - seen.mean)))

    def add(self, weight: float, outcomes: list[Outcome]) -> None:
        """One for each move that is running."""
        before = self._weights or 1
        surprises = [
            self._value(outcome) - self._value(candidate) / before
            for candidate, outcome in zip(self.running, outcomes, strict=True)
        ]
        mean = sum(surprises) / len(surprises)
        self._noise += (
            weight**2 * sum((each - mean) ** 2 for each in surprises) / (len(outcomes) - 1)
        )
        self._weights += weight
        self._leads += weight * abs(outcomes[0].lead)
        self._stakes = max(1, self._leads / self._weights)
        for candidate, outcome in zip(self.running, outcomes, strict=True):
            candidate.own += weight * outcome.own
            candidate.lead += weight * outcome.lead
            candidate.wins += weight * outcome.wins

    def _value(self, each: Candidate | Outcome) -> float:
        return each.lead + _OWN_SHARE * each.own + self._stakes * each.wins

    def _merit(self, candidate: Candidate) -> float:
        trust = max(_TRUST, _FAITH / sqrt(self._weights or 1))
        return self._value(candidate) + trust * sqrt(self._noise) * candidate.liking

    def keep(self, most: int) -> None:
        """The best first. Of equals, the one that was ahead stays ahead."""
        self.running = sorted(self.running, key=self._merit, reverse=True)[:most]

    def drop_stragglers(self, fewest: int) -> None:
        """Those that trail by more than luck would explain. It looks only now and then."""
        if self._likelihoods.count % _STRETCH == 0:
            self.keep(len(self.running))
            bar = self._merit(self.running[0]) - _DOUBT * sqrt(2 * self._noise)
            del self.running[max(fewest, sum(self._merit(each) > bar for each in self.running)) :]

    def worths(self) -> list[float]:
        """Of the moves that are running: the first's mean lead, less how far each trails it."""
        first = self.running[0]
        level = first.lead - self._merit(first)
        return [(level + self._merit(each)) / (self._weights or 1) for each in self.running]
