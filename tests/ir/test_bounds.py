"""Whatever an expression comes to lies within its bounds."""

import random

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import MEANINGS, UNARY
from rulerun.ir.bounds import ANYTHING, bounds, result_of
from rulerun.ir.nodes import Const, Operation, Register, Select

ENDS = (-(2**62), -(2**31), -7, -1, 0, 1, 2, 63, 2**31, 2**62)
NAMES = ("add", "sub", "mul", "mod", "lt", "eq", "bit_count", "highest_bit")


def expression(chooser, cells, depth):
    """With a value that it may have."""
    if depth == 0:
        least, most = sorted(chooser.choices(ENDS, k=2))
        cells[cell := Register(len(cells), True)] = least, most
        return cell, chooser.choice((least, most, chooser.randint(least, most)))
    parts, values = zip(*(expression(chooser, cells, depth - 1) for _ in range(3)), strict=True)
    name = chooser.choice((*NAMES, "select"))
    if name == "select":
        return Select(*parts), values[1] if values[0] else values[2]
    if name == "mod":
        return Operation(name, (parts[0], Const(5))), MEANINGS[name](values[0], 5)
    arity = 1 if name in UNARY else 2
    wrapped = (MEANINGS[name](*values[:arity]) + 2**63) % 2**64 - 2**63
    return Operation(name, parts[:arity]), wrapped


def test_a_value_lies_within_its_bounds():
    chooser, narrow = random.Random(0), 0
    for _ in range(3000):
        cells = {}
        whole, value = expression(chooser, cells, chooser.randint(1, 2))
        least, most = found = bounds(whole, cells, {})
        narrow += found != ANYTHING
        assert least <= value <= most or found == ANYTHING, whole
    assert narrow > 2000


def test_a_result_has_bounds_only_if_it_cannot_overflow():
    assert result_of("add", (0, limits.LARGEST - 1), (-1, 1)) == (-1, limits.LARGEST)
    assert result_of("add", (0, limits.LARGEST), (-1, 1)) is None
    assert result_of("sub", (limits.SMALLEST, 0), (0, 1)) is None
    assert result_of("mul", (-3, 2), (-5, 4)) == (-12, 15)
