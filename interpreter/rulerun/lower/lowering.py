"""What the parts that `lower.values` is built on need of it in turn."""

from typing import Protocol, Self

from rulerun.ir.builder import Builder
from rulerun.ir.nodes import Expr, Statement
from rulerun.lower.context import Context
from rulerun.lower.items import Items, Lowered
from rulerun.model.values import FormulaCall, Local, Value


class Lowering(Protocol):
    """See `lower.values.Values`."""

    @property
    def context(self) -> Context: ...

    @property
    def code(self) -> Builder: ...

    @property
    def bound(self) -> dict[Local, Lowered]: ...

    def bind(self, local: Local, value: Lowered) -> Self: ...

    def in_rule(self, call: FormulaCall, bound: dict[Local, Lowered]) -> Self: ...

    def scalar(self, value: Value) -> Expr: ...

    def items(self, value: Value) -> Items: ...

    def argument(self, value: Value) -> Lowered: ...

    def aside(self, value: Value) -> tuple[list[Statement], Lowered]: ...

    def pinned(self, value: Value) -> Expr: ...

    def present(self, value: Value) -> Expr: ...
