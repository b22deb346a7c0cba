"""What a game started from, and the entries of its log."""

from dataclasses import dataclass, field
from typing import Any

from rulerun.engine.moves import Move


@dataclass(frozen=True)
class Origin:
    seed: int
    number: int
    """Which game of a run with this seed."""
    dealer: int | None
    decks: tuple[tuple[int, ...], ...]
    """Stacked shuffles, top card first, with each card as the first of its twins."""


@dataclass(slots=True)
class _Entry:
    """Only the note ever changes. Logs that hold the very same entry are the same up to there."""

    note: Any = field(default=None, init=False, compare=False, repr=False)
    """For `views.chapters`, to keep what it has worked out from the log so far."""


@dataclass(slots=True)
class Lot(_Entry):
    dealer: int


@dataclass(slots=True)
class Shuffle(_Entry):
    cards: tuple[int, ...]
    """Top card first."""


@dataclass(slots=True)
class Made(_Entry):
    seat: int
    move: Move


Entry = Lot | Shuffle | Made


@dataclass(frozen=True)
class Course:
    """All that it takes to play a game again."""

    origin: Origin
    log: tuple[Entry, ...]
