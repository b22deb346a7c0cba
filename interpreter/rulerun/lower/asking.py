"""Lowers a decision: the wait for a move, and carrying it out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, eq, lt, mul, sub
from rulerun.ir.nodes import Const, Space
from rulerun.lower.claims import check_at_stop, check_move
from rulerun.lower.control import Control
from rulerun.lower.families import family_room
from rulerun.lower.items import Items, Lowered, scalar
from rulerun.lower.legality import Legality, check_listable, most_moves, named_in
from rulerun.lower.refusals import Refusals
from rulerun.lower.values import Values
from rulerun.lower.weights import random_place
from rulerun.model import steps
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape, shape_of
from rulerun.model.sizes import mask_words
from rulerun.model.types import SEAT, Kind
from rulerun.runtime.events import Event, Status
from rulerun.syntax import editions

_FEW_GROUPS = 10_000


class Asking:
    def __init__(self, control: Control, sequence: Callable[[steps.Steps, Values], None]) -> None:
        """`sequence` lowers the steps of a move."""
        context = self.context = control.context
        self.code, self.control, self._sequence = context.code, control, sequence
        self.state, self.scratch = context.layout.state, context.layout.scratch
        self.decisions: list[Decision] = []
        setup = context.setup
        asks = setup.program.asks
        build = context.layout.build
        # People are shown a list where that can be made. A playout picks one group, and needs none.
        # The build for tests is stepped beside those that people use, so it lists as they do.
        is_picked = build.is_busy and not build.hook and mask_words(setup) > 1
        most = _FEW_GROUPS if is_picked else limits.MOVES
        self._shapes = {rule: shape_of(rule, setup, most) for ask in asks for rule in ask.moves}
        for shape in self._shapes.values():
            check_listable(shape)
        self.row = max((shape.words for shape in self._shapes.values()), default=1)
        menus = [[self._shapes[rule] for rule in ask.moves] for ask in asks]
        rows = max((most_moves(menu, setup) for menu in menus), default=1)
        most = max(map(len, menus), default=1)
        context.layout.add_scratch(chosen=self.row, duties=most, ways=most, offers=most)
        context.layout.add_scratch(rows=rows * self.row, tiers=rows)
        context.layout.add_scratch(**family_room([*self._shapes.values()], rows, setup))

    def ask(self, ask: steps.Ask, values: Values) -> None:
        number = len(self.decisions)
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
            if self.context.hook:
                self.context.hook.move(number, seat, is_pending=True)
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
        if self.context.hook:
            self.context.hook.decision(number, self.decisions[number], values)
        if build.events:
            with code.function(f"explain{number}"):
                Refusals(decision, values).explain()
        player = decision.ask.player
        seat = self.context.present(scalar(values.bound[player]), SEAT, player.span)
        code.set(self.state["subject"].cell, seat)
        code.set(self.state["decision"].cell, number)
        check_at_stop(self.context)
        self.control.count_step()
        if not build.playouts:
            self.control.suspend(Status.DECISION)
            return

        def play_on() -> None:
            self.context.routine("draw_for_move")
            legal = code.invoke(f"list{number}")

            def at_random() -> None:
                code.invoke(f"pick{number}", random_place(self.context, decision, legal))

            if self.context.hook:
                self.context.hook.choose(at_random)
            else:
                at_random()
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
        if context.hook:
            context.hook.move(number, seat, is_pending=False)
        if context.layout.build.invariants:
            chosen_values = [values.bound[shape.choice.local] for shape in move.choices]
            check_move(move.rule, values, [seat, *chosen_values])
        self._sequence(move.rule.effect, values)
        context.event(Event.MOVE_END)
        if context.hook:
            context.hook.move_end()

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
            face_up = self.context.is_face_up(cards)
            self.context.event(Event.MENTION, cards, self.state["place"][cards], face_up)
