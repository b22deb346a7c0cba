"""Lists at the machine's level.

A list is a recipe for a loop, so `count(hand where suit == led)` is one loop and no copy. It is
put in memory only when it must outlive a change or be read out of order.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial, reduce

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import (
    NOTHING,
    Word,
    add,
    eq,
    ge,
    lt,
    mul,
    ne,
    operate,
    select,
    sub,
    word,
)
from rulerun.ir.builder import Builder, Field, Table
from rulerun.ir.nodes import Cell, Const, Expr, Load, Space
from rulerun.model.sizes import MASK_BITS, OVER_MASK_BITS

_FEW = 6


class Items(ABC):
    in_pack_order = False

    def __init__(
        self, code: Builder, capacity: int | None, solid: bool = True, distinct: bool = False
    ) -> None:
        self.code = code
        self.capacity = capacity
        """The most entries that it can have, if that is known."""
        self.solid = solid
        """No entry is `none`."""
        self.distinct = distinct
        """No entry comes twice."""

    @abstractmethod
    def entries(self) -> AbstractContextManager["Lowered"]:
        """What is emitted inside this context runs for each entry."""

    @contextmanager
    def each(self) -> Iterator[Expr]:
        """`entries`, for a list that holds no lists."""
        with self.entries() as entry:
            yield self.code.pin(scalar(entry))

    def count(self) -> Expr:
        total = self.code.variable(0)
        with self.entries():
            self.code.increase(total)
        return total

    def exists(self, test: Callable[["Lowered"], Expr] = lambda _: Const(1)) -> Expr:
        found = self.code.variable(0)
        with self.code.block() as leave, self.entries() as entry, self.code.when(test(entry)):
            self.code.set(found, 1)
            self.code.emit(leave)
        return found

    def has(self, truth: bool) -> Expr:
        """Of a list of conditions: whether one holds or, with `truth` false, fails."""
        return self.exists(lambda entry: scalar(entry) if truth else eq(scalar(entry), 0))

    def is_empty(self) -> Expr:
        return eq(self.exists(), 0)

    def includes(self, card: Expr) -> Expr:
        """Of a list of cards: whether this very one is among them."""
        return self.exists(lambda entry: eq(scalar(entry), card))

    def bits(self) -> Expr | None:
        """Of a list of cards: their mask, if it is one word and is known without a loop."""
        return None

    @property
    def fits_a_word(self) -> bool:
        """Whether it has `bits`, or will have once it is `whole`."""
        return self.bits() is not None

    def whole(self) -> "Items":
        """The same list, perhaps with `bits`, for one who is about to ask for every entry.

        Nothing else that can fail may come between those entries.
        """
        return self

    def end(self, last: bool) -> tuple[Expr, Expr]:
        """Whether the list is empty and, if not, its first or last entry."""
        code = self.code
        if self.in_pack_order and (bits := self.bits()):
            return eq(bits, 0), operate("highest_bit" if last else "lowest_bit", bits)
        empty, found = code.variable(1), code.variable(NOTHING)
        with code.block() as leave, self.each() as entry:
            code.set(empty, 0)
            code.set(found, entry)
            if not last:
                code.emit(leave)
        return empty, found

    def indexed(self) -> "Indexed":
        return stored(self)


Lowered = Expr | Items


def scalar(value: Lowered) -> Expr:
    assert not isinstance(value, Items)
    return value


def listing(value: Lowered) -> Items:
    assert isinstance(value, Items)
    return value


class Indexed(Items):
    """A list whose length and entries can be read directly."""

    @abstractmethod
    def count(self) -> Expr: ...

    @abstractmethod
    def at(self, index: Expr) -> Expr:
        """Counting from 0."""

    @contextmanager
    def entries(self) -> Iterator[Lowered]:
        single = self.count() == Const(1)
        indices = (
            nullcontext(Const(0)) if single else self.code.counting(self.count(), self.capacity)
        )
        with indices as index:
            entry = self.code.pin(self.at(index))
            yield self.code.as_solid(entry) if self.solid else entry

    def is_empty(self) -> Expr:
        return eq(self.count(), 0)

    def end(self, last: bool) -> tuple[Expr, Expr]:
        return self.is_empty(), self.at(sub(self.count(), 1) if last else Const(0))

    def indexed(self) -> "Indexed":
        return self

    def few(self) -> list[tuple[Expr, Expr]] | None:
        """If it can have only a few entries: whether each is there, and what it is if so.

        To read them all is quicker than a loop whose length a processor cannot guess.
        """
        if self.capacity is None or self.capacity > _FEW:
            return None
        return [(lt(at, self.count()), self.at(Const(at))) for at in range(self.capacity)]


class Run(Indexed):
    """`length` numbers from `first` up. With `wrap`, seats: they start again from 0."""

    def __init__(
        self, code: Builder, first: Word, length: Word, capacity: int | None = None, wrap: int = 0
    ) -> None:
        self.first, self.length, self.wrap = word(first), word(length), wrap
        known = self.length.value if isinstance(self.length, Const) else capacity
        super().__init__(code, known, distinct=True)

    def count(self) -> Expr:
        return self.length

    def at(self, index: Expr) -> Expr:
        number = add(self.first, index)
        if not self.wrap or self.first == Const(0):
            return number
        return select(lt(number, self.wrap), number, sub(number, self.wrap))


class Slice(Indexed):
    """`length` of a list's entries, from the one at `start` on."""

    def __init__(self, items: Indexed, start: Expr, length: Expr) -> None:
        super().__init__(items.code, items.capacity, items.solid, items.distinct)
        self.items, self.start, self.length = items, start, length

    def count(self) -> Expr:
        return self.length

    def at(self, index: Expr) -> Expr:
        return self.items.at(add(self.start, index))

    def few(self) -> None:
        """What lies past the end of a list may be past the end of memory."""


