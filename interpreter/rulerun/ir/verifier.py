"""Checks that a machine program keeps the rules that the passes and the back ends rely on.

A program that breaks one is rulerun's fault, whatever the definition. Play does not run this.
"""

import keyword
import re
from collections import Counter
from collections.abc import Collection
from graphlib import CycleError, TopologicalSorter
from typing import assert_never

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import CHECKED, MEANINGS, UNARY
from rulerun.ir.nodes import (
    Block,
    Branch,
    Chain,
    Checked,
    Const,
    Copy,
    Emit,
    Expr,
    Fail,
    Function,
    Invoke,
    Leave,
    Load,
    Module,
    Operation,
    Register,
    Return,
    Select,
    Set,
    Space,
    Statement,
)
from rulerun.ir.trees import Body, callees, everything, operands, registers_of, written

_NAME = re.compile(r"[a-z][a-z0-9_]*")
_TAKEN = re.compile(r"r\d+|fail|emit|following|leaving|memory")
"""The back ends' own names."""
# CPython's limits on nesting, less what the Python back end may add.
_INDENTS = 97
_BRACKETS = 190

_Assigned = set[int] | None
"""The registers that every path to a place has set, or None if no path leads there."""


class BadProgram(AssertionError):
    """`faults` has a line for each rule that is broken."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def verify(module: Module, entries: Collection[str] = (), *, events: bool = True) -> None:
    """Raises `BadProgram`. `entries` will be called from outside, and `events` allows `Emit`."""
    faults = [
        f"the entry {name} does not exist" for name in entries if name not in module.functions
    ]
    faults += [f"a table holds {each!r}, not a word" for each in module.tables if not _fits(each)]
    for name, function in module.functions.items():
        if name != function.name:
            faults.append(f"{function.name} is listed as {name}")
        if not _NAME.fullmatch(name) or _TAKEN.fullmatch(name) or keyword.iskeyword(name):
            faults.append(f"{name!r} cannot be the name of a function")
    try:
        TopologicalSorter({n: callees(f.body) for n, f in module.functions.items()}).prepare()
    except CycleError as error:
        faults.append(f"there is recursion: {' calls '.join(reversed(error.args[1]))}")
    chains = {
        name: statement
        for function in module.functions.values()
        for statement in everything(function.body)
        if isinstance(statement, Chain)
        for name in statement.functions
    }
    calls = Counter([*entries, *(n for f in module.functions.values() for n in callees(f.body))])
    faults += [
        f"{name} is chained, and also called elsewhere" for name in chains if calls[name] > 1
    ]
    for name, function in module.functions.items():
        found = _FunctionCheck(module, function, chains.get(name), events).run()
        faults += [f"in {name}: {fault}" for fault in found]
    if faults:
        raise BadProgram(list(dict.fromkeys(faults)))


def _fits(number: int) -> bool:
    # `True` would be spelt so in the back ends' text.
    is_number = isinstance(number, int) and not isinstance(number, bool)
    return is_number and limits.SMALLEST <= number <= limits.LARGEST


def _common(paths: list[_Assigned]) -> _Assigned:
    taken = [each for each in paths if each is not None]
    return set.intersection(*taken) if taken else None


class _FunctionCheck:
    """Statements that no path reaches are checked too, since a back end may write them out."""

    def __init__(
        self, module: Module, function: Function, chain: Chain | None, events: bool
    ) -> None:
        """`chain` is the one that calls this function, if any."""
        self._module, self._function, self._chain, self._events = module, function, chain, events
        self._sizes = {
            Space.STATE: module.state_size,
            Space.SCRATCH: module.scratch_size,
            Space.TABLES: len(module.tables),
        }
        self._leaving: dict[int, list[_Assigned]] = {}
        """By the label of each enclosing block: what is set at each `Leave` of it."""
        self._faults: list[str] = []

    def run(self) -> list[str]:
        parameters = [each.number for each in self._function.parameters]
        self._need(len(set(parameters)) == len(parameters), "two parameters are one register")
        at_end = self._body(self._function.body, set(parameters), 0)
        self._need(not self._chain or at_end is None, "a chained function runs off its end")
        return self._faults

    def _need(self, holds: bool, fault: str) -> None:
        if not holds:
            self._faults.append(fault)

    def _body(self, body: Body, before: _Assigned, depth: int) -> _Assigned:
        self._need(depth <= _INDENTS, "statements nest too deeply for Python")
        assigned = None if before is None else before.copy()
        for statement in body:
            for value in operands(statement):
                self._value(value, assigned, 0)
            assigned = self._statement(statement, assigned, depth)
            if assigned is not None and (register := written(statement)):
                assigned.add(register.number)
        return assigned

    def _statement(self, statement: Statement, assigned: _Assigned, depth: int) -> _Assigned:
        match statement:
            case Set(cell):
                if isinstance(cell, Load):
                    self._target(cell, Const(1))
            case Copy(target, source, count):
                self._target(target, count)
                if source:
                    self._place(source, count)
            case Checked(_, name, _, _, failure):
                self._need(name in CHECKED, f"{name} cannot be checked")
                self._failure(failure)
            case Invoke(_, functions, index, arguments):
                self._calls(functions, len(arguments))
                self._index(index, range(len(functions)))
            case Chain():
                self._chained(statement, depth)
            case Emit(values):
                self._need(self._events, "an event is emitted in a build without events")
                self._need(bool(values), "an event is empty")
            case Branch(_, then, otherwise):
                return _common(
                    [self._body(side, assigned, depth + 1) for side in (then, otherwise)]
                )
            case Block():
                return self._block(statement, assigned, depth)
            case Leave(label):
                self._need(label in self._leaving, f"block {label} is left from outside it")
                self._leaving.get(label, []).append(assigned)
                return None
            case Return(value):
                if self._chain:
                    self._index(value, range(-1, len(self._chain.functions)))
                return None
            case Fail(failure):
                if isinstance(failure, Const):
                    self._failure(failure.value)
                return None
            case _:
                assert_never(statement)
        return assigned

    def _block(self, block: Block, assigned: _Assigned, depth: int) -> _Assigned:
        """One pass is enough for a loop, since a later one starts with no less set."""
        outer = self._leaving
        self._need(block.label not in outer, f"block {block.label} is inside one of that label")
        self._need(len(outer) < limits.LOOP_DEPTH, "blocks nest too deeply for Python")
        ways_out: list[_Assigned] = []
        self._leaving = {**outer, block.label: ways_out}
        at_end = self._body(block.body, assigned, depth + 1)
        self._leaving = outer
        return _common(ways_out if block.repeats else [*ways_out, at_end])

    def _chained(self, chain: Chain, depth: int) -> None:
        """WebAssembly has the chained functions written into this one, and its registers."""
        self._need(depth == 0, "a chain is inside another statement")
        self._need(not self._chain, "a chained function has a chain of its own")
        self._calls(chain.functions, 0)
        self._index(chain.index, range(-1, len(chain.functions)))
        for name in chain.functions:
            if function := self._module.functions.get(name):
                is_apart = registers_of(self._function).keys().isdisjoint(registers_of(function))
                self._need(is_apart, f"{name} is chained, and sets a register of this function")

    def _calls(self, functions: tuple[str, ...], arguments: int) -> None:
        self._need(bool(functions), "a call has no function")
        for name in functions:
            if name not in self._module.functions:
                self._faults.append(f"{name} is called, and does not exist")
            elif (wanted := len(self._module.functions[name].parameters)) != arguments:
                self._faults.append(f"{name} takes {wanted} arguments, and is given {arguments}")

    def _index(self, index: Expr, allowed: range) -> None:
        if isinstance(index, Const):
            self._need(index.value in allowed, f"no function has the index {index.value}")

    def _failure(self, number: int) -> None:
        self._need(0 <= number < len(self._module.failures), f"there is no failure {number}")

    def _target(self, first: Load, count: Expr) -> None:
        self._need(first.space != Space.TABLES, "a table is written to")
        self._place(first, count)

    def _place(self, first: Load, count: Expr) -> None:
        """Only what is constant can be checked."""
        words = count.value if isinstance(count, Const) else 0
        start = first.address.value if isinstance(first.address, Const) else 0
        if not 0 <= start <= start + words <= self._sizes[first.space]:
            self._faults.append(f"{words} words at {start} are outside {first.space.name.lower()}")

    def _value(self, value: Expr, assigned: _Assigned, depth: int) -> None:
        parts: tuple[Expr, ...] = ()
        match value:
            case Const(number):
                if not _fits(number):
                    self._faults.append(f"the constant {number!r} is not a word")
            case Register(number):
                if assigned is not None and number not in assigned:
                    self._faults.append(f"register {number} may be read before it is set")
            case Load(_, address):
                self._place(value, Const(1))
                parts = (address,)
            case Operation(name, parts):
                self._operation(name, parts)
            case Select(condition, then, otherwise):
                parts = condition, then, otherwise
            case _:
                self._faults.append(f"{value!r} is not an expression")
        self._need(depth <= _BRACKETS, "an expression nests too deeply for Python")
        for part in parts:
            self._value(part, assigned, depth + 1)

    def _operation(self, name: str, parts: tuple[Expr, ...]) -> None:
        if name not in MEANINGS:
            self._faults.append(f"there is no operation {name}")
        elif len(parts) != (1 if name in UNARY else 2):
            self._faults.append(f"{name} is given {len(parts)} operands")
