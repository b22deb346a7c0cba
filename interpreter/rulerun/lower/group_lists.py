"""Lists of groups that are made from other lists of groups."""

from collections.abc import Callable, Iterator
from functools import reduce

from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import add, both, either, eq, ge, lt, mul, ne, negation, sub
from rulerun.ir.builder import Field, Table
from rulerun.ir.nodes import Const, Expr, Register, Space
from rulerun.lower.context import Context
from rulerun.lower.group_tables import GroupTable, group_table
from rulerun.lower.groups import Keys, follows
from rulerun.lower.items import Items, Lowered, Stream, listing
from rulerun.model.setup import first_twins
from rulerun.model.sizes import mask_words

Gather = Callable[[Items], None]


class Gathered(Stream):
    """The groups of all the lists that `parts` hands over, less repeats. Each is in pack order."""

    def __init__(self, context: Context, span: Span, parts: Callable[[Gather], None]) -> None:
        super().__init__(context.code, self._groups, None)
        self.context, self.span, self.parts = context, span, parts

    def with_each_part(self, narrow: Callable[[Items], Items]) -> "Gathered":
        """The same list but for what this leaves out, which is then never kept at all."""

        def parts(gather: Gather) -> None:
            def narrowed(part: Items) -> None:
                gather(part.with_each_part(narrow) if isinstance(part, Gathered) else narrow(part))

            self.parts(narrowed)

        return Gathered(self.context, self.span, parts)

    def _groups(self) -> Iterator[Lowered]:
        with group_table(self.context, self.span, mask_words(self.context.basis)) as table:

            def gather(groups: Items) -> None:
                if isinstance(groups, Gathered):
                    groups.parts(gather)
                    return
                with groups.entries() as group:
                    table.group(table.count).fill(listing(group))
                    table.keep()

            self.parts(gather)
            with self.code.counting(table.count, None) as index:
                yield table.group(index)


def unlike(
    context: Context, span: Span, groups: Items, keys: Keys | None = None, width: int = 0
) -> Items:
    """The first of the groups that look alike or, with `keys`, whose cards agree one for one."""
    code = context.code

    def loop() -> Iterator[Lowered]:
        kinds = _KeyedKinds(context, keys, width) if keys else _Twins(context)
        with (
            group_table(context, span, mask_words(context.basis)) as table,
            groups.entries() as group,
        ):
            key = table.group(table.count)
            if keys or context.has_twins:
                # The key has, for so many cards of a kind, the first so many of that kind.
                key.clear()
                with listing(group).each() as card:
                    stand_in = code.variable(kinds.first_like(card))
                    with code.loop(passes=1) as found:
                        code.leave_if(negation(key.holds(stand_in)), found)
                        code.set(stand_in, kinds.after[stand_in])
                    key.put(stand_in)
            else:
                key.fill(listing(group))
            with code.when(table.keep()):
                yield group

    return Stream(code, loop, None)


class _Twins:
    """Identical cards, which lie together in the pack."""

    def __init__(self, context: Context) -> None:
        self.code, self.firsts = context.code, first_twins(context.basis)
        self.after: Field | Table = self.code.table(range(1, len(self.firsts) + 1))

    def first_like(self, card: Expr) -> Expr:
        return self.code.table(self.firsts)[card]


class _KeyedKinds:
    """Cards that agree in every key, linked in the order that they are met."""

    def __init__(self, context: Context, keys: Keys, width: int) -> None:
        code, cards = context.code, len(context.basis.pack)
        self.code, self.keys, self.width, self.cards = code, keys, width, cards
        self.first, self.after, self.heads, self.tails, self.known = (
            code.allocate(Space.SCRATCH, cards * size) for size in (1, 1, 1, 1, width)
        )
        self.met, self.kinds = context.new_mask(), code.variable(0)
        self.met.clear()

    def first_like(self, card: Expr) -> Expr:
        code = self.code
        with code.when(negation(self.met.holds(card))):
            self.met.put(card)
            keys, kind = self.keys(card), code.variable(0)
            cells = [self.known[add(mul(kind, self.width), at)] for at in range(self.width)]
            with code.loop(self.cards) as found:
                with code.when(eq(kind, self.kinds)):
                    code.increase(self.kinds)
                    for cell, value in zip(
                        [*cells, self.heads[kind], self.tails[kind]],
                        [*keys, card, card],
                        strict=True,
                    ):
                        code.set(cell, value)
                code.leave_if(reduce(both, map(eq, cells, keys)), found)
                code.increase(kind)
            code.set(self.after[self.tails[kind]], card)
            code.set(self.tails[kind], card)
            code.set(self.first[card], self.heads[kind])
        return self.first[card]


def unions(
    context: Context, span: Span, groups: Items, size: Expr | None, keys: Keys, width: int
) -> Items:
    """Groups that share no card, put together: `size` of them, or else runs by their first cards.

    A depth-first search, in which `picks` holds the path.
    """
    code, words = context.code, mask_words(context.basis)

    def loop() -> Iterator[Lowered]:
        with group_table(context, span, words, width) as table:
            with groups.entries() as group:
                index = code.pin(table.count)
                part = table.group(index)
                part.fill(listing(group))
                with code.when(ne(part.count(), 0)), code.when(table.keep()):
                    first = code.as_solid(code.pin(part.end(last=False)[1])) if width else None
                    for offset, key in enumerate(keys(first) if first else ()):
                        code.set(table.extra(index, offset), key)
            union, picks = context.new_mask(), code.allocate(Space.SCRATCH, part.capacity or 0)
            union.clear()
            depth, candidate = code.variable(0), code.variable(0)
            is_ready = code.variable(0 if size is None else eq(size, 0))
            with code.loop(passes=None) as done:
                with code.when(is_ready):
                    code.set(is_ready, 0)
                    yield union
                if size is None:
                    with code.when(lt(0, depth)):
                        _skip_to_next_in_run(table, candidate, picks[sub(depth, 1)], width)
                is_full = Const(0) if size is None else ge(depth, size)
                branch = code.branch(either(ge(candidate, table.count), is_full))
                with code.into(branch.then):
                    code.leave_if(eq(depth, 0), done)
                    code.increase(depth, -1)
                    union.flip(table.group(picks[depth]))
                    code.set(candidate, add(picks[depth], 1))
                with code.into(branch.otherwise):
                    this = code.pin(candidate)
                    code.increase(candidate)
                    with code.when(negation(union.meets(table.group(this)))):
                        union.flip(table.group(this))
                        code.set(picks[depth], this)
                        code.increase(depth)
                        code.set(is_ready, 1 if size is None else eq(depth, size))
                        if size is None:
                            code.set(candidate, 0)

    return Stream(code, loop, None)


def _skip_to_next_in_run(table: GroupTable, candidate: Register, last: Expr, width: int) -> None:
    code = table.code
    start, count = code.pin(candidate), code.pin(table.count)
    before = [code.pin(table.extra(last, offset)) for offset in range(width)]
    with code.loop(passes=1) as found:
        code.leave_if(ge(candidate, count), found)
        keys = [table.extra(candidate, offset) for offset in range(width)]
        code.leave_if(follows(keys, before, rising=True), found)
        code.increase(candidate)
    code.increase(code.work_left.cell, sub(start, candidate))
