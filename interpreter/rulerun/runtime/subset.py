"""Compiles the routines, which are written in a small subset of Python, into the machine program.

The subset has whole numbers only: assignment, `if`, `while`, `for ... in range(...)`, `break`,
`return`, arithmetic, one comparison at a time, `and`, `or`, `not`, and calls of other routines
and of the intrinsics in routines/memory.py. A test on `fixed` values costs nothing.
"""

import ast
from collections.abc import Mapping
from enum import IntEnum
from functools import cache, reduce
from importlib.resources import files

from rulerun.ir.arithmetic import (
    MEANINGS,
    add,
    both,
    either,
    negation,
    operate,
    select,
    signed,
    sub,
)
from rulerun.ir.builder import Builder, Field, Table
from rulerun.ir.nodes import (
    Branch,
    Const,
    Copy,
    Emit,
    Expr,
    Leave,
    Load,
    Register,
    Space,
    Statement,
)
from rulerun.runtime.events import Event, Status

Named = Field | Table | int

_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "div",
    ast.Mod: "mod",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
_OWN = tuple(
    f"rulerun.runtime.routines.{name}"
    for name in ("cards", "chance", "families", "groups", "lists", "play")
)


def enum_names(*kinds: type[IntEnum]) -> dict[str, Named]:
    members = ((kind, *member) for kind in kinds for member in kind.__members__.items())
    return {f"{kind.__name__}.{name}": int(member) for kind, name, member in members}


_ENUMS = enum_names(Event, Status)


