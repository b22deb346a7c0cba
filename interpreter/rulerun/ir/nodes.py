"""The machine program: functions over three arrays of signed 64-bit words.

An expression has no effect and cannot fail. Whatever can fail is a statement, and names its entry
in `Module.failures`. Origins, regions and names are only for people to read: they change nothing
that a program does, and nodes that differ only in them are equal.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span


class Space(IntEnum):
    STATE = 0
    """A game in progress, whole."""
    SCRATCH = 1
    """Arguments, results and working room. A game can be resumed without it."""
    TABLES = 2
    """Never written."""


@dataclass(frozen=True, slots=True)
class Const:
    value: int


@dataclass(frozen=True, slots=True)
class Register:
    """A function's local variable."""

    number: int
    steady: bool
    """It keeps its value for as long as anyone who was given it may read it."""


@dataclass(frozen=True, slots=True)
class Load:
    space: Space
    address: "Expr"
    region: int | None = field(default=None, compare=False)
    """The start of the `Region` that it reads, where that was known."""


@dataclass(frozen=True, slots=True)
class Operation:
    """One of `arithmetic.MEANINGS`."""

    name: str
    operands: tuple["Expr", ...]


@dataclass(frozen=True, slots=True)
class Select:
    """Only the side that is selected is worked out."""

    condition: "Expr"
    then: "Expr"
    otherwise: "Expr"


Expr = Const | Register | Load | Operation | Select
Cell = Register | Load
Origin = Span | str | None
"""The part of a definition that a statement came from, or the name of its routine, if any."""


@dataclass(slots=True)
class _Placed:
    origin: Origin = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(slots=True)
class Set(_Placed):
    cell: Cell
    value: Expr


@dataclass(slots=True)
class Copy(_Placed):
    """Sets `count` words from `target` on to those from `source` on, or with no source to 0."""

    target: Load
    source: Load | None
    count: Expr


@dataclass(slots=True)
class Checked(_Placed):
    """`add`, `sub` or `mul`, failing where the result does not fit in a word."""

    result: Register
    name: str
    left: Expr
    right: Expr
    failure: int


@dataclass(slots=True)
class Invoke(_Placed):
    """Calls `functions[index]`."""

    result: Register
    functions: tuple[str, ...]
    index: Expr
    arguments: tuple[Expr, ...]


@dataclass(slots=True)
class Chain(_Placed):
    """Calls `functions[index]`, then the one whose index that returns, until one returns -1.

    The functions take no arguments, and are called from nowhere else.
    """

    functions: tuple[str, ...]
    index: Expr


@dataclass(slots=True)
class Branch(_Placed):
    condition: Expr
    then: list["Statement"]
    otherwise: list["Statement"] = field(default_factory=list)


@dataclass(slots=True)
class Block(_Placed):
    """Runs its body once, or with `repeats` until a `Leave` with its label."""

    label: int
    repeats: bool
    body: list["Statement"] = field(default_factory=list)


@dataclass(slots=True)
class Leave(_Placed):
    label: int


@dataclass(slots=True)
class Return(_Placed):
    value: Expr


@dataclass(slots=True)
class Fail(_Placed):
    failure: Expr


@dataclass(slots=True)
class Emit(_Placed):
    """Reports an event. Only a build with events has these, and only Python runs such a build."""

    values: tuple[Expr, ...]


Statement = Set | Copy | Checked | Invoke | Chain | Branch | Block | Leave | Return | Fail | Emit


@dataclass
class Function:
    """Returns one word, 0 if it runs off its end. Its name is never a definition's text."""

    name: str
    parameters: tuple[Register, ...] = ()
    body: list[Statement] = field(default_factory=list)
    is_routine: bool = False
    """It is written in Python for every game, and not lowered from this one's rules."""
    is_seldom: bool = False
    """It runs too seldom, or too long, to be worth writing into a caller."""
    assembly: str = ""
    """WebAssembly text that stands for its body, for what the nodes cannot say. Only the native
    back end can run it."""


@dataclass(slots=True)
class Region:
    """Words that were allocated together."""

    size: int
    name: str = ""


@dataclass
class Module:
    functions: dict[str, Function] = field(default_factory=dict)
    state_size: int = 0
    scratch_size: int = 0
    tables: list[int] = field(default_factory=list)
    failures: list[Diagnostic] = field(default_factory=list)
    names: dict[Cell, str] = field(default_factory=dict)
    """What the definition or a routine calls the value in a register or a word."""
    regions: dict[tuple[Space, int], Region] = field(default_factory=dict)
    """By space and start, in the order that they were allocated."""


class Instance(Protocol):
    """A module with memory of its own, for one thread. This is all that a back end provides."""

    def function(self, name: str) -> Callable[..., int]:
        """It raises `RuleError` if it fails."""

    def words(self, space: Space) -> Sequence[int]:
        """The memory itself, which changes as functions run."""

    def write(self, space: Space, start: int, words: Sequence[int]) -> None: ...

    def writer(self, space: Space, start: int, count: int) -> Callable[..., None]:
        """A quicker `write` for one place. It takes the words as its arguments."""

    def save(self) -> bytes:
        """The state block, as any instance of any build of the game can take it."""

    def restore(self, block: bytes) -> None: ...
