"""Built-ins for lists of anything. A zone passes for the list of its cards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, both, either, ge, lt, mul, negation, operate, select
from rulerun.ir.bounds import ANYTHING, result_of
from rulerun.ir.nodes import Const, Expr, Space
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.context import ZoneCards
from rulerun.lower.items import (
    Buffer,
    CardSet,
    Indexed,
    Items,
    Lowered,
    Run,
    Slice,
    Stream,
    filtered,
    scalar,
    stored,
    total_capacity,
)
from rulerun.lower.keys import ListKeys, Record, kept
from rulerun.lower.sifted import sifted
from rulerun.lower.values import Site
from rulerun.model.types import ANY, CARD, NUMBER, NUMBERS, ORDERED, SINGLE, TRUTH, list_of

_LIST = list_of(SINGLE)


@builtin("count(list)", (list_of(ANY),), NUMBER)
def _count(at: Site, items: Items) -> Expr:
    """How many entries it has."""
    count = items.count()
    if items.capacity is None or at.code.bounds(count) != ANYTHING:
        return count
    return at.code.within(count, 0, items.capacity)


@builtin("list is empty", (list_of(ANY),), TRUTH, name="is empty")
def _is_empty(_: Site, items: Items) -> Expr:
    """Whether it has no entries. `is not empty` is the opposite."""
    return items.is_empty()


@builtin("a in list", (SINGLE, _LIST), TRUTH, name="in")
def _contains(at: Site, value: Expr, items: Items) -> Expr:
    """Whether an entry equals `a`. `not in` is the opposite."""
    if isinstance(items, Run) and not items.wrap and at.type() != CARD:
        value = at.code.pin(value)
        last = add(items.first, add(items.length, -1))
        return both(lt(0, items.length), both(ge(value, items.first), ge(last, value)))
    return at.context.contains(items, value, at.type())


@builtin("list + list", (_LIST, _LIST), _LIST, name="+")
def _joined(at: Site, first: Items, second: Items) -> Items:
    """One list after the other. The second may be a single value."""
    buffer = Buffer.new(at.code, total_capacity(first, second))
    buffer.fill(first, second)
    buffer.solid = first.solid and second.solid
    return buffer


@builtin("list - list", (_LIST, _LIST), _LIST, name="-")
def _without(at: Site, first: Items, second: Items) -> Items:
    """The entries of the first that equal none of the second, which may be a single value."""
    second = second.whole()
    dropped = second.bits()
    if dropped is not None and not at.context.has_twins:
        return sifted(at.context, first, _Outside(at, second, dropped))
    kind, unwanted = at.type().entry, second if dropped is not None else second.indexed()
    return filtered(first, lambda it: negation(at.context.contains(unwanted, scalar(it), kind)))


@dataclass(frozen=True)
class _Outside:
    """The test that a card is not among some others."""

    at: Site
    others: Items
    mask: Expr

    def of_card(self, card: Expr) -> Expr:
        return negation(self.at.context.contains(self.others, card, CARD))

    def of_mask(self, cards: Expr) -> Expr:
        return self.at.code.pin(operate("xor", cards, operate("and", cards, self.mask)))


@builtin("any(conditions)", (list_of(TRUTH),), TRUTH)
def _any(_: Site, items: Items) -> Expr:
    """Whether at least one holds."""
    return items.has(True)


@builtin("all(conditions)", (list_of(TRUTH),), TRUTH)
def _all(_: Site, items: Items) -> Expr:
    """Whether none fails."""
    return negation(items.has(False))


@builtin("sum(numbers)", (NUMBERS,), NUMBER)
def _sum(at: Site, items: Items) -> Expr:
    """The total; 0 for an empty list."""
    code, total = at.code, at.code.variable(0)
    with items.each() as number:
        reach = result_of("mul", code.bounds(number), (0, items.capacity or limits.LARGEST))
        code.set(
            total, add(total, number) if reach else code.checked("add", total, number, at.span)
        )
    return code.within(total, *reach) if reach else total


def keep_best(at: Site, items: Items, better: str, keep: Callable[[Lowered, Expr], None]) -> Record:
    """Tells `keep` whether each entry beats all before it: by the call's keys, or else itself."""
    kinds = [key.type for key in at.call.keys] or [at.type().entry]
    record = Record(at.context, [not kind.is_list for kind in kinds])
    with items.entries() as entry:
        if at.call.keys:
            keys = [kept(at.context, key) for key in at.each_key(entry)]
        else:
            keys = [stored(entry) if isinstance(entry, Items) else entry]
        keep(entry, record.challenge(keys, better))
    at.refuse_empty(record.empty)
    return record


