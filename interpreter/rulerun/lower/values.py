"""Lowers expressions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import (
    both,
    depth,
    either,
    eq,
    ge,
    lt,
    negation,
    select,
)
from rulerun.ir.builder import Builder, Spot
from rulerun.ir.nodes import Const, Expr, Space, Statement
from rulerun.lower.context import ABSENT, Context, RowCards, ZoneCards
from rulerun.lower.copies import Copies
from rulerun.lower.group_lists import Gather, Gathered
from rulerun.lower.group_pruning import is_size_test, prunable
from rulerun.lower.holders import variable_named, zone_number
from rulerun.lower.items import (
    Buffer,
    CardSet,
    Constants,
    Indexed,
    Items,
    Lowered,
    Run,
    Stream,
    filtered,
    listing,
    scalar,
    stored,
)
from rulerun.lower.lookups import look_up
from rulerun.lower.sieve import Meets
from rulerun.lower.sifted import sifted
from rulerun.model import values as typed
from rulerun.model.copies import Naming
from rulerun.model.types import CARD, CARDS, TEXT, TRUTH, Kind, Type
from rulerun.model.values import Local, Text, Value

_DEEPEST = 8
_COUNTING = ("count", "is empty")
_OFFERING = {
    "distinct(groups)": True,
    "subsets(groups, n)": False,
    "arrangement(groups by value)": False,
}
"""Built-ins that settle for themselves whether twins count once in the groups given to them."""


@dataclass(frozen=True)
class Values:
    """Lowers expressions, with each local in scope bound to its lowered value."""

    context: Context
    bound: dict[Local, Lowered]
    offers_groups: bool = False
    """The groups being lowered are to be chosen from, so those that look alike count once."""
    pruning: "Site | None" = None
    """The `distinct` that the groups being lowered are given to."""
    loops: tuple[Spot, ...] = ()
    """A spot before each enclosing loop in which nothing changes but its entry."""
    depths: Mapping[Local, int] = field(default_factory=dict)
    """How many of those a local's value changes with. One that is left out changes with none."""

    @property
    def code(self) -> Builder:
        return self.context.code

    def bind(self, local: Local, value: Lowered) -> "Values":
        if not isinstance(value, Items):
            self.code.name(value, local.name)
        depths = {**self.depths, local: len(self.loops)} if self.loops else self.depths
        return Values(self.context, {**self.bound, local: value}, False, None, self.loops, depths)

    def looping(self) -> "Values":
        """For the inside of a loop that is about to be written, and that changes nothing."""
        return self._within((*self.loops, self.code.spot()), self.depths)

    def _within(self, loops: tuple[Spot, ...], depths: Mapping[Local, int]) -> "Values":
        return Values(self.context, self.bound, self.offers_groups, self.pruning, loops, depths)

    def _depth(self, value: Value) -> int:
        named = self.context.memory.reads(value).locals
        return max([0, *[self.depths.get(local, 0) for local in named]])

    def in_rule(self, call: typed.FormulaCall, bound: dict[Local, Lowered]) -> "Values":
        """A rule sees only its parameters."""
        given = zip(call.formula.parameters, call.arguments, strict=True) if self.loops else ()
        depths = {parameter: self._depth(argument) for parameter, argument in given}
        return Values(self.context, bound, self.offers_groups, None, self.loops, depths)

    def scalar(self, value: Value) -> Expr:
        return scalar(self.lower(value))

    def pinned(self, value: Value) -> Expr:
        return self.code.pin(self.scalar(value))

    def present(self, value: Value) -> Expr:
        return self.context.present(self.scalar(value), value.type, value.span)

    def items(self, value: Value) -> Items:
        return listing(self.lower(value))

    def say(self, text: Text) -> None:
        if self.context.layout.build.events or self.context.layout.build.invariants:
            self.context.say(self._parts(text))
        elif self.context.hook:
            self.context.hook.say(lambda: self._parts(text))

    def _parts(self, text: Text) -> list[str | tuple[Type, Lowered]]:
        return [part if isinstance(part, str) else self._gap(part) for part in text.parts]

    def _gap(self, value: Value) -> str | tuple[Type, Lowered]:
        lowered = self.lower(value)
        if value.type != TEXT:
            return value.type, lowered
        assert isinstance(lowered, Const), "rules are written out in full, so text is known"
        return self.context.quotations[lowered.value]

    def lower(self, value: Value) -> Lowered:
        if self.offers_groups and not value.type.entry.is_list:
            return replace(self, offers_groups=False, pruning=None).lower(value)
        outer, self.code.span = self.code.span, value.span
        self.code.spend()
        memory, around = self.context.memory, self.context.memory.expression
        memory.expression = around or object()
        try:
            result = self._remembered(value) if _may_be_costly(value) else self._lower(value)
        finally:
            memory.expression = around
        if naming := self.context.namings.get(id(value)):
            result = self.copies(naming, result)
        self.code.span = outer
        if not isinstance(result, Items) and depth(result) > _DEEPEST:
            return self.code.pin(result)
        return result

    def _remembered(self, value: Value) -> Lowered:
        memory, reads = self.context.memory, self.context.memory.reads(value)
        if memory.has_room and not reads.is_live:
            given = [self.bound[local] for local in reads.locals]
            varying = [each for each in given if not isinstance(each, Const)]
            key = varying[0] if varying else Const(0)
            if len(varying) <= 1 and not isinstance(key, Items):
                alone = self._within((), {})
                return memory.for_good(key, lambda: scalar(alone._lower(value)))
        if self.loops and (depth := self._depth(value)) < len(self.loops):
            outside = self._within(self.loops[:depth], self.depths)
            return memory.through_loop(self.loops[depth], lambda: scalar(outside._lower(value)))
        return self._lower(value)

    def copies(self, naming: Naming, names: Lowered) -> Lowered:
        """The cards that are meant by these names."""
        player = scalar(self.bound[naming.player]) if naming.player else None
        return Copies(self.context, naming, player, self.lower).meant_by(names)

    def _lower(self, value: Value) -> Lowered:
        match value:
            case typed.Literal(kind, _, number):
                pack = self.context.basis.pack if kind == CARD and number >= 0 else None
                if pack is None:
                    return Const(number)
                return Const(pack.index(number) if number in pack else ABSENT)
            case typed.Quotation(text=text):
                self.context.quotations.append(text)
                return Const(len(self.context.quotations) - 1)
            case typed.OptionValue(option=option):
                return Const(self.context.basis.option(option))
            case typed.LocalValue(local=local):
                return self.bound[local]
            case typed.VariableValue():
                return variable_named(self, value)
            case typed.ZoneValue():
                zone = zone_number(self, value)
                if zone == Const(self.context.layout.lazy_stock):
                    self.context.routine("order_stock")
                return zone
            case typed.CardsIn(place=place):
                return self._cards_in(place)
            case typed.Listing() if value.type.entry.is_list:
                return Gathered(self.context, value.span, lambda _: None)
            case typed.Listing(items=items):
                return self._listing(items)
            case typed.Call():
                inner = self._for_arguments(value)
                lower = inner._counted if value.builtin.name in _COUNTING else inner.lower
                arguments = [lower(each) for each in value.arguments]
                site = Site(self.looping() if value.keys else self, value)
                result: Lowered = value.builtin.lower(site, *arguments)
                return result
            case typed.FormulaCall():
                return self._call(value)
            case typed.Lookup():
                return look_up(self, value)
            case typed.Conditional():
                return self._conditional(value)
            case typed.Logic():
                return self._logic(value)
            case typed.Filter(source=source, entry=entry, condition=condition):
                return self.where(self.items(source), entry, condition)
            case typed.Mapped():
                return self._mapped(value)
        raise AssertionError(f"a mistake at {value.span} got past the checker")

    def as_it_lies(self, zone: Value) -> Expr:
        """A zone, for a use that needs no order from it. See `Layout.lazy_stock`."""
        return zone_number(self, zone) if isinstance(zone, typed.ZoneValue) else self.scalar(zone)

    def _counted(self, value: Value) -> Lowered:
        if isinstance(value, typed.CardsIn) and value.place.type.kind is Kind.ZONE:
            return self.context.cards_in(self.as_it_lies(value.place), value.place.type)
        return self.lower(value)

    def _for_arguments(self, call: typed.Call) -> "Values":
        if call.builtin.usage in _OFFERING:
            return replace(self, offers_groups=_OFFERING[call.builtin.usage])
        return replace(self, pruning=Site(self, call)) if prunable(call) else self

    def where(self, source: Items, entry: Local, condition: Value) -> Items:
        inside = self.looping()
        if source.fits_a_word:
            return sifted(self.context, source, Meets(inside, entry, condition))

        def passing(entries: Items) -> Items:
            return filtered(entries, lambda it: inside.bind(entry, it).scalar(condition))

        if isinstance(source, Gathered) and is_size_test(condition, entry):
            return source.with_each_part(passing)
        return passing(source)

    def slots(self, row: Expr, kind: Type) -> Run:
        setup = self.context.setup
        count = setup.slots(setup.places[setup.first_place[kind.zone]].zone)
        return Run(self.code, self.context.among_zones(row, kind, count - 1), count)

    def _cards_in(self, place: Value) -> Items:
        if place.type.kind is not Kind.ROW:
            return self.context.cards_in(self.scalar(place), place.type)
        return RowCards(self.context, self.slots(self.scalar(place), place.type))

    def _listing(self, items: tuple[Value, ...]) -> Items:
        entries = [self.pinned(item) for item in items]
        known = [entry.value for entry in entries if isinstance(entry, Const)]
        if len(known) == len(entries):
            return Constants(self.code, known)
        if len(entries) == 1:
            lone = Run(self.code, entries[0], 1)
            lone.solid = self.code.is_solid(entries[0])
            return lone
        room = len(entries)
        buffer = Buffer(
            self.code, Space.SCRATCH, self.code.allocate(Space.SCRATCH, 1 + room).start, room
        )
        self.code.set(buffer.length, room)
        for index, entry in enumerate(entries):
            self.code.set(buffer.at(Const(index)), entry)
        buffer.solid = all(map(self.code.is_solid, entries))
        return buffer

    def argument(self, value: Value, is_indexed: bool = False) -> Lowered:
        """A rule may read a parameter many times, so it is worked out once."""
        lowered = self.lower(value)
        if not isinstance(lowered, Items):
            return self.context.among_zones(lowered, value.type)
        lowered = lowered.whole()
        if is_indexed:
            return lowered.indexed()
        cheap = isinstance(lowered, Indexed | ZoneCards) or lowered.bits() is not None
        return lowered if cheap else stored(lowered)

    def aside(self, value: Value) -> tuple[list[Statement], Lowered]:
        """Lowers a value that may not be needed, and returns its statements unplaced."""
        statements: list[Statement] = []
        with self.code.into(statements):
            lowered = self.lower(value)
            return statements, lowered.whole() if isinstance(lowered, Items) else lowered

    def _call(self, call: typed.FormulaCall) -> Lowered:
        rule, indexed = call.formula, self.context.memory.reads(call.formula.body).indexed
        pairs = zip(call.arguments, rule.parameters, strict=True)
        given = [self.argument(each, parameter in indexed) for each, parameter in pairs]
        if isinstance(rule.body, typed.Lookup):
            # A table or a property that is given `none` blames the line that asked.
            (card,) = call.arguments
            given = [self.context.present(scalar(given[0]), card.type, card.span)]
        inside = self.in_rule(call, dict(zip(rule.parameters, given, strict=True)))
        if call.type.is_list:
            return inside.lower(rule.body)
        named = [(each.zone,) if isinstance(each, ZoneCards) else each for each in given]
        return self.context.memory.once((rule, *named), lambda: inside.scalar(rule.body))

    def _conditional(self, value: typed.Conditional) -> Lowered:
        code, then, otherwise = self.code, value.then, value.otherwise
        condition = self.scalar(value.condition)
        if self.context.covers:
            for test, other_way in ((condition, False), (eq(condition, 0), True)):
                with code.when(test):
                    self.context.reach(value, other_way)
        if value.type.entry == CARDS:
            return self._either_groups(code.pin(condition), value)
        if isinstance(condition, Const):
            return self.lower(then if condition.value else otherwise)
        with code.ruling_out(negation(condition)):
            before_then, first = self.aside(then)
        with code.ruling_out(condition):
            before_otherwise, second = self.aside(otherwise)
        if not (before_then or before_otherwise or isinstance(first, Items)):
            return select(condition, first, scalar(second))
        branch = code.branch(condition)
        branch.then, branch.otherwise = before_then, before_otherwise
        sides = ((branch.then, first), (branch.otherwise, second))
        masks = [side.bits() for _, side in sides if isinstance(side, Items) and side.in_pack_order]
        if len(masks) == 2 and masks[0] and masks[1]:
            mask = code.register(steady=True)
            for (body, _), bits in zip(sides, filter(None, masks), strict=True):
                with code.into(body):
                    code.set(mask, bits)
            return CardSet(code, mask, len(self.context.basis.pack))
        if isinstance(first, Items):
            rooms = [first.capacity, listing(second).capacity]
            buffer = Buffer.new(code, None if None in rooms else max(filter(None, [1, *rooms])))
            for body, side in sides:
                with code.into(body):
                    buffer.fill(listing(side))
            return buffer
        result = code.register()
        for body, side in sides:
            with code.into(body):
                code.set(result, scalar(side))
        return result

    def _either_groups(self, condition: Expr, value: typed.Conditional) -> Items:
        def parts(gather: Gather) -> None:
            for test, side in ((condition, value.then), (eq(condition, 0), value.otherwise)):
                if test != Const(0):
                    with self.code.when(test):
                        gather(self.items(side))

        return Gathered(self.context, value.span, parts)

    def _logic(self, logic: typed.Logic) -> Expr:
        code, left = self.code, self.scalar(logic.left)
        if isinstance(left, Const):
            return self.scalar(logic.right) if bool(left.value) == logic.both else left
        with code.ruling_out(negation(left) if logic.both else left):
            statements, right = self.aside(logic.right)
        if not statements:
            return (both if logic.both else either)(left, scalar(right))
        result = code.variable(left)
        code.branch(result if logic.both else eq(result, 0)).then = statements
        with code.into(statements):
            code.set(result, scalar(right))
        return result

    def _mapped(self, mapped: typed.Mapped) -> Items:
        source, inside = self.items(mapped.source), self.looping()

        def loop() -> Iterator[Lowered]:
            with source.entries() as entry:
                inner = inside.bind(mapped.entry, entry)
                inner = replace(inner, offers_groups=self.offers_groups, pruning=self.pruning)
                result = inner.lower(mapped.result)
                if mapped.joined:
                    with listing(result).entries() as each:
                        yield each
                elif mapped.result.type == CARDS:
                    group = self.context.new_mask()
                    group.fill(self.context.real_cards(listing(result), mapped.result.span))
                    yield group
                elif isinstance(result, Items):
                    yield stored(result)
                else:
                    yield self.code.pin(scalar(result))

        if mapped.result.type == TRUTH and source.fits_a_word:
            return _Verdicts(inside, source, mapped, loop)
        return Stream(self.code, loop, None if mapped.joined else source.capacity, solid=False)


