"""What a build for search adds to a game: room for its routines, and calls that report to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import log, sqrt
from typing import get_type_hints
from zlib import crc32

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import Word, add, eq
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.context import Context
from rulerun.lower.items import Items, Lowered, scalar
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.types import CARD, Type
from rulerun.model.values import Variable
from rulerun.runtime.subset import Named
from rulerun.sampler.routines import keys
from rulerun.sampler.routines import memory as bot_memory
from rulerun.sampler.routines.keys import Fact, fact_key

WORLD = 2**20
NODES = 2**19
"""The room for each. Memory that is never written costs nothing."""
_FLAWS = 32
_OPTIONS = 1024
_DEPTH = 256
_ROOTS = 2048

ENTRIES = frozenset(
    ("scatter", "repair", "loosen", "mix", "replay", "plant", "take_root", "search", "choose_best")
)


def text_key(*texts: str) -> int:
    """The same number for the same words, wherever in a definition they stand."""
    return crc32("\0".join(texts).encode("utf-8", "replace"))


def wording_key(parts: Sequence[object]) -> int:
    return text_key(*(part if isinstance(part, str) else "" for part in parts))


def make_room(context: Context) -> None:
    """Lays out every field of `bot_memory` but the copies of the state block."""
    setup = context.setup
    cards, players = len(setup.pack), setup.players
    lists = {"facts": limits.SAMPLE_FACTS, "stops": limits.SAMPLE_STOPS + 1}
    lists |= {"world": cards, "tree": NODES}
    sizes = {
        "facts.sees_zone": len(setup.places),
        "facts.sees_variable": len(setup.program.variables) * players,
        "world.word": WORLD,
        "world.journal": 5 * WORLD,
        **dict.fromkeys(("world.flaw_fact", "world.flaw_card"), _FLAWS),
        **dict.fromkeys(
            ("world.spelt_choice", "world.spelt_value", "world.spelt_card"),
            cards + context.layout.scratch["chosen"].size,
        ),
        **dict.fromkeys(("tree.base", "tree.history"), players),
        **dict.fromkeys(("tree.path", "tree.mover"), _DEPTH),
        "tree.option": _OPTIONS,
    }
    for owner, length in lists.items():
        for name, kind in get_type_hints(type(getattr(bot_memory, owner))).items():
            if (field := f"{owner}.{name}") not in ("world.start", "tree.root"):
                _reserve(context, field, 1 if kind is int else sizes.get(field, length))


def _reserve(context: Context, name: str, size: int) -> None:
    context.layout.scratch[name] = context.code.reserve(size)


def routine_names(context: Context, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
    """What the routines can name, once the state block is closed."""
    code = context.code
    for name in ("world.start", "tree.root"):
        _reserve(context, name, code.module.state_size)
    moves = [(each, at, move) for each in decisions for at, move in enumerate(each.moves)]
    words = [pair for _, _, move in moves for pair in _words(move, row)]
    counts = [len(each.moves) for each in decisions]
    tables = {
        "first_shape": [sum(counts[:at]) for at in range(len(counts))],
        "name": [text_key(move.rule.name) for _, _, move in moves],
        "is_secret": [int(_is_secret(each, move)) for each, _, move in moves],
        "spread": [each.spread[at] and (move.choices[0].exact or 1) for each, at, move in moves],
        "word_kind": [kind for kind, _ in words],
        "word_choice": [choice for _, choice in words],
        "root_log": [round(256 * sqrt(log(max(1, n)))) for n in range(_ROOTS)],
        "over_root": [round(4096 / sqrt(max(1, n))) for n in range(_ROOTS)],
    }
    numbers = {"roots": _ROOTS, "flaws": _FLAWS, "options": _OPTIONS, "depth": _DEPTH}
    numbers["detour"] = WORLD
    return {
        **{name: field for name, field in context.layout.scratch.items() if "." in name},
        **{f"known.{name}": code.table([*map(int, each)]) for name, each in tables.items()},
        **{f"known.{name}": number for name, number in numbers.items()},
    }


def _is_secret(decision: Decision, move: MoveShape) -> bool:
    is_together = decision.ask.seats is not None
    return is_together or move.rule.secret or any(each.choice.secret for each in move.choices)


def _words(move: MoveShape, row: int) -> list[tuple[int, int]]:
    """For each word of a row: what it holds, and for which choice."""
    words: list[tuple[int, int]] = [(keys.Word.UNUSED, 0)]
    for number, shape in enumerate(move.choices):
        if shape.choice.sizes:
            words += [(keys.Word.GROUP + at, number) for at in range(shape.words)]
        else:
            words.append((keys.Word.CARD if shape.kind == CARD else keys.Word.NUMBER, number))
    return words + [(keys.Word.UNUSED, 0)] * (row - len(words))


class Witness:
    """Emits the calls that hold events against facts. See `routines.witness`."""

    def __init__(self, context: Context) -> None:
        self._context, self._code = context, context.code

    def _field(self, name: str) -> Field:
        return self._context.layout.scratch[name]

    @contextmanager
    def replaying(self) -> Iterator[None]:
        with self._code.when(self._field("world.replaying").cell):
            yield

    def _entries(self, key: Word, kind: Type, value: Lowered) -> None:
        if isinstance(value, Items):
            with value.each() as entry:
                self._entries(key, kind.single, entry)
        elif kind == CARD:
            self._context.routine("see_card", key, value, 1)
        else:
            self._context.routine("see", key, value, -1)

    def _note(self, kind: Fact, first: int = 0, value: Word = 0) -> None:
        self._context.routine("see", fact_key(kind, first, 0, 0), value, -1)

    def say(self, parts: Sequence[str | tuple[Type, Lowered]]) -> None:
        """Goes inside `replaying`, along with working out the parts."""
        gaps, key = [part for part in parts if not isinstance(part, str)], wording_key(parts)
        for number, (kind, value) in enumerate(gaps):
            self._entries(fact_key(Fact.SAY, key, number, 0), kind, value)
        self._note(Fact.END, key)

    def set(self, variable: Variable, owner: Expr, value: Lowered) -> None:
        setup = self._context.setup
        number = setup.program.variables.index(variable)
        is_seen = self._field("facts.sees_variable")[add(owner, number * setup.players)]
        with self.replaying(), self._code.when(is_seen):
            key = self._context.routine("fact_key", Fact.SET, number, owner, 0)
            self._entries(key, variable.type, value)
            if isinstance(value, Items):
                self._note(Fact.END)

    def turn(self, card: Expr) -> None:
        with self.replaying():
            self._context.routine("see_turn", card)

    def show(self, card: Expr, seats: Items) -> None:
        seat = self._field("facts.seat").cell
        with self.replaying():
            is_shown = seats.exists(lambda each: eq(scalar(each), seat))
            self._context.routine("see_show", card, is_shown)

    def deal(self, over: bool, dealer: Expr) -> None:
        with self.replaying():
            self._note(Fact.DEAL, over, Const(0) if over else dealer)
