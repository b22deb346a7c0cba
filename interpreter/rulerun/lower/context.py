"""What every part of the lowering shares: the builder, the setup, and the cards' own properties."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import cached_property, partial, reduce

from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import Word, add, both, eq, ge, lt, mul, operate, word
from rulerun.ir.builder import Builder, Field, Table
from rulerun.ir.nodes import Const, Emit, Expr, Register, Space
from rulerun.lower.build import Hook, Parts
from rulerun.lower.items import (
    Buffer,
    Constants,
    Indexed,
    Items,
    Lowered,
    MaskCards,
    Run,
    Stream,
    has_bit,
    scalar,
)
from rulerun.lower.layout import Layout
from rulerun.lower.remembering import Memory
from rulerun.lower.watch import Note, Watch, point_of, points
from rulerun.model.copies import Naming, namings
from rulerun.model.deck import Face
from rulerun.model.knowledge.decisions import Insight, Moves
from rulerun.model.knowledge.flow import insights
from rulerun.model.setup import Basis, Setup, first_twins, has_twins
from rulerun.model.sizes import mask_words
from rulerun.model.sources import sources
from rulerun.model.steps import Step
from rulerun.model.types import CARD, ZONE, Kind, Type
from rulerun.model.values import Value
from rulerun.runtime.events import Event, Wording

ABSENT = -2
"""A card that the deck has but this game's pack has not. It equals no card, and is not `none`."""
_FEW_SLOTS = 16


class Sieving(Enum):
    """Where the lowering stands in a `lower.sifted` list. Only the outermost has both forms."""

    NOT_YET = auto()
    TRYING = auto()
    GIVEN_UP = auto()


