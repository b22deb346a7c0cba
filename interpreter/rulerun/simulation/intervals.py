"""Confidence intervals, all at one level.

Student's distribution is worked out here, since importing SciPy takes longer than most runs.
"""

import math
from functools import lru_cache
from statistics import NormalDist

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_NEARLY_NORMAL = 2000
"""From this many degrees of freedom, a transformation to the normal curve is good to six places."""

Interval = tuple[float, float]


def share_interval(count: float, total: float, z: float = _Z) -> Interval:
    """Wilson's, which stays honest for rare events and for few games."""
    middle, scale = count + z**2 / 2, total + z**2
    reach = z * math.sqrt(count * (total - count) / total + z**2 / 4)
    low = (middle - reach) / scale if count else 0.0
    return low, (middle + reach) / scale if count < total else 1.0


def mean_interval(mean: float, deviation: float, games: int, tests: int = 1) -> Interval | None:
    """Student's, widened so that those of so many `tests` hold together. One game gives none."""
    if games < 2:
        return None
    reach = _critical(games - 1, (1 - CONFIDENCE) / tests) * deviation / math.sqrt(games)
    return mean - reach, mean + reach


def student_tails(t: float, freedom: int) -> float:
    """The chance of lying further than `t` from zero (Abramowitz and Stegun 26.7.3, 4 and 8)."""
    if freedom >= _NEARLY_NORMAL:
        normal = abs(t) * (1 - 1 / (4 * freedom)) / math.sqrt(1 + t * t / (2 * freedom))
        return math.erfc(normal / math.sqrt(2))
    angle, odd = math.atan(abs(t) / math.sqrt(freedom)), freedom % 2
    term, series = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return max(0.0, 1 - ((angle + series) * 2 / math.pi if odd else series))


@lru_cache(maxsize=256)
def _critical(freedom: int, tails: float) -> float:
    low, high = 0.0, 2 / tails
    for _ in range(64):
        middle = (low + high) / 2
        low, high = (middle, high) if student_tails(middle, freedom) > tails else (low, middle)
    return high
