"""The least and the most that an expression can come to."""

from collections.abc import Mapping

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import CHECKED, MEANINGS, OPPOSITES, UNARY
from rulerun.ir.nodes import Const, Expr, Load, Operation, Register, Select, Space

Bounds = tuple[int, int]
ANYTHING = limits.SMALLEST, limits.LARGEST


def bounds(value: Expr, cells: Mapping[Expr, Bounds], tables: Mapping[int, Bounds]) -> Bounds:
    """`tables` go by where they start."""
    if type(value) is Const:
        return value.value, value.value
    if type(value) is Load and value.space is Space.TABLES:
        return ANYTHING if value.region is None else tables.get(value.region, ANYTHING)
    if type(value) is Load or type(value) is Register:
        return cells.get(value, ANYTHING)
    if type(value) is Select:
        first, second = (bounds(each, cells, tables) for each in (value.then, value.otherwise))
        return min(first[0], second[0]), max(first[1], second[1])
    assert type(value) is Operation
    if value.name in OPPOSITES:
        return 0, 1
    if value.name in UNARY:
        return -1, 64
    if value.name in CHECKED:
        left, right = (bounds(each, cells, tables) for each in value.operands)
        return result_of(value.name, left, right) or ANYTHING
    if value.name == "mod" and type(divisor := value.operands[1]) is Const and divisor.value > 0:
        return 0, divisor.value - 1
    return ANYTHING


def result_of(name: str, left: Bounds, right: Bounds) -> Bounds | None:
    """Of `add`, `sub` or `mul`. None if it may overflow."""
    corners = [MEANINGS[name](one, other) for one in left for other in right]
    least, most = min(corners), max(corners)
    return (least, most) if least >= limits.SMALLEST and most <= limits.LARGEST else None
