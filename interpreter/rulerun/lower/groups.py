"""Lists of groups of cards: subsets, sets and runs."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from rulerun.ir.arithmetic import add, both, eq, ge, lt, mul, ne, operate, sub
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Const, Expr, Space
from rulerun.lower.context import Context
from rulerun.lower.items import Buffer, CardSet, Items, Lowered, Stream
from rulerun.model.sizes import mask_words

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


def _picked(context: Context, cards: Buffer, picks: Field, size: Expr) -> Items:
    code = context.code
    if mask_words(context.basis) > 1:
        group = _new_group(context, cards.room)
        code.set(group.length, size)
        with code.counting(size, passes=1) as index:
            code.set(group.at(index), cards.at(picks[index]))
        return group
    mask = code.variable(0, steady=True)
    with code.counting(size, passes=1) as index:
        code.set(mask, operate("or", mask, operate("shl", 1, cards.at(picks[index]))))
    return CardSet(code, mask, cards.room)


def subsets(
    context: Context, cards: Items, least: Expr, most: Expr | None, looks: Keys | None
) -> Items:
    """The subsets of `cards`, smallest first, each in pack order.

    With `looks`, none takes a card and leaves an earlier one that looks like it.
    """
    code, room = context.code, _room(context, cards)

    def loop() -> Iterator[Lowered]:
        source = _in_pack_order(context, cards)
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
            with code.counting(size, passes=1) as index:
                code.set(picks[index], index)
                if looks:
                    code.set(taken[add(index, 1)], 1)
            with code.loop(passes=None) as size_done:
                yield _picked(context, source, picks, size)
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
    if (after := _successors(context, keys, rising)) is not None:
        return _chains_by_mask(context, cards, after, skip_twins)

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


def _successors(context: Context, keys: Keys, rising: bool) -> list[int] | None:
    """By card, the mask of those that can come next in a chain, if that is known before play."""
    known: list[tuple[int, ...]] = []
    for card in range(len(context.basis.pack) if mask_words(context.basis) == 1 else 0):
        with context.code.trying() as statements:
            found = keys(Const(card))
        known.append(tuple(key.value for key in found if isinstance(key, Const)))
        if statements or len(known[-1]) < len(found):
            return None
    masks: dict[tuple[int, ...], int] = {}
    for card, own in enumerate(known):
        masks[own] = masks.get(own, 0) | 1 << card
    if rising:
        return [masks.get((first + 1, *rest), 0) for first, *rest in known] or None
    return [masks[own] >> card + 1 << card + 1 for card, own in enumerate(known)] or None


def _chains_by_mask(context: Context, cards: Items, after: list[int], skip_twins: bool) -> Items:
    """`chains`, where the path holds the cards that are yet to be tried at each step of it."""
    code, room, pack = context.code, _room(context, cards), context.basis.pack
    is_ascending = all(mask % (1 << card) == 0 for card, mask in enumerate(after))
    alike = [1 << card for card in range(len(pack))]
    if skip_twins:
        alike = [(1 << pack.count(face)) - 1 << pack.index(face) for face in pack]

    def loop() -> Iterator[Lowered]:
        source, path = context.new_mask(), code.allocate(Space.SCRATCH, room)
        source.fill(cards)
        held, listed = code.pin(source.bits() or Const(0)), _new_group(context, room)
        untried, depth, mask = code.variable(held), code.variable(0), code.variable(0, steady=True)
        with code.loop(passes=None) as done:
            with code.loop(passes=1) as found:
                code.leave_if(ne(untried, 0), found)
                code.leave_if(eq(depth, 0), done)
                code.increase(depth, -1)
                code.set(untried, path[depth])
                code.set(mask, operate("xor", mask, operate("shl", 1, listed.at(depth))))
            card = code.pin(operate("lowest_bit", untried))
            code.set(path[depth], operate("and", untried, code.table([~m for m in alike])[card]))
            code.set(listed.at(depth), card)
            code.increase(depth)
            code.set(mask, operate("or", mask, operate("shl", 1, card)))
            code.set(untried, operate("and", held, code.table(after)[card]))
            if is_ascending:
                yield CardSet(code, mask, room)
            else:
                code.set(listed.length, depth)
                listed.mask = mask
                yield listed

    return Stream(code, loop, None)
