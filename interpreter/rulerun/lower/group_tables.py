"""Tables that keep groups of cards, each once, at a cost in step with their number."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulerun.diagnostics import limits
from rulerun.diagnostics.source import Span
from rulerun.ir.arithmetic import Word, add, eq, lt, mul
from rulerun.ir.nodes import Expr, Load, Space
from rulerun.lower.context import Context
from rulerun.lower.items import MaskCards

_HEAD = 2 + 2**17
"""The words before the records, as `runtime.routines.groups` lays a table out."""
_SPARE = 3
"""Records that may be written before it is noticed that the table is full."""


class GroupTable:
    """Each record has a mask of `words` words for its key, and `extra` words after that."""

    def __init__(self, context: Context, span: Span, words: int, extra: int) -> None:
        self.context, self.code, self.span = context, context.code, span
        self.words, self.width, self.room = words, 1 + words + extra, limits.GROUPS // words
        # Two tables are in use at once only if one's loop is inside the other's.
        kind = context.tables_in_use, words, extra
        if kind not in context.group_tables:
            size = _HEAD + (self.room + _SPARE) * self.width
            context.group_tables[kind] = self.code.reserve(size)
        self.memory = context.group_tables[kind]
        self.count = self.memory[0]

    def _key_at(self, index: Expr) -> Expr:
        return add(mul(index, self.width), _HEAD + 1)

    def group(self, index: Expr) -> MaskCards:
        first, cards = self.code.pin(self._key_at(index)), len(self.context.basis.pack)
        return MaskCards(self.code, self.memory, first, self.words, cards)

    def extra(self, index: Expr, offset: Word = 0) -> Load:
        return self.memory[add(add(self._key_at(index), self.words), offset)]

    def keep(self) -> Expr:
        """Keeps the group written after the last, and says whether it is new."""
        before = self.code.pin(self.count)
        index = self.context.routine("keep_record", self.memory.start, self.words, self.width)
        message = f"this list has room for {self.room:,} groups, and would have more"
        advice = 'narrow its parts with "where" or "distinct" before they are put together'
        self.code.fail_past(lt(self.room, self.count), self.span, "list-full", message, advice)
        return eq(index, before)


@contextmanager
def group_table(context: Context, span: Span, words: int, extra: int = 0) -> Iterator[GroupTable]:
    """An empty table, for the statements inside."""
    table = GroupTable(context, span, words, extra)
    context.routine("empty_table", table.memory.start)
    context.tables_in_use += 1
    yield table
    context.tables_in_use -= 1


def word_at(address: Word, offset: Word = 0) -> Load:
    return Load(Space.SCRATCH, add(address, offset))
