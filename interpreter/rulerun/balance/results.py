"""What a report holds."""

from dataclasses import dataclass, field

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
class Change:
    """One way in which a variant's rules or settings differ from the first's."""

    kind: str
    """As in `rulerun diff`, or `uncompared`."""
    message: str
    file: str | None = None
    line: int | None = None
    text: str = ""
    """That line."""


@dataclass(frozen=True)
class Verdict:
    topic: str
    answer: str
    text: str


@dataclass(frozen=True)
class Trained:
    """What trained play showed of a variant."""

    trainings: int = 0
    """Those that went well, on which the figures rest."""
    games: int = 0
    doubt: str = ""
    """Why there are no verdicts, if the bot has not learnt the game."""
    figures: dict[str, dict[str, Estimate]] = field(default_factory=dict)
    differences: list[Difference] = field(default_factory=list)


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
    changes: list[Change] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    trained: Trained = field(default_factory=Trained)

    def __setstate__(self, state: dict[str, object]) -> None:
        """One that release 0.1 pickled lacks the last three."""
        vars(self).update({"changes": [], "verdicts": [], "trained": Trained()} | state)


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
    trainings: int = 0
    """Of each variant."""
    effort: int = 0
