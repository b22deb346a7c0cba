"""Finds the duty that a typed move fails. The move can be made in some other way."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile

from rulerun.ir.arithmetic import both, eq, ge, lt, negation
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.legality import on_offer, ready_at
from rulerun.lower.refusals.inquiry import Inquiry
from rulerun.lower.values import Values
from rulerun.model.shapes import MoveShape
from rulerun.model.values import Value


def try_duties(number: int, move: MoveShape, typed: Inquiry, outer: Values) -> None:
    """`typed` has the move's choices as they were typed, and `outer` has none of them."""
    code, values, knows, rule = typed.code, typed.values, typed.insight.knows, move.rule
    in_force = typed.scratch["duties"][number]
    knows_exempt = rule.exempt is None or knows(rule.exempt)
    is_bound = Const(1) if not (rule.exempt and knows_exempt) else _fails(rule.exempt, values)
    # The legal moves show the seat whether one of these is in force.
    evident = list(takewhile(lambda duty: knows_exempt and knows(duty.test), rule.duties))
    unmet = code.variable(is_bound)
    for index, duty in enumerate(evident):
        with code.when(both(unmet, ge(in_force, index))), code.when(lt(in_force, len(evident))):
            code.set(unmet, _fails(duty.test, values))
            typed.refuse_if(both(unmet, eq(in_force, index)), typed.refusal(duty))
    for duty in rule.duties[len(evident) :]:
        if knows(duty.test):
            # Whichever is in force, it is true that this one was kept by every legal choice.
            with code.when(is_bound), code.when(_fails(duty.test, values)):
                is_kept = _is_always_met(duty.test, move, in_force, outer, knows_exempt)
                typed.refuse_if(is_kept, typed.refusal(duty))
        if not (knows_exempt and knows(duty.test)):
            typed.suspects[id(duty)] = typed.refusal(duty)


def _fails(test: Value, values: Values) -> Expr:
    return negation(values.pinned(test))


def _is_always_met(
    test: Value, move: MoveShape, in_force: Expr, outer: Values, spares_exempt: bool
) -> Expr:
    """Whether some legal choice meets the test, and none fails it."""
    code, rule = outer.code, move.rule
    met, failed = code.variable(0), code.variable(0)
    with _candidates(move, outer) as values:
        is_exempt = values.pinned(rule.exempt) if rule.exempt else Const(0)
        counts = code.variable(negation(is_exempt) if spares_exempt else 1)
        for index, duty in enumerate(rule.duties):
            with code.when(both(negation(is_exempt), eq(in_force, index))):
                code.set(counts, values.scalar(duty.test))
        with code.when(counts):
            holds = values.pinned(test)
            code.increase(met, holds)
            code.increase(failed, negation(holds))
    return both(lt(0, met), eq(failed, 0))


@contextmanager
def _candidates(move: MoveShape, values: Values) -> Iterator[Values]:
    """Each way to make the move that meets its conditions."""
    with ExitStack() as inside:
        for shape, conditions in zip((None, *move.choices), ready_at(move), strict=True):
            if shape:
                entry = inside.enter_context(on_offer(shape, values).entries())
                values = values.bind(shape.choice.local, entry)
            for condition in conditions:
                inside.enter_context(values.code.when(values.scalar(condition.test)))
        yield values
