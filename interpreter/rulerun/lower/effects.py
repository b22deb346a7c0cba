"""Lowers the steps that change something and go straight on."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass

from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import add, eq, lt, mul, ne, select
from rulerun.ir.nodes import Const, Expr, Load, Register, Space
from rulerun.lower.context import ZoneCards
from rulerun.lower.holders import blank, cell_number, first_word, variable_cell
from rulerun.lower.items import (
    Buffer,
    CardSet,
    Indexed,
    Items,
    Lowered,
    Run,
    listing,
    scalar,
    stored,
)
from rulerun.lower.marks import announce_mark, clear_mark, show_marks, taking_out
from rulerun.lower.values import Values
from rulerun.model import steps
from rulerun.model.tallies import key_count
from rulerun.model.types import CARD, SEAT, Kind
from rulerun.model.values import CardsIn, LocalValue, Value, Variable, VariableValue, ZoneValue
from rulerun.runtime.events import Event


def lower_effect(step: steps.Step, values: Values) -> None:
    context = values.context
    match step:
        case steps.Assign(_, place, value):
            _Place.of(place, values).set(values.lower(value), value.span)
            _trace_locals(step, [place], values)
        case steps.Pay():
            _pay(step, values)
            _trace_locals(step, [step.payer, step.payee], values)
        case steps.Reset(_, variables, is_told):
            with _telling(variables, values) if is_told else nullcontext():
                _reset(variables, values, is_quiet=is_told)
        case steps.Gather(_, target):
            context.routine("gather", values.as_it_lies(target))
        case steps.Transfer():
            _transfer(step, values)
        case steps.Deal():
            _deal(step, values)
        case steps.Swap():
            _swap(step, values)
        case steps.Turn():
            _turn(step, values)
        case steps.Show():
            _show(step, values)
        case steps.Say(_, text):
            values.say(text)
        case _:
            raise AssertionError(f"{type(step).__name__} has no lowering")


def _trace_locals(step: steps.Step, places: list[Value | None], values: Values) -> None:
    for place in places:
        if isinstance(place, LocalValue) and not step.implied:
            values.context.trace(place.span, (place.type, values.lower(place)), is_change=True)


def dealer(values: Values) -> Load:
    cell = variable_cell(values.context, values.context.setup.program.dealer, Const(0))
    assert isinstance(cell, Load)
    return cell


def _is_watched(variable: Variable, values: Values) -> bool:
    build = values.context.layout.build
    if variable.is_built_in or (variable.is_tally and variable.by):
        return False
    return build.trace or (values.context.is_heard and variable.seen_by != "nobody")


@dataclass
class _Place:
    """Somewhere to put a value. Which one it is is settled before anything changes."""

    values: Values
    cell: Lowered
    variable: Variable | None
    owner: Expr
    number: Expr
    """The cell's, among those of the variable. For a mark that is its card."""
    is_quiet: bool = False

    @staticmethod
    def of(place: Value, values: Values) -> "_Place":
        if isinstance(place, LocalValue):
            return _Place(values, values.lower(place), None, Const(0), Const(0))
        assert isinstance(place, VariableValue)
        owner = values.code.pin(values.present(place.owner)) if place.owner else Const(0)
        variable, number = place.variable, cell_number(values, place, owner)
        return _Place(
            values, variable_cell(values.context, variable, number), variable, owner, number
        )

    def set(self, value: Lowered, span: Span) -> None:
        code = self.values.code
        if isinstance(self.cell, Buffer):
            is_apart = isinstance(value, Buffer) and self.cell.space != value.space
            self.cell.fill(listing(value) if is_apart else stored(listing(value)))
            self.announce()
            return
        assert isinstance(self.cell, Load | Register)
        number = scalar(value)
        if self.variable and self.variable.is_built_in and self.variable.type == SEAT:
            number = self.values.context.present(number, SEAT, span)
        if not self.is_watched:
            code.set(self.cell, number)
            return
        number = code.pin(number)
        with code.when(ne(self.cell, number)):
            code.set(self.cell, number)
            self.announce()

    @property
    def is_watched(self) -> bool:
        return bool(self.variable and not self.is_quiet and _is_watched(self.variable, self.values))

    def announce(self) -> None:
        context, variable = self.values.context, self.variable
        if not (variable and self.is_watched):
            return
        if variable.is_mark:
            announce_mark(context, variable, self.number, self.cell)
            return
        context.report(self.cell)
        context.event(Event.SET, context.setup.program.variables.index(variable), self.number)
        if context.hook:
            context.hook.set(variable, self.owner, self.number, self.cell)


