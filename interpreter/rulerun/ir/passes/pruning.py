"""Drops values that nothing reads, and moves one that is read once to where it is read."""

from collections import Counter

from rulerun.ir.arithmetic import depth, negation, select
from rulerun.ir.nodes import Block, Branch, Const, Expr, Register, Set, Statement
from rulerun.ir.trees import (
    Body,
    everything,
    operands,
    registers_read,
    substituted,
    with_operands,
)

_DEEPEST = 12


def pruned(body: Body) -> Body:
    reads = Counter(registers_read(*(v for each in everything(body) for v in operands(each))))
    return _prune(body, reads)


def _prune(body: Body, reads: Counter[int]) -> Body:
    """Goes backward, so that dropping a value frees those that it was made from."""
    kept: Body = []
    for statement in reversed(body):
        match statement:
            case Block(label, repeats, inner):
                kept.append(Block(label, repeats, _prune(inner, reads)))
            case Branch(condition, then, otherwise):
                kept += _branch(condition, _prune(then, reads), _prune(otherwise, reads), reads)
            case Set(Register(number), value) if not reads[number]:
                reads.subtract(registers_read(value))
            case Set(Register(number), value) if (
                reads[number] == 1
                and kept
                and number in registers_read(*operands(kept[-1]))
                and depth(value) + max(map(depth, operands(kept[-1]))) <= _DEEPEST
            ):
                kept[-1] = _given(kept[-1], number, value)
            case _:
                kept.append(statement)
    return kept[::-1]


def _given(statement: Statement, number: int, value: Expr) -> Statement:
    def known(register: Register) -> Expr:
        return value if register.number == number else register

    return with_operands(statement, lambda operand: substituted(operand, known))


def _branch(condition: Expr, then: Body, otherwise: Body, reads: Counter[int]) -> Body:
    match then, otherwise:
        case [], []:
            reads.subtract(registers_read(condition))
            return []
        case [], _:
            return [Branch(negation(condition), otherwise)]
        case [Set(Register() as cell, first)], [Set(other, second)] if (
            cell == other and max(map(depth, (condition, first, second))) < _DEEPEST
        ):
            return [Set(cell, select(condition, first, second))]
        case [Set(cell, Const() as value)], [] if depth(cell) <= 1 and type(condition) is not Const:
            reads.update(registers_read(cell))
            return [Set(cell, select(condition, value, cell))]
    return [Branch(condition, then, otherwise)]
