"""Keeps a value that is costly to work out, for as long as it cannot have changed.

It is still worked out where it is first needed, so one that fails does so just when it would have.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, both, eq, ge, lt, mul, negation, select, sub
from rulerun.ir.builder import Builder, Spot
from rulerun.ir.nodes import Block, Const, Expr, Invoke, Statement
from rulerun.ir.trees import everything
from rulerun.model import values as typed
from rulerun.model.copies import Naming
from rulerun.model.program import children, locals_read
from rulerun.model.values import Local

_COSTLY = 4
"""In statements. A loop or a call always is."""
_KEYS = 1024
"""A value is kept for each number from 0 up to this."""
_MOST_TABLES = 64
_NO_LOCALS = frozenset[Local]()


@dataclass(frozen=True)
class Reads:
    """What an expression depends on."""

    locals: frozenset[Local]
    """Those that come from outside it."""
    is_live: bool
    """It reads the state of play."""
    indexed: frozenset[Local] = frozenset()
    """The lists that it takes an entry from by number."""


class Memory:
    def __init__(self, code: Builder, namings: Mapping[int, Naming], for_good: bool) -> None:
        self._code, self._namings = code, namings
        self._reads: dict[int, tuple[object, Reads]] = {}
        """By `id`, with the node itself so that no other can get that."""
        self._tables = 0
        self.expression: object = None
        """Stands for the outermost expression being lowered, in which play cannot move on."""
        self.has_room = for_good
        """Whether a value may be kept `for_good` here. The parts of one that is need not be."""

    def reads(self, node: object) -> Reads:
        if (found := self._reads.get(id(node))) is None:
            found = self._reads[id(node)] = node, self._read(node)
        return found[1]

    def _read(self, node: object) -> Reads:
        parts = [self.reads(each) for each in children(node)]
        if isinstance(node, typed.LocalValue):
            parts.append(Reads(frozenset([node.local]), False))
        if naming := self._namings.get(id(node)):
            told = [each for known in naming.known for each in (known.card, known.place)]
            named = locals_read((naming.target, *told)) | {*filter(None, [naming.player])}
            parts.append(Reads(frozenset(named), True))
        is_live = (
            any(each.is_live for each in parts)
            or isinstance(node, typed.VariableValue | typed.ZoneValue | typed.CardsIn)
            or (isinstance(node, typed.Call) and node.builtin.live)
            or (isinstance(node, typed.FormulaCall) and self.reads(node.formula.body).is_live)
        )
        inside = _NO_LOCALS.union(*[each.locals for each in parts])
        indexed = _NO_LOCALS.union(*[each.indexed for each in parts], self._indexed(node))
        return Reads(inside - {getattr(node, "entry", None)}, is_live, indexed)

    def _indexed(self, node: object) -> list[Local]:
        lists: Sequence[typed.Value] = ()
        if isinstance(node, typed.Call) and node.builtin.name == "item":
            lists = node.arguments[:1]
        elif isinstance(node, typed.FormulaCall):
            inner = self.reads(node.formula.body).indexed
            lists = [*compress(node.arguments, map(inner.__contains__, node.formula.parameters))]
        return [each.local for each in lists if isinstance(each, typed.LocalValue)]

    @property
    def _can_nest(self) -> bool:
        """Keeping a value puts it in a branch, which can happen once for each enclosing loop."""
        return self._code.deepest + limits.LOOP_DEPTH < limits.BLOCK_DEPTH

    def once(self, call: Hashable, lower: Callable[[], Expr]) -> Expr:
        """For a call that one expression may make again."""
        code, key, start = self._code, (self.expression, call), self._code.spot()
        if key in code.worked_out:
            return code.worked_out[key]
        value = lower()
        if _has_loop(start.since()):
            value = code.worked_out[key] = code.pin(value)
        return value

    def through_loop(self, before: Spot, lower: Callable[[], Expr]) -> Expr:
        """For a value that is the same at each pass of the loops that come after this spot."""
        code, start = self._code, self._code.spot()
        value = lower()
        is_costly = _has_loop(statements := start.since()) or len(statements) >= _COSTLY
        if not (is_costly and self._can_nest):
            return value
        is_known, kept = code.register(), code.register(steady=True)
        code.set(kept, value)
        code.set(is_known, 1)
        statements = code.take_back(start)
        code.branch(eq(is_known, 0)).then = statements
        for register in (kept, is_known):
            code.set_at(before, register, 0)
        return code.like(kept, value)

    def for_good(self, key: Expr, lower: Callable[[], Expr]) -> Expr:
        """For a value that depends on one word and nothing else.

        The work that it took is charged each time, and the meter never, so that what a machine has
        run before makes no difference to any game.
        """
        code, start, work_left = self._code, self._code.spot(), self._code.work_left.cell
        self.has_room = False
        value = lower()
        is_worth_it = _has_loop(start.since()) and self._can_nest
        self._tables += is_worth_it
        self.has_room = self._tables < _MOST_TABLES
        if not is_worth_it:
            return value
        keys = 1 if isinstance(key, Const) else _KEYS
        memory, statements = code.reserve(2 * (keys + 1)), code.take_back(start)
        key = Const(0) if isinstance(key, Const) else key
        is_kept = code.pin(both(ge(key, 0), lt(key, keys)))
        at = code.pin(mul(select(is_kept, key, keys), 2))
        cost, kept = memory[at], memory[add(at, 1)]  # The cost is one more than the work.
        left, result = code.pin(work_left), code.register(steady=True)
        branch = code.branch(negation(both(lt(0, cost), ge(left, cost))))
        branch.then = statements
        with code.into(branch.then):
            code.set(result, value)
            code.set(kept, result)
            code.set(cost, select(is_kept, add(sub(left, work_left), 1), 0))
        if code.meter:
            metered = code.register()
            code.set_at(Spot(branch.then, 0), metered, code.meter.cell)
            with code.into(branch.then):
                code.set(code.meter.cell, metered)
        with code.into(branch.otherwise):
            code.set(result, kept)
            code.set(work_left, add(sub(left, cost), 1))
        return code.like(result, value)


def _has_loop(statements: list[Statement]) -> bool:
    return any(
        type(each) is Invoke or (type(each) is Block and each.repeats)
        for each in everything(statements)
    )