class Context:
    def __init__(self, code: Builder, basis: Basis, layout: Layout | None) -> None:
        self.code = code
        self.basis = basis
        self._layout = layout
        self.routines: set[str] = set()
        self.wordings: list[Wording] = []
        self.quotations: list[str] = []
        self.watch = Watch()
        self._properties: dict[str, Table] = {}
        self.tabulated: dict[object, tuple[int, ...] | None] = {}
        """What `lower.sieve` has worked out for every card."""
        self.sieving = Sieving.NOT_YET
        self.lookups: dict[int, Table | None] = {}
        """By the `id` of a definition's table: its value for each card, if known before play."""
        self.group_tables: dict[tuple[int, int, int], Field] = {}
        """The memory that `lower.group_tables` shares out."""
        self.tables_in_use = 0
        self.memory = Memory(
            code, self.namings, for_good=not (layout is None or layout.build.coverage)
        )
        self.hook: Hook | None = None
        if layout and layout.build.coverage:
            self.watch.points = {point: at for at, point in enumerate(points(basis.program))}
            layout.add_scratch(reached=len(self.watch.points))

    @property
    def layout(self) -> Layout:
        assert self._layout is not None, "a fixed expression has no state to read"
        return self._layout

    @property
    def setup(self) -> Setup:
        return self.layout.setup

    @cached_property
    def has_twins(self) -> bool:
        return has_twins(self.basis)

    @cached_property
    def namings(self) -> dict[int, Naming]:
        """By the `id` of a value. Before play no card lies anywhere, and there are none."""
        return namings(self.setup.program, self.setup.pack) if self._layout else {}

    @cached_property
    def insights(self) -> dict[Moves, Insight]:
        return insights(self.setup)

    @cached_property
    def sources(self) -> dict[int, Value]:
        """A hook may make a move in a world where it is not legal, so it is told of none."""
        return {} if self.layout.build.hook or self.namings else sources(self.setup.program)

    @property
    def covers(self) -> bool:
        return bool(self.watch.points)

    @property
    def is_heard(self) -> bool:
        """Whether anything listens to what happens."""
        return self.layout.build.events or self.layout.build.hook is not None

    def routine(self, name: str, *arguments: Word) -> Register:
        self.routines.add(name)
        return self.code.invoke(name, *arguments)

    def event(self, kind: Event, *values: Word) -> None:
        if self.layout.build.events:
            self.code.emit(Emit((Const(kind), *map(word, values))))

    def report(self, value: Lowered) -> None:
        """Emits a value for the next event to take."""
        if isinstance(value, Items):
            with value.each() as entry:
                self.event(Event.ITEM, entry)
        else:
            self.event(Event.ITEM, value)
        self.event(Event.VALUE)

    def say(self, parts: Parts) -> None:
        for part in parts:
            if not isinstance(part, str):
                self.report(part[1])
        self.event(Event.SAY, len(self.wordings))
        self.wordings.append(Wording(tuple(p if isinstance(p, str) else p[0] for p in parts)))

    def reach(self, node: object, other_way: bool = False) -> None:
        """Notes, in a build with coverage, that play has come to a move or a branch."""
        if (
            self.watch.points
            and (at := self.watch.points.get(point_of(node, other_way))) is not None
        ):
            self.code.set(self.layout.scratch["reached"][at], 1)

    def trace(
        self, span: Span, value: tuple[Type, Lowered] | None = None, is_change: bool = False
    ) -> None:
        if self.layout.build.trace:
            if value:
                self.report(value[1])
            self.event(Event.TRACE, len(self.watch.notes))
            self.watch.notes.append(Note(span, value[0] if value else None, is_change))

    def time_loop(self, loop: Step) -> Callable[[], None]:
        """Marks the entry to a loop. Returns what marks each pass."""
        if not self.layout.build.coverage:
            return lambda: None
        marks, steps = self.code.allocate(Space.SCRATCH, 2), self.layout.state["steps"].cell
        self.watch.loops.append((loop, marks))
        self.code.set(marks[0], steps)
        return lambda: self.code.set(marks[1], steps)

    def present(self, value: Expr, kind: Type, span: Span) -> Expr:
        """The value, once it is known not to be `none`."""
        if self.code.is_solid(value):
            return value
        pinned = self.code.pin(value)
        written = " ".join(span.text.split())
        source = f"{quoted(written)} gives" if written else "there is"
        message = f"{source} no {kind.kind} here, only none"
        self.code.fail_if(lt(pinned, 0), span, "none", message)
        # After a certain failure any value will do, and 0 is a safe index.
        return Const(0) if isinstance(pinned, Const) else self.code.as_solid(pinned)

    def by_card(self, name: str, property_of: Callable[[Face], int]) -> Table:
        faces = self.basis.program.deck.faces
        if name not in self._properties:
            values = [property_of(faces[face]) for face in self.basis.pack]
            self._properties[name] = self.code.table(values)
            self.code.name_region(self._properties[name], f"fixed.{name}")
        return self._properties[name]

    @cached_property
    def faces(self) -> Table:
        return self.code.table([ABSENT, -1, *self.basis.pack], first=ABSENT)

    def identity(self, value: Expr, kind: Type) -> Expr:
        """What tells a value from others. Twin cards have the same."""
        return self.faces[value] if kind == CARD and self.has_twins else value

    def contains(self, items: Items, value: Expr, kind: Type) -> Expr:
        value = self.code.pin(value)
        bits, twins = items.bits(), kind == CARD and self.has_twins
        if isinstance(value, Const) and isinstance(items, Constants) and not twins:
            return word(value.value in items.table.values)
        if not twins and (bits is not None or isinstance(items, ZoneCards)):
            if isinstance(value, Const) and value.value < 0:
                return Const(0)
            if isinstance(items, ZoneCards):
                there = eq(self.layout.state["place"][value], items.zone)
            else:
                there = has_bit(word(bits or 0), value)
            return there if self.code.is_solid(value) else both(ge(value, 0), there)
        if kind == CARD and not twins and items.fits_a_word:
            return items.includes(value)
        if not twins and isinstance(items, Indexed) and (few := items.few()) is not None:
            hits = [operate("and", is_there, eq(entry, value)) for is_there, entry in few]
            return self.code.pin(reduce(partial(operate, "or"), hits, word(0)))
        wanted = self.code.pin(self.identity(value, kind))
        return items.exists(lambda entry: eq(self.identity(scalar(entry), kind), wanted))

    def once_each(self, items: Items, kind: Type) -> Items:
        """The list without repeats, and with one card of each face."""
        if items.distinct and not (kind == CARD and self.has_twins):
            return items

        def loop() -> Iterator[Lowered]:
            seen = Buffer.new(self.code, items.capacity)
            self.code.set(seen.length, 0)
            with items.each() as entry, self.code.when(eq(self.contains(seen, entry, kind), 0)):
                seen.push(entry, may_overflow=True)
                yield entry

        def by_mask() -> Iterator[Lowered]:
            seen, firsts = self.new_mask(), self.code.table(first_twins(self.basis))
            seen.clear()
            with items.each() as card, self.code.when(eq(seen.holds(firsts[card]), 0)):
                seen.put(firsts[card])
                yield card

        once = by_mask if kind == CARD and items.solid else loop
        return Stream(self.code, once, items.capacity, items.solid, distinct=True)

    def real_cards(self, cards: Items, span: Span) -> Items:
        """The list, once each entry is known to be a card."""

        def loop() -> Iterator[Lowered]:
            with cards.each() as card:
                yield self.present(card, CARD, span)

        return cards if cards.solid else Stream(self.code, loop, cards.capacity)

    def new_mask(self) -> MaskCards:
        words = mask_words(self.basis)
        memory = self.code.allocate(Space.SCRATCH, words)
        return MaskCards(self.code, memory, 0, words, len(self.basis.pack))

    @property
    def face_up(self) -> MaskCards:
        words, cards = mask_words(self.basis), len(self.basis.pack)
        return MaskCards(self.code, self.layout.state["face_up"], 0, words, cards)

    def is_face_up(self, card: Expr) -> Expr:
        return self.face_up.holds(card) if self.layout.keeps_facing else Const(0)

    def among_zones(self, zone: Expr, kind: Type, spare: int = 0) -> Expr:
        """A zone's number, pinned with what its type says of it. So many more follow in its row."""
        if kind.kind not in (Kind.ZONE, Kind.ROW) or not kind.zone:
            return self.code.pin(zone)
        first = self.setup.first_place[kind.zone]
        holder = self.setup.places[first].zone
        count = self.setup.owners(holder) * self.setup.slots(holder)
        return self.code.within(zone, first, first + count - 1 - spare)

    def cards_in(self, zone: Expr, kind: Type) -> "ZoneCards":
        zone = self.among_zones(zone, kind)
        least, most = self.code.bounds(zone)
        ordered = True if most < self.layout.ordered else None
        return ZoneCards(self, zone, False if least >= self.layout.ordered else ordered)


