"""The groups that share no card and are worth most together.

The lowest card goes in one of its groups or is left out, and so on with what remains. Cards that no
chain of groups connects are solved apart, and each remainder once: see `runtime.routines.groups`.
"""

from collections.abc import Callable, Iterator

from rulerun.diagnostics import limits
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import add, both, eq, lt, mul, ne, operate, sub
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Expr, Space
from rulerun.lower.context import Context
from rulerun.lower.group_tables import GroupTable, group_table, word_at
from rulerun.lower.items import Items, Lowered, MaskCards, Stream, listing
from rulerun.model.sizes import MASK_BITS, mask_words

_CARDS, _VALUE, _LINK = range(3)
"""What is kept after each group's mask. Its cards are numbered among those of all the groups."""
_ADVICE = "arrange fewer cards at a time, or allow fewer groups"


def arranged(
    context: Context, span: Span, groups: Items, value_of: Callable[[Lowered], Expr]
) -> Items:
    code, words = context.code, mask_words(context.basis)

    def loop() -> Iterator[Lowered]:
        masks, count = code.allocate(Space.SCRATCH, MASK_BITS * words), code.variable(0)
        with group_table(context, span, words, extra=3) as table:
            every = _collect(table, groups, value_of)
            for group in _best(table, every):
                for at in range(words):
                    code.set(masks[add(mul(count, words), at)], word_at(group, at - words))
                code.increase(count)
        with code.counting(count, MASK_BITS) as index:
            yield MaskCards(code, masks, mul(index, words), words, len(context.basis.pack))

    return Stream(code, loop, MASK_BITS)


def _collect(table: GroupTable, groups: Items, value_of: Callable[[Lowered], Expr]) -> MaskCards:
    """Keeps the groups that are worth something, and gives all their cards."""
    code, every = table.code, table.context.new_mask()
    every.clear()
    total = code.variable(0)
    with groups.entries() as group:
        value, index = value_of(group), code.pin(table.count)
        mask = table.group(index)
        mask.fill(listing(group))
        with code.when(both(lt(0, value), ne(mask.count(), 0))), code.when(table.keep()):
            # If the total of all fits in a word, so does that of any arrangement.
            code.set(total, code.checked("add", total, value, table.span))
            code.set(table.extra(index, _VALUE), value)
            every.join(mask)
    message = f"an arrangement has room for {limits.ARRANGED_CARDS} cards, and would have more"
    code.fail_past(lt(limits.ARRANGED_CARDS, every.count()), table.span, "limit", message, _ADVICE)
    return every


def _by_lowest_card(table: GroupTable, every: MaskCards) -> Field:
    code, heads = table.code, table.code.allocate(Space.SCRATCH, 3 * MASK_BITS)
    with code.counting(every.count(), MASK_BITS) as card:
        code.set(heads[card], 0)
        code.set(heads[add(card, MASK_BITS)], 0)
        code.set(heads[add(card, 2 * MASK_BITS)], operate("shl", 1, card))
    with code.counting(table.count, None) as index:
        group = code.pin(table.extra(index).address)
        cards = table.context.routine(
            "renumbered", sub(group, table.words), every.memory.start, table.words
        )
        head = heads[operate("lowest_bit", cards)]
        code.set(table.extra(index, _CARDS), cards)
        code.set(table.extra(index, _LINK), head)
        code.set(head, group)
        table.context.routine("connect_cards", heads.start, cards)
    return heads


def _best(table: GroupTable, every: MaskCards) -> Iterator[Expr]:
    """Yields once, where the statements run for each group that is taken: its address."""
    code, routine = table.code, table.context.routine
    heads, among = _by_lowest_card(table, every).start, every.memory.start
    cards = code.variable(routine("renumbered", among, among, table.words))
    with group_table(table.context, table.span, words=1, extra=3) as remainders:
        solved, tries = remainders.memory.start, limits.ARRANGING_TRIES
        left = routine("list_remainders", solved, cards, heads, remainders.room, tries)
        message = f"this arrangement takes more than {tries:,} tries, or "
        message += f"leaves more than {remainders.room:,} remainders"
        code.fail_past(lt(left, 0), table.span, "too-much-work", message, _ADVICE)
        code.increase(code.work_left.cell, sub(left, tries))
        routine("solve_remainders", solved, heads, every.count())
        with code.loop(MASK_BITS) as done:
            code.leave_if(eq(cards, 0), done)
            group = routine("first_group", solved, heads, cards)
            branch = code.branch(eq(group, 0))
            with code.into(branch.then):
                code.set(cards, operate("and", cards, sub(cards, 1)))
            with code.into(branch.otherwise):
                code.set(cards, operate("xor", cards, word_at(group, _CARDS)))
                yield group