class Constants(Indexed):
    def __init__(self, code: Builder, values: list[int]) -> None:
        solid, distinct = min(values, default=0) >= 0, len(set(values)) == len(values)
        super().__init__(code, len(values), solid, distinct)
        self.table: Table = code.table(values)

    def count(self) -> Expr:
        return Const(len(self.table.values))

    def at(self, index: Expr) -> Expr:
        return self.table[index]


class Buffer(Indexed):
    """A list in memory: its length, then its entries."""

    def __init__(self, code: Builder, space: Space, address: Word, room: int) -> None:
        super().__init__(code, room, solid=False)
        self.space, self.address, self.room = space, word(address), room
        self.length = Load(space, self.address)
        self.mask: Expr | None = None
        """Of the same cards, if none comes twice and they do not change."""

    @staticmethod
    def new(code: Builder, room: int | None, space: Space = Space.SCRATCH) -> "Buffer":
        room = min(limits.LIST_LENGTH, limits.LIST_LENGTH if room is None else room)
        return Buffer(code, space, code.allocate(space, 1 + room).start, room)

    def count(self) -> Expr:
        return self.length

    def at(self, index: Expr) -> Load:
        return Load(self.space, add(add(self.address, index), 1))

    def bits(self) -> Expr | None:
        return self.mask

    def push(self, entry: Expr, may_overflow: bool = False, length: Cell | None = None) -> None:
        """`length` stands in for its own while it is being filled."""
        length = length or self.length
        if may_overflow:
            message = f"this list has room for {self.room:,} entries, and would have more"
            if self.room == limits.LIST_LENGTH:
                message += '; a plain range takes none, as in "(if big then 2 else 1)..chips"'
            self.code.fail_if(ge(length, self.room), self.code.span, "list-full", message)
        self.code.set(self.at(length), entry)
        self.code.increase(length)

    def fill(self, *sources: Items) -> None:
        """None of the sources may read this buffer."""
        most, length = total_capacity(*sources), self.code.variable(0)
        for source in sources:
            with source.whole().each() as entry:
                self.push(entry, may_overflow=most is None or most > self.room, length=length)
        self.code.set(self.length, length)


def total_capacity(*sources: Items) -> int | None:
    known = [source.capacity for source in sources if source.capacity is not None]
    return sum(known) if len(known) == len(sources) else None


def stored(items: Items, space: Space = Space.SCRATCH) -> Buffer:
    """A copy of the list as it is now."""
    buffer = Buffer.new(items.code, items.capacity, space)
    buffer.fill(items)
    buffer.solid, buffer.distinct = items.solid, items.distinct
    return buffer


class Stream(Items):
    """A list given by the loop that goes through it."""

    def __init__(
        self,
        code: Builder,
        loop: Callable[[], Iterator[Lowered]],
        capacity: int | None,
        solid: bool = True,
        distinct: bool = False,
    ) -> None:
        super().__init__(code, capacity, solid, distinct)
        self._loop = contextmanager(loop)

    def entries(self) -> AbstractContextManager[Lowered]:
        return self._loop()


