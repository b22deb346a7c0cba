"""Writes a machine program as WebAssembly text."""

import re
from collections.abc import Collection

from rulerun.ir.arithmetic import OPPOSITES, negation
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
    Module,
    Operation,
    Register,
    Return,
    Select,
    Set,
    Space,
    Statement,
)

_INSTRUCTIONS = {"wrapping_add": "add", "wrapping_mul": "mul", "shift_right": "shr_u"}
_INSTRUCTIONS |= {"lowest_bit": "ctz", "bit_count": "popcnt"}
_INSTRUCTIONS |= {"lt": "lt_s", "le": "le_s", "gt": "gt_s", "ge": "ge_s"}
PAGE = 65536
_SHORT_COPY = 64
"""In words. A longer one is worth a call of the host's own routine."""
_MISSED_BRANCH = 12
"""Working out both sides of a choice is worth so many instructions, to save guessing at it."""


def _op(name: str, *operands: str) -> str:
    return f"(i64.{name} {' '.join(operands)})"


def _const(number: int) -> str:
    return f"(i64.const {number})"


def _cost(value: Expr) -> int:
    """Roughly, in instructions. What could trap if it were not needed costs too much."""
    match value:
        case Load(Space.SCRATCH, Register() | Operation()) | Operation("div" | "mod"):
            return _MISSED_BRANCH + 1
        case Load(_, address):
            return 1 + _cost(address)
        case Operation(_, operands):
            return 1 + sum(map(_cost, operands))
        case Select(condition, then, otherwise):
            return 1 + _cost(condition) + _cost(then) + _cost(otherwise)
    return 0


def space_starts(module: Module) -> dict[Space, int]:
    """In words. Word 0 holds the number of the failure that caused a trap, plus one."""
    scratch = 1 + module.state_size
    return {Space.STATE: 1, Space.SCRATCH: scratch, Space.TABLES: scratch + module.scratch_size}


def wat_source(
    module: Module, exports: Collection[str], only: Collection[str] | None = None
) -> str:
    """With `only`, it is an excerpt that has just those functions, or the chains they are in."""
    writer, functions = _Writer(module), module.functions
    homes = {name: name for name in functions}
    for name, function in functions.items():
        for statement in function.body:
            if isinstance(statement, Chain):
                homes |= dict.fromkeys(statement.functions, name)
    shown = {homes[name] for name in (functions if only is None else only)}
    pages = 8 * (writer.starts[Space.TABLES] + len(module.tables)) // PAGE + 1
    texts = [writer.function(f, name in exports) for name, f in functions.items() if name in shown]
    return "\n".join([f'(module (memory (export "memory") {pages})', *texts, ")"])


