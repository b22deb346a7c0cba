"""Lowers sequences of steps: branches, loops, rules, chance and decisions."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from rulerun.ir.arithmetic import NOTHING, add, eq, ge, lt, mul, negation, sub
from rulerun.ir.nodes import Const, Expr, Space
from rulerun.lower.claims import check_move
from rulerun.lower.context import Context
from rulerun.lower.control import Control
from rulerun.lower.effects import dealer, lower_effect
from rulerun.lower.items import Buffer, Items, Lowered, scalar
from rulerun.lower.legality import Legality, most_moves, named_in
from rulerun.lower.refusals import Refusals
from rulerun.lower.values import Values
from rulerun.model import steps
from rulerun.model.program import places_set, walk
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape, shape_of
from rulerun.model.sizes import list_room
from rulerun.model.types import NUMBER, SEAT, TRUTH, Kind
from rulerun.model.values import LocalValue
from rulerun.runtime.events import Event, Status
from rulerun.syntax import editions

_UNTRACED = (
    *(steps.If, steps.Repeat, steps.While, steps.For, steps.Section, steps.Ask),
    *(steps.Reset, steps.DealMark, steps.DrawDealer),
)


@dataclass
class _Exit:
    """The block after a section, made only if some `end` needs it."""

    name: str
    block: int | None = None


class Flow:
    def __init__(self, context: Context) -> None:
        self.context, self.code, self.control = context, context.code, Control(context)
        self.state, self.scratch = context.layout.state, context.layout.scratch
        self.decisions: list[Decision] = []
        self._exits: list[_Exit] = []
        setup = context.setup
        nodes, asks = walk((setup.program.flow, setup.program.probes)), setup.program.asks
        self._shapes = {rule: shape_of(rule, setup) for ask in asks for rule in ask.moves}
        self.row = max((shape.words for shape in self._shapes.values()), default=1)
        menus = [[self._shapes[rule] for rule in ask.moves] for ask in asks]
        rows = max((most_moves(menu, setup) for menu in menus), default=1)
        most = max(map(len, menus), default=1)
        context.layout.add_scratch(chosen=self.row, duties=most, ways=most, offers=most)
        context.layout.add_scratch(rows=rows * self.row, tiers=rows)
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
            case steps.Perform(_, procedure, arguments):
                kept = [control.keep(values.lower(each), lasting) for each in arguments]
                bound = dict(zip(procedure.parameters, kept, strict=True))
                self._section(procedure.name, procedure.body, Values(self.context, bound))
            case steps.Shuffle():
                self._shuffle(step, values)
            case steps.DrawDealer(_, seat):
                code.set(self.state["subject"].cell, values.present(seat) if seat else NOTHING)
                control.suspend(Status.LOT)
                code.set(dealer(values), self.state["subject"].cell)
            case steps.Pause():
                self.check_invariants()
                build = self.context.layout.build
                control.suspend(Status.PAUSE, stop=build.events or build.pauses)
            case steps.DealMark(_, over):
                if over:
                    self.check_invariants()
                if over and self.context.setup.program.gauges:
                    code.invoke("deal_readings")
                self.context.event(Event.DEAL_END if over else Event.DEAL, dealer(values))
                if self.context.hook:
                    self.context.hook.deal(over, dealer(values))
            case steps.Ask():
                self._ask(step, values)
            case _:
                lower_effect(step, values)

    def check_invariants(self) -> None:
        if self.context.layout.build.invariants:
            self.code.invoke("invariants")
        if self.context.setup.program.gauges:
            self.code.invoke("readings")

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

    def _shuffle(self, step: steps.Shuffle, values: Values) -> None:
        zone = values.pinned(step.zone)
        if not step.zone.type.zone:
            message = "this zone has no order to shuffle"
            unordered = ge(zone, self.context.layout.ordered)
            self.code.fail_if(unordered, step.zone.span, "unordered-zone", message)
        self.code.set(self.state["subject"].cell, zone)
        self.control.suspend(Status.SHUFFLE)

    def _ask(self, ask: steps.Ask, values: Values) -> None:
        number = len(self.decisions)
        # A decision in a rule belongs to the phase that runs the rule.
        named = [inner.name for outer, inner in pairwise(self._exits) if outer.name == "phase"]
        ask = replace(ask, phase=named[-1] if named else "")
        self.decisions.append(Decision(ask, tuple(self._shapes[rule] for rule in ask.moves)))
        if ask.seats is None:
            self._wait(number, values)
            self._carry_out(number, values)
            return
        code, control, chosen = self.code, self.control, self.scratch["chosen"]
        seats = control.keep_list(values.items(ask.seats), lasting=True)
        assert seats.capacity is not None
        # A row for each entry, since a seat that is listed twice makes two moves.
        by_entry = self.context.setup.program.edition >= editions.MOVES_TWICE
        rows = seats.capacity if by_entry else self.context.setup.players
        pending = code.allocate(Space.STATE, rows * self.row)
        with control.each(seats, lasting=True) as (index, seat):
            start = mul(index if by_entry else seat, self.row)
            self._wait(number, values.bind(ask.player, seat))
            for word in range(self.row):
                code.set(pending[add(start, word)], chosen[word])
            self.context.event(Event.COMMIT, number, seat, *(chosen[at] for at in range(self.row)))
        with control.each(seats, lasting=True) as (index, seat):
            start = mul(index if by_entry else seat, self.row)
            for word in range(self.row):
                code.set(chosen[word], pending[add(start, word)])
            self._carry_out(number, values.bind(ask.player, seat))

    def _wait(self, number: int, values: Values) -> None:
        code, decision = self.code, self.decisions[number]
        legality, build = Legality(decision, values, self.row), self.context.layout.build
        with code.function(f"list{number}"):
            legality.list_moves()
        self.decisions[number] = replace(decision, spread=tuple(legality.spread))
        if build.playouts:
            with code.function(f"pick{number}", parameters=1) as (index,):
                legality.pick(index)
        if build.events:
            with code.function(f"explain{number}"):
                Refusals(decision, values).explain()
        player = decision.ask.player
        seat = self.context.present(scalar(values.bound[player]), SEAT, player.span)
        code.set(self.state["subject"].cell, seat)
        code.set(self.state["decision"].cell, number)
        self.check_invariants()
        self.control.count_step()
        if not build.playouts:
            self.control.suspend(Status.DECISION)
            return

        def play_on() -> None:
            legal = code.invoke(f"list{number}")
            place = self.context.routine("random_move", self.state["decisions"].cell, legal)
            code.invoke(f"pick{number}", place)
            self.context.routine("decide")

        self.control.suspend(Status.DECISION, unless=(self.scratch["automatic"].cell, play_on))

    def _carry_out(self, number: int, values: Values) -> None:
        moves = self.decisions[number].moves
        which = self.code.pin(self.scratch["chosen"][0]) if len(moves) > 1 else Const(0)
        lasting = any(self.control.splits(*move.rule.effect) for move in moves)
        self.control.cases(
            [
                (eq(which, at), partial(self._move, number, move, values))
                for at, move in enumerate(moves)
            ],
            lasting,
        )

    def _move(self, number: int, move: MoveShape, values: Values) -> None:
        context, chosen = self.context, self.scratch["chosen"]
        lasting = self.control.splits(*move.rule.effect)
        seat = scalar(values.bound[self.decisions[number].ask.player])
        context.reach(move.rule)
        context.trace(move.rule.span)
        for shape in move.choices:
            value = self.control.keep(self._chosen(shape, values), lasting)
            values = values.bind(shape.choice.local, value)
            if context.layout.build.events and shape.kind.kind is Kind.CARD:
                self._mention(value)
        context.event(Event.MOVE, number, seat, *(chosen[at] for at in range(self.row)))
        if context.layout.build.invariants:
            chosen_values = [values.bound[shape.choice.local] for shape in move.choices]
            check_move(move.rule, values, [seat, *chosen_values])
        self.sequence(move.rule.effect, values)
        context.event(Event.MOVE_END)

    def _chosen(self, shape: ChoiceShape, values: Values) -> Lowered:
        code, source = self.code, shape.choice.source
        named = named_in(shape, self.scratch["chosen"], 0, values)
        if not shape.is_blind:
            return named
        cards, position = values.items(source).indexed(), scalar(named)
        message = "the card chosen is gone: a move made at the same time took it"
        code.fail_if(lt(cards.count(), position), source.span, "empty", message)
        return code.as_solid(code.pin(cards.at(sub(cards.count(), position))))

    def _mention(self, cards: Lowered) -> None:
        if isinstance(cards, Items):
            with cards.each() as card:
                self._mention(card)
        else:
            face_up = self.state["face_up"][cards] if self.context.layout.keeps_facing else 0
            self.context.event(Event.MENTION, cards, self.state["place"][cards], face_up)