@cache
def _definitions(modules: tuple[str, ...]) -> dict[str, ast.FunctionDef]:
    found: dict[str, ast.FunctionDef] = {}
    for module in modules:
        package, _, name = module.rpartition(".")
        nodes = ast.parse(files(package).joinpath(f"{name}.py").read_text("utf-8")).body
        found |= {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    return found


def compile_routines(
    code: Builder, names: Mapping[str, Named], wanted: set[str], modules: tuple[str, ...] = ()
) -> None:
    """Adds the wanted routines and those that they call, from this package or from `modules`.

    `names` maps `state.size` and the like. A later module's routine replaces its namesake.
    """
    waiting, definitions = sorted(wanted), _definitions(_OWN + modules)
    for name, named in names.items():
        if not isinstance(named, int):
            code.name_region(named, name)
    names = {**_ENUMS, **names}
    while waiting:
        name = waiting.pop()
        if name in definitions and name not in code.module.functions:
            waiting += _Routine(code, names).compile(definitions[name])


class _Routine:
    def __init__(self, code: Builder, names: Mapping[str, Named]) -> None:
        self.code = code
        self.names = names
        self.registers: dict[str, Register] = {}
        self.loops: list[Leave] = []
        self.called: list[str] = []

    def compile(self, definition: ast.FunctionDef) -> list[str]:
        parameters = [each.arg for each in definition.args.args]
        with self.code.routine(definition.name, len(parameters)) as registers:
            self.registers = dict(zip(parameters, registers, strict=True))
            self.statements(definition.body)
        self.code.module.functions[definition.name].is_seldom = bool(definition.decorator_list)
        for name, register in self.registers.items():
            self.code.name(register, name)
        return self.called

    def statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            self.statement(node)

    def statement(self, node: ast.stmt) -> None:
        code = self.code
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.value(value)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                result = self.value(value)
                code.set(self.cell(target), result)
            case ast.AugAssign(target, operator, value):
                cell = self.cell(target)
                code.set(cell, operate(_OPERATORS[type(operator)], cell, self.value(value)))
            case ast.If(test, then, otherwise):
                self.conditional(self.value(test), then, otherwise)
            case ast.While(test, body, []):
                with code.loop(passes=1) as leave:
                    code.leave_if(negation(self.value(test)), leave)
                    self.loop_body(body, leave)
            case ast.For(target, ast.Call(ast.Name("range"), [*start, stop]), body, []):
                end, index = code.pin(self.value(stop)), self.cell(target)
                code.set(index, self.value(start[0]) if start else 0)
                with code.loop(passes=1) as leave:
                    code.leave_if(operate("ge", index, end), leave)
                    self.loop_body(body, leave)
                    code.increase(index)
            case ast.Break():
                code.emit(self.loops[-1])
            case ast.Return(returned):
                code.give(self.value(returned) if returned else 0)
            case _:
                raise _outside(node)

    def conditional(self, test: Expr, then: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
        if isinstance(test, Const):
            self.statements(then if test.value else otherwise)
            return
        branch: Branch = self.code.branch(test)
        for body, nodes in ((branch.then, then), (branch.otherwise, otherwise)):
            with self.code.into(body):
                self.statements(nodes)

    def loop_body(self, body: list[ast.stmt], leave: Leave) -> None:
        self.loops.append(leave)
        self.statements(body)
        self.loops.pop()

    def cell(self, node: ast.expr) -> Register | Load:
        if isinstance(node, ast.Name):
            return self.registers.setdefault(node.id, self.code.register())
        if isinstance(cell := self.value(node), Load):
            return cell
        raise _outside(node)

    def value(self, node: ast.expr) -> Expr:
        match node:
            case ast.Constant(int(number)):
                return Const(signed(number))
            case ast.Name(name):
                return self.registers[name]
            case ast.Attribute(ast.Name(owner), name):
                named = self.names[f"{owner}.{name}"]
                return Const(named) if isinstance(named, int) else named[0]
            case ast.Subscript(ast.Attribute(ast.Name(owner), name), index):
                named = self.names[f"{owner}.{name}"]
                if not isinstance(named, int):
                    return named[self.value(index)]
            case ast.BinOp(left, operator, right):
                return operate(_OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.Compare(left, [comparison], [right]):
                return operate(_OPERATORS[type(comparison)], self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return negation(self.value(operand))
            case ast.UnaryOp(ast.USub(), operand):
                return sub(0, self.value(operand))
            case ast.BoolOp(connective, [first, *rest]):
                combine = both if isinstance(connective, ast.And) else either
                return reduce(combine, map(self.without_calls, rest), self.value(first))
            case ast.IfExp(test, then, otherwise):
                return select(self.value(test), *map(self.without_calls, (then, otherwise)))
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, arguments)
        raise _outside(node)

    def without_calls(self, node: ast.expr) -> Expr:
        """A value that is not always needed. A call in it would be made all the same."""
        statements: list[Statement] = []
        with self.code.into(statements):
            value = self.value(node)
        if statements:
            raise _outside(node)
        return value

    def first_word(self, node: ast.expr) -> Load:
        match node:
            case ast.Subscript(field, ast.Slice(ast.expr() as start, None, None)):
                first = self.first_word(field)
                return Load(first.space, self.code.pin(add(self.value(start), first.address)))
            case ast.Attribute(ast.Name(owner), name):
                if not isinstance(named := self.names[f"{owner}.{name}"], int):
                    space = named.space if isinstance(named, Field) else Space.TABLES
                    return Load(space, Const(named.start))
        raise _outside(node)

    def call(self, name: str, nodes: list[ast.expr]) -> Expr:
        if name in ("copy", "clear"):
            source = self.first_word(nodes[1]) if name == "copy" else None
            self.code.emit(Copy(self.first_word(nodes[0]), source, self.value(nodes[-1])))
            return Const(0)
        arguments = [self.value(node) for node in nodes]
        if name in MEANINGS:
            return operate(name, *arguments)
        if name == "emit":
            self.code.emit(Emit(tuple(arguments)))
        else:
            self.called.append(name)
            return self.code.invoke(name, *arguments)
        return Const(0)


def _outside(node: ast.stmt | ast.expr) -> SyntaxError:
    return SyntaxError(
        f"line {node.lineno} of a routine is outside the subset: {ast.unparse(node)}"
    )
