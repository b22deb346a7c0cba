"""Writes small functions, and those that are seldom called, into their callers."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from rulerun.diagnostics import limits
from rulerun.ir.nodes import (
    Block,
    Branch,
    Chain,
    Checked,
    Const,
    Function,
    Invoke,
    Leave,
    Module,
    Register,
    Return,
    Set,
    Statement,
)
from rulerun.ir.trees import (
    Body,
    callees,
    everything,
    goes_on,
    registers_of,
    rewritten,
    substituted,
)

_SMALL = 30
"""In statements."""
_GROWTH = 100
"""The statements that copies of a larger function may add. A decision's offers are worth a copy."""
_FIRST_NEW_NUMBER = 10**7
"""Above any register or label that the lowering can have made."""


@dataclass(frozen=True)
class _Callee:
    """A function that is worth writing in."""

    function: Function
    registers: dict[int, Register]
    nesting: int


class Inliner:
    def __init__(self, module: Module, finished: Callable[[str], Function]) -> None:
        """`finished` gives a function as it is to be written in. `module.names` is added to."""
        self._finished, self._names = finished, module.names
        self._numbers = count(_FIRST_NEW_NUMBER)
        bodies = (function.body for function in module.functions.values())
        self._calls = Counter(name for body in bodies for name in callees(body))
        self._callees: dict[str, _Callee | None] = {}

    def inlined(self, body: Body, nesting: int = 0) -> Body:
        result: Body = []
        for each in body:
            if type(each) is Branch:
                then = self.inlined(each.then, nesting + 1)
                otherwise = self.inlined(each.otherwise, nesting + 1)
                result.append(Branch(each.condition, then, otherwise, origin=each.origin))
            elif type(each) is Block:
                inner = self.inlined(each.body, nesting + 1)
                result.append(Block(each.label, each.repeats, inner, origin=each.origin))
            elif type(each) is Invoke and len(each.functions) == 1:
                result += self._call(each, nesting)
            else:
                result.append(each)
        return result

    def _call(self, call: Invoke, nesting: int) -> Body:
        callee = self._callee(call.functions[0])
        if callee is None or nesting + callee.nesting + 1 >= limits.LOOP_DEPTH:
            return [call]
        registers = {}
        for number, old in callee.registers.items():
            registers[number] = Register(next(self._numbers), old.steady)
            if name := self._names.get(old):
                self._names[registers[number]] = name
        return _Copier(call, registers, self._numbers).whole(callee.function)

    def _callee(self, name: str) -> _Callee | None:
        if name not in self._callees:
            function, self._callees[name] = self._finished(name), None
            size, copies = len(everything(function.body)), self._calls[name] - 1
            is_worth_it = size <= _SMALL or size * copies <= _GROWTH
            is_opaque = function.assembly or any(type(each) is Chain for each in function.body)
            if is_worth_it and not (is_opaque or function.is_seldom):
                nesting = _nesting(function.body)
                self._callees[name] = _Callee(function, registers_of(function), nesting)
        return self._callees[name]


class _Copier:
    """Copies a function for one call, with registers and labels of its own."""

    def __init__(
        self, call: Invoke, registers: dict[int, Register], numbers: Iterator[int]
    ) -> None:
        self._call, self._registers, self._numbers = call, registers, numbers
        self._end = next(numbers)
        self._labels: dict[int, int] = {}

    def whole(self, function: Function) -> Body:
        origin, body = self._call.origin, function.body
        if goes_on(body):
            body = [*body, Return(Const(0), origin=origin)]
        given = zip(function.parameters, self._call.arguments, strict=True)
        return [
            *(Set(self._registers[each.number], value, origin=origin) for each, value in given),
            Block(self._end, False, self._copy(body, is_tail=True), origin=origin),
        ]

    def _copy(self, body: Body, is_tail: bool = False) -> Body:
        """`is_tail`: nothing of the function comes after these statements."""
        result: Body = []
        for at, each in enumerate(body):
            if type(each) is Return:
                value = substituted(each.value, self._registers)
                result.append(Set(self._call.result, value, origin=each.origin))
                if not is_tail:
                    result.append(Leave(self._end, origin=each.origin))
                break
            if type(each) is Branch and is_tail and _returns(each.then):
                result.append(self._branch(each, each.otherwise + body[at + 1 :], is_tail=True))
                break
            result.append(self._statement(each))
        return result

    def _branch(self, branch: Branch, otherwise: Body, is_tail: bool) -> Branch:
        sides = self._copy(branch.then, is_tail), self._copy(otherwise, is_tail)
        return Branch(substituted(branch.condition, self._registers), *sides, origin=branch.origin)

    def _statement(self, statement: Statement) -> Statement:
        origin, registers = statement.origin, self._registers
        if type(statement) is Set and type(statement.cell) is Register:
            value = substituted(statement.value, registers)
            return Set(registers[statement.cell.number], value, origin=origin)
        if type(statement) is Branch:
            return self._branch(statement, statement.otherwise, is_tail=False)
        if type(statement) is Block:
            label = self._labels[statement.label] = next(self._numbers)
            return Block(label, statement.repeats, self._copy(statement.body), origin=origin)
        if type(statement) is Leave:
            return Leave(self._labels[statement.label], origin=origin)
        statement = rewritten(statement, registers)
        if type(statement) is Checked or type(statement) is Invoke:
            return replace(statement, result=registers[statement.result.number])
        return statement


def _returns(body: Body) -> bool:
    return bool(body) and isinstance(body[-1], Return)


def _nesting(body: Body) -> int:
    """How deep the statements go once each early return has become an `else`."""
    deepest = level = 0
    for statement in body:
        if isinstance(statement, Block):
            deepest = max(deepest, level + 1 + _nesting(statement.body))
        elif isinstance(statement, Branch):
            inside = max(_nesting(statement.then), _nesting(statement.otherwise))
            deepest = max(deepest, level + 1 + inside)
            if _returns(statement.then):
                level += 1
    return deepest
