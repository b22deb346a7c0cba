"""What a report holds."""

from dataclasses import dataclass

from rulerun.model.setup import OptionValue
from rulerun.simulation.intervals import Interval


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: Interval | None
    games: int
    unit: str
    """`share`, of 1; `points`, which is a difference of shares; or `number`."""


@dataclass(frozen=True)
class Difference:
    """Its interval and `p` allow for all the differences that were tested with it (Bonferroni)."""

    topic: str
    figure: str
    value: float
    interval: Interval | None
    unit: str
    p: float
    real: bool


@dataclass(frozen=True)
class Variant:
    label: str
    game: str
    players: int
    options: dict[str, OptionValue]
    highest_wins: bool
    findings: list[str]
    figures: dict[str, dict[str, Estimate]]
    """By topic and name. One that does not apply is left out."""
    histograms: dict[str, dict[str, Estimate]]
    edges: list[Difference]
    """Of each seat and place over the table's average, and of skill over luck."""
    differences: list[Difference]
    """From the first variant."""


@dataclass(frozen=True)
class Results:
    seed: int
    bot: str
    skill_bot: str
    games: int
    followed_games: int
    """The first so many were followed move by move."""
    skill_games: int
    variants: list[Variant]
