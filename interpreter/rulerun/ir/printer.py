"""Writes a machine program for people to read. docs/dump.md explains the notation."""

from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import assert_never

from rulerun.diagnostics.phrases import one_line
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import OPPOSITES, SIGNS, add
from rulerun.ir.naming import Glossary, Memory, NamedRegion, UniqueNames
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
    Origin,
    Register,
    Return,
    Select,
    Set,
    Space,
    Statement,
)
from rulerun.ir.trees import Body, everything

_INDENT = "    "
_LONGEST_QUOTE = 100
_MOST_ENTRIES = 16
_LARGEST_DECIMAL = 2**32
"""A larger constant is most likely a mask."""


class Printer:
    def __init__(self, module: Module, glossary: Glossary | None = None) -> None:
        self.module, self.glossary = module, glossary or Glossary()
        self.memory = Memory(module, self.glossary)
        self.used: dict[tuple[Space, int], NamedRegion] = {}
        """The regions that have been named so far."""
        statements = (s for each in module.functions.values() for s in everything(each.body))
        chains = [each.functions for each in statements if isinstance(each, Chain)]
        self.chain_of = {name: chain for chain in chains for name in chain}

    def functions(self, names: Collection[str] | None = None) -> str:
        """These or all, in the module's order. Registers and labels count from 1 in each."""
        return "\n".join(
            _FunctionPrinter(self, function).text()
            for name, function in self.module.functions.items()
            if names is None or name in names
        )

    def legend(self) -> str:
        """Where each region lies that `functions` has named, and what each table holds."""
        lines = []
        for (space, start), region in sorted(self.used.items()):
            end = start + region.size
            line = f"{region.meaning.name} is {space.name.lower()}[{start}:{end}]"
            if space == Space.TABLES:
                entries = [_number(each) for each in self.module.tables[start:end]]
                if len(entries) > _MOST_ENTRIES:
                    entries[_MOST_ENTRIES:] = ["..."]
                line += f": {' '.join(entries)}"
            lines.append(f"{line}\n")
        return "".join(lines)


def _number(number: int) -> str:
    return f"{number:#x}" if number > _LARGEST_DECIMAL else str(number)


def _labelled(number: int, labels: Sequence[str]) -> str:
    return f"<{one_line(labels[number])}>" if 0 <= number < len(labels) else _number(number)


def _place(span: Span) -> str:
    return f"{one_line(PurePath(span.source.name).name)}:{span.line}"


def _heading(origin: Origin) -> str:
    if origin is None:
        return "# the outline that all games share"
    if isinstance(origin, str):
        return f"# routine {origin}"
    text = one_line(origin.source.line(origin.line))
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[: _LONGEST_QUOTE - 3]}..."
    return f"# {_place(origin)}  {text}".rstrip()


def _split(address: Expr) -> tuple[Expr | None, int]:
    """The part that varies, and the constant that is added to it."""
    match address:
        case Const(offset):
            return None, offset
        case Operation("add", (index, Const(offset))):
            return index, offset
    return address, 0


def _only_jumps(statement: Statement) -> bool:
    return isinstance(statement, Leave) or (
        isinstance(statement, Return) and isinstance(statement.value, Const)
    )


