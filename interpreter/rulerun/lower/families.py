"""Offers the moves that have a counted choice, without listing its values.

A *family* is all the ways to finish a move from that choice on: each of its values, with each of
some rows. In those rows the choice's own words hold the least number, or the mask of the cards to
choose from. The rest is kept by the family's first row, in `scratch.family_*`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import lt, mul, ne, operate, select, sub
from rulerun.ir.nodes import Const, Expr, Register
from rulerun.lower.group_offers import group_sizes
from rulerun.lower.items import Lowered, Run
from rulerun.lower.values import Values
from rulerun.model.setup import Setup
from rulerun.model.shapes import MoveShape
from rulerun.model.steps import GroupChoice
from rulerun.model.values import Literal


def family_room(moves: list[MoveShape], rows: int, setup: Setup) -> dict[str, int]:
    """The fields of scratch that these moves need. No decision of theirs has more rows."""
    counted, cards = [move.counted.choice for move in moves if move.counted], len(setup.pack)
    largest = [
        max(0, min(each.most.number, cards)) if isinstance(each.most, Literal) else cards
        for each in counted
        if isinstance(each, GroupChoice)
    ]
    room = {
        f"family_{name}": rows if counted else 0 for name in ("rows", "values", "least", "most")
    }
    return room | {
        "pool": cards if largest else 0,
        "groups": (cards + 1) * (max(largest) + 1) if largest else 0,
    }


@contextmanager
def family(move: MoveShape, values: Values, rows: Register, ways: Register) -> Iterator[Lowered]:
    """Yields what the rows are to hold for the counted choice, if it has any value.

    `rows` counts the rows that are written meanwhile, and `ways` gains the family's moves.
    """
    assert move.counted is not None
    code, choice, scratch = values.code, move.counted.choice, values.context.layout.scratch
    base: Lowered
    if isinstance(choice, GroupChoice):
        base, facts = _groups(choice, values)
    else:
        numbers = values.items(choice.source)
        assert isinstance(numbers, Run)
        base, facts = numbers.first, {"values": code.pin(numbers.count())}
    with code.when(ne(facts["values"], 0)):
        first = code.pin(rows)
        yield base
        with code.when(ne(rows, first)):
            facts["rows"] = code.pin(sub(rows, first))
            for name, fact in facts.items():
                code.set(scratch[f"family_{name}"][first], fact)
            room = operate("div", sub(limits.COUNTED_MOVES, ways), facts["rows"])
            refuse_uncountable(lt(room, facts["values"]), move, values)
            code.increase(ways, mul(facts["rows"], facts["values"]))


def refuse_uncountable(condition: Expr, move: MoveShape, values: Values) -> None:
    message = f'"{move.rule.name}" takes this decision past the limit of 10^18 legal moves; '
    message += 'give it closer bounds, as in "1..10 of hand", or make it two decisions'
    values.code.fail_if(condition, move.rule.span, "limit", message)


def _groups(choice: GroupChoice, values: Values) -> tuple[Lowered, dict[str, Expr]]:
    code, context = values.code, values.context
    least, most = group_sizes(choice, values)
    mask = context.new_mask()
    mask.fill(context.real_cards(values.items(choice.source), choice.source.span))
    count = context.routine("gather_pool", mask.memory.start)
    least = code.pin(select(lt(least, 0), 0, least))
    most = count if most is None else code.pin(select(lt(most, count), most, count))
    groups = code.variable(Const(0))
    with code.when(operate("le", least, most)):
        code.set(groups, context.routine("count_groups", count, least, most))
    return mask, {"values": code.pin(groups), "least": least, "most": most}