class _Writer:
    def __init__(self, module: Module) -> None:
        self.starts = space_starts(module)
        self.locals: dict[str, None] = {}
        self.functions = module.functions
        self.ahead: set[int] | None = None
        """Inside a chain: the indices of the functions that are written further on."""

    def function(self, function: Function, exported: bool) -> str:
        self.locals = {}
        body = function.assembly or self.body(function.body)
        parameters = [f"$r{each.number}" for each in function.parameters]
        head = [f"(func ${function.name}"]
        if exported:
            head.append(f'(export "{function.name}")')
        head += [*(f"(param {name} i64)" for name in parameters), "(result i64)"]
        head += [f"(local {name} i64)" for name in self.locals if name not in parameters]
        return f"{' '.join(head)}\n{body}\n{_const(0)})"

    def assign(self, name: str, value: str) -> str:
        self.locals[name] = None
        return f"(local.set {name} {value})"

    def held(self, value: str) -> tuple[str, str]:
        """Code that puts a value in a new local, and code that reads it back."""
        name = f"$t{len(self.locals)}"
        return self.assign(name, value), f"(local.get {name})"

    def address(self, load: Load) -> str:
        index, offset = load.address, self.starts[load.space]
        match index:
            case Const(number):
                return f"(i32.const {8 * (offset + number) % 2**32})"
            case Operation("add", (inner, Const(number))):
                index, offset = inner, offset + number
        scaled = f"(i32.shl (i32.wrap_i64 {self.value(index)}) (i32.const 3))"
        return f"(i32.add {scaled} (i32.const {8 * offset % 2**32}))"

    def value(self, value: Expr) -> str:
        match value:
            case Const(number):
                return _const(number)
            case Register(number):
                # Where no path leads, a register may be read that nothing sets.
                self.locals[name := f"$r{number}"] = None
                return f"(local.get {name})"
            case Load():
                return _op("load", self.address(value))
            case Operation(name, _) if name in OPPOSITES:
                return _op("extend_i32_u", self.test(value))
            case Operation("highest_bit", (mask,)):
                return _op("sub", _const(63), _op("clz", self.value(mask)))
            case Operation("div", (left, Const(number))) if number > 0 == number & number - 1:
                return _op("shr_s", self.value(left), _const(number.bit_length() - 1))
            case Operation("mod", (left, Const(number))) if number > 0 == number & number - 1:
                return _op("and", self.value(left), _const(number - 1))
            case Operation("div" | "mod" as name, (left, right)):
                return self.rounded_down(name, left, right)
            case Operation(name, operands):
                return _op(_INSTRUCTIONS.get(name, name), *map(self.value, operands))
            case Select(condition, then, otherwise):
                test, first, second = self.test(condition), self.value(then), self.value(otherwise)
                if _cost(then) + _cost(otherwise) <= _MISSED_BRANCH:
                    return f"(select {first} {second} {test})"
                return f"(if (result i64) {test} (then {first}) (else {second}))"

    def test(self, condition: Expr) -> str:
        if isinstance(condition, Operation) and condition.name in OPPOSITES:
            name = _INSTRUCTIONS.get(condition.name, condition.name)
            return _op(name, *map(self.value, condition.operands))
        return _op("ne", self.value(condition), _const(0))

    def rounded_down(self, name: str, left: Expr, right: Expr) -> str:
        """WebAssembly rounds toward zero, which is one too high where the signs differ."""
        set_a, a = self.held(self.value(left))
        set_b, b = self.held(self.value(right))
        set_rest, rest = self.held(_op("rem_s", a, b))
        differ = _op("lt_s", _op("xor", rest, b), _const(0))
        too_high = f"(i32.and {_op('ne', rest, _const(0))} {differ})"
        if name == "div":
            result = _op("sub", _op("div_s", a, b), _op("extend_i32_u", too_high))
        else:
            result = _op("add", rest, f"(select {b} {_const(0)} {too_high})")
        return f"(block (result i64) {set_a} {set_b} {set_rest} {result})"

    def body(self, statements: list[Statement]) -> str:
        return "\n".join(map(self.statement, statements))

    def statement(self, statement: Statement) -> str:
        match statement:
            case Set(Register(number), value):
                return self.assign(f"$r{number}", self.value(value))
            case Set(Load() as cell, value):
                return _op("store", self.address(cell), self.value(value))
            case Copy(target, source, Const(count)) if count <= _SHORT_COPY:
                return self.short_copy(target, source, count)
            case Copy(target, source, count):
                size = f"(i32.shl (i32.wrap_i64 {self.value(count)}) (i32.const 3))"
                how, what = ("copy", self.address(source)) if source else ("fill", "(i32.const 0)")
                return f"(memory.{how} {self.address(target)} {what} {size})"
            case Checked():
                return self.checked(statement)
            case Invoke():
                return self.assign(f"$r{statement.result.number}", self.invoke(statement))
            case Branch(condition, then, otherwise):
                sides = f"(then {self.body(then)}) (else {self.body(otherwise)})"
                return f"(if {self.test(condition)} {sides})"
            case Block(label, True, [Branch(done, [Leave(left)], []), *body]) if left == label:
                # Tested at the foot, a pass takes one jump and not two.
                again = f"(br_if $l{label} {self.test(negation(done))})"
                loop = f"(loop $l{label} {self.body(body)} {again})"
                return f"(block $b{label} (br_if $b{label} {self.test(done)}) {loop})"
            case Block(label, True, body):
                return f"(block $b{label} (loop $l{label} {self.body(body)} (br $l{label})))"
            case Block(label, _, body):
                return f"(block $b{label} {self.body(body)})"
            case Leave(label):
                return f"(br $b{label})"
            case Chain():
                return self.chain(statement)
            case Return(Const(index)) if self.ahead is not None and index in self.ahead:
                return f"(br $to{index})"
            case Return(value) if self.ahead is not None:
                return f"{self.assign('$following', self.value(value))} (br $chain)"
            case Return(value):
                return f"(return {self.value(value)})"
            case Fail(failure):
                marked = _op("add", self.value(failure), _const(1))
                return f"{_op('store', '(i32.const 0)', marked)} (unreachable)"
        assert isinstance(statement, Emit)
        raise AssertionError("a build with events runs only as Python")

    def short_copy(self, target: Load, source: Load | None, count: int) -> str:
        """Two words at a time. The words that are copied never overlap where they go."""
        parts, to = [], self.address(target)
        for at in range(0, count, 2):
            kind, zero = ("v128", "i64x2 0 0") if at + 1 < count else ("i64", "0")
            offset = f"offset={8 * at}"
            words = f"load {offset} {self.address(source)}" if source else f"const {zero}"
            parts.append(f"({kind}.store {offset} {to} ({kind}.{words}))")
        return " ".join(parts)

    def chain(self, chain: Chain) -> str:
        """One stretch of code, in which going on to a later function is a plain jump."""
        index_of = {name: index for index, name in enumerate(chain.functions)}
        order = [index_of[name] for name in self.functions if name in index_of]
        targets = " ".join(f"$to{index}" for index in range(len(order)))
        parts = [self.assign("$following", self.value(chain.index)), "block $stop loop $chain"]
        parts += [f"block $to{index}" for index in reversed(order)]
        parts.append(f"(br_table {targets} $stop (i32.wrap_i64 (local.get $following)))")
        self.ahead = set(order)
        for index in order:
            self.ahead.remove(index)
            parts.append(f"end {self.body(self.functions[chain.functions[index]].body)}")
        self.ahead = None
        return "\n".join([*parts, "end end"])

    def invoke(self, invoke: Invoke) -> str:
        assembly = self.functions[invoke.functions[0]].assembly
        if len(invoke.functions) == 1 and assembly and not re.search(r"\$|return", assembly):
            # It has no names of its own, so it can stand in place of the call.
            given = [self.held(self.value(each)) for each in invoke.arguments]
            inside = re.sub(r"\(local.get (\d)\)", lambda at: given[int(at[1])][1], assembly)
            return (
                f"(block (result i64) {' '.join(each for each, _ in given)} {inside} {_const(0)})"
            )
        arguments = " ".join(map(self.value, invoke.arguments))
        if len(invoke.functions) == 1:
            return f"(call ${invoke.functions[0]} {arguments})"
        depths = " ".join(map(str, range(len(invoke.functions))))
        jump = f"(br_table {depths} (i32.wrap_i64 {self.value(invoke.index)}))"
        calls = [f"end (br $called (call ${name} {arguments}))" for name in invoke.functions]
        return f"(block $called (result i64) {'block ' * len(calls)} {jump} {' '.join(calls)})"

    def checked(self, checked: Checked) -> str:
        set_a, a = self.held(self.value(checked.left))
        set_b, b = self.held(self.value(checked.right))
        result = f"(local.get $r{checked.result.number})"
        if checked.name == "mul":
            # Dividing the smallest word by -1 would trap, and is an overflow only that way round.
            lowest = _op("eq", b, _const(-(2**63)))
            undone = _op("ne", _op("div_s", result, a), b)
            nonzero = f"(if (result i32) {_op('eqz', a)} (then (i32.const 0)) (else {undone}))"
            wrong = f"(if (result i32) {_op('eq', a, _const(-1))} (then {lowest}) (else {nonzero}))"
            small = _op("lt_u", _op("or", a, b), _const(2**31))
            wrong = f"(if (result i32) {small} (then (i32.const 0)) (else {wrong}))"
        elif isinstance(checked.right, Const):
            rises = (checked.right.value >= 0) == (checked.name == "add")
            wrong = _op("lt_s" if rises else "gt_s", result, a)
        else:
            other = _op("xor", b, result) if checked.name == "add" else _op("xor", a, b)
            wrong = _op("lt_s", _op("and", _op("xor", a, result), other), _const(0))
        computed = self.assign(f"$r{checked.result.number}", _op(checked.name, a, b))
        failing = self.statement(Fail(Const(checked.failure)))
        return f"{set_a} {set_b} {computed} (if {wrong} (then {failing}))"
