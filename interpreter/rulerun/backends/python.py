"""Runs a machine program as generated Python. It starts at once, and can report events."""

import struct
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError
from rulerun.ir.arithmetic import SIGNS, add, negation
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

_SPACES = {Space.STATE: "S", Space.SCRATCH: "T", Space.TABLES: "K"}
_WRAP = f"((%s + {2**63} & {2**64 - 1}) - {2**63})"
_FORMS = {name: f"({{0}} {sign} {{1}})" for name, sign in SIGNS.items()} | {
    "wrapping_add": _WRAP % "{0} + {1}",
    "wrapping_mul": _WRAP % "{0} * {1}",
    "shift_right": f"(({{0}} & {2**64 - 1}) >> {{1}})",
    "lowest_bit": "(({0} & -{0}).bit_length() - 1)",
    "highest_bit": "({0}.bit_length() - 1)",
    "bit_count": "{0}.bit_count()",
}


def python_source(module: Module, only: Collection[str] | None = None) -> str:
    """With `only`, it is an excerpt that has just those functions."""
    functions = [each for name, each in module.functions.items() if only is None or name in only]
    return _Writer().module(functions)


class PythonProgram:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.source = python_source(module)
        self.code = compile(self.source, "<machine program>", "exec")

    def instantiate(self) -> "PythonInstance":
        return PythonInstance(self)


class PythonInstance:
    def __init__(self, program: PythonProgram) -> None:
        module = program.module

        def fail(failure: int) -> NoReturn:
            raise RuleError(module.failures[failure])

        self.events: list[tuple[int, ...]] = []
        self._spaces = [[0] * module.state_size, [0] * module.scratch_size, module.tables]
        self._block = struct.Struct(f"{module.state_size}q")
        self._names: dict[str, Any] = dict(zip(_SPACES.values(), self._spaces, strict=True))
        self._names |= {"fail": fail, "emit": self.events.append, "__builtins__": {}}
        exec(program.code, self._names)

    def function(self, name: str) -> Callable[..., int]:
        found: Callable[..., int] = self._names[name]
        return found

    def words(self, space: Space) -> Sequence[int]:
        return self._spaces[space]

    def writer(self, space: Space, start: int, count: int) -> Callable[..., None]:
        return lambda *words: self.write(space, start, words[:count])

    def save(self) -> bytes:
        return self._block.pack(*self._spaces[Space.STATE])

    def restore(self, block: bytes) -> None:
        self._spaces[Space.STATE][:] = self._block.unpack(block)

    def write(self, space: Space, start: int, words: Sequence[int]) -> None:
        self._spaces[space][start : start + len(words)] = words


def _value(value: Expr) -> str:
    match value:
        case Const(number):
            return f"({number})" if number < 0 else str(number)
        case Register(number):
            return f"r{number}"
        case Load(space, address):
            return f"{_SPACES[space]}[{_value(address)}]"
        case Operation(name, operands):
            return _FORMS[name].format(*map(_value, operands))
        case Select(condition, then, otherwise):
            return f"({_value(then)} if {_value(condition)} else {_value(otherwise)})"


def _slice(first: Load, count: Expr) -> str:
    return f"{_SPACES[first.space]}[{_value(first.address)}:{_value(add(first.address, count))}]"


def _left(body: list[Statement]) -> set[int]:
    """The labels of the enclosing blocks that these statements may leave."""
    labels: set[int] = set()
    for statement in body:
        match statement:
            case Leave(label):
                labels.add(label)
            case Branch(_, then, otherwise):
                labels |= _left(then) | _left(otherwise)
            case Block(label, _, inner):
                labels |= _left(inner) - {label}
    return labels


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.dispatch_tables: dict[tuple[str, ...], str] = {}
        self.loops: list[set[int]] = []
        """For each open Python loop, the labels that `break` leaves."""

    def module(self, functions: list[Function]) -> str:
        for function in functions:
            self.lines.append(
                f"def {function.name}({', '.join(map(_value, function.parameters))}):"
            )
            self.body([*function.body, Return(Const(0))], " ")
        tables = [f"{name} = ({', '.join(each)},)" for each, name in self.dispatch_tables.items()]
        return "\n".join([*self.lines, *tables, ""])

    def table(self, functions: tuple[str, ...]) -> str:
        return self.dispatch_tables.setdefault(functions, f"D{len(self.dispatch_tables)}")

    def body(self, statements: list[Statement], indent: str) -> None:
        before = len(self.lines)
        for statement in statements:
            self.statement(statement, indent)
            if isinstance(statement, Return | Leave | Fail):
                break
        if len(self.lines) == before:
            self.lines.append(f"{indent}pass")

    def statement(self, statement: Statement, indent: str) -> None:
        def line(text: str) -> None:
            self.lines.append(indent + text)

        match statement:
            case Set(cell, value):
                line(f"{_value(cell)} = {_value(value)}")
            case Copy(target, source, count):
                words = _slice(source, count) if source else f"[0] * {_value(count)}"
                line(f"{_slice(target, count)} = {words}")
            case Checked(result, name, left, right, failure):
                line(f"{_value(result)} = {_value(Operation(name, (left, right)))}")
                fits = f"{limits.SMALLEST} <= {_value(result)} <= {limits.LARGEST}"
                line(f"if not {fits}: fail({failure})")
            case Invoke(result, functions, index, arguments):
                called = functions[0]
                if len(functions) > 1:
                    called = f"{self.table(functions)}[{_value(index)}]"
                line(f"{_value(result)} = {called}({', '.join(map(_value, arguments))})")
            case Chain(functions, index):
                line(f"following = {_value(index)}")
                line(f"while following >= 0: following = {self.table(functions)}[following]()")
            case Branch(condition, then, otherwise):
                line(f"if {_value(condition)}:")
                self.body(then, indent + " ")
                if otherwise:
                    line("else:")
                    self.body(otherwise, indent + " ")
            case Block():
                self.block(statement, indent, set())
            case Leave(label):
                line("break" if label in self.loops[-1] else f"leaving = {label}; break")
            case Return(value):
                line(f"return {_value(value)}")
            case Fail(failure):
                line(f"fail({_value(failure)})")
            case Emit(values):
                line(f"emit(({', '.join(map(_value, values))},))")

    def block(self, block: Block, indent: str, ending_too: set[int]) -> None:
        """Python has no labelled break, so `leaving` carries a label out through the loops."""
        body, labels = block.body, {block.label, *ending_too}
        if not block.repeats and not _left(body[:-1]):
            if body[:-1]:
                self.body(body[:-1], indent)
            if body and isinstance(body[-1], Block):
                self.block(body[-1], indent, labels)
                return
            body = body[-1:]
        test = "True"
        match body:
            case [Branch(condition, [Leave(label)], []), *rest] if label in labels:
                test, body = _value(negation(condition)), rest
        further = _left(body) - labels
        if further:
            self.lines.append(f"{indent}leaving = -1")
        self.lines.append(f"{indent}while {test}:")
        self.loops.append(labels)
        self.body(body if block.repeats else [*body, Leave(block.label)], indent + " ")
        self.loops.pop()
        if further:
            here = sorted(further & self.loops[-1])
            if here:
                self.lines.append(
                    f"{indent}if leaving in {{{str(here)[1:-1]}}}: leaving = -1; break"
                )
            if len(here) < len(further):
                self.lines.append(f"{indent}if leaving >= 0: break")