def _best(at: Site, items: Items, better: str) -> Expr:
    winner = at.code.variable(0)

    def keep(entry: Lowered, leads: Expr) -> None:
        at.code.set(winner, select(leads, scalar(entry), winner))

    keep_best(at, items, better, keep)
    return at.code.as_solid(winner) if items.solid else winner


@builtin("max(list)", (list_of(ORDERED),), ORDERED)
def _most(at: Site, items: Items) -> Expr:
    """The highest entry."""
    return _best(at, items, "gt")


@builtin("min(list)", (list_of(ORDERED),), ORDERED)
def _least(at: Site, items: Items) -> Expr:
    """The lowest entry."""
    return _best(at, items, "lt")


def _best_list(at: Site, lists: Items, better: str) -> Items:
    (best,) = keep_best(at, lists, better, lambda *_: None).held
    assert isinstance(best, Buffer)
    return best


@builtin("max(lists)", (list_of(list_of(ORDERED)),), list_of(ORDERED))
def _highest_list(at: Site, lists: Items) -> Items:
    """The highest of several lists, as `>` compares them."""
    return _best_list(at, lists, "gt")


@builtin("min(lists)", (list_of(list_of(ORDERED)),), list_of(ORDERED))
def _lowest_list(at: Site, lists: Items) -> Items:
    """The lowest of several lists."""
    return _best_list(at, lists, "lt")


@builtin("highest(list by key, ...)", (_LIST,), SINGLE)
def _highest(at: Site, items: Items) -> Expr:
    """The entry with the highest key. Later keys break ties, and then the earlier entry wins."""
    return _best(at, items, "gt")


@builtin("lowest(list by key, ...)", (_LIST,), SINGLE)
def _lowest(at: Site, items: Items) -> Expr:
    """The entry with the lowest key, with ties broken likewise."""
    return _best(at, items, "lt")


@builtin("sorted(list by key, ...)", (_LIST,), _LIST)
def _sorted(at: Site, items: Items) -> Items:
    """The entries from the lowest key up. Ties keep their order."""
    code, width = at.code, len(at.call.keys) + 1
    result = Buffer.new(code, items.capacity)
    result.fill(items)
    result.solid, result.distinct = items.solid, items.distinct
    records = code.allocate(Space.SCRATCH, result.room * width)
    lists: dict[int, ListKeys] = {}
    with code.counting(result.length, result.room) as index:
        entry = code.pin(result.at(index))
        for offset, key in enumerate(at.each_key(entry)):
            if isinstance(key, Items):
                lists[offset] = ListKeys(at.context, result.room, key.capacity)
                lists[offset].of(index).fill(key)
            else:
                code.set(records[add(mul(index, width), offset)], key)
        code.set(records[add(mul(index, width), width - 1)], entry)
    for offset, keys in lists.items():
        with code.counting(result.length, result.room) as index:
            code.set(records[add(mul(index, width), offset)], keys.place(index, result.length))
    at.context.routine("sort_records", records.start, result.length, width)
    with code.counting(result.length, result.room) as index:
        code.set(result.at(index), records[add(mul(index, width), width - 1)])
    return result


def end_of(at: Site, items: Items, last: bool) -> Expr:
    empty, entry = items.end(last)
    at.refuse_empty(empty)
    entry = Const(0) if empty == Const(1) else at.code.pin(entry)
    return at.code.as_solid(entry) if items.solid else entry


