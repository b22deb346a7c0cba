"""Random machine programs that keep the machine's rules, and always end."""

import random
from itertools import count

from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Source, Span
from rulerun.ir.nodes import (
    Block,
    Branch,
    Checked,
    Const,
    Emit,
    Fail,
    Function,
    Invoke,
    Leave,
    Load,
    Module,
    Operation,
    Register,
    Return,
    Select,
    Set,
    Space,
)

WORDS = 4
_TOTAL = ("and", "or", "xor", "eq", "ne", "lt", "ge", "wrapping_add", "wrapping_mul")
_CONSTANTS = (0, 0, 1, 1, 2, 3, -1, 7, 2**62)
_LINES = Source("random", "a line\n" * 1_000)


def random_module(seed, events):
    """Its entry is `main`, with two parameters. Each failure has a line of its own."""
    maker = _Maker(seed, events)
    for name in ("a", "b", "c", "main"):
        parameters = (maker.register(), maker.register())
        body = maker.body(list(parameters), [], 3)
        maker.module.functions[name] = Function(name, parameters, body)
    return maker.module


class _Maker:
    def __init__(self, seed, events):
        self.random, self.events, self.numbers = random.Random(seed), events, count()
        self.module = Module({}, WORDS, WORDS, [5, 0, -3, 1])

    def register(self):
        return Register(next(self.numbers), False)

    def failure(self):
        start = _LINES.line_starts[len(self.module.failures)]
        self.module.failures.append(Diagnostic(Span(_LINES, start, start), "range", "failed"))
        return len(self.module.failures) - 1

    def load(self, spaces, known):
        address = Operation("and", (self.value(known, 0), Const(WORDS - 1)))
        fixed = Const(self.random.randrange(WORDS))
        return Load(self.random.choice(spaces), self.random.choice([address, fixed]))

    def value(self, known, depth=2):
        def part():
            return self.value(known, depth - 1)

        match self.random.randrange(9 if depth else 3):
            case 0:
                return Const(self.random.choice(_CONSTANTS))
            case 1 | 2:
                return self.random.choice(known[-3:])
            case 3 | 4:
                return self.load(list(Space), known)
            case 5:
                return Select(part(), part(), part())
            case 6:
                # Defined only where the condition holds.
                places = self.random.choice(known)
                fits = Operation("eq", (Operation("and", (places, Const(-32))), Const(0)))
                return Select(fits, Operation("shl", (Const(1), places)), part())
        return Operation(self.random.choice(_TOTAL), (part(), part()))

    def body(self, outer, labels, depth):
        """`outer` are the registers that have been set, and `labels` the enclosing blocks."""
        known, body, pick = outer.copy(), [], self.random.choice
        for _ in range(self.random.randrange(1 if depth < 3 else 4, 2 + 2 * depth)):
            new, value = self.register(), self.value(known)
            match self.random.randrange(12 if depth else 8):
                case 0 | 1:
                    body.append(Set(new, value))
                    known.append(new)
                case 2 | 3:
                    body.append(Set(pick(known), self.value(known, pick([0, 2]))))
                case 4 | 5:
                    body.append(Set(self.load([Space.STATE, Space.SCRATCH], known), value))
                case 6 if self.module.functions:
                    called = (pick(list(self.module.functions)),)
                    body.append(Invoke(new, called, Const(0), (value, self.value(known, 0))))
                    known.append(new)
                case 7:
                    name = pick(["add", "sub", "mul"])
                    body.append(Checked(new, name, value, self.value(known, 0), self.failure()))
                    known.append(new)
                case 8 | 9:
                    then, otherwise = (self.body(known, labels, depth - 1) for _ in range(2))
                    body.append(Branch(value, then, pick([otherwise, []])))
                case 10:
                    label = next(self.numbers)
                    body.append(Block(label, False, self.body(known, [*labels, label], depth - 1)))
                case 11:
                    label = next(self.numbers)
                    done = Branch(Operation("ge", (new, Const(pick([0, 1, 3])))), [Leave(label)])
                    step = Set(new, Operation("add", (new, Const(1))))
                    inner = self.body(known, [*labels, label], depth - 1)
                    body += [Set(new, Const(0)), Block(label, True, [done, step, *inner])]
                case _ if self.events:
                    body.append(Emit((value,)))
        endings = [Return(self.value(known)), *map(Leave, labels)]
        if depth == 3:
            return body + endings[: pick([0, 1, 1, 1])]
        endings = [*endings, *endings, Fail(Const(self.failure()))]
        ending = pick(endings)
        return [*body, ending] if self.random.random() < 0.3 else body
