"""Lowers a table, which gives each card a value."""

from collections.abc import Iterable

from rulerun.ir.arithmetic import (
    eq,
)
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.lowering import Lowering
from rulerun.model import values as typed


def look_up(values: Lowering, table: typed.Lookup) -> Expr:
    code, pack = values.code, values.context.basis.pack
    card = code.pin(values.present(table.card))
    lookups = values.context.lookups
    if isinstance(card, Const):
        if known := _entries(values, table, [card.value]):
            return Const(known[0])
    else:
        if id(table) not in lookups:
            known = _entries(values, table, range(len(pack)))
            lookups[id(table)] = code.table(known) if known else None
        if by_card := lookups[id(table)]:
            return by_card[card]
    row = code.pin(code.table([table.rows[face] for face in pack])[card])
    result = code.variable(0)
    for index, entry in enumerate(table.values):
        with code.when(eq(row, index)):
            code.set(result, values.scalar(entry))
    return result


def _entries(values: Lowering, table: typed.Lookup, cards: Iterable[int]) -> list[int] | None:
    """A table's values for these cards, if all are known before play."""
    assert isinstance(table.card, typed.LocalValue)
    known = []
    for card in cards:
        entry = table.values[table.rows[values.context.basis.pack[card]]]
        statements, number = values.bind(table.card.local, Const(card)).aside(entry)
        if statements or not isinstance(number, Const):
            return None
        known.append(number.value)
    return known
