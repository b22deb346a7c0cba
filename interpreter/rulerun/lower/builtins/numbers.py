"""Arithmetic, comparison and logic."""

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import both, eq, lt, ne, negation, operate, select
from rulerun.ir.nodes import Const, Expr, Fail
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.items import Items, Run, stored
from rulerun.lower.keys import compared
from rulerun.lower.values import Site
from rulerun.model.sizes import universe
from rulerun.model.types import NUMBER, ORDERED, SINGLE, TRUTH, list_of

_PAIR = (NUMBER, NUMBER)


@builtin("a + b", _PAIR, NUMBER, name="+")
def _add(at: Site, left: Expr, right: Expr) -> Expr:
    """The sum."""
    return at.code.checked("add", left, right, at.span)


@builtin("a - b", _PAIR, NUMBER, name="-")
def _subtract(at: Site, left: Expr, right: Expr) -> Expr:
    """The difference."""
    return at.code.checked("sub", left, right, at.span)


@builtin("-a", (NUMBER,), NUMBER, name="-")
def _negative(at: Site, number: Expr) -> Expr:
    """The negative."""
    return _subtract(at, Const(0), number)


@builtin("a * b", _PAIR, NUMBER, name="*")
def _multiply(at: Site, left: Expr, right: Expr) -> Expr:
    """The product."""
    return at.code.checked("mul", left, right, at.span)


def _divided(at: Site, name: str, left: Expr, right: Expr) -> Expr:
    left, right = at.code.pin(left), at.code.pin(right)
    at.code.fail_if(eq(right, 0), at.span, "division-by-zero", "this divides by zero")
    if name == "div":
        with at.code.when(both(eq(right, -1), eq(left, limits.SMALLEST))):
            at.code.emit(Fail(Const(at.code.overflow(at.span))))
    fails = right == Const(0) or (left, right) == (Const(limits.SMALLEST), Const(-1))
    return Const(0) if fails else operate(name, left, right)


@builtin("a / b", _PAIR, NUMBER, name="/")
def _divide(at: Site, left: Expr, right: Expr) -> Expr:
    """The quotient, rounded down."""
    return _divided(at, "div", left, right)


@builtin("a mod b", _PAIR, NUMBER, name="mod")
def _remainder(at: Site, left: Expr, right: Expr) -> Expr:
    """What `/` leaves over. It has the sign of `b`."""
    return _divided(at, "mod", left, right)


@builtin("abs(a)", (NUMBER,), NUMBER)
def _absolute(at: Site, number: Expr) -> Expr:
    """The number without its sign."""
    number = at.code.pin(number)
    return select(lt(number, 0), _negative(at, number), number)


@builtin("power(a, b)", _PAIR, NUMBER)
def _power(at: Site, base: Expr, exponent: Expr) -> Expr:
    """`a` to the power of `b`, which may not be negative."""
    base, exponent = at.code.pin(base), at.code.pin(exponent)
    at.code.fail_if(lt(exponent, 0), at.span, "range", "a power cannot be negative")
    if isinstance(base, Const) and isinstance(exponent, Const) and 0 <= exponent.value < 64:
        known: int = base.value**exponent.value
        if abs(known) <= limits.LARGEST:
            return Const(known)
    result = at.context.routine("power", base, exponent)
    with at.code.when(both(eq(result, 0), ne(base, 0))):
        at.code.emit(Fail(Const(at.code.overflow(at.span))))
    return result


@builtin("min(a, b)", (ORDERED, ORDERED), ORDERED)
def _lesser(at: Site, left: Expr, right: Expr) -> Expr:
    """The lower of the two."""
    left, right = at.code.pin(left), at.code.pin(right)
    return select(lt(right, left), right, left)


@builtin("max(a, b)", (ORDERED, ORDERED), ORDERED)
def _greater(at: Site, left: Expr, right: Expr) -> Expr:
    """The higher of the two."""
    left, right = at.code.pin(left), at.code.pin(right)
    return select(lt(left, right), right, left)


@builtin("a == b", (SINGLE, SINGLE), TRUTH, name="==")
def _equal(at: Site, left: Expr, right: Expr) -> Expr:
    """Whether they are the same. Identical cards are."""
    return eq(at.context.identity(left, at.type()), at.context.identity(right, at.type()))


@builtin("a != b", (SINGLE, SINGLE), TRUTH, name="!=")
def _unequal(at: Site, left: Expr, right: Expr) -> Expr:
    """Whether they differ."""
    return negation(_equal(at, left, right))


def _comparison(sign: str, operation: str, meaning: str) -> None:
    def compare(_: Site, left: Expr, right: Expr) -> Expr:
        return operate(operation, left, right)

    compare.__doc__ = f"Whether the number, rank or word `a` is {meaning} `b`."
    builtin(f"a {sign} b", (ORDERED, ORDERED), TRUTH, name=sign)(compare)


_comparison("<", "lt", "below")
_comparison("<=", "le", "at most")
_comparison(">", "gt", "above")
_comparison(">=", "ge", "at least")


def _list_comparison(sign: str, operation: str, doc: str) -> None:
    def compare(at: Site, left: Items, right: Items) -> Expr:
        return operate(operation, compared(at.context, stored(left), stored(right)), 0)

    compare.__doc__ = doc
    builtin(f"list {sign} list", (list_of(ORDERED),) * 2, TRUTH, name=sign)(compare)


_list_comparison("==", "eq", "Whether two lists of numbers, ranks or words agree entry by entry.")
_list_comparison("!=", "ne", "Whether they do not.")
_list_comparison("<", "lt", "Whether the first is lower where they first differ, or else shorter.")
_list_comparison("<=", "le", "Whether it is lower or equal.")
_list_comparison(">", "gt", "Whether it is higher.")
_list_comparison(">=", "ge", "Whether it is higher or equal.")


@builtin("not a", (TRUTH,), TRUTH, name="not")
def _not(_: Site, condition: Expr) -> Expr:
    """The opposite."""
    return negation(condition)


@builtin("a..b", (ORDERED, ORDERED), list_of(ORDERED), name="..")
def _range(at: Site, first: Expr, last: Expr) -> Items:
    """The numbers, ranks or words from `a` to `b`, both included."""
    code = at.code
    if at.type().may_be_none:
        first, last = at.present(first, 0), at.present(last, 1)
    first = code.pin(first)
    length = code.checked("add", code.checked("sub", last, first, at.span), Const(1), at.span)
    length = code.pin(select(lt(length, 0), 0, length))
    return Run(code, first, length, universe(at.context.basis, at.type()))
