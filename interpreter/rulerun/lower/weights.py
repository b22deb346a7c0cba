"""Where in the list of legal moves a random seat's move lies. See `engine.random_seat`."""

from rulerun.ir.arithmetic import lt, ne, select, sub
from rulerun.ir.nodes import Expr
from rulerun.lower.context import Context
from rulerun.model.shapes import Decision


def random_place(context: Context, decision: Decision, legal: Expr) -> Expr:
    """The draw and the offers must just have been made. `legal` is how many moves those hold."""
    code, made = context.code, context.layout.state["decisions"].cell
    draw = context.layout.scratch["move_draw"].cell
    if not decision.weights:
        return context.routine("move_for", draw, legal)
    ways = [context.layout.scratch["ways"][at] for at in range(len(decision.moves))]
    shares = [
        code.pin(select(ne(count, 0), weight, 0))
        for count, weight in zip(ways, decision.weights.values(), strict=True)
    ]
    total, place = code.variable(0), code.variable(0)
    for share in shares:
        code.increase(total, share)
    ticket = code.variable(context.routine("move_for", draw, select(ne(total, 0), total, legal)))
    with code.block() as leave:
        for count, share in zip(ways, shares, strict=True):
            with code.when(lt(ticket, share)):
                code.increase(place, context.routine("random_move", sub(-1, made), count))
                code.emit(leave)
            code.set(ticket, sub(ticket, share))
            code.increase(place, count)
        # No legal move has any weight, so the ticket is a place in the whole list.
        code.set(place, ticket)
    return place
