"""Going through statements and expressions, and rebuilding them.

Compiling spends much of its time here, and asking `type(node) is` is several times as fast as
`match`. What is unchanged is shared, not copied: nothing alters a program once it is lowered.
"""

from collections.abc import Mapping, Sequence

from rulerun.ir.arithmetic import operate, select
from rulerun.ir.nodes import (
    Block,
    Branch,
    Chain,
    Checked,
    Const,
    Copy,
    Emit,
    Expr,
    Fail,
    Function,
    Invoke,
    Leave,
    Load,
    Operation,
    Register,
    Return,
    Select,
    Set,
    Space,
    Statement,
)

Body = list[Statement]
Known = Mapping[int, Expr]
"""What is to stand in for a register, by its number."""


def everything(body: Body) -> Body:
    """Each statement at any depth, the outer ones first."""
    found = body.copy()
    for statement in found:
        if type(statement) is Branch:
            found += statement.then
            found += statement.otherwise
        elif type(statement) is Block:
            found += statement.body
    return found


def callees(body: Body) -> list[str]:
    calls = [each for each in everything(body) if type(each) is Invoke or type(each) is Chain]
    return [name for call in calls for name in call.functions]


def written(statement: Statement) -> Register | None:
    if type(statement) is Set:
        return statement.cell if type(statement.cell) is Register else None
    return statement.result if type(statement) is Checked or type(statement) is Invoke else None


def registers_of(function: Function) -> dict[int, Register]:
    """Its parameters and all that it sets, by number."""
    registers = [*function.parameters, *map(written, everything(function.body))]
    return {each.number: each for each in registers if each}


def goes_on(body: Body) -> bool:
    """Whether control may reach the end."""
    if not body:
        return True
    last = body[-1]
    if type(last) is Branch:
        return goes_on(last.otherwise) or goes_on(last.then)
    return type(last) not in (Leave, Return, Fail)


def operands(statement: Statement) -> tuple[Expr, ...]:
    """What a statement itself works out, before it does anything."""
    if type(statement) is Set:
        cell = statement.cell
        return (cell.address, statement.value) if type(cell) is Load else (statement.value,)
    if type(statement) is Branch:
        return (statement.condition,)
    if type(statement) is Block or type(statement) is Leave:
        return ()
    match statement:
        case Return(value) | Fail(value) | Chain(_, value):
            return (value,)
        case Invoke(_, _, index, arguments):
            return index, *arguments
        case Emit(values):
            return values
        case Checked(_, _, left, right, _):
            return left, right
        case Copy(target, source, count):
            return (target.address, count, source.address) if source else (target.address, count)
    raise AssertionError(statement)


def rewritten(statement: Statement, known: Known, tables: Sequence[int] = ()) -> Statement:
    """The statement with its operands `substituted`. It shares any inner statements."""
    before = operands(statement)
    after = [substituted(each, known, tables) for each in before]
    for old, new in zip(before, after):  # noqa: B905 (`strict` is slow)
        if old is not new:
            return _with_operands(statement, after)
    return statement


def _with_operands(statement: Statement, values: list[Expr]) -> Statement:
    """`values` are in the order of `operands`."""
    first, last, origin = values[0], values[-1], statement.origin
    if type(statement) is Set:
        cell = statement.cell
        return Set(_moved(cell, first) if type(cell) is Load else cell, last, origin=origin)
    if type(statement) is Branch:
        return Branch(first, statement.then, statement.otherwise, origin=origin)
    match statement:
        case Return() | Fail():
            return type(statement)(first, origin=origin)
        case Invoke(result, functions):
            return Invoke(result, functions, first, tuple(values[1:]), origin=origin)
        case Emit():
            return Emit(tuple(values), origin=origin)
        case Checked(result, name, _, _, failure):
            return Checked(result, name, first, last, failure, origin=origin)
        case Copy(target, source):
            source = source and _moved(source, last)
            return Copy(_moved(target, first), source, values[1], origin=origin)
        case Chain(functions):
            return Chain(functions, first, origin=origin)
    raise AssertionError(statement)


def _moved(place: Load, address: Expr) -> Load:
    return place if address is place.address else Load(place.space, address, place.region)


def registers_read(*values: Expr) -> list[int]:
    """Their numbers, with repeats."""
    found, parts = [], list(values)
    for value in parts:
        if type(value) is Register:
            found.append(value.number)
        elif type(value) is Operation:
            parts += value.operands
        elif type(value) is Load:
            parts.append(value.address)
        elif type(value) is Select:
            parts += value.condition, value.then, value.otherwise
    return found


def substituted(value: Expr, known: Known, tables: Sequence[int] = ()) -> Expr:
    """The expression with the known registers replaced, and what follows from that worked out."""
    if type(value) is Const:
        return value
    if type(value) is Register:
        return known.get(value.number, value)
    if type(value) is Operation:
        parts = value.operands
        left = substituted(parts[0], known, tables)
        if len(parts) == 1:
            return value if left is parts[0] else operate(value.name, left)
        right = substituted(parts[1], known, tables)
        return value if left is parts[0] and right is parts[1] else operate(value.name, left, right)
    if type(value) is Load:
        address = substituted(value.address, known, tables)
        is_table = value.space is Space.TABLES
        if is_table and type(address) is Const and 0 <= address.value < len(tables):
            return Const(tables[address.value])
        return _moved(value, address)
    assert type(value) is Select
    condition = substituted(value.condition, known, tables)
    if type(condition) is Const:
        # The other side may have no meaning, such as a shift by `none`.
        return substituted(value.then if condition.value else value.otherwise, known, tables)
    then = substituted(value.then, known, tables)
    otherwise = substituted(value.otherwise, known, tables)
    if condition is value.condition and then is value.then and otherwise is value.otherwise:
        return value
    return select(condition, then, otherwise)