@builtin("first(list)", (_LIST,), SINGLE)
def _first(at: Site, items: Items) -> Expr:
    """The first entry: of an ordered zone, the card laid first."""
    return end_of(at, items, last=False)


@builtin("last(list)", (_LIST,), SINGLE)
def _last(at: Site, items: Items) -> Expr:
    """The last entry."""
    return end_of(at, items, last=True)


class _Part(Stream):
    """The entries of a list before the one at `cut`, or else those from that one on."""

    def __init__(self, at: Site, items: Items, cut: Expr, is_head: bool) -> None:
        super().__init__(at.code, self._entries, items.capacity, items.solid, items.distinct)
        self.context, self.items, self.cut, self.is_head = at.context, items, cut, is_head

    def _entries(self) -> Iterator[Lowered]:
        index = self.code.variable(-1)
        with self.items.each() as entry:
            self.code.increase(index)
            with self.code.when((lt if self.is_head else ge)(index, self.cut)):
                yield entry

    def whole(self) -> Items:
        if not (self.items.in_pack_order and self.items.fits_a_word):
            return self
        cards = self.code.pin(self.items.whole().bits() or Const(0))
        tail = self.context.routine("less_lowest", cards, self.cut)
        kept = self.code.pin(operate("xor", cards, tail)) if self.is_head else tail
        return CardSet(self.code, kept, self.capacity)


def _within(at: Site, count: Expr, length: Expr) -> Expr:
    return at.code.pin(select(lt(count, 0), 0, select(lt(count, length), count, length)))


@builtin("first(list, n)", (_LIST, NUMBER), _LIST)
def _first_few(at: Site, items: Items, count: Expr) -> Items:
    """The first `n` entries, or all if there are fewer."""
    count = at.code.pin(count)
    if isinstance(items, Indexed):
        return Slice(items, Const(0), _within(at, count, items.count()))
    return _Part(at, items, count, is_head=True)


@builtin("last(list, n)", (_LIST, NUMBER), _LIST)
def _last_few(at: Site, items: Items, count: Expr) -> Items:
    """The last `n` entries, or all if there are fewer."""
    count, items = at.code.pin(count), items.whole()
    if count == Const(1) and isinstance(items, ZoneCards):
        is_empty, card = items.end(last=True)
        return Run(at.code, at.code.pin(card), at.code.pin(negation(is_empty)), capacity=1)
    if not items.in_pack_order and (items.capacity or limits.LARGEST) <= limits.LIST_LENGTH:
        items = items.indexed()
    length = at.code.pin(items.count())
    count = _within(at, count, length)
    cut = at.code.pin(operate("sub", length, count))
    if isinstance(items, Indexed):
        return Slice(items, cut, count)
    return _Part(at, items, cut, is_head=False)


@builtin("item(list, n)", (_LIST, NUMBER), SINGLE)
def _item(at: Site, items: Items, number: Expr) -> Expr:
    """Entry number `n`, counting from 1."""
    number, indexed = at.code.pin(number), items.indexed()
    missing = either(lt(number, 1), lt(indexed.count(), number))
    at.code.fail_if(missing, at.span, "range", "the list has no entry with this number")
    entry = Const(0) if missing == Const(1) else at.code.pin(indexed.at(add(number, -1)))
    return at.code.as_solid(entry) if items.solid else entry


@builtin("reversed(list)", (_LIST,), _LIST)
def _reversed(at: Site, items: Items) -> Items:
    """The entries from last to first."""
    forward = items.indexed()

    def loop() -> Iterator[Lowered]:
        with at.code.counting(forward.count(), forward.capacity) as index:
            entry = at.code.pin(forward.at(operate("sub", add(forward.count(), -1), index)))
            yield at.code.as_solid(entry) if items.solid else entry

    return Stream(at.code, loop, items.capacity, items.solid, items.distinct)


@builtin("distinct(list)", (_LIST,), _LIST)
def _distinct(at: Site, items: Items) -> Items:
    """The list without repeats."""
    return at.context.once_each(items, at.type().entry)
