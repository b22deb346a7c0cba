"""Drops values that nothing reads, and moves one that is read once to where it is read."""

from collections import Counter

from rulerun.ir.arithmetic import depth, negation, select
from rulerun.ir.nodes import Block, Branch, Cell, Const, Expr, Register, Set, Statement
from rulerun.ir.trees import Body, everything, operands, registers_read, rewritten

_DEEPEST = 12


def pruned(body: Body) -> Body:
    reads = Counter(registers_read(*[v for each in everything(body) for v in operands(each)]))
    return _prune(body, reads)


def _prune(body: Body, reads: Counter[int]) -> Body:
    """Goes backward, so that dropping a value frees those that it was made from."""
    kept: Body = []
    for statement in reversed(body):
        if type(statement) is Block:
            inner = _prune(statement.body, reads)
            kept.append(Block(statement.label, statement.repeats, inner, origin=statement.origin))
        elif type(statement) is Branch:
            kept += _branch(statement, reads)
        elif type(statement) is Set and statement.cell == statement.value:
            reads.subtract(registers_read(*operands(statement)))
        elif type(statement) is Set and type(statement.cell) is Register:
            number, value = statement.cell.number, statement.value
            if not reads[number]:
                reads.subtract(registers_read(value))
            elif reads[number] == 1 and kept and _can_take(kept[-1], number, value):
                kept[-1] = rewritten(kept[-1], {number: value})
            else:
                kept.append(statement)
        else:
            kept.append(statement)
    return kept[::-1]


def _can_take(reader: Statement, number: int, value: Expr) -> bool:
    """Whether the statement reads this register, and has room for its value in its place."""
    parts = operands(reader)
    return number in registers_read(*parts) and depth(value) + max(map(depth, parts)) <= _DEEPEST


def _branch(branch: Branch, reads: Counter[int]) -> Body:
    condition, origin = branch.condition, branch.origin
    then, otherwise = _prune(branch.then, reads), _prune(branch.otherwise, reads)
    match then, otherwise:
        case [], []:
            reads.subtract(registers_read(condition))
            return []
        case [], _:
            return [Branch(negation(condition), otherwise, origin=origin)]
        case [Set(Register() as cell, first)], [Set(other, second)] if (
            cell == other and max(map(depth, (condition, first, second))) < _DEEPEST
        ):
            return [Set(cell, select(condition, first, second), origin=origin)]
        case [Set(cell, Const() as value)], [] if _is_fixed(cell) and type(condition) is not Const:
            reads.update(registers_read(cell))
            return [Set(cell, select(condition, value, cell), origin=origin)]
    return [Branch(condition, then, otherwise, origin=origin)]


def _is_fixed(cell: Cell) -> bool:
    """Whether it is there whatever holds. An address may be valid only where a condition does."""
    return isinstance(cell, Register) or isinstance(cell.address, Const)
