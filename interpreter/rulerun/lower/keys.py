"""Keys that are compared in order. A key is a single value, or a list of them."""

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, eq, lt, mul, operate, select, word
from rulerun.ir.builder import Builder
from rulerun.ir.nodes import Const, Expr, Register, Space
from rulerun.lower.context import Context
from rulerun.lower.items import Buffer, Items, Lowered, stored


def compared(context: Context, left: Buffer, right: Buffer) -> Expr:
    """Below 0 if the left list is the lower, above if it is the higher, and 0 if they are equal."""
    return context.routine("compare_lists", left.address, right.address)


def kept(context: Context, key: Lowered) -> Expr | Buffer:
    return stored(key) if isinstance(key, Items) else context.code.pin(key)


def _as_one_number(code: Builder, keys: list[Expr | Buffer]) -> Expr | None:
    """What compares as these keys do, if each is known to lie within narrow bounds."""
    number, values = word(0), 1
    for key in keys:
        if isinstance(key, Buffer):
            return None
        least, most = code.bounds(key)
        if (values := values * (most - least + 1)) > 2**32 or max(-least, most) > 2**16:
            return None
        number = add(mul(number, most - least + 1), key)
    return code.pin(number)


class Record:
    """The best keys so far."""

    def __init__(self, context: Context, singles: list[bool]) -> None:
        """`singles` says of each key whether it is a single value."""
        self.context, self.code = context, context.code
        self.empty = self.code.variable(1)
        self.held: list[Register | Buffer | None] = [
            self.code.variable(0) if is_single else None for is_single in singles
        ]

    def challenge(self, keys: list[Expr | Buffer], better: str) -> Expr:
        """Whether these keys beat all before them. If so, they are the record."""
        code = self.code
        if len(keys) > 1 and (number := _as_one_number(code, keys)):
            keys, self.held = [number], self.held[:1]
        pairs = [self._sides(at, key) for at, key in enumerate(keys)]
        beats = operate(better, *pairs[-1])
        for key, held in reversed(pairs[:-1]):
            beats = code.pin(select(eq(key, held), beats, operate(better, key, held)))
        # No branch, since which card leads is just what a processor cannot guess.
        leads = code.pin(operate("or", self.empty, beats))
        code.set(self.empty, 0)
        for new, old in zip(keys, self.held, strict=True):
            if isinstance(old, Buffer) and isinstance(new, Buffer):
                with code.when(leads):
                    old.fill(new)
            elif isinstance(old, Register) and not isinstance(new, Buffer):
                code.set(old, select(leads, new, old))
        return leads

    def _sides(self, at: int, key: Expr | Buffer) -> tuple[Expr, Expr]:
        """Two numbers that compare as the key does with the one that is held."""
        if isinstance(key, Buffer):
            held = self.held[at] = Buffer.new(self.code, key.room)
            return compared(self.context, key, held), Const(0)
        single = self.held[at]
        assert isinstance(single, Register)
        return key, single


class ListKeys:
    """One key, which is a list, of each entry that is being sorted."""

    def __init__(self, context: Context, entries: int, capacity: int | None) -> None:
        self.context, self.entries = context, entries
        self.room = min(capacity or limits.LEAST_LIST_ROOM, limits.LEAST_LIST_ROOM)
        self.memory = context.code.allocate(Space.SCRATCH, entries * (1 + self.room))

    def of(self, index: Expr) -> Buffer:
        address = add(mul(index, 1 + self.room), self.memory.start)
        return Buffer(self.context.code, Space.SCRATCH, address, self.room)

    def place(self, index: Expr, count: Expr) -> Expr:
        """A number that sorts as this entry's key does: how many keys are below it."""
        code = self.context.code
        below = code.variable(0)
        with code.counting(count, self.entries) as other:
            code.increase(below, lt(compared(self.context, self.of(other), self.of(index)), 0))
        return below
