"""The machine's operations, and constructors that work out what is already known."""

import operator
from collections.abc import Callable

from rulerun.ir.nodes import Const, Expr, Load, Operation, Select

Word = Expr | int

NOTHING = Const(-1)
"""`none`."""
_COMMON = {number: Const(number) for number in range(-2, 1024)}
"""Looking a node up is much quicker than making it."""


def signed(value: int) -> int:
    """The word with the same low 64 bits."""
    return (value + 2**63) % 2**64 - 2**63


# `add`, `sub`, `mul` and `shl` are for operands that are known not to overflow, and `div` and
# `mod` for a divisor that is known not to be 0. Both of those round down.
MEANINGS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "wrapping_add": lambda left, right: signed(left + right),
    "wrapping_mul": lambda left, right: signed(left * right),
    "shift_right": lambda word, places: word % 2**64 >> places,
    "lowest_bit": lambda word: (word & -word).bit_length() - 1,
    "highest_bit": lambda word: word.bit_length() - 1,
    "bit_count": int.bit_count,
}
SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "//", "mod": "%", "shl": "<<"}
"""Those that mean what Python's operators do, and how Python spells them."""
SIGNS |= {"and": "&", "or": "|", "xor": "^"}
SIGNS |= {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
UNARY = ("lowest_bit", "highest_bit", "bit_count")
"""They are for masks, and so for no word below 0."""
CHECKED = ("add", "sub", "mul")
"""Those that a `Checked` statement can do."""
OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
_SYMMETRIC = frozenset(["add", "mul", "and", "or", "xor", "eq", "ne"])
_NEUTRAL = {"add": 0, "sub": 0, "or": 0, "xor": 0, "mul": 1, "div": 1}
"""The right operand that leaves the left as it is."""


def word(value: Word) -> Expr:
    if isinstance(value, int):
        return _COMMON.get(value) or Const(int(value))
    return value


def operate(name: str, left: Word, right: Word | None = None) -> Expr:
    """`right` is left out for the `UNARY` ones."""
    left = word(left)
    if right is None:
        if type(left) is Const:
            return Const(MEANINGS[name](left.value))
        return Operation(name, (left,))
    right = word(right)
    if type(left) is Const:
        if type(right) is Const:
            return word(MEANINGS[name](left.value, right.value))
        if name in _SYMMETRIC:
            left, right = right, left
    if type(right) is Const and (simpler := _simpler(name, left, right.value)):
        return simpler
    return Operation(name, (left, right))


def _simpler(name: str, left: Expr, right: int) -> Expr | None:
    """What an operation with a constant comes to, if that is less."""
    if right == _NEUTRAL.get(name):
        return left
    if right == 0 and name in ("mul", "and"):
        return Const(0)
    if name == "sub" and abs(right) < 2**32:
        return add(left, -right)
    if type(left) is not Operation:
        return None
    if name == "add" == left.name and type(left.operands[1]) is Const:
        return add(left.operands[0], left.operands[1].value + right)
    if right == 0 and name in ("eq", "ne"):
        if left.name == "bit_count":
            return Operation(name, (left.operands[0], Const(0)))
        if left.name in OPPOSITES:
            return left if name == "ne" else Operation(OPPOSITES[left.name], left.operands)
    return None


def add(left: Word, right: Word) -> Expr:
    return operate("add", left, right)


def sub(left: Word, right: Word) -> Expr:
    return operate("sub", left, right)


def mul(left: Word, right: Word) -> Expr:
    return operate("mul", left, right)


def eq(left: Word, right: Word) -> Expr:
    return operate("eq", left, right)


def ne(left: Word, right: Word) -> Expr:
    return operate("ne", left, right)


def lt(left: Word, right: Word) -> Expr:
    return operate("lt", left, right)


def ge(left: Word, right: Word) -> Expr:
    return operate("ge", left, right)


def negation(condition: Expr) -> Expr:
    return eq(condition, 0)


def select(condition: Expr, then: Word, otherwise: Word) -> Expr:
    if isinstance(condition, Const):
        return word(then if condition.value else otherwise)
    if word(then) == word(otherwise):
        return word(then)
    return Select(condition, word(then), word(otherwise))


def both(left: Expr, right: Expr) -> Expr:
    return right if right == Const(0) else select(left, right, 0)


def either(left: Expr, right: Expr) -> Expr:
    return right if right == Const(1) else select(left, 1, right)


def depth(value: Expr) -> int:
    if type(value) is Operation:
        return 1 + max(map(depth, value.operands))
    if type(value) is Load:
        return 1 + depth(value.address)
    if type(value) is Select:
        return 1 + max(depth(value.condition), depth(value.then), depth(value.otherwise))
    return 0