def _may_be_costly(value: Value) -> bool:
    return type(value) in (typed.Call, typed.FormulaCall, typed.Logic) and not value.type.is_list


class _Verdicts(Stream):
    """A condition for each card of a mask."""

    def __init__(
        self,
        values: Values,
        cards: Items,
        mapped: typed.Mapped,
        loop: Callable[[], Iterator[Lowered]],
    ) -> None:
        super().__init__(values.code, loop, cards.capacity, solid=False)
        self._values, self._cards, self._mapped = values, cards, mapped

    def has(self, truth: bool) -> Expr:
        test = Meets(self._values, self._mapped.entry, self._mapped.result, truth)
        return negation(sifted(self._values.context, self._cards, test).is_empty())


@dataclass(frozen=True)
class Site:
    """One call of a built-in, as its lowering sees it."""

    values: Values
    call: typed.Call

    @property
    def code(self) -> Builder:
        return self.values.code

    @property
    def context(self) -> Context:
        return self.values.context

    @property
    def players(self) -> int:
        return self.context.basis.players

    @property
    def span(self) -> Span:
        return self.call.span

    @property
    def skips_twins(self) -> bool:
        return self.values.offers_groups and self.context.has_twins

    def type(self, index: int = 0) -> Type:
        return self.call.arguments[index].type

    def present(self, value: Expr, index: int = 0) -> Expr:
        """Argument `index`, once it is known not to be `none`."""
        argument = self.call.arguments[index]
        return self.context.present(value, argument.type, argument.span)

    def each_key(self, entry: Lowered) -> Iterator[Lowered]:
        """Each must be used before the next is asked for."""
        assert self.call.entry is not None
        return map(self.values.bind(self.call.entry, entry).lower, self.call.keys)

    def keys(self, entry: Lowered) -> list[Expr]:
        """Where all are single values."""
        return [self.code.pin(scalar(key)) for key in self.each_key(entry)]

    def refuse_empty(self, empty: Expr) -> None:
        what = " ".join(self.call.arguments[0].span.text.split())[:60]
        message = f'"{what}" is empty, so {self.call.builtin.name}(...) has nothing to give'
        self.code.fail_if(empty, self.span, "empty", message)

    def refuse_outside(self, number: Expr, least: int, end: Expr, message: str) -> None:
        self.code.fail_if(either(lt(number, least), ge(number, end)), self.span, "range", message)
