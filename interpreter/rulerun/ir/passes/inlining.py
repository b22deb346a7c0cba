"""Writes small functions, and those that are called once, into their callers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from rulerun.diagnostics import limits
from rulerun.ir.nodes import (
    Block,
    Branch,
    Chain,
    Checked,
    Const,
    Expr,
    Function,
    Invoke,
    Leave,
    Module,
    Register,
    Return,
    Set,
)
from rulerun.ir.trees import (
    Body,
    callees,
    everything,
    goes_on,
    substituted,
    with_operands,
)

_SMALL = 30
"""In statements."""
_FIRST_NEW_NUMBER = 10**7
"""Above any register or label that the lowering can have made."""


class Inliner:
    def __init__(self, module: Module, finished: Callable[[str], Function]) -> None:
        """`finished` gives a function as it is to be written in."""
        self._finished = finished
        self._numbers = count(_FIRST_NEW_NUMBER)
        bodies = (function.body for function in module.functions.values())
        self._calls = Counter(name for body in bodies for name in callees(body))

    def inlined(self, body: Body) -> Body:
        return self._expand(body, 0)

    def _expand(self, body: Body, nesting: int) -> Body:
        result: Body = []
        for statement in body:
            match statement:
                case Branch(condition, then, otherwise):
                    sides = (self._expand(side, nesting + 1) for side in (then, otherwise))
                    result.append(Branch(condition, *sides))
                case Block(label, repeats, inner):
                    result.append(Block(label, repeats, self._expand(inner, nesting + 1)))
                case Invoke(functions=(name,)) if self._fits(name, nesting):
                    result += self._written_in(statement, self._finished(name))
                case _:
                    result.append(statement)
        return result

    def _fits(self, name: str, nesting: int) -> bool:
        body = self._finished(name).body
        worth_it = self._calls[name] == 1 or sum(1 for _ in everything(body)) <= _SMALL
        chains = any(isinstance(each, Chain) for each in body)
        return worth_it and not chains and nesting + _nesting(body) + 1 < limits.LOOP_DEPTH

    def _written_in(self, call: Invoke, function: Function) -> Body:
        numbers: dict[int, int] = {}
        label = next(self._numbers)

        def fresh(number: int) -> int:
            return numbers.get(number) or numbers.setdefault(number, next(self._numbers))

        def renamed(register: Register) -> Register:
            return Register(fresh(register.number), register.steady)

        def copy(body: Body, is_tail: bool) -> Body:
            """`is_tail`: nothing of the function comes after these statements."""
            result: Body = []
            for at, original in enumerate(body):
                rest = body[at + 1 :]
                match statement := with_operands(original, lambda v: substituted(v, renamed)):
                    case Return(value):
                        return [*result, Set(call.result, value), *[Leave(label)] * (not is_tail)]
                    case Branch(condition, then, otherwise) if is_tail and _returns(then):
                        sides = copy(then, True), copy(otherwise + rest, True)
                        return [*result, Branch(condition, *sides)]
                    case Branch(condition, then, otherwise):
                        sides = copy(then, False), copy(otherwise, False)
                        result.append(Branch(condition, *sides))
                    case Block(inner_label, repeats, inner):
                        result.append(Block(fresh(inner_label), repeats, copy(inner, False)))
                    case Leave(inner_label):
                        result.append(Leave(fresh(inner_label)))
                    case Set(Register() as cell, value):
                        result.append(Set(renamed(cell), value))
                    case Checked() | Invoke():
                        result.append(replace(statement, result=renamed(statement.result)))
                    case _:
                        result.append(statement)
            return result

        given: list[tuple[Register, Expr]] = list(
            zip(function.parameters, call.arguments, strict=True)
        )
        body = copy([*function.body, *[Return(Const(0))] * goes_on(function.body)], True)
        return [*(Set(renamed(name), value) for name, value in given), Block(label, False, body)]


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
            level += _returns(statement.then)
    return deepest
