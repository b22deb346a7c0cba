"""Lowers invariants, and the gauges that claims are measured by."""

from collections.abc import Sequence

from rulerun.diagnostics.phrases import quoted
from rulerun.ir.arithmetic import lt, ne, negation
from rulerun.ir.nodes import Const
from rulerun.lower.context import Context
from rulerun.lower.holders import variable_cell
from rulerun.lower.items import Lowered, Run, filtered, scalar
from rulerun.lower.layout import GAUGE_WORDS
from rulerun.lower.values import Values
from rulerun.model.claims import Invariant, Moment
from rulerun.model.program import joined_by
from rulerun.model.steps import MoveRule


def check_position(values: Values) -> None:
    """The invariants that speak of no move."""
    _check([each for each in values.context.setup.program.invariants if not each.move], values, ())


def check_move(move: MoveRule, values: Values, given: Sequence[Lowered]) -> None:
    """`given` are the player and the choices."""
    invariants = values.context.setup.program.invariants
    if tests := [each for each in invariants if each.move == move.span]:
        _check(tests, values, given)


def _check(invariants: list[Invariant], values: Values, given: Sequence[Lowered]) -> None:
    code, span = values.code, values.code.span
    work = code.pin(code.work_left.cell)
    for invariant in invariants:
        inside = Values(values.context, dict(zip(invariant.parameters, given, strict=True)))
        message = f"the invariant {quoted(invariant.name)} does not hold"
        for part in joined_by("and", invariant.test):
            code.span = part.span
            code.fail_if(negation(inside.scalar(part)), part.span, "invariant", message)
    code.span = span
    code.set(code.work_left.cell, work)


def read_gauges(values: Values, *moments: Moment) -> None:
    code, layout = values.code, values.context.layout
    program, words = layout.setup.program, layout.state["gauges"]
    deal = scalar(variable_cell(values.context, program.deal_number, Const(0)))
    winners = filtered(
        Run(code, 0, layout.setup.players), lambda at: ne(layout.scratch["winners"][scalar(at)], 0)
    )
    work = code.pin(code.work_left.cell)
    for at, gauge in enumerate(program.gauges):
        if gauge.moment not in moments:
            continue
        total, count, last_deal = (words[at * GAUGE_WORDS + word] for word in range(GAUGE_WORDS))
        inside, code.span = values.bind(gauge.winners, winners), gauge.value.span
        # A deal is read at its own end or, if `end game` cuts it short, at the game's.
        with code.when(lt(last_deal, deal) if gauge.moment is Moment.DEAL else Const(1)):
            code.set(last_deal, deal)
            with code.when(inside.scalar(gauge.condition) if gauge.condition else Const(1)):
                code.set(total, code.checked("add", total, inside.pinned(gauge.value), code.span))
                code.increase(count)
    code.set(code.work_left.cell, work)


def check_at_stop(context: Context) -> None:
    """Tests the invariants and reads the gauges, in a build that has them."""
    if context.layout.build.invariants:
        context.code.invoke("invariants")
    if context.setup.program.gauges:
        context.code.invoke("readings")