class ZoneCards(Items):
    """A zone's cards as they are when read: from the bottom up, or in pack order."""

    def __init__(self, context: Context, zone: Expr, ordered: bool | None) -> None:
        super().__init__(context.code, len(context.setup.pack), distinct=True)
        self.context, self.zone, self.ordered = context, zone, ordered
        self.in_pack_order = ordered is False
        self.state = context.layout.state
        cards, words = len(context.setup.pack), mask_words(context.setup)
        self._mask = MaskCards(self.code, self.state["mask"], mul(zone, words), words, cards)
        self._ring = add(zone, cards)

    @property
    def is_ordered(self) -> Expr:
        known = self.ordered
        return lt(self.zone, self.context.layout.ordered) if known is None else word(known)

    def bits(self) -> Expr | None:
        return self._mask.bits()

    def count(self) -> Expr:
        return self._mask.count() if self._mask.words == 1 else self.state["size"][self.zone]

    def is_empty(self) -> Expr:
        return eq(self.count(), 0)

    def end(self, last: bool) -> tuple[Expr, Expr]:
        if not self.ordered:
            return super().end(last)
        return self.is_empty(), self.state["below" if last else "above"][self._ring]

    @contextmanager
    def entries(self) -> Iterator[Lowered]:
        code = self.code
        if self.ordered:
            card = code.variable(self.state["above"][self._ring], steady=True)
            with code.loop(self.capacity) as leave:
                code.leave_if(ge(card, len(self.context.setup.pack)), leave)
                yield code.as_solid(card)
                code.set(card, self.state["above"][card])
        else:
            with (self._copy() if self.ordered is None else self._mask).entries() as entry:
                yield entry

    def _copy(self) -> Items:
        copy = Buffer.new(self.code, self.capacity)
        self.code.set(copy.length, self.context.routine("list_zone", self.zone))
        with self.code.counting(copy.length, self.capacity) as index:
            self.code.set(copy.at(index), self.context.layout.scratch["cards"][index])
        copy.solid = True
        return copy


class RowCards(Items):
    """The cards of each slot of a row in turn, as they are when read."""

    def __init__(self, context: Context, slots: Run) -> None:
        super().__init__(context.code, len(context.basis.pack), distinct=True)
        self.context, self.slots = context, slots

    def _few_zones(self) -> list[ZoneCards]:
        count = self.slots.capacity or 0
        numbers = (self.slots.at(Const(at)) for at in range(count if count <= _FEW_SLOTS else 0))
        return [ZoneCards(self.context, number, None) for number in numbers]

    def bits(self) -> Expr | None:
        masks = [mask for zone in self._few_zones() if (mask := zone.bits())]
        return reduce(partial(operate, "or"), masks) if masks else None

    def count(self) -> Expr:
        counts = [zone.count() for zone in self._few_zones()]
        return self.code.pin(reduce(add, counts)) if counts else super().count()

    def is_empty(self) -> Expr:
        return eq(self.count(), 0) if self._few_zones() else super().is_empty()

    @contextmanager
    def entries(self) -> Iterator[Lowered]:
        with self.slots.each() as zone, self.context.cards_in(zone, ZONE).each() as card:
            yield card
