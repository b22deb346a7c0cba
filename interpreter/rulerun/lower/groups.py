"""Lists of groups of cards: subsets, sets and runs."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from rulerun.ir.arithmetic import add, both, eq, ge, lt, mul, ne, sub
from rulerun.ir.nodes import Expr, Space
from rulerun.lower.context import Context
from rulerun.lower.items import Buffer, Items, Lowered, Stream

Keys = Callable[[Expr], list[Expr]]
"""Works out a card's keys."""


def _room(context: Context, cards: Items) -> int:
    pack = len(context.basis.pack)
    return min(cards.capacity or pack, pack)


def _new_group(context: Context, room: int) -> Buffer:
    group = Buffer.new(context.code, room)
    group.solid = group.distinct = True
    return group


def _in_pack_order(context: Context, cards: Items) -> Buffer:
    mask, ordered = context.new_mask(), _new_group(context, _room(context, cards))
    mask.fill(cards)
    mask.capacity = ordered.room
    ordered.fill(mask)
    return ordered


def twin_looks(context: Context) -> Keys | None:
    """What makes twins look alike, if the pack has any."""
    return (lambda card: [context.faces[card]]) if context.has_twins else None


def _like_before(context: Context, cards: Buffer, looks: Keys) -> int:
    """The address of, for each card, the index of the last before it that looks alike, or -1."""
    code = context.code
    before = code.allocate(Space.SCRATCH, cards.room)

    def looks_at(index: Expr) -> list[Expr]:
        return looks(code.as_solid(code.pin(cards.at(index))))

    with code.counting(cards.length, cards.room) as index:
        own, other = looks_at(index), code.variable(index)
        with code.loop(passes=1) as found:
            code.increase(other, -1)
            code.leave_if(lt(other, 0), found)
            code.leave_if(follows(looks_at(other), own, rising=False), found)
        code.set(before[index], other)
    return before.start


def subsets(
    context: Context, cards: Items, least: Expr, most: Expr | None, looks: Keys | None
) -> Items:
    """The subsets of `cards`, smallest first, each in pack order.

    With `looks`, none takes a card and leaves an earlier one that looks like it.
    """
    code, room = context.code, _room(context, cards)

    def loop() -> Iterator[Lowered]:
        source, subset = _in_pack_order(context, cards), _new_group(context, room)
        picks = code.allocate(Space.SCRATCH, room)
        if looks:
            before = _like_before(context, source, looks)
            taken = code.allocate(Space.SCRATCH, 1 + room)
            code.set(taken[0], 1)
        size = code.variable(least)
        with code.when(lt(size, 0)):
            code.set(size, 0)
        with code.loop(passes=None) as sizes_done:
            code.leave_if(lt(source.length, size), sizes_done)
            if most is not None:
                code.leave_if(lt(most, size), sizes_done)
            code.set(subset.length, size)
            with code.counting(size, passes=1) as index:
                code.set(picks[index], index)
                if looks:
                    code.set(taken[add(index, 1)], 1)
            with code.loop(passes=None) as size_done:
                with code.counting(size, passes=1) as index:
                    code.set(subset.at(index), source.at(picks[index]))
                yield subset
                place = picks.start, size, source.length
                if looks:
                    more = context.routine("next_unlike_subset", *place, before, taken.start + 1)
                else:
                    more = context.routine("next_subset", *place)
                code.leave_if(eq(more, 0), size_done)
            code.increase(size)

    return Stream(code, loop, None)


def follows(keys: Sequence[Expr], before: Sequence[Expr], rising: bool) -> Expr:
    """Whether the keys agree but, if `rising`, the first, which goes up by one."""
    tests = list(map(eq, keys, before))
    if rising:
        tests[:1] = lt(before[0], keys[0]), eq(sub(keys[0], 1), before[0])
    return reduce(both, tests)


def chains(
    context: Context,
    cards: Items,
    keys: Keys,
    width: int,
    rising: bool,
    skip_twins: bool,
) -> Items:
    """The groups whose cards agree in every key but, if `rising`, the first, which goes up by one.

    A depth-first search: `picks` holds the path, and each step down is a group.
    """
    code, room = context.code, _room(context, cards)

    def loop() -> Iterator[Lowered]:
        source, group = _in_pack_order(context, cards), _new_group(context, room)
        known, picks = (code.allocate(Space.SCRATCH, size) for size in (room * width, room))
        with code.counting(source.length, room) as index:
            for offset, key in enumerate(keys(code.as_solid(code.pin(source.at(index))))):
                code.set(known[add(mul(index, width), offset)], key)

        def keys_of(index: Expr) -> list[Expr]:
            return [known[add(mul(index, width), offset)] for offset in range(width)]

        code.set(group.length, 0)
        candidate, last = code.variable(0), code.variable(-1)
        with code.loop(passes=None) as done:
            branch = code.branch(ge(candidate, source.length))
            with code.into(branch.then):
                code.leave_if(eq(group.length, 0), done)
                code.increase(group.length, -1)
                code.set(candidate, add(last, 1))
                code.set(last, -1)
                with code.when(ne(group.length, 0)):
                    code.set(last, picks[sub(group.length, 1)])
            with code.into(branch.otherwise):
                this = code.pin(candidate)
                code.increase(candidate)
                fits = code.variable(1)
                with code.when(ge(last, 0)):
                    code.set(fits, follows(keys_of(this), keys_of(last), rising))
                if skip_twins:
                    with code.when(both(lt(0, this), ne(last, sub(this, 1)))):
                        faces = [context.faces[source.at(at)] for at in (this, sub(this, 1))]
                        code.set(fits, both(fits, ne(*faces)))
                with code.when(fits):
                    code.set(picks[group.length], this)
                    group.push(source.at(this))
                    code.set(last, this)
                    if rising:
                        code.set(candidate, 0)
                    yield group

    return Stream(code, loop, None)
