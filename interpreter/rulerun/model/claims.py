"""What a definition says must be so: invariants in every game, and claims over many."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.model.values import Local, Value


@dataclass(frozen=True)
class Invariant:
    name: str
    test: Value
    move: Span | None = None
    """Where a move is written. The test is then made only just before that is carried out."""
    parameters: tuple[Local, ...] = ()
    """With `move`: the player, and then its choices."""


class Moment(Enum):
    ALWAYS = auto()
    """Wherever invariants are checked, and at the end of the game."""
    DEAL = auto()
    GAME = auto()


@dataclass(frozen=True)
class Gauge:
    """A number that is read at each of some moments, if a condition holds. A truth is 1 or 0."""

    moment: Moment
    condition: Value | None
    value: Value
    winners: Local


@dataclass(frozen=True)
class Bounds:
    least: float
    most: float
    span: Span


ClaimKind = Literal["sometimes", "share", "mean"]


@dataclass(frozen=True)
class Claim:
    name: str
    span: Span
    kind: ClaimKind
    gauge: Gauge
    bounds: Bounds | None
    """In per cent for a share. `sometimes` has none."""
    players: int | None
    options: tuple[tuple[str, str], ...]
    seats: tuple[str, ...]
    games: int | None
    inherited: bool
    may_vary: bool


class Broken(NamedTuple):
    """A test that a variant has from its game, and that no longer checks or holds."""

    section: str
    """`scenarios`, `claims` or `invariants`."""
    name: str
    diagnostic: Diagnostic
    may_vary: bool
