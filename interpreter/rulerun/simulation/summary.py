"""What a run of games comes to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import accumulate, count
from typing import Any

from rulerun.engine.stepper import OUTCOMES
from rulerun.simulation.batches import Plan
from rulerun.simulation.intervals import Interval, mean_interval, share_interval
from rulerun.simulation.tallies import by_name
from rulerun.simulation.totals import Moments, Totals

_BINS = 16


@dataclass(frozen=True)
class Bin:
    least: int
    most: int
    games: int


@dataclass(frozen=True)
class Length:
    unit: str
    """`decisions`, or `steps` for a game that has none."""
    mean: float
    interval: Interval | None
    least: int
    median: int
    most: int
    histogram: list[Bin]


@dataclass(frozen=True)
class Summary:
    """All but `engine` and `seconds` depend only on the game, its options, seats, seed and `games`.

    Lists go by seat. Intervals are at 95%, and a mean of one game has none.
    """

    games: int
    seed: int
    seats: list[str]
    engine: str
    seconds: float
    """Spent playing, without compiling."""
    outcomes: dict[str, int]
    ties: int
    """Games with more winners than one side has seats."""
    wins: list[int]
    """A shared win counts for each winner."""
    win_rates: list[float]
    win_rate_intervals: list[Interval]
    mean_scores: list[float]
    mean_score_intervals: list[Interval | None]
    score_deviations: list[float]
    score_ranges: list[tuple[int, int]]
    mean_decisions: float
    length: Length
    tallies: dict[str, Any] = field(default_factory=dict)
    """Each one's mean a game: a dict if it is kept `by` something, and a list if it is `per`."""
    tally_intervals: dict[str, Any] = field(default_factory=dict)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle from release 0.1 has no tallies."""
        vars(self).update({"tallies": {}, "tally_intervals": {}} | fields)

    def json(self) -> dict[str, Any]:
        return asdict(self)


def side_size(plan: Plan) -> int:
    return -(-plan.game.players // plan.sides)


def summarised(plan: Plan, totals: Totals, seconds: float) -> Summary:
    games, scores, length = totals.games, totals.scores, _length(plan.unit, totals.lengths)
    return Summary(
        games,
        plan.seed,
        plan.seat_names,
        plan.engine,
        seconds,
        outcomes={name: totals.statuses[status] for status, name in OUTCOMES.items()},
        ties=sum(found for winners, found in totals.winners.items() if winners > side_size(plan)),
        wins=totals.wins,
        win_rates=[wins / games for wins in totals.wins],
        win_rate_intervals=[share_interval(wins, games) for wins in totals.wins],
        mean_scores=[each.mean for each in scores],
        mean_score_intervals=[mean_interval(each.mean, each.deviation, games) for each in scores],
        score_deviations=[each.deviation for each in scores],
        score_ranges=[(each.least, each.most) for each in scores],
        mean_decisions=length.mean if plan.has_decisions else 0.0,
        length=length,
        tallies=by_name(plan.tallies, [each.mean for each in totals.tallies]),
        tally_intervals=by_name(
            plan.tallies,
            [mean_interval(each.mean, each.deviation, games) for each in totals.tallies],
        ),
    )


def _length(unit: str, counts: Mapping[int, int]) -> Length:
    found = Moments.of(counts)
    interval = mean_interval(found.mean, found.deviation, found.count)
    median = quantile(counts, 0.5)
    return Length(unit, found.mean, interval, found.least, median, found.most, histogram(counts))


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that this share of the games do not pass."""
    values, wanted = sorted(counts), share * sum(counts.values())
    reached = accumulate(counts[value] for value in values)
    return next(value for value, games in zip(values, reached, strict=True) if games >= wanted)


def histogram(counts: Mapping[int, int], bins: int = _BINS) -> list[Bin]:
    """Bins of one round width, and one more for any long tail: at most a game in a hundred."""
    least, most, usual = min(counts), max(counts), quantile(counts, 0.99)
    if most - usual <= (usual - least) // 4 or most - least < bins:
        usual = most
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in widths if usual // each - least // each < bins)
    last = usual // width
    games: Counter[int] = Counter()
    for value, found in counts.items():
        games[min(value // width, last + 1)] += found
    even = [
        Bin(at * width, (at + 1) * width - 1, games[at]) for at in range(least // width, last + 1)
    ]
    if not games[last + 1]:
        return even
    return [*even, Bin((last + 1) * width, most, games[last + 1])]
