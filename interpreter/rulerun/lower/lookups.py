"""Lowers a table, which gives each card a value."""

from collections.abc import Iterable
from itertools import accumulate, chain

from rulerun.ir.arithmetic import eq
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.context import ABSENT
from rulerun.lower.items import Constants, Indexed, Lowered, Slice
from rulerun.lower.lowering import Lowering
from rulerun.model import values as typed
from rulerun.model.types import CARD


def look_up(values: Lowering, table: typed.Lookup) -> Lowered:
    code, pack = values.code, values.context.basis.pack
    card = code.pin(values.present(table.card))
    if table.type.is_list:
        return _list_of(values, table, card)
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


def _list_of(values: Lowering, table: typed.Lookup, card: Expr) -> Indexed:
    """Only a property has lists, and they are written out."""
    code, pack = values.code, values.context.basis.pack

    def entries(row: int) -> list[int]:
        written = table.values[row]
        assert isinstance(written, typed.Listing)
        numbers = (each.number for each in written.items if isinstance(each, typed.Literal))
        if table.type.entry != CARD:
            return list(numbers)
        return [pack.index(face) if face in pack else ABSENT for face in numbers]

    if isinstance(card, Const) and (known := entries(table.rows[pack[card.value]])):
        return Constants(code, known)
    rows = [table.rows[face] for face in pack]
    lists = {row: entries(row) for row in set(rows)} if not isinstance(card, Const) else {}
    if not any(lists.values()):
        return Constants(code, [])
    starts = dict(zip(lists, accumulate(map(len, lists.values()), initial=0), strict=False))
    # An empty list at the very end still has a first entry to be read, and thrown away.
    together = Constants(code, [*chain(*lists.values()), 0])
    start = code.pin(code.table([starts[row] for row in rows])[card])
    length = code.pin(code.table([len(lists[row]) for row in rows])[card])
    found = Slice(together, start, length)
    found.capacity, found.distinct = max(map(len, lists.values())), False
    return found


def _entries(values: Lowering, table: typed.Lookup, cards: Iterable[int]) -> list[int] | None:
    """A table's values for these cards, if all are known before play."""
    assert isinstance(table.card, typed.LocalValue)
    known = []
    for card in cards:
        entry = table.values[table.rows[values.context.basis.pack[card]]]
        if isinstance(entry, typed.Literal) and entry.type != CARD:
            known.append(entry.number)
            continue
        statements, number = values.bind(table.card.local, Const(card)).aside(entry)
        if statements or not isinstance(number, Const):
            return None
        known.append(number.value)
    return known
