"""A start for a `Hook`: it hears nothing, and can make room for its routines' fields."""

from collections.abc import Callable, Mapping, Sequence
from typing import get_type_hints

from rulerun.ir.builder import Field
from rulerun.ir.nodes import Expr
from rulerun.lower.build import Parts
from rulerun.lower.context import Context
from rulerun.lower.items import Items, Lowered
from rulerun.lower.values import Values
from rulerun.model.shapes import Decision
from rulerun.model.values import Variable
from rulerun.runtime.subset import Named


class Listener:
    def __init__(self, context: Context) -> None:
        self._context, self._code = context, context.code

    def _make_room(self, owner: str, fields: type, length: int, sizes: Mapping[str, int]) -> None:
        """For those that have none yet. A list takes `length` words, or what `sizes` says."""
        for name, kind in get_type_hints(fields).items():
            if f"{owner}.{name}" not in self._context.layout.scratch:
                self._reserve(f"{owner}.{name}", 1 if kind is int else sizes.get(name, length))

    def _reserve(self, name: str, size: int) -> None:
        self._context.layout.scratch[name] = self._code.reserve(size)

    def _field(self, name: str) -> Field:
        return self._context.layout.scratch[name]

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        """The fields that `_make_room` has made."""
        return {name: field for name, field in self._context.layout.scratch.items() if "." in name}

    def say(self, parts: Callable[[], Parts]) -> None: ...

    def set(self, variable: Variable, owner: Expr, cell: Expr, value: Lowered) -> None: ...

    def mark(self, mark: Variable, card: Expr, position: Expr, value: Lowered) -> None: ...

    def move(self, number: int, seat: Expr, is_pending: bool) -> None: ...

    def move_end(self) -> None: ...

    def turn(self, card: Expr) -> None: ...

    def show(self, card: Expr, seats: Items) -> None: ...

    def deal(self, over: bool, dealer: Expr) -> None: ...

    def decision(self, number: int, decision: Decision, values: Values) -> None: ...

    def choose(self, at_random: Callable[[], None]) -> None:
        at_random()
