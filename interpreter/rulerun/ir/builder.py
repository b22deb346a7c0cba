"""Writes a machine program, statement by statement."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import Word, add, ge, operate, word
from rulerun.ir.bounds import ANYTHING, Bounds, bounds, result_of
from rulerun.ir.nodes import (
    Block,
    Branch,
    Cell,
    Checked,
    Const,
    Expr,
    Fail,
    Function,
    Invoke,
    Leave,
    Load,
    Module,
    Operation,
    Region,
    Register,
    Return,
    Set,
    Space,
    Statement,
)

# Loops that can make more passes than this between them count their passes as work.
_LIGHT_PASSES = 4096


@dataclass(frozen=True)
class Field:
    """A run of words in memory."""

    space: Space
    start: int
    size: int

    def __getitem__(self, index: Word) -> Load:
        return Load(self.space, add(index, self.start), self.start)

    @property
    def cell(self) -> Load:
        return self[0]


@dataclass(frozen=True)
class Table:
    """Constants. Entry `first` is the first of `values`."""

    start: int
    values: tuple[int, ...]
    first: int = 0

    def __getitem__(self, index: Word) -> Expr:
        index = word(index)
        if isinstance(index, Const) and 0 <= index.value - self.first < len(self.values):
            return Const(self.values[index.value - self.first])
        return Load(Space.TABLES, add(index, self.start - self.first), self.start)


@dataclass(frozen=True)
class Culprit:
    """What to blame for work that passes a limit, in place of the rule that is doing it."""

    span: Span
    name: str
    advice: str


@dataclass(frozen=True)
class Spot:
    """A place between statements. What is put there later may land a little earlier."""

    body: list[Statement]
    index: int
    worked_out: int = 0
    """How many values had been."""

    def since(self) -> list[Statement]:
        return self.body[self.index :]


@dataclass(slots=True)
class _Cursor:
    """Where statements go, and what encloses them."""

    body: list[Statement]
    depth: int = 0
    loops: int = 0
    passes: int = 1


class Builder:
    def __init__(self, span: Span) -> None:
        self.module = Module()
        self.span = span
        """The rule being lowered, to blame if a limit is passed. Statements get it as origin."""
        self._whole = span
        """It stands for the whole definition, and is no line in particular."""
        self._routine = ""
        self._culprit: Culprit | None = None
        self._solid: dict[Expr, None] = {}
        """What is known not to be `none` at the cursor, in the order that it became known."""
        self.worked_out: dict[Hashable, Expr] = {}
        """Values that every way to the cursor has worked out, in that order."""
        self._untrue: list[Expr] = []
        self._bounds: dict[Expr, Bounds] = {}
        self._table_bounds: dict[int, Bounds] = {}
        self._cursor = _Cursor([])
        self.deepest = 0
        """How far statements have nested so far."""
        self._numbers = count()
        self._statements = 0
        self._reserved = 0
        self._tables: dict[tuple[int, ...], int] = {}
        self._failures: dict[Diagnostic, int] = {}
        self.work_left = self.allocate(Space.SCRATCH, 1)
        self.meter: Field | None = None
        """If it is set, every pass through a loop adds to it: a clock that is the same anywhere."""

    def past_limit(self, what: str) -> Exception:
        return fault(self.span, "limit", f"this is past the limit on {what}")

    def allocate(self, space: Space, size: int) -> Field:
        module = self.module
        if space == Space.STATE:
            start, module.state_size = module.state_size, module.state_size + size
        else:
            start, module.scratch_size = module.scratch_size, module.scratch_size + size
        if module.state_size > limits.STATE_WORDS:
            raise self.past_limit(f"the size of a game's state, {limits.STATE_WORDS:,} numbers")
        if module.scratch_size - self._reserved > limits.SCRATCH_WORDS:
            raise self.past_limit(f"working memory, {limits.SCRATCH_WORDS:,} numbers")
        if size:
            module.regions[space, start] = Region(size)
        return Field(space, start, size)

    def reserve(self, size: int) -> Field:
        """Working memory of the engine's own, which does not count against a definition."""
        self._reserved += size
        return self.allocate(Space.SCRATCH, size)

    def table(self, values: Sequence[int], first: int = 0) -> Table:
        key, tables = tuple(values), self.module.tables
        if key not in self._tables:
            self._tables[key] = len(tables)
            if key:
                self.module.regions[Space.TABLES, len(tables)] = Region(len(key))
                self._table_bounds[len(tables)] = min(key), max(key)
            tables.extend(key)
        return Table(self._tables[key], key, first)

    def failure(self, span: Span, code: str, message: str) -> int:
        diagnostic = Diagnostic(span, code, message)
        if diagnostic not in self._failures:
            self._failures[diagnostic] = len(self.module.failures)
            self.module.failures.append(diagnostic)
        return self._failures[diagnostic]

    def spend(self) -> None:
        """Counts toward the limit on a program's size."""
        self._statements += 1
        if self._statements > limits.INSTRUCTIONS:
            size = f"{limits.INSTRUCTIONS:,} instructions"
            raise self.past_limit(f"a game's size with its rules written out in full, {size}")

    @contextmanager
    def trying(self) -> Iterator[list[Statement]]:
        """Yields where statements go that are only to be looked at, and so count toward nothing."""
        statements: list[Statement] = []
        before = self._statements
        with self.into(statements):
            yield statements
        self._statements = before

    def emit(self, statement: Statement) -> None:
        self.spend()
        statement.origin = self._routine or (None if self.span is self._whole else self.span)
        self._cursor.body.append(statement)

    def register(self, steady: bool = False) -> Register:
        return Register(next(self._numbers), steady)

    def name(self, value: Expr, name: str) -> None:
        """The first name that a value is given stays."""
        if isinstance(value, Register) or (
            isinstance(value, Load) and type(value.address) is Const
        ):
            self.module.names.setdefault(value, name)

    def name_region(self, words: Field | Table, name: str) -> None:
        """The first name stays. Words that were not allocated together take none."""
        if isinstance(words, Table):
            words = Field(Space.TABLES, words.start, len(words.values))
        region = self.module.regions.get((words.space, words.start))
        if region and region.size == words.size and not region.name:
            region.name = name

    def set(self, cell: Cell, value: Word) -> None:
        self.emit(Set(cell, word(value)))

    def increase(self, cell: Cell, amount: Word = 1) -> None:
        self.set(cell, add(cell, amount))

    def variable(self, value: Word, steady: bool = False) -> Register:
        register = self.register(steady)
        self.set(register, value)
        return register

    def pin(self, value: Expr) -> Expr:
        """The value as it is now, cheap to read again whatever changes."""
        if isinstance(value, Const) or (isinstance(value, Register) and value.steady):
            return value
        return self.like(self.variable(value, steady=True), value)

    def like(self, cell: Cell, value: Expr) -> Expr:
        """The cell, which only ever holds this value, and of which as much is now known."""
        if (known := self.bounds(value)) != ANYTHING:
            self._bounds[cell] = known
        return self.as_solid(cell) if self.is_solid(value) else cell

    def within(self, value: Expr, least: int, most: int) -> Expr:
        """The value, pinned, which is sure to lie within these bounds."""
        if isinstance(value, Const):
            return value
        pinned = self.variable(value, steady=True)
        self._bounds[pinned] = least, most
        return pinned

    def counts_below(self, index: Cell, stop: Expr) -> None:
        """Notes what a loop's index is, wherever the inside of the loop reads it."""
        self._bounds[index] = 0, max(0, self.bounds(stop)[1] - 1)

    def bounds(self, value: Expr) -> Bounds:
        return bounds(value, self._bounds, self._table_bounds)

    def spot(self) -> Spot:
        return Spot(self._cursor.body, len(self._cursor.body), len(self.worked_out))

    def set_at(self, spot: Spot, cell: Cell, value: Word) -> None:
        self.set(cell, value)
        spot.body.insert(spot.index, self._cursor.body.pop())

    def take_back(self, start: Spot) -> list[Statement]:
        """The statements since a spot in the cursor's own body."""
        statements, start.body[start.index :] = start.since(), []
        while len(self.worked_out) > start.worked_out:
            self.worked_out.popitem()
        return statements

    def as_solid(self, value: Expr) -> Expr:
        """Notes that the value is not `none` from here to the end of the enclosing statements."""
        self._solid[value] = None
        return value

    def is_solid(self, value: Expr) -> bool:
        return value.value >= 0 if isinstance(value, Const) else value in self._solid

    def invoke(self, function: str, *arguments: Word) -> Register:
        return self.dispatch((function,), Const(0), *arguments)

    def dispatch(self, functions: tuple[str, ...], index: Expr, *arguments: Word) -> Register:
        result = self.register(steady=True)
        self.emit(Invoke(result, functions, index, tuple(map(word, arguments))))
        return result

    def give(self, value: Word) -> None:
        self.emit(Return(word(value)))

    def fail_if(self, condition: Expr, span: Span, code: str, message: str) -> None:
        if condition != Const(0) and condition not in self._untrue:
            with self.when(condition):
                self.emit(Fail(Const(self.failure(span, code, message))))

    @contextmanager
    def ruling_out(self, condition: Expr) -> Iterator[None]:
        """For statements that run only where it fails, and that change nothing which it reads."""
        self._untrue.append(condition)
        yield
        self._untrue.pop()

    @contextmanager
    def blaming(self, culprit: Culprit) -> Iterator[None]:
        outer, self._culprit = self._culprit, culprit
        yield
        self._culprit = outer

    def fail_past(
        self, condition: Expr, span: Span, code: str, message: str, advice: str = ""
    ) -> None:
        """`fail_if`, for a limit on work."""
        if culprit := self._culprit:
            span, message = culprit.span, f"for {culprit.name}, {message}"
            advice = advice or culprit.advice
        self.fail_if(condition, span, code, f"{message}; {advice}" if advice else message)

    def checked(self, name: str, left: Expr, right: Expr, span: Span) -> Expr:
        if result_of(name, self.bounds(left), self.bounds(right)):
            # A register has its bounds at hand, where a long sum would be gone through again.
            exact = operate(name, left, right)
            return self.pin(exact) if type(left) is type(right) is Operation else exact
        result = self.register(steady=True)
        self.emit(Checked(result, name, left, right, self.overflow(span)))
        return result

    def overflow(self, span: Span) -> int:
        message = f"the number overflows: numbers go up to {limits.LARGEST:,} either way"
        return self.failure(span, "overflow", message)

    def begin(self, function: Function) -> None:
        """Goes on in another function, until whatever encloses this ends."""
        self.module.functions[function.name] = function
        self._cursor = _Cursor(function.body)

    @contextmanager
    def function(self, name: str, parameters: int = 0) -> Iterator[tuple[Register, ...]]:
        function = Function(name, tuple(self.register() for _ in range(parameters)))
        span = self.span
        with _Detour(self, self._cursor):
            self.begin(function)
            yield function.parameters
        self.span = span

    @contextmanager
    def routine(self, name: str, parameters: int) -> Iterator[tuple[Register, ...]]:
        """A function that comes from no line of the definition."""
        self._routine = name
        with self.function(name, parameters) as registers:
            self.module.functions[name].is_routine = True
            yield registers
        self._routine = ""

    def assembled(self, name: str, parameters: int, assembly: str) -> None:
        with self.routine(name, parameters):
            self.module.functions[name].assembly = assembly

    def into(self, body: list[Statement], loops: int = 0, passes: int = 1) -> "_Detour":
        """For a `with`, in which statements go to `body`."""
        outer = self._cursor
        inner = _Cursor(body, outer.depth + 1, outer.loops + loops, outer.passes * passes)
        if inner.depth > limits.BLOCK_DEPTH or inner.loops > limits.LOOP_DEPTH:
            raise self.past_limit("how deeply rules, lists and conditions may nest")
        self.deepest = max(self.deepest, inner.depth)
        return _Detour(self, inner)

    def branch(self, condition: Expr) -> Branch:
        """Fill its two sides with `into`."""
        branch = Branch(condition, [])
        self.emit(branch)
        return branch

    def when(self, condition: Expr) -> "_Detour":
        """For a `with`, whose statements run only if the condition holds."""
        if isinstance(condition, Const):
            body = self._cursor.body if condition.value else []
        else:
            body = self.branch(condition).then
        return self.into(body)

    @contextmanager
    def block(self) -> Iterator[Leave]:
        """Statements that emitting the yielded one skips the rest of."""
        block = Block(next(self._numbers), repeats=False)
        self.emit(block)
        with self.into(block.body, loops=1):
            yield Leave(block.label)

    @contextmanager
    def loop(self, passes: int | None) -> Iterator[Leave]:
        """A loop of at most so many passes, if that is known."""
        block = Block(next(self._numbers), repeats=True)
        self.emit(block)
        with self.into(block.body, 1, _LIGHT_PASSES + 1 if passes is None else passes):
            yield Leave(block.label)
            if self.meter:
                self.increase(self.meter.cell)
            if self._cursor.passes > _LIGHT_PASSES:
                self._count_work()

    def _count_work(self) -> None:
        self.increase(self.work_left.cell, -1)
        message = f"the rules go through more than {limits.WORK:,} list entries between decisions"
        self.fail_past(ge(0, self.work_left.cell), self.span, "too-much-work", message)

    def leave_if(self, condition: Expr, leave: Leave) -> None:
        with self.when(condition):
            self.emit(Leave(leave.label))

    @contextmanager
    def counting(self, stop: Word, passes: int | None) -> Iterator[Expr]:
        """0, 1, ... up to but not including `stop`."""
        stop, index = self.pin(word(stop)), self.variable(0, steady=True)
        self.counts_below(index, stop)
        with self.loop(passes) as leave:
            self.leave_if(ge(index, stop), leave)
            yield self.as_solid(index)
            self.increase(index)


class _Detour:
    """Moves a builder's cursor, and afterwards moves it back.

    What was learned meanwhile is then forgotten, since play may not have gone that way.
    """

    def __init__(self, code: Builder, cursor: _Cursor) -> None:
        self._code, self._inner = code, cursor

    def __enter__(self) -> None:
        code = self._code
        self._outer, self._known = code._cursor, len(code._solid)
        code._cursor, self._worked_out = self._inner, len(code.worked_out)

    def __exit__(self, *_: object) -> None:
        code = self._code
        code._cursor = self._outer
        while len(code._solid) > self._known:
            code._solid.popitem()
        while len(code.worked_out) > self._worked_out:
            code.worked_out.popitem()
