"""Turns statements that may fail into an attempt, which gives up instead."""

from dataclasses import replace

from rulerun.ir.arithmetic import operate
from rulerun.ir.nodes import Block, Branch, Checked, Expr, Fail, Leave, Operation, Set
from rulerun.ir.trees import Body, everything


def can_fail(body: Body) -> bool:
    """For statements that call only routines, since no routine that they can call fails."""
    return any(isinstance(each, Fail | Checked) for each in everything(body))


def giving_up(body: Body, leave: Leave) -> Body:
    """A copy that leaves wherever this would fail, and also at arithmetic on large numbers."""
    result: Body = []
    for statement in body:
        origin = statement.origin
        match statement:
            case Fail():
                result.append(replace(leave, origin=origin))
            case Checked(cell, name, left, right):
                is_large = operate("or", _is_large(left), _is_large(right))
                result.append(Branch(is_large, [replace(leave, origin=origin)], origin=origin))
                result.append(Set(cell, Operation(name, (left, right)), origin=origin))
            case Branch(_, then, otherwise):
                then, otherwise = giving_up(then, leave), giving_up(otherwise, leave)
                result.append(replace(statement, then=then, otherwise=otherwise))
            case Block(body=inner):
                result.append(replace(statement, body=giving_up(inner, leave)))
            case _:
                result.append(statement)
    return result


def _is_large(number: Expr) -> Expr:
    """Not 0 if it needs more than 32 bits. Of two that do not, even the product fits in a word."""
    return operate("shift_right", operate("wrapping_add", number, 2**31), 32)
