"""Control flow that can stop and be resumed.

The game's flow is cut into blocks, each a function that returns the next block's number, or -1 to
stop. A step *splits* if the flow may leave its block there. Whatever must outlive a split is kept
in the state block, so `state.pc` and the block are all there is to resume from. Steps that do not
split stay ordinary loops and branches, with their values in registers.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rulerun.ir.arithmetic import Word, ge, negation, word
from rulerun.ir.nodes import Cell, Const, Expr, Function, Space
from rulerun.lower.context import Context
from rulerun.lower.items import CardSet, Constants, Indexed, Items, Lowered, Run, stored
from rulerun.lower.layout import PATIENCE
from rulerun.model import steps
from rulerun.runtime.events import Status

STOP = -1


class Control:
    def __init__(self, context: Context) -> None:
        self.context, self.code = context, context.code
        self.blocks: list[str] = []
        self._splits: dict[int, bool] = {}

    def splits(self, *sequence: steps.Step) -> bool:
        return any(self._step_splits(step) for step in sequence)

    def _step_splits(self, step: steps.Step) -> bool:
        if id(step) not in self._splits:
            inner = step.procedure if isinstance(step, steps.Perform) else step
            inside = [
                each for name in ("body", "then", "otherwise") for each in getattr(inner, name, ())
            ]
            jumps = isinstance(step, steps.STOPPING) or getattr(inner, "is_shared", False)
            self._splits[id(step)] = jumps or self.splits(*inside)
        return self._splits[id(step)]

    def new_block(self) -> int:
        self.blocks.append(f"block{len(self.blocks)}")
        return len(self.blocks) - 1

    def enter(self, block: int) -> None:
        self.code.begin(Function(self.blocks[block]))

    def fall_into(self, block: int) -> None:
        self.code.give(block)
        self.enter(block)

    def suspend(
        self,
        status: Status,
        stop: bool = True,
        unless: tuple[Expr, Callable[[], object]] | None = None,
    ) -> None:
        """Stops the machine. What is emitted next runs when it is resumed.

        `unless` is a condition on which it goes straight on, and what it does first.
        """
        state, block = self.context.layout.state, self.new_block()
        if unless:
            with self.code.when(unless[0]):
                unless[1]()
                self.code.give(block)
        self.code.set(state["pc"].cell, block)
        self.code.set(state["status"].cell, status)
        self.code.give(STOP if stop else block)
        self.enter(block)

    def count_step(self) -> None:
        layout = self.context.layout
        steps = layout.state["steps"].cell
        with self.code.when(ge(steps, layout.scratch["step_limit"].cell)):
            self.code.set(layout.state["status"].cell, Status.TRUNCATED)
            self.code.give(STOP)
        self.code.increase(steps)

    def _watch_for_a_cycle(self, loop: int) -> None:
        code, quiet = self.code, self.context.layout.state["quiet"].cell
        code.increase(quiet)
        with code.when(ge(quiet, PATIENCE)), code.when(self.context.routine("has_cycled", loop)):
            code.give(STOP)

    def cell(self, value: Word, lasting: bool) -> Cell:
        """Somewhere to keep a value that changes."""
        cell = self.code.allocate(Space.STATE, 1).cell if lasting else self.code.register()
        self.code.set(cell, value)
        return cell

    def keep(self, value: Lowered, lasting: bool) -> Lowered:
        """A value as it is now, whatever happens next."""
        if not isinstance(value, Items):
            return self.keep_word(value, lasting)
        items = value.whole()
        if items.in_pack_order and (bits := items.bits()):
            return CardSet(self.code, self.keep_word(bits, lasting), items.capacity)
        return self.keep_list(items, lasting)

    def keep_word(self, value: Expr, lasting: bool) -> Expr:
        if not lasting or isinstance(value, Const):
            return self.code.pin(value)
        return self.code.like(self.cell(value, lasting), value)

    def keep_list(self, items: Items, lasting: bool) -> Indexed:
        if isinstance(items, Constants):
            return items
        if not isinstance(items, Run):
            return stored(items, Space.STATE if lasting else Space.SCRATCH)
        first, length = (self.keep_word(each, lasting) for each in (items.first, items.length))
        run = Run(self.code, first, length, items.capacity, items.wrap)
        run.solid = items.solid
        return run

    def cases(self, cases: list[tuple[Expr, Callable[[], object]]], lasting: bool) -> None:
        """Runs the one case whose condition holds. No case may change another's condition."""
        after = self.new_block() if lasting else None
        for condition, emit in cases:
            if condition != Const(0):
                with self.code.when(condition):
                    emit()
                    if after is not None:
                        self.code.give(after)
        if after is not None:
            self.fall_into(after)

    @contextmanager
    def loop(self, lasting: bool, passes: int | None = 1) -> Iterator[Callable[[Expr], None]]:
        """Yields a function that emits "leave the loop if"."""
        if not lasting:
            with self.code.loop(passes) as leave:
                yield lambda condition: self.code.leave_if(condition, leave)
            return
        head, after = self.new_block(), self.new_block()

        def leave_if(condition: Expr) -> None:
            with self.code.when(condition):
                self.code.give(after)

        self.fall_into(head)
        yield leave_if
        self.code.give(head)
        self.enter(after)

    @contextmanager
    def counting(self, stop: Word, lasting: bool, passes: int | None) -> Iterator[Expr]:
        """0, 1, ... below `stop`. With no known number of passes, each is a step of the game."""
        stop, index = self.keep_word(word(stop), lasting), self.cell(0, lasting)
        self.code.counts_below(index, stop)
        with self.loop(lasting, passes or 1) as leave_if:
            leave_if(ge(index, stop))
            if passes is None:
                self.count_step()
            yield index
            self.code.increase(index)

    @contextmanager
    def repeating(self, condition: Callable[[], Expr]) -> Iterator[None]:
        """A loop that may never end by itself."""
        with self.loop(lasting=True) as leave_if:
            number = len(self.blocks)
            leave_if(negation(condition()))
            self._watch_for_a_cycle(number)
            self.count_step()
            yield

    @contextmanager
    def each(
        self, items: Indexed, lasting: bool, counted: bool = False
    ) -> Iterator[tuple[Expr, Expr]]:
        """Goes through a list that has been kept. Yields the index and the entry."""
        is_single = items.count() == Const(1) and not counted
        passes = None if counted else items.capacity
        indices = (
            nullcontext(Const(0)) if is_single else self.counting(items.count(), lasting, passes)
        )
        with indices as index:
            entry = self.keep_word(items.at(index), lasting)
            yield index, self.code.as_solid(entry) if items.solid else entry