def filtered(source: Items, test: Callable[[Lowered], Expr]) -> Items:
    def loop() -> Iterator[Lowered]:
        with source.entries() as entry, source.code.when(test(entry)):
            yield entry

    return Stream(source.code, loop, source.capacity, source.solid, source.distinct)


@contextmanager
def each_bit(code: Builder, mask: Expr, capacity: int | None, first: Word = 0) -> Iterator[Expr]:
    """The cards of one word of a mask, whose lowest bit stands for card `first`."""
    bits = code.variable(mask)
    with code.loop(capacity) as leave:
        code.leave_if(eq(bits, 0), leave)
        yield code.as_solid(code.pin(add(operate("lowest_bit", bits), first)))
        code.set(bits, operate("and", bits, sub(bits, 1)))


def has_bit(mask: Expr, card: Expr) -> Expr:
    return ne(operate("and", mask, operate("shl", 1, card)), 0)


class CardSet(Items):
    """The cards of a one-word mask: in pack order, or in the order that `source` has them."""

    def __init__(
        self, code: Builder, mask: Expr, capacity: int | None, source: Items | None = None
    ) -> None:
        super().__init__(code, capacity, distinct=True)
        self.mask = mask
        self.source = None if source is None or source.in_pack_order else source
        self.in_pack_order = self.source is None

    def bits(self) -> Expr:
        return self.mask

    def count(self) -> Expr:
        return operate("bit_count", self.mask)

    def is_empty(self) -> Expr:
        return eq(self.mask, 0)

    def entries(self) -> AbstractContextManager[Lowered]:
        if self.source is None:
            return each_bit(self.code, self.mask, self.capacity)
        return filtered(self.source, lambda card: has_bit(self.mask, scalar(card))).entries()


class MaskCards(Items):
    """The cards whose bits are set in `words` words of memory, in pack order."""

    in_pack_order = True

    def __init__(self, code: Builder, memory: Field, first: Word, words: int, cards: int) -> None:
        super().__init__(code, cards, distinct=True)
        self.memory, self.first, self.words = memory, word(first), words

    def bits(self) -> Expr | None:
        return self.memory[self.first] if self.words == 1 else None

    def count(self) -> Expr:
        counts = (
            operate("bit_count", self.memory[add(self.first, at)]) for at in range(self.words)
        )
        return reduce(add, counts)

    @contextmanager
    def entries(self) -> Iterator[Lowered]:
        with ExitStack() as inside:
            index: Expr = Const(0)
            if self.words > 1:
                index = inside.enter_context(self.code.counting(self.words, passes=1))
            mask = self.memory[add(self.first, index)]
            yield inside.enter_context(
                each_bit(self.code, mask, self.capacity, mul(index, MASK_BITS))
            )

    def fill(self, cards: Items) -> None:
        cards = cards.whole()
        if (bits := cards.bits()) is not None:
            self.code.set(self.memory[self.first], bits)
            return
        self.clear()
        with cards.each() as card:
            self.put(card)

    @property
    def _cells(self) -> list[Load]:
        return [self.memory[add(self.first, index)] for index in range(self.words)]

    def _cell_and_bit(self, card: Expr) -> tuple[Load, Expr]:
        if self.words == 1:
            return self.memory[self.first], operate("shl", 1, card)
        index = self.code.pin(operate("shift_right", mul(card, OVER_MASK_BITS), 16))
        bit = operate("shl", 1, sub(card, mul(index, MASK_BITS)))
        return self.memory[add(self.first, index)], bit

    def clear(self) -> None:
        for cell in self._cells:
            self.code.set(cell, 0)

    def put(self, card: Expr) -> None:
        cell, bit = self._cell_and_bit(card)
        self.code.set(cell, operate("or", cell, bit))

    def holds(self, card: Expr) -> Expr:
        return ne(operate("and", *self._cell_and_bit(card)), 0)

    def meets(self, other: "MaskCards") -> Expr:
        """Whether they share a card."""
        shared = (operate("and", *pair) for pair in zip(self._cells, other._cells, strict=True))
        return ne(reduce(partial(operate, "or"), shared), 0)

    def join(self, other: "MaskCards") -> None:
        for cell, bits in zip(self._cells, other._cells, strict=True):
            self.code.set(cell, operate("or", cell, bits))

    def flip(self, other: "MaskCards") -> None:
        """Puts in the other's cards that are out, and takes out those that are in."""
        for cell, bits in zip(self._cells, other._cells, strict=True):
            self.code.set(cell, operate("xor", cell, bits))
