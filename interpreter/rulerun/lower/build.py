"""What is compiled into a machine program besides the rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rulerun.ir.nodes import Expr
from rulerun.ir.passes import ALL_PASSES, Pass
from rulerun.lower.items import Items, Lowered
from rulerun.model.shapes import Decision
from rulerun.model.types import Type
from rulerun.model.values import Variable
from rulerun.runtime.subset import Named

Parts = Sequence[str | tuple[Type, Lowered]]
"""Text, with a lowered value in each gap."""


class Hook(Protocol):
    """Lets a later package link routines of its own into a game, and hear of what happens in it.

    It is made from the lowering's `Context`. Its routines must include `on_transfer`.
    """

    @property
    def modules(self) -> tuple[str, ...]:
        """Where its routines are."""

    @property
    def entries(self) -> frozenset[str]:
        """Those that will be called from outside."""

    def names(self, decisions: Sequence[Decision], row: int) -> Mapping[str, Named]:
        """What its routines can name. It is asked once the state block is closed."""

    def say(self, parts: Callable[[], Parts]) -> None: ...

    def set(self, variable: Variable, owner: Expr, cell: Expr, value: Lowered) -> None: ...

    def mark(self, mark: Variable, card: Expr, position: Expr, value: Lowered) -> None: ...

    def decision(self, number: int, decision: Decision, values: Any) -> None:
        """It may write functions of its own there, with the `Values` in scope."""

    def choose(self, at_random: Callable[[], None]) -> None:
        """Writes what puts a move in `scratch.chosen` in a playout, once the offers are made."""

    def move(self, number: int, seat: Expr, is_pending: bool) -> None:
        """The move in `scratch.chosen` is about to be made at this decision, or else put by."""

    def move_end(self) -> None: ...

    def turn(self, card: Expr) -> None: ...

    def show(self, card: Expr, seats: Items) -> None: ...

    def deal(self, over: bool, dealer: Expr) -> None: ...


@dataclass(frozen=True)
class Build:
    """What is compiled in besides the rules."""

    events: bool = False
    invariants: bool = False
    """Also works out what `say` steps say, so that a fault in one is found."""
    coverage: bool = False
    trace: bool = False
    """Needs `events`."""
    pauses: bool = False
    """Stops at each pause, as a build with events does."""
    playouts: bool = False
    """Can play on by itself, with random seats."""
    hook: Callable[..., Hook] | None = None
    passes: frozenset[Pass] = ALL_PASSES
    """With none, the program runs as it was lowered."""

    @property
    def is_busy(self) -> bool:
        """Whether it plays on by itself for so long that this matters more than compiling."""
        return (self.playouts or self.hook is not None) and not (self.coverage or self.invariants)
