"""Built-ins that pair the entries of two lists off, one for one, so that twins count singly."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulerun.diagnostics.phrases import one_line, quoted
from rulerun.ir.arithmetic import NOTHING, both, eq, lt
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Const, Expr, Space
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.items import Buffer, Items, Lowered, Run, Stream, stored
from rulerun.lower.values import Site
from rulerun.model.types import CARD, CARDS, NUMBER, SINGLE, Type, list_of

_LIST = list_of(SINGLE)


@dataclass(frozen=True)
class _Pairs:
    taken: Field
    """By entry of the pool: whether it has a partner."""
    partners: Field
    """By entry wanted: its partner's index in the pool, or -1."""


def _paired(at: Site, pool: Buffer, wanted: Buffer, kind: Type) -> _Pairs:
    """Cards that are in both lists pair with themselves, before any pairs with a twin."""
    code, identity = at.code, at.context.identity
    taken, partners = (code.allocate(Space.SCRATCH, 1 + each.room) for each in (pool, wanted))
    for marks, entries, start in ((taken, pool, Const(0)), (partners, wanted, NOTHING)):
        with code.counting(entries.length, entries.room) as index:
            code.set(marks[index], start)
    for seen_as in [NUMBER, CARD] if kind == CARD and at.context.has_twins else [NUMBER]:
        with code.counting(wanted.length, wanted.room) as own, code.when(lt(partners[own], 0)):
            look = code.pin(identity(wanted.at(own), seen_as))
            with code.block() as leave, code.counting(pool.length, pool.room) as other:
                is_alike = eq(identity(pool.at(other), seen_as), look)
                with code.when(both(eq(taken[other], 0), is_alike)):
                    code.set(taken[other], 1)
                    code.set(partners[own], other)
                    code.emit(leave)
    return _Pairs(taken, partners)


@builtin("remaining(list, taken)", (_LIST, _LIST), _LIST)
def _remaining(at: Site, items: Items, taken: Items) -> Items:
    """The list less one equal entry for each of `taken`, which may be a single value."""
    code, pool = at.code, stored(items)
    pairs = _paired(at, pool, stored(taken), at.type().entry)

    def loop() -> Iterator[Lowered]:
        with code.counting(pool.length, pool.room) as index, code.when(eq(pairs.taken[index], 0)):
            entry = code.pin(pool.at(index))
            yield code.as_solid(entry) if items.solid else entry

    return Stream(code, loop, pool.room, items.solid, items.distinct)


@builtin("card from zone", (CARD, CARDS), CARD, name="from")
def _card_from(at: Site, card: Expr, zone: Items) -> Expr:
    """The copy of that card which lies there, or in a list. It is an error if none does."""
    one = Run(at.code, at.code.pin(card), 1)
    return at.code.pin(_cards_from(at, one, zone).at(Const(0)))


@builtin("cards from zone", (CARDS, CARDS), CARDS, name="from")
def _cards_from(at: Site, cards: Items, zone: Items) -> Buffer:
    """A copy from there for each of the cards, and none twice."""
    code, wanted, pool = at.code, stored(cards), stored(zone)
    pairs = _paired(at, pool, wanted, CARD)
    what, where = (quoted(one_line(each.span.text)) for each in at.call.arguments)
    with code.counting(wanted.length, wanted.room) as index:
        partner = code.pin(pairs.partners[index])
        code.fail_if(lt(partner, 0), at.span, "empty", f"{what} is not there to take from {where}")
        code.set(wanted.at(index), pool.at(partner))
    wanted.solid, wanted.distinct = zone.solid, zone.distinct
    return wanted
