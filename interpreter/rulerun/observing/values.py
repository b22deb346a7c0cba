"""Writes the functions that put a game's variables and marks into an observation."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulerun.ir.arithmetic import Word, add, ge, lt, mul, ne, operate, select, sub
from rulerun.ir.nodes import Expr
from rulerun.lower.context import ABSENT, Context
from rulerun.lower.holders import variable_cell
from rulerun.lower.items import Buffer, Run, scalar
from rulerun.model.sizes import universe
from rulerun.model.tallies import key_count
from rulerun.model.types import CARD, NUMBER, TRUTH
from rulerun.model.values import Variable
from rulerun.observing.layout import Layout
from rulerun.observing.plan import viewers
from rulerun.views.sight import is_mark_shown, is_shown


class ValueWriter:
    def __init__(self, context: Context, layout: Layout) -> None:
        self._context, self._code, self._setup = context, context.code, context.setup
        self._layout, self._parts = layout, layout.parts

    def write_functions(self) -> None:
        code, marks = self._code, self._setup.shown_marks
        with code.function("write_values", 1) as (viewer,):
            for variable in self._layout.variables:
                if not (variable.is_mark or (variable.is_tally and variable.by)):
                    self._variable(variable, viewer)
        with code.function("write_marks", 4) as (viewer, zone, card, position):
            for mark in marks:
                with self._seeing(mark, viewer, zone):
                    self._mark(mark, zone, card, position)
        with code.function("compare_marks", 4) as (viewer, zone, first, second):
            for mark in marks:
                with self._seeing(mark, viewer, zone):
                    self._compare(mark, first, second)

    def _variable(self, variable: Variable, viewer: Expr) -> None:
        code, setup = self._code, self._setup
        owners, keys = setup.owners(variable), key_count(setup, variable)
        seen = [is_shown(setup, variable, at, s) for s in viewers(setup) for at in range(owners)]
        length, values = (self._parts.get(f"{n}.{variable.name}") for n in ("length", "value"))
        assert values is not None
        with Run(code, 0, owners * keys).each() as cell:
            at = add(mul(viewer, owners), operate("div", cell, keys))
            with code.when(code.table([*map(int, seen)])[at] if not all(seen) else lt(0, 1)):
                row = add(mul(cell, (values.stop - values.start) // (owners * keys)), values.start)
                self._value(variable, cell, row, add(cell, length.start if length else 0))

    @contextmanager
    def _seeing(self, mark: Variable, viewer: Expr, zone: Expr) -> Iterator[None]:
        setup = self._setup
        seen = [int(is_mark_shown(setup, mark, p, s)) for s in viewers(setup) for p in setup.places]
        with self._code.when(self._code.table(seen)[add(mul(viewer, len(setup.places)), zone)]):
            yield

    def _mark(self, mark: Variable, zone: Expr, card: Expr, position: Expr) -> None:
        def start(kind: str) -> Expr:
            """Of the card's own entries."""
            starts, width = [], 0
            for place in self._setup.places:
                part = self._parts[f"{kind}.{mark.name}.{place.zone.name}"]
                rows = self._setup.owners(place.zone) * self._setup.slots(place.zone)
                width = (part.stop - part.start) // (rows * cards)
                starts.append(part.start + self._layout.row(place) * cards * width)
            return add(self._code.table(starts)[zone], mul(position, width))

        cards = len(self._setup.pack)
        self._value(mark, card, start("value"), start("length") if mark.type.is_list else 0)

    def _value(self, variable: Variable, number: Expr, row: Expr, length_at: Word) -> None:
        """Of a list's equal entries, the first gives the place."""
        code, cell = self._code, variable_cell(self._context, variable, number)
        if not isinstance(cell, Buffer):
            self._entry(variable, cell, row, 0)
            return
        self._context.routine("put", length_at, cell.length)
        with code.counting(cell.length, passes=1) as back:
            index = code.pin(sub(sub(cell.length, 1), back))
            self._entry(variable, cell.at(index), row, index)

    def _entry(self, variable: Variable, entry: Expr, row: Expr, index: Word) -> None:
        code, kind = self._code, variable.type.single
        if kind in (NUMBER, TRUTH):
            self._context.routine("put", add(row, index), entry)
            return
        pack, count = self._setup.pack, universe(self._setup, kind) or 0
        faces = sorted(set(pack))
        places = [faces.index(face) for face in pack] if kind == CARD else [*range(count)]
        # A value that is itself called "none" stands for no value too.
        is_blank = variable.is_mark and not variable.type.is_list
        none = kind.words.index("none") if "none" in kind.words and not is_blank else -1
        place = code.pin(code.table([none, none, *places], first=ABSENT)[entry])
        with code.when(ge(place, 0)):
            self._context.routine("put", add(row, place), add(index, 1))

    def _compare(self, mark: Variable, first: Expr, second: Expr) -> None:
        """Returns from the function if the two cards differ in it."""
        code, context = self._code, self._context
        one, other = (variable_cell(context, mark, card) for card in (first, second))

        def decide(left: Expr, right: Expr, is_entry: bool = True) -> None:
            if is_entry:
                left, right = (context.identity(each, mark.type.single) for each in (left, right))
            with code.when(ne(left, right)):
                code.give(select(lt(left, right), -1, 1))

        if isinstance(one, Buffer) and isinstance(other, Buffer):
            decide(one.length, other.length, is_entry=False)
            with code.counting(one.length, passes=1) as index:
                decide(one.at(index), other.at(index))
        else:
            decide(scalar(one), scalar(other))
