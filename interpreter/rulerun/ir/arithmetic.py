"""The machine's operations, and constructors that work out what is already known."""

import operator
from collections.abc import Callable

from rulerun.ir.nodes import Const, Expr, Load, Operation, Select

Word = Expr | int

NOTHING = Const(-1)
"""`none`."""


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
    "bit_count": int.bit_count,
}
UNARY = ("lowest_bit", "bit_count")
CHECKED = ("add", "sub", "mul")
"""Those that a `Checked` statement can do."""
OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def word(value: Word) -> Expr:
    return Const(int(value)) if isinstance(value, int) else value


def operate(name: str, *operands: Word) -> Expr:
    words = tuple(map(word, operands))
    known = [each.value for each in words if isinstance(each, Const)]
    if len(known) == len(words):
        return Const(int(MEANINGS[name](*known)))
    if name in ("add", "mul", "and", "or", "xor", "eq", "ne") and isinstance(words[0], Const):
        words = words[::-1]
    match name, words:
        case ("add" | "sub", (left, Const(0))) | ("mul" | "div", (left, Const(1))):
            return left
        case (("mul" | "and"), (_, Const(0))):
            return Const(0)
        case (("or" | "xor"), (left, Const(0))):
            return left
        case (("eq" | "ne"), (Operation("bit_count", (bits,)), Const(0))):
            return Operation(name, (bits, Const(0)))
        case "eq", (Operation(comparison, compared), Const(0)) if comparison in OPPOSITES:
            return Operation(OPPOSITES[comparison], compared)
        case "ne", (Operation(comparison, _) as compared, Const(0)) if comparison in OPPOSITES:
            return compared
        case "sub", (left, Const(amount)) if abs(amount) < 2**32:
            return add(left, -amount)
        case "add", (Operation("add", (left, Const(first))), Const(second)):
            return add(left, first + second)
    return Operation(name, words)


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
    match value:
        case Load(_, address):
            return 1 + depth(address)
        case Operation(_, operands):
            return 1 + max(map(depth, operands))
        case Select(condition, then, otherwise):
            return 1 + max(depth(condition), depth(then), depth(otherwise))
    return 0
