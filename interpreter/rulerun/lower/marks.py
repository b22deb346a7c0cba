"""Variables `per: card`: tells of them where their cards lie, and wipes them at a shuffle."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulerun.ir.arithmetic import ne
from rulerun.ir.nodes import Expr, Space
from rulerun.lower.context import Context, ZoneCards
from rulerun.lower.holders import blank, first_word, variable_cell
from rulerun.lower.items import Items, Lowered, Run, scalar
from rulerun.lower.lowering import Lowering
from rulerun.model.types import ZONE, Type
from rulerun.model.values import Variable
from rulerun.runtime.events import Event


def announce_mark(context: Context, mark: Variable, card: Expr, value: Lowered) -> None:
    layout = context.layout
    zone, position = layout.state["place"][card], context.routine("position_of", card)
    face_up = context.is_face_up(card)
    context.report(value)
    number = context.setup.program.variables.index(mark)
    context.event(Event.MARK, card, zone, position, face_up, number)
    if context.hook:
        context.hook.mark(mark, card, position, value)


def _heard(context: Context) -> tuple[Variable, ...]:
    """A trace has told of each mark already, when it was set."""
    build = context.layout.build
    return context.setup.shown_marks if context.is_heard and not build.trace else ()


def show_marks(values: Lowering, card: Lowered) -> None:
    """For a card that has just been laid or turned up, where other seats may see its marks."""
    context = values.context
    for mark in _heard(context):
        cell = variable_cell(values.context, mark, scalar(card))
        with values.code.when(ne(first_word(cell), blank(mark))):
            announce_mark(context, mark, scalar(card), cell)


@contextmanager
def taking_out(values: Lowering, cards: Items) -> Iterator[None]:
    """Afterwards shows the marks of each ordered zone that these cards lay in.

    Seats can see from those which place was left, and no other event says so.
    """
    code, context, ordered = values.code, values.context, values.context.layout.ordered
    if not _heard(context):
        yield
        return
    was_left = code.allocate(Space.SCRATCH, len(context.setup.places))
    with Run(code, 0, ordered).each() as zone:
        code.set(was_left[zone], 0)
    with cards.each() as card:
        code.set(was_left[context.layout.state["place"][card]], 1)
    yield
    with (
        Run(code, 0, ordered).each() as zone,
        code.when(was_left[zone]),
        ZoneCards(context, zone, ordered=True).each() as card,
    ):
        show_marks(values, card)


def clear_mark(values: Lowering, mark: Variable) -> None:
    """On every card, and tells of it. That goes by where cards lie: pack order would give faces."""
    code, context = values.code, values.context
    with (
        Run(code, 0, len(context.setup.places)).each() as zone,
        context.cards_in(zone, ZONE).each() as card,
    ):
        cell = variable_cell(values.context, mark, card)
        with code.when(ne(first_word(cell), blank(mark))):
            code.set(first_word(cell), blank(mark))
            announce_mark(context, mark, card, cell)


def wipe_marks(values: Lowering, zone: Expr, kind: Type) -> None:
    """Comes before a shuffle. Nobody can then follow a card through it, and twins are alike."""
    if marks := [each for each in values.context.setup.program.variables if each.is_mark]:
        with values.context.cards_in(zone, kind).each() as card:
            for mark in marks:
                values.code.set(first_word(variable_cell(values.context, mark, card)), blank(mark))