def _pay(step: steps.Pay, values: Values) -> None:
    amount = values.pinned(step.amount)
    sides = (("sub", step.payer), ("add", step.payee))
    for name, place in [(name, _Place.of(place, values)) for name, place in sides if place]:
        place.set(values.code.checked(name, scalar(place.cell), amount, step.span), step.span)


def _reset(variables: tuple[Variable, ...], values: Values, is_quiet: bool) -> None:
    code = values.code
    for variable in variables:
        with Run(code, 0, values.context.layout.cells(variable)).each() as number:
            code.set(first_word(variable_cell(values.context, variable, number)), blank(variable))
    for variable in variables:
        if variable.start is not None:
            with _each_place(variable, values) as place:
                about = values.bind(variable.subject, place.owner) if variable.subject else values
                place.is_quiet = is_quiet
                place.set(about.lower(variable.start), variable.start.span)


@contextmanager
def _telling(variables: tuple[Variable, ...], values: Values) -> Iterator[None]:
    """Tells of what a reset changes, and not of the blanks that it passes through."""
    code, layout = values.code, values.context.layout
    watched = [each for each in variables if _is_watched(each, values)]
    before = {v: code.allocate(Space.SCRATCH, layout.cells(v)) for v in watched if not v.is_mark}
    for variable in watched:
        if variable.is_mark:
            clear_mark(values, variable)
        else:
            with _each_place(variable, values) as place:
                code.set(before[variable][place.number], first_word(place.cell))
    yield
    for variable, words in before.items():
        with _each_place(variable, values) as place:
            old, new = words[place.number], first_word(place.cell)
            with code.when(ne(add(old, new), 0) if variable.type.is_list else ne(old, new)):
                place.announce()


@contextmanager
def _each_place(variable: Variable, values: Values) -> Iterator[_Place]:
    code, setup = values.code, values.context.setup
    keys = key_count(setup, variable)
    with Run(code, 0, setup.owners(variable)).each() as owner, ExitStack() as inside:
        number = owner
        if variable.by:
            number = inside.enter_context(Run(code, code.pin(mul(owner, keys)), keys).each())
        yield _Place(
            values, variable_cell(values.context, variable, number), variable, owner, number
        )


def _snapshot(cards: Value, values: Values) -> Items:
    """The cards as they are before any of them moves."""
    code, context, items = values.code, values.context, values.items(cards).whole()
    if items.in_pack_order and (bits := items.bits()):
        return CardSet(code, code.pin(bits), items.capacity)
    if isinstance(items, Indexed) and items.count() == Const(1):
        card = code.pin(items.at(Const(0)))
        return Run(code, card if items.solid else context.present(card, CARD, cards.span), 1)
    return stored(context.real_cards(items, cards.span))


def _zone(zone: Value, values: Values) -> ZoneCards:
    return values.context.cards_in(values.scalar(zone), zone.type)


def _make_ready(card: Expr, values: Values) -> None:
    """It may have been named, and not found in a zone, and so lie in a stock with no order yet."""
    if values.context.layout.lazy_stock >= 0:
        values.context.routine("order_stock_of", card)


def _transfer(step: steps.Transfer, values: Values) -> None:
    code, context = values.code, values.context
    if not _empties_into_another(step):
        cards, target = _snapshot(step.cards, values), _zone(step.target, values)
        home = _zone(found, values) if (found := context.sources.get(id(step))) else None
        with taking_out(values, cards), cards.each() as card:
            if home:
                context.routine("lift", card, home.zone, home.is_ordered)
                context.routine("add_card", card, *_manner(target, step))
            else:
                _make_ready(card, values)
                context.routine("transfer", card, *_manner(target, step))
            show_marks(values, card)
        return
    source, target = values.items(step.cards), _zone(step.target, values)
    assert isinstance(source, ZoneCards)
    if source.ordered and target.ordered is False and not (step.face_up or context.is_heard):
        context.routine("pour", source.zone, target.zone)
        return
    with code.loop(source.capacity) as leave:
        code.leave_if(source.is_empty(), leave)
        card = code.pin(source.end(last=False)[1])
        context.routine("lift", card, source.zone, source.is_ordered)
        context.routine("add_card", card, *_manner(target, step))
        show_marks(values, card)


