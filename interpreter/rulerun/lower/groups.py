"""Lists of groups of cards: subsets, sets and runs."""

from collections.abc import Callable, Iterator
from functools import reduce

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, both, either, eq, ge, lt, mul, ne, sub
from rulerun.ir.nodes import Const, Expr, Space
from rulerun.lower.context import Context
from rulerun.lower.items import Buffer, Items, Lowered, MaskCards, Stream, listing
from rulerun.model.sizes import mask_words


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


def subsets(
    context: Context, cards: Items, least: Expr, most: Expr | None, skip_twins: bool
) -> Items:
    """The subsets of `cards`, smallest first, each in pack order.

    With `skip_twins`, none takes a card and leaves the twin before it.
    """
    code, room = context.code, _room(context, cards)

    def loop() -> Iterator[Lowered]:
        source, subset = _in_pack_order(context, cards), _new_group(context, room)
        picks = code.allocate(Space.SCRATCH, room)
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
            with code.loop(passes=None) as size_done:
                wanted: Expr = Const(1)
                if skip_twins:
                    first = add(source.address, 1)
                    wanted = context.routine("takes_first_twins", picks.start, size, first)
                with code.when(wanted):
                    with code.counting(size, passes=1) as index:
                        code.set(subset.at(index), source.at(picks[index]))
                    yield subset
                more = context.routine("next_subset", picks.start, size, source.length)
                code.leave_if(eq(more, 0), size_done)
            code.increase(size)

    return Stream(code, loop, None)


def joined(context: Context, *lists: Items) -> Items:
    """The groups of each list in turn, less any that came before."""
    code, words = context.code, mask_words(context.basis)

    def loop() -> Iterator[Lowered]:
        masks = code.allocate(Space.SCRATCH, (limits.LIST_LENGTH + 1) * words)
        count = code.variable(0)

        def group_at(index: Expr) -> MaskCards:
            return MaskCards(code, masks, mul(index, words), words, len(context.basis.pack))

        for groups in lists:
            earlier = code.pin(count)
            with groups.entries() as group:
                group_at(count).fill(listing(group))
                is_new = code.variable(1)
                with code.counting(earlier, None) as other:
                    pairs = [
                        [masks[add(mul(at, words), w)] for at in (count, other)]
                        for w in range(words)
                    ]
                    code.set(is_new, both(is_new, reduce(either, [ne(*pair) for pair in pairs])))
                code.increase(count, is_new)
                message = f"joined lists have room for {limits.LIST_LENGTH:,} groups"
                code.fail_if(lt(limits.LIST_LENGTH, count), code.span, "list-full", message)
        with code.counting(count, None) as index:
            yield group_at(index)

    return Stream(code, loop, None)


def chains(
    context: Context,
    cards: Items,
    keys: Callable[[Expr], list[Expr]],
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

        def follows(this: Expr, last: Expr) -> Expr:
            pairs = [[known[add(mul(at, width), k)] for at in (this, last)] for k in range(width)]
            if rising:
                above, below = pairs[0]
                tests = [lt(below, above), eq(sub(above, 1), below)]
                return reduce(both, [*tests, *(eq(*pair) for pair in pairs[1:])])
            return reduce(both, [eq(*pair) for pair in pairs])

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
                    code.set(fits, follows(this, last))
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
