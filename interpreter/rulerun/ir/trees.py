"""Going through statements and expressions, and rebuilding them."""

from collections.abc import Callable, Iterator, Sequence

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


def everything(body: Body) -> Iterator[Statement]:
    """Each statement at any depth, in no particular order."""
    waiting = body.copy()
    while waiting:
        yield (statement := waiting.pop())
        if type(statement) is Branch:
            waiting += statement.then + statement.otherwise
        elif type(statement) is Block:
            waiting += statement.body


def callees(body: Body) -> list[str]:
    calls = (each for each in everything(body) if isinstance(each, Invoke | Chain))
    return [name for call in calls for name in call.functions]


def written(statement: Statement) -> Register | None:
    if type(statement) is Set:
        return statement.cell if type(statement.cell) is Register else None
    return statement.result if isinstance(statement, Checked | Invoke) else None


def goes_on(body: Body) -> bool:
    """Whether control may reach the end."""
    if not body:
        return True
    if isinstance(last := body[-1], Branch):
        return goes_on(last.then) or goes_on(last.otherwise)
    return not isinstance(last, Leave | Return | Fail)


def operands(statement: Statement) -> tuple[Expr, ...]:
    """What a statement itself works out, before it does anything."""
    match statement:
        case Set(cell, value):
            return (cell.address, value) if type(cell) is Load else (value,)
        case Copy(target, source, count):
            return target.address, count, *([source.address] if source else [])
        case Branch(value) | Return(value) | Fail(value) | Chain(_, value):
            return (value,)
        case Checked(_, _, left, right, _):
            return left, right
        case Invoke(_, _, index, arguments):
            return index, *arguments
        case Emit(values):
            return values
    return ()


def with_operands(statement: Statement, change: Callable[[Expr], Expr]) -> Statement:
    """A copy with its operands changed. It shares any inner statements."""

    def moved(place: Load) -> Load:
        return Load(place.space, change(place.address))

    match statement:
        case Set(cell, value):
            return Set(moved(cell) if type(cell) is Load else cell, change(value))
        case Copy(target, source, count):
            return Copy(moved(target), source and moved(source), change(count))
        case Branch(condition, then, otherwise):
            return Branch(change(condition), then, otherwise)
        case Return(value) | Fail(value):
            return type(statement)(change(value))
        case Chain(functions, index):
            return Chain(functions, change(index))
        case Checked(result, name, left, right, failure):
            return Checked(result, name, change(left), change(right), failure)
        case Invoke(result, functions, index, arguments):
            return Invoke(result, functions, change(index), tuple(map(change, arguments)))
        case Emit(values):
            return Emit(tuple(map(change, values)))
    return statement


def registers_read(*values: Expr) -> list[int]:
    """Their numbers, with repeats."""
    found, waiting = [], list(values)
    while waiting:
        value = waiting.pop()
        if type(value) is Register:
            found.append(value.number)
        elif type(value) is Load:
            waiting.append(value.address)
        elif type(value) is Operation:
            waiting += value.operands
        elif type(value) is Select:
            waiting += value.condition, value.then, value.otherwise
    return found


def substituted(value: Expr, known: Callable[[Register], Expr], tables: Sequence[int] = ()) -> Expr:
    """The expression with each register replaced, and what is then known worked out."""
    if type(value) is Register:
        return known(value)
    if type(value) is Load:
        address = substituted(value.address, known, tables)
        if (
            value.space == Space.TABLES
            and type(address) is Const
            and 0 <= address.value < len(tables)
        ):
            return Const(tables[address.value])
        return value if address is value.address else Load(value.space, address)
    if type(value) is Operation:
        parts = tuple([substituted(each, known, tables) for each in value.operands])
        same = parts[0] is value.operands[0] and parts[-1] is value.operands[-1]
        return value if same else operate(value.name, *parts)
    if type(value) is Select:
        condition = substituted(value.condition, known, tables)
        if type(condition) is Const:
            # The other side may have no meaning, such as a shift by `none`.
            return substituted(value.then if condition.value else value.otherwise, known, tables)
        sides = (value.then, value.otherwise)
        return select(condition, *[substituted(each, known, tables) for each in sides])
    return value
