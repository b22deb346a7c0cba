"""Carries constants and copies forward, and drops the branches that they settle."""

from rulerun.ir.nodes import Block, Branch, Const, Expr, Leave, Register, Set
from rulerun.ir.trees import (
    Body,
    everything,
    goes_on,
    substituted,
    with_operands,
    written,
)

_Known = dict[int, Const | Register]
"""By a register's number: what it is sure to equal."""


def folded(body: Body, tables: list[int]) -> Body:
    return _fold(body, {}, tables)


def _forget(known: _Known, changed: set[int]) -> None:
    for number, value in list(known.items()):
        if number in changed or (type(value) is Register and value.number in changed):
            del known[number]


def _changed_in(body: Body) -> set[int]:
    return {register.number for register in map(written, everything(body)) if register}


def _fold(body: Body, known: _Known, tables: list[int]) -> Body:
    """Leaves `known` as it is at the end of the statements."""

    def now(value: Expr) -> Expr:
        return substituted(value, lambda register: known.get(register.number, register), tables)

    result: Body = []
    for original in body:
        match statement := with_operands(original, now):
            case Branch(Const(holds), then, otherwise):
                result += _fold(then if holds else otherwise, known, tables)
            case Branch(condition, then, otherwise):
                sides = _fold(then, known.copy(), tables), _fold(otherwise, known.copy(), tables)
                result.append(Branch(condition, *sides))
                _forget(known, _changed_in([s for side in sides if goes_on(side) for s in side]))
            case Block(label, repeats, inner):
                changed = _changed_in(inner)
                if repeats:
                    _forget(known, changed)
                inner = _fold(inner, known.copy(), tables)
                _forget(known, changed)
                result += _unwrapped(Block(label, repeats, inner))
            case _:
                result.append(statement)
                if register := written(statement):
                    _forget(known, {register.number})
                    if type(statement) is Set and isinstance(statement.value, Const | Register):
                        known[register.number] = statement.value
        if not goes_on(result):
            break
    return result


def _unwrapped(block: Block) -> Body:
    """The block, or just its statements if nothing but their end leaves it."""
    body, leave = block.body, Leave(block.label)
    once = not block.repeats or body[-1:] == [leave]
    body = body[:-1] if body[-1:] == [leave] else body
    if once and not any(type(each) is Leave and each == leave for each in everything(body)):
        return body
    return [block]