class _FunctionPrinter:
    def __init__(self, printer: Printer, function: Function) -> None:
        self._printer, self._module, self._function = printer, printer.module, function
        self._chain = printer.chain_of.get(function.name)
        self._lines: list[str] = []
        self._heading = _heading(function.name if function.is_routine else None)
        self._registers: dict[int, str] = {}
        self._names = UniqueNames()
        self._unnamed = 0
        self._labels: dict[int, str] = {}

    def text(self) -> str:
        function = self._function
        kind = "routine" if function.is_routine else "function"
        head = f"{kind} {function.name}({self._listed(function.parameters)}):"
        if purpose := self._printer.glossary.functions.get(function.name):
            head += f"  # {one_line(purpose)}"
        self._lines.append(head)
        self._body(function.body, _INDENT)
        return "".join(f"{line}\n" for line in self._lines)

    def _body(self, body: Body, indent: str) -> None:
        if not body:
            self._lines.append(f"{indent}pass")
        for statement in body:
            if not _only_jumps(statement):
                self._come_from(statement.origin, indent)
            self._lines.append(indent + self._statement(statement))
            if isinstance(statement, Block):
                self._body(statement.body, indent + _INDENT)
            elif isinstance(statement, Branch):
                self._body(statement.then, indent + _INDENT)
                if statement.otherwise:
                    self._lines.append(f"{indent}else:")
                    self._body(statement.otherwise, indent + _INDENT)

    def _come_from(self, origin: Origin, indent: str) -> None:
        if (heading := _heading(origin)) != self._heading:
            self._heading = heading
            self._lines.append(indent + heading)

    def _statement(self, statement: Statement) -> str:
        """Its first line."""
        value = self._value
        match statement:
            case Set(cell, new):
                return f"{value(cell)} = {self._value_for(cell, new)}"
            case Copy(target, source, count):
                words = self._words(source, count) if source else "0"
                return f"{self._words(target, count)} = {words}"
            case Checked(result, name, left, right, failure):
                total = Operation(name, (left, right))
                return f"{value(result)} = {value(total)} or fail {self._failure(failure)}"
            case Invoke(result, functions, index, arguments):
                called = functions[0]
                if len(functions) > 1:
                    called = f"[{', '.join(functions)}][{value(index)}]"
                return f"{value(result)} = {called}({self._listed(arguments)})"
            case Chain(functions, index):
                return f"chain [{', '.join(functions)}] from {value(index)}"
            case Branch(condition):
                return f"if {value(condition)}:"
            case Block(label, repeats):
                return f"{'loop' if repeats else 'once'} {self._label(label)}:"
            case Leave(label):
                return f"leave {self._label(label)}"
            case Return(Const(index)) if self._chain and -1 <= index < len(self._chain):
                return "stop" if index == -1 else f"go to {self._chain[index]}"
            case Return(result):
                return f"return {value(result)}"
            case Fail(Const(failure)):
                message = one_line(self._module.failures[failure].message)
                return f"fail {self._failure(failure)}: {message}"
            case Fail(which):
                return f"fail {value(which)}"
            case Emit(values):
                parts = [value(each) for each in values]
                if isinstance(kind := values[0], Const):
                    parts[0] = _labelled(kind.value, self._printer.glossary.events)
                return f"emit {', '.join(parts)}"
            case _:
                assert_never(statement)

    def _failure(self, number: int) -> str:
        failure = self._module.failures[number]
        return f"[{failure.code}] at {_place(failure.span)}"

    def _label(self, label: int) -> str:
        return self._labels.setdefault(label, f"L{len(self._labels) + 1}")

    def _listed(self, values: Sequence[Expr]) -> str:
        return ", ".join(map(self._value, values))

    def _value(self, value: Expr) -> str:
        match value:
            case Const(number):
                return _number(number)
            case Register():
                return self._register(value)
            case Load():
                return self._load(value)
            case Operation("add", (left, Const(number))) if number < 0:
                return f"{self._operand(left)} - {_number(-number)}"
            case Operation(name, (left, right)) if name in OPPOSITES and isinstance(right, Const):
                return f"{self._operand(left)} {SIGNS[name]} {self._value_for(left, right)}"
            case Operation(name, (left, right)) if name in SIGNS:
                return f"{self._operand(left)} {SIGNS[name]} {self._operand(right)}"
            case Operation(name, operands):
                return f"{name}({self._listed(operands)})"
            case Select(condition, then, otherwise):
                first, test, second = map(self._operand, (then, condition, otherwise))
                return f"{first} if {test} else {second}"

    def _operand(self, value: Expr) -> str:
        """In brackets unless it is one word, so that no reader need know what binds tightest."""
        has_parts = isinstance(value, Select) or (
            isinstance(value, Operation) and value.name in SIGNS
        )
        return f"({self._value(value)})" if has_parts else self._value(value)

    def _value_for(self, cell: Expr, value: Expr) -> str:
        """A value that is put in a cell, or compared with it."""
        if isinstance(cell, Load) and isinstance(value, Const) and (region := self._region(cell)):
            return _labelled(value.value, region.meaning.values)
        return self._value(value)

    def _register(self, register: Register) -> str:
        if register.number not in self._registers:
            if not (name := self._module.names.get(register)):
                self._unnamed += 1
                name = f"r{self._unnamed}"
            self._registers[register.number] = self._names.new(name)
        return self._registers[register.number]

    def _region(self, load: Load) -> NamedRegion | None:
        index, offset = _split(load.address)
        if index is None or load.region is None:
            return self._printer.memory.at(load.space, offset)
        region = self._printer.memory.at(load.space, load.region)
        # A routine that goes through a whole space starts at its first region, which is one word.
        return None if region and (region.start, region.size) == (0, 1) else region

    def _name(self, region: NamedRegion) -> str:
        self._printer.used[region.space, region.start] = region
        return region.meaning.name

    def _load(self, load: Load) -> str:
        if not (region := self._region(load)):
            return f"{load.space.name.lower()}[{self._value(load.address)}]"
        name, labels = self._name(region), region.meaning.indices
        within = add(load.address, -region.start)
        index, offset = _split(within)
        if index is None:
            is_whole = region.size == 1 and not labels
            return name if is_whole else f"{name}[{_labelled(offset, labels)}]"
        if offset > 0:
            return f"{name}[{self._operand(index)} + {_labelled(offset, labels)}]"
        return f"{name}[{self._value(within)}]"

    def _words(self, first: Load, count: Expr) -> str:
        name, start, region = first.space.name.lower(), first.address, self._region(first)
        if region and not (isinstance(count, Const) and count.value > region.size):
            name, start = self._name(region), add(start, -region.start)
        return f"{name}[{self._value(start)}:{self._value(add(start, count))}]"