def _empties_into_another(step: steps.Transfer) -> bool:
    """A whole zone that is sure to go to a different one needs no snapshot."""
    if not isinstance(step.cards, CardsIn) or step.cards.place.type.kind is not Kind.ZONE:
        return False
    source, target = step.cards.place.type.zone, step.target.type.zone
    return bool(source and target) and source != target


def _manner(target: ZoneCards, step: steps.Transfer) -> tuple[Expr, Expr, bool, bool]:
    return target.zone, target.is_ordered, step.under, step.face_up


def _deal(step: steps.Deal, values: Values) -> None:
    code, context, players = values.code, values.context, values.context.setup.players
    each = values.pinned(step.count) if step.count else None
    source = context.cards_in(values.as_it_lies(step.source), step.source.type)
    target = None if step.seat else _zone(step.target, values)
    if step.count and each:
        code.fail_if(lt(each, 0), step.count.span, "range", "this deals fewer than no cards")
        total = code.checked("mul", each, Const(players if step.seat else 1), step.count.span)
    else:
        total = code.pin(source.count())
    name = step.source.zone.name if isinstance(step.source, ZoneValue) else step.source.span.text
    message = f"{quoted(name)} has too few cards left for this"
    code.fail_if(lt(source.count(), total), step.span, "empty", message)
    seat = code.variable(dealer(values)) if step.seat else None
    with code.counting(total, passes=len(context.setup.pack)):
        if step.seat and seat:
            code.set(seat, select(eq(seat, players - 1), 0, add(seat, 1)))
            target = _zone(step.target, values.bind(step.seat, code.as_solid(seat)))
        assert target is not None
        if source.zone == Const(context.layout.lazy_stock):
            card = context.routine("take_from_stock")
        else:
            card = context.routine("take_top", source.zone, source.is_ordered)
        context.routine("add_card", card, target.zone, target.is_ordered, 0, step.face_up)
        show_marks(values, card)


def _swap(step: steps.Swap, values: Values) -> None:
    code, context = values.code, values.context
    if step.first.type == CARD:
        pair = [code.pin(values.present(each)) for each in (step.first, step.second)]
        for card in pair:
            _make_ready(card, values)
        with taking_out(values, Run(code, pair[0], 1)), taking_out(values, Run(code, pair[1], 1)):
            context.routine("swap_cards", *pair)
        for card in pair:
            show_marks(values, card)
        return
    zones = _zone(step.first, values), _zone(step.second, values)
    held = [stored(zone) for zone in zones]
    with code.when(ne(zones[0].zone, zones[1].zone)):
        for cards, target in zip(held, reversed(zones), strict=True):
            with cards.each() as card:
                context.routine("transfer", card, target.zone, target.is_ordered, 0, 0)
                show_marks(values, card)


def _turn(step: steps.Turn, values: Values) -> None:
    code, context = values.code, values.context
    state = context.layout.state
    with _snapshot(step.cards, values).each() as card:
        if context.layout.keeps_facing:
            with code.when(ne(context.is_face_up(card), step.face_up)):
                context.routine("turn_card", card, step.face_up)
                context.event(Event.TURN, card, state["place"][card], step.face_up)
                if context.hook:
                    context.hook.turn(scalar(card))
                if step.face_up:
                    show_marks(values, card)


def _show(step: steps.Show, values: Values) -> None:
    context, cards = values.context, _snapshot(step.cards, values)
    seats = values.items(step.seats) if step.seats else Run(values.code, 0, context.setup.players)
    seats = seats.indexed()
    with cards.each() as card:
        if context.layout.build.events:
            context.report(seats)
            context.event(Event.SHOW, card, context.layout.state["place"][card])
        elif context.hook:
            context.hook.show(scalar(card), seats)
