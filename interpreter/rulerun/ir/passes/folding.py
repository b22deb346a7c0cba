"""Carries constants and copies forward, and drops the branches and short loops that they settle."""

from typing import NamedTuple

from rulerun.ir.nodes import Block, Branch, Const, Leave, Operation, Register, Set
from rulerun.ir.trees import Body, everything, goes_on, rewritten, substituted, written

_Known = dict[int, Const | Register]
"""By a register's number: what it is sure to equal."""
_MOST_PASSES = 6
_MOST_UNROLLED = 60
"""The statements that a loop may come to when it is written out."""


class _Setting(NamedTuple):
    tables: list[int]
    unrolls: bool


def folded(body: Body, tables: list[int], unrolls: bool) -> Body:
    return _fold(body, {}, _Setting(tables, unrolls))


def _forget(known: _Known, changed: set[int]) -> None:
    for number, value in list(known.items()):
        if number in changed or (type(value) is Register and value.number in changed):
            del known[number]


def _forget_those_set_in(known: _Known, body: Body) -> None:
    if known and body:
        _forget(known, {register.number for register in map(written, everything(body)) if register})


def _fold(body: Body, known: _Known, setting: _Setting) -> Body:
    """Leaves `known` as it is at the end of the statements."""
    result: Body = []
    for statement in body:
        if type(statement) is Branch:
            result += _branch(statement, known, setting)
        elif type(statement) is Block:
            result += _block(statement, known, setting)
        else:
            result.append(statement := rewritten(statement, known, setting.tables))
            if register := written(statement):
                _forget(known, {register.number})
                if type(statement) is Set and isinstance(statement.value, (Const, Register)):
                    known[register.number] = statement.value
        if not goes_on(result):
            break
    return result


def _branch(branch: Branch, known: _Known, setting: _Setting) -> Body:
    condition = substituted(branch.condition, known, setting.tables)
    if type(condition) is Const:
        return _fold(branch.then if condition.value else branch.otherwise, known, setting)
    then = _fold(branch.then, known.copy(), setting)
    otherwise = _fold(branch.otherwise, known.copy(), setting)
    for side in (then, otherwise):
        if goes_on(side):
            _forget_those_set_in(known, side)
    return [Branch(condition, then, otherwise, origin=branch.origin)]


def _block(block: Block, known: _Known, setting: _Setting) -> Body:
    """The block, or just its statements if nothing but their end leaves it."""
    if block.repeats and setting.unrolls and (passes := _unrolled(block, known)) is not None:
        if Leave(block.label) not in [each for each in everything(passes) if type(each) is Leave]:
            return _fold(passes, known, setting)
        block = Block(block.label, False, passes, origin=block.origin)
    if block.repeats:
        _forget_those_set_in(known, block.body)
        body = _fold(block.body, known.copy(), setting)
    else:
        body = _fold(block.body, known.copy(), setting)
        _forget_those_set_in(known, block.body)
    leave = Leave(block.label)
    ends_by_leaving = body[-1:] == [leave]
    if ends_by_leaving or not block.repeats:
        inner = body[:-1] if ends_by_leaving else body
        if leave not in [each for each in everything(inner) if type(each) is Leave]:
            return inner
    return [Block(block.label, block.repeats, body, origin=block.origin)]


def _unrolled(loop: Block, known: _Known) -> Body | None:
    """The passes of a loop one after another, if it counts a few from one constant to another."""
    match loop.body:
        case [
            Branch(Operation("ge", (Register() as index, stop)), [Leave(loop.label)], []),
            *inner,
            Set(cell, Operation("add", (counted, Const(1)))) as step,
        ] if cell == counted == index:
            first, end = known.get(index.number), substituted(stop, known)
            if type(first) is not Const or type(end) is not Const:
                return None
            passes, statements = end.value - first.value, everything(inner)
            is_short = passes <= _MOST_PASSES and passes * len(statements) <= _MOST_UNROLLED
            if is_short and type(stop) in (Const, Register):
                changed = set(map(written, statements))
                return None if index in changed or stop in changed else [*inner, step] * passes
    return None
