"""What sampling adds to a game: room for its routines, and calls that report to them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from zlib import crc32

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import Word, add, eq, ne
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.build import Build, Parts
from rulerun.lower.context import Context
from rulerun.lower.hooks import Listener
from rulerun.lower.items import Items, Lowered, scalar
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.types import CARD, Type
from rulerun.model.values import Variable
from rulerun.runtime.subset import Named, enum_names
from rulerun.sampler.routines import keys, memory
from rulerun.sampler.routines.keys import Fact, fact_key

WORLD = 2**20
"""The room for a world. Memory that is never written costs nothing."""
_FLAWS = 32


def text_key(*texts: str) -> int:
    """The same number for the same words, wherever in a definition they stand."""
    return crc32("\0".join(texts).encode("utf-8", "replace"))


def wording_key(parts: Sequence[object]) -> int:
    return text_key(*(part if isinstance(part, str) else "" for part in parts))


def _words(move: MoveShape, row: int) -> list[tuple[int, int]]:
    """For each word of a row: what it holds, and for which choice."""
    words: list[tuple[int, int]] = [(keys.Word.UNUSED, 0)]
    for number, shape in enumerate(move.choices):
        if shape.is_group:
            words += [(keys.Word.GROUP + at, number) for at in range(shape.words)]
        else:
            words.append((keys.Word.CARD if shape.kind == CARD else keys.Word.NUMBER, number))
    return words + [(keys.Word.UNUSED, 0)] * (row - len(words))


class Witness(Listener):
    """The `Hook` that holds events against facts. See `routines.witness`."""

    modules: tuple[str, ...] = tuple(
        f"rulerun.sampler.routines.{name}"
        for name in ("keys", "rows", "guesses", "witness", "replay", "worlds")
    )
    entries = frozenset(("scatter", "repair", "loosen", "mix", "replay"))

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        setup = context.setup
        cards, players = len(setup.pack), setup.players
        seen = {
            "sees_zone": len(setup.places),
            "sees_variable": len(setup.program.variables) * players,
        }
        self._make_room("facts", memory.Facts, limits.SAMPLE_FACTS, seen)
        self._reserve("facts.sees_mark", len(setup.shown_marks) * len(setup.places))
        self._make_room("stops", memory.Stops, limits.SAMPLE_STOPS + 1, {})
        move = cards + context.layout.scratch["chosen"].size
        sizes = {"start": 0, "word": WORLD, "journal": 5 * WORLD}
        sizes |= {"flaw_fact": _FLAWS, "flaw_card": _FLAWS}
        sizes |= {"spelt_choice": move, "spelt_value": move, "spelt_card": move}
        self._make_room("world", memory.World, cards, sizes)

    def names(self, decisions: Sequence[Decision], row: int) -> dict[str, Named]:
        code = self._code
        self._reserve("world.start", code.module.state_size)
        moves = [(each, at, move) for each in decisions for at, move in enumerate(each.moves)]
        words = [pair for _, _, move in moves for pair in _words(move, row)]
        counts = [len(each.moves) for each in decisions]
        tables: dict[str, Sequence[int]] = {
            "first_shape": [sum(counts[:at]) for at in range(len(counts))],
            "name": [text_key(move.rule.name) for _, _, move in moves],
            "is_secret": [move.rule.secret for _, _, move in moves],
            "spread": [
                each.spread[at] and (move.choices[0].exact or 1) for each, at, move in moves
            ],
            "counted": [move.counted.offset if move.counted else 0 for _, _, move in moves],
            "word_kind": [kind for kind, _ in words],
            "word_choice": [choice for _, choice in words],
        }
        return {
            **super().names(decisions, row),
            **enum_names(Fact, keys.Word),
            **{f"known.{name}": code.table([*map(int, each)]) for name, each in tables.items()},
            "known.flaws": _FLAWS,
            "known.detour": WORLD,
        }

    @contextmanager
    def _replaying(self) -> Iterator[None]:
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

    def say(self, parts: Callable[[], Parts]) -> None:
        with self._replaying():
            said = parts()
            gaps, key = [part for part in said if not isinstance(part, str)], wording_key(said)
            for number, (kind, value) in enumerate(gaps):
                self._entries(fact_key(Fact.SAY, key, number, 0), kind, value)
            self._note(Fact.END, key)

    def set(self, variable: Variable, owner: Expr, cell: Expr, value: Lowered) -> None:
        setup = self._context.setup
        number = setup.program.variables.index(variable)
        is_seen = self._field("facts.sees_variable")[add(owner, number * setup.players)]
        with self._replaying(), self._code.when(is_seen):
            key = self._context.routine("fact_key", Fact.SET, number, cell, 0)
            self._entries(key, variable.type, value)
            if isinstance(value, Items):
                self._note(Fact.END)

    def mark(self, mark: Variable, card: Expr, position: Expr, value: Lowered) -> None:
        context, setup = self._context, self._context.setup
        if mark not in setup.shown_marks:
            return
        zone, first = (
            context.layout.state["place"][card],
            setup.shown_marks.index(mark) * len(setup.places),
        )
        with self._replaying(), self._code.when(self._field("facts.sees_mark")[add(zone, first)]):
            is_in_sight = context.routine("is_in_sight", card)
            with self._code.when(ne(add(is_in_sight, position), 0)):
                place = context.routine("mark_place", setup.program.variables.index(mark), position)
                key = context.routine("fact_key", Fact.MARK, place, zone, 0)
                context.routine("see_card", key, card, is_in_sight)
                self._entries(key, mark.type, value)
                if isinstance(value, Items):
                    self._note(Fact.END)

    def turn(self, card: Expr) -> None:
        with self._replaying():
            self._context.routine("see_turn", card)
        super().turn(card)

    def show(self, card: Expr, seats: Items) -> None:
        seat = self._field("facts.seat").cell
        with self._replaying():
            is_shown = seats.exists(lambda each: eq(scalar(each), seat))
            self._context.routine("see_show", card, is_shown)
        super().show(card, seats)

    def deal(self, over: bool, dealer: Expr) -> None:
        with self._replaying():
            self._note(Fact.DEAL, over, Const(0) if over else dealer)
        super().deal(over, dealer)


FOR_SAMPLING = Build(playouts=True, hook=Witness)
