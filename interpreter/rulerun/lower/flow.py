"""Lowers sequences of steps: branches, loops, rules, chance and decisions."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from rulerun.ir.arithmetic import NOTHING, eq, ge, negation
from rulerun.ir.nodes import Cell, Const, Expr, Space
from rulerun.lower.asking import Asking
from rulerun.lower.claims import check_at_stop
from rulerun.lower.context import Context
from rulerun.lower.control import Control
from rulerun.lower.effects import dealer, lower_effect
from rulerun.lower.items import Buffer, Items, Lowered
from rulerun.lower.layout import deal_shuffle
from rulerun.lower.marks import wipe_marks
from rulerun.lower.values import Values
from rulerun.model import steps
from rulerun.model.program import places_set, walk
from rulerun.model.sizes import list_room
from rulerun.model.types import NUMBER, TRUTH, Kind
from rulerun.model.values import Local, LocalValue, Value
from rulerun.runtime.events import Event, Status

_UNTRACED = (
    *(steps.If, steps.Repeat, steps.While, steps.For, steps.Section, steps.Ask),
    *(steps.Reset, steps.DealMark, steps.DrawDealer),
)


@dataclass
class _Exit:
    """The block after a section, made only if some `end` needs it."""

    name: str
    block: int | None = None


@dataclass
class _Shared:
    """The one copy of a rule that all its callers jump to."""

    parameters: list[Cell]
    caller: Cell
    """Which of `returns` to go on at."""
    entry: int
    exit: int
    returns: list[int] = field(default_factory=list)


class Flow:
    def __init__(self, context: Context) -> None:
        self.context, self.code, self.control = context, context.code, Control(context)
        self.state, self.scratch = context.layout.state, context.layout.scratch
        self._exits: list[_Exit] = []
        self._shared: dict[tuple[steps.Procedure, str], _Shared] = {}
        self.asking = Asking(self.control, self.sequence)
        nodes = walk((context.setup.program.flow, context.setup.program.probes))
        places = [place for node in nodes for place in places_set(node)]
        self._changing = {place.local for place in places if isinstance(place, LocalValue)}

    def sequence(self, sequence: steps.Steps, values: Values) -> None:
        splitting = [at for at, step in enumerate(sequence) if self.control.splits(step)]
        for at, step in enumerate(sequence):
            self.code.span = step.span
            if isinstance(step, steps.Let):
                lasting = bool(splitting) and at < splitting[-1]
                values = values.bind(step.local, self._let(step, values, lasting))
                if not step.implied:
                    self.context.trace(step.span, (step.local.type, values.bound[step.local]))
            else:
                if not (step.implied or isinstance(step, _UNTRACED)):
                    self.context.trace(step.span)
                self.step(step, values)

    def _let(self, step: steps.Let, values: Values, lasting: bool) -> Lowered:
        value = values.lower(step.value)
        if step.local not in self._changing:
            return self.control.keep(value, lasting)
        if not isinstance(value, Items):
            return self.control.cell(value, lasting)
        room = max(value.capacity or 0, list_room(self.context.setup, step.local.type))
        buffer = Buffer.new(self.code, room, Space.STATE if lasting else Space.SCRATCH)
        buffer.fill(value)
        return buffer

    def step(self, step: steps.Step, values: Values) -> None:
        code, control, lasting = self.code, self.control, self.control.splits(step)
        match step:
            case steps.If():
                self._if(step, values, lasting)
            case steps.Repeat() | steps.While() | steps.For():
                self._loop(step, values, lasting)
            case steps.Section(_, name, body):
                self._section(name, body, values)
            case steps.End(_, name):
                way_out = next(each for each in reversed(self._exits) if each.name == name)
                if way_out.block is None:
                    way_out.block = control.new_block()
                code.give(way_out.block)
            case steps.Fail(span, reason, message):
                code.fail_if(Const(1), span, reason, message)
            case steps.Perform(_, procedure, arguments) if procedure.is_shared:
                self._call(procedure, [code.pin(values.present(a)) for a in arguments])
            case steps.Perform(_, procedure, arguments):
                kept = [control.keep(self._argument(each, values), lasting) for each in arguments]
                bound = dict(zip(procedure.parameters, kept, strict=True))
                self._section(procedure.name, procedure.body, Values(self.context, bound))
            case steps.Shuffle():
                self._shuffle(step, values)
            case steps.DrawDealer(_, seat):
                code.set(self.state["subject"].cell, values.present(seat) if seat else NOTHING)
                self._wait_for_chance(Status.LOT, "draw_lot")
                code.set(dealer(values), self.state["subject"].cell)
            case steps.Pause():
                check_at_stop(self.context)
                build = self.context.layout.build
                control.suspend(Status.PAUSE, stop=build.events or build.pauses)
            case steps.DealMark(_, over):
                if over:
                    check_at_stop(self.context)
                if over and self.context.setup.program.gauges:
                    code.invoke("deal_readings")
                self.context.event(Event.DEAL_END if over else Event.DEAL, dealer(values))
                if self.context.hook:
                    self.context.hook.deal(over, dealer(values))
            case steps.Ask():
                self.asking.ask(replace(step, phase=self._phase), values)
            case _:
                lower_effect(step, values)

    def _argument(self, given: Value, values: Values) -> Lowered:
        return values.argument(given) if given.type.kind is Kind.ZONE else values.lower(given)

    @property
    def _phase(self) -> str:
        """A decision in a rule belongs to the phase that runs the rule."""
        named = [inner.name for outer, inner in pairwise(self._exits) if outer.name == "phase"]
        return named[-1] if named else ""

    def _test(self, step: steps.If | steps.While, values: Values) -> Expr:
        test = values.pinned(step.condition)
        if not step.implied:
            self.context.trace(step.span, (TRUTH, test))
        return test

    def _if(self, step: steps.If, values: Values, lasting: bool) -> None:
        def side(other_way: bool) -> None:
            if not step.implied:
                self.context.reach(step, other_way)
            self.sequence(step.otherwise if other_way else step.then, values)

        test = self._test(step, values)
        cases: list[tuple[Expr, Callable[[], object]]] = [(test, partial(side, False))]
        if step.otherwise:
            cases.append((negation(test), partial(side, True)))
        self.control.cases(cases, lasting)

    def _loop(
        self, loop: steps.Repeat | steps.While | steps.For, values: Values, lasting: bool
    ) -> None:
        control, mark_pass = self.control, self.context.time_loop(loop)
        with ExitStack() as inside:
            if isinstance(loop, steps.Repeat):
                inside.enter_context(control.counting(values.scalar(loop.times), lasting, None))
            elif isinstance(loop, steps.While):
                sense = (lambda test: test) if loop.expected else negation
                inside.enter_context(control.repeating(lambda: sense(self._test(loop, values))))
            else:
                items = control.keep_list(values.items(loop.source), lasting)
                _, entry = inside.enter_context(
                    control.each(items, lasting, loop.entry.type == NUMBER)
                )
                values = values.bind(loop.entry, entry)
            mark_pass()
            if not loop.implied:
                self.context.reach(loop)
            self.sequence(loop.body, values)

    def _section(self, name: str, body: steps.Steps, values: Values) -> None:
        self._exits.append(_Exit(name))
        self.sequence(body, values)
        if (after := self._exits.pop().block) is not None:
            self.control.fall_into(after)
        if self._shared and not self._exits:
            self._return_to_callers()

    def _call(self, rule: steps.Procedure, arguments: list[Expr]) -> None:
        """The first caller lowers the rule. Each phase has a copy, as decisions name theirs."""
        code, control, key = self.code, self.control, (rule, self._phase)
        if is_first := key not in self._shared:
            caller, *cells = (code.allocate(Space.STATE, 1).cell for _ in range(1 + len(arguments)))
            self._shared[key] = _Shared([*cells], caller, control.new_block(), control.new_block())
        shared, back = self._shared[key], control.new_block()
        for cell, argument in zip(shared.parameters, arguments, strict=True):
            code.set(cell, argument)
        code.set(shared.caller, len(shared.returns))
        shared.returns.append(back)
        code.give(shared.entry)
        if is_first:
            control.enter(shared.entry)
            given = map(code.as_solid, shared.parameters)
            bound: dict[Local, Lowered] = dict(zip(rule.parameters, given, strict=True))
            self.sequence(rule.body, Values(self.context, bound))
            code.give(shared.exit)
        control.enter(back)

    def _return_to_callers(self) -> None:
        """Only once the whole flow is lowered are they all known."""
        code, after = self.code, self.control.new_block()
        code.give(after)
        for shared in self._shared.values():
            self.control.enter(shared.exit)
            for number, back in enumerate(shared.returns[:-1]):
                with code.when(eq(shared.caller, number)):
                    code.give(back)
            code.give(shared.returns[-1])
        self._shared.clear()
        self.control.enter(after)

    def _shuffle(self, step: steps.Shuffle, values: Values) -> None:
        zone = values.pinned(step.zone)
        if not step.zone.type.zone:
            message = "this zone has no order to shuffle"
            unordered = ge(zone, self.context.layout.ordered)
            self.code.fail_if(unordered, step.zone.span, "unordered-zone", message)
        wipe_marks(values, zone, step.zone.type)
        self.code.set(self.state["subject"].cell, zone)
        is_lazy = self.context.layout.lazy_stock >= 0
        if is_lazy and step is deal_shuffle(self.context.setup.program.opening):
            self._wait_for_chance(Status.SHUFFLE, "shuffle_lazily")
        else:
            self.control.suspend(Status.SHUFFLE)

    def _wait_for_chance(self, status: Status, routine: str) -> None:
        """A playout with no hook does not stop for it, but has this routine carry it out."""
        build, settle = self.context.layout.build, partial(self.context.routine, routine)
        goes_on = build.playouts and not build.hook
        self.control.suspend(
            status, unless=(self.scratch["automatic"].cell, settle) if goes_on else None
        )
