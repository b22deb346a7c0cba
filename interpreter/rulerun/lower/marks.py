"""Variables `per: card`: tells of them where their cards lie, and wipes them at a shuffle."""

from rulerun.ir.arithmetic import ne
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.context import Context
from rulerun.lower.holders import blank, first_word, variable_cell
from rulerun.lower.items import Lowered, scalar
from rulerun.lower.lowering import Lowering
from rulerun.model.types import Type
from rulerun.model.values import Variable
from rulerun.runtime.events import Event


def announce_mark(context: Context, mark: Variable, card: Expr, value: Lowered) -> None:
    layout = context.layout
    zone, position = layout.state["place"][card], context.routine("position_of", card)
    face_up = layout.state["face_up"][card] if layout.keeps_facing else Const(0)
    context.report(value)
    number = context.setup.program.variables.index(mark)
    context.event(Event.MARK, card, zone, position, face_up, number)
    if context.hook:
        context.hook.mark(mark, card, position, value)


def show_marks(values: Lowering, card: Lowered) -> None:
    """For a card that has just been laid or turned up, where other seats may see its marks."""
    context, build = values.context, values.context.layout.build
    if build.trace or not (build.events or context.hook):
        return
    for mark in context.setup.shown_marks:
        cell = variable_cell(values, mark, scalar(card))
        with values.code.when(ne(first_word(cell), blank(mark))):
            announce_mark(context, mark, scalar(card), cell)


def wipe_marks(values: Lowering, zone: Expr, kind: Type) -> None:
    """Comes before a shuffle. Nobody can then follow a card through it, and twins are alike."""
    if marks := [each for each in values.context.setup.program.variables if each.is_mark]:
        with values.context.cards_in(zone, kind).each() as card:
            for mark in marks:
                values.code.set(first_word(variable_cell(values, mark, card)), blank(mark))
