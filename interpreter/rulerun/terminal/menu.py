"""The legal moves, in as much detail as there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text

from rulerun.diagnostics.phrases import counted, listed
from rulerun.engine.counted import Amounts, Groups
from rulerun.engine.legal import Family, by_name, notable, parts_of
from rulerun.engine.moves import Move, picks_of, usage
from rulerun.engine.notation import Card, Plain, word_for
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.types import Kind
from rulerun.narration.wording import choice_label, choice_phrases, move_phrase
from rulerun.terminal.layout import Layout
from rulerun.terminal.pen import Pen
from rulerun.views.pieces import Phrase, Piece, Side, number_list

_LONGEST_PLAIN = 8
"""So many moves of one name are each written out whole."""
_LONGEST_LIST = 5_000


def is_numbered(decision: Decision, moves: Sequence[Move]) -> bool:
    """Whether the moves go by their numbers in the list.

    They do not where a number could be a move's own, such as a bid, even one that is now too low.
    """
    firsts = {shape.choices[0].kind.kind for shape in decision.moves if shape.choices}
    if not firsts.isdisjoint((Kind.NUMBER, Kind.SEAT, Kind.TEAM, Kind.RANK)):
        return False
    return not any(
        word_for(words[0]).isdecimal() for move in notable(moves) if (words := _values(move))
    )


def _values(move: Move) -> list[Plain]:
    return [value for choice in move.choices for value in choice]


def _words(shape: MoveShape, move: Move) -> list[Piece]:
    return [
        choice.spellings.get(number) or (value if isinstance(value, Card) else word_for(value))
        for choice, numbers, values in zip(
            shape.choices, picks_of(shape, move._row), move.choices, strict=True
        )
        for number, value in zip(numbers, values, strict=True)
    ]


def typed_form(shape: MoveShape, move: Move) -> list[Piece]:
    return [move.text] if shape.rule.short else [move.name, *_words(shape, move)]


@dataclass(frozen=True)
class _Kind:
    """The moves that have one name."""

    shape: MoveShape
    first: int
    moves: Sequence[Move]


class Menu:
    def __init__(self, layout: Layout, pen: Pen, side: Side) -> None:
        self._layout, self._pen, self._side = layout, pen, side

    def lines(self, decision: Decision, moves: Sequence[Move], room: int | None) -> list[Text]:
        """Until they fit `room` rows, the most numerous moves give way to one example of each."""
        shapes = {shape.rule.name: shape for shape in decision.moves}
        kinds, first = [], 1
        for name, found in by_name(moves).items():
            kinds.append(_Kind(shapes[name], first, found))
            first += len(found)
        # No row holds more moves than this, so a longer list is not worth laying out.
        most = (
            min(len(moves), _LONGEST_LIST)
            if room is None
            else max(1, room * self._layout.width // 4)
        )
        lay_out = self._rows if is_numbered(decision, moves) else self._unnumbered
        while True:
            rows = lay_out(kinds, most)
            longest = max((len(k.moves) for k in kinds if len(k.moves) <= most), default=0)
            if room is None or len(rows) <= room or longest <= 3:
                return rows
            most = longest - 1

    def _rows(self, kinds: Sequence[_Kind], most: int) -> list[Text]:
        rows: list[Text] = []
        plain: list[Text] = []
        for kind in kinds:
            if len(kind.moves) > most:
                span = f"[{kind.first}-{kind.first + len(kind.moves) - 1}] "
                own = self._layout.wrapped([Text.assemble((span, "cyan"), self._summary(kind))], 2)
            elif len(kind.moves) > _LONGEST_PLAIN:
                own = self._grouped(kind)
            else:
                for number, move in enumerate(kind.moves, kind.first):
                    whole = move_phrase(kind.shape, self._choices(kind, move))
                    plain.append(self._entry(number, whole))
                continue
            rows += [*self._layout.flowed(plain), *own]
            plain = []
        return [*rows, *self._layout.flowed(plain)]

    def _unnumbered(self, kinds: Sequence[_Kind], most: int) -> list[Text]:
        parts: list[Text] = []
        for kind in kinds:
            if bounded := self._bounded(kind):
                parts += bounded if len(bounded) <= most else [self._summary(kind)]
                continue
            if len(kind.moves) > _LONGEST_LIST:
                parts.append(self._summary(kind))
                continue
            short = self._alternatives(kind)
            is_too_long = len(kind.moves) > most and (len(short) > 1 or short[0].cell_len > most)
            parts += [self._summary(kind)] if is_too_long else short
        return self._layout.flowed(parts, self._pen.bar, Text.assemble(("Moves: ", "cyan")))

    def _bounded(self, kind: _Kind) -> list[Text]:
        """`raise 4 to 200`, for a counted amount, with each way to make the other choices."""
        found = []
        for family in parts_of(kind.moves):
            if isinstance(family, Family) and isinstance(amounts := family.values, Amounts):
                ends = " to ".join(map(str, sorted({amounts.least, amounts.most})))
                for move in family.with_value((amounts.least,)):
                    choices = self._choices(kind, move)
                    choices[family.position - len(move.choices)] = (ends,)
                    found.append(self._pen.phrase(move_phrase(kind.shape, choices)))
        return found

    def _alternatives(self, kind: _Kind) -> list[Text]:
        """`bid 1 to 5`: moves that differ only in their last word are written as one."""
        shape, rows = kind.shape, [self._choices(kind, move) for move in kind.moves]
        last = shape.choices[-1] if shape.choices else None
        label = choice_label(last, self._side, len(shape.choices) == 1) if last else ""
        has_group = any(choice.is_group for choice in shape.choices)
        is_whole = has_group or shape.rule.short or not (label or len(rows[0]) == 1)
        if not last or last.kind.kind is Kind.CARD or is_whole:
            return [self._pen.phrase(move_phrase(shape, row)) for row in rows]
        parts = []
        for start, run in groupby(zip(rows, kind.moves, strict=True), lambda pair: pair[0][:-1]):
            words = [str(_words(shape, move)[-1]) for _, move in run]
            ends = listed(words, most=len(words))
            if last.kind.kind is not Kind.RANK and all(word.isdecimal() for word in words):
                ends = number_list([int(word) for word in words], "or", " to ")
            parts.append(self._pen.phrase(move_phrase(shape, [*start, (label + ends,)])))
        return parts

    def _choices(self, kind: _Kind, move: Move) -> list[Phrase]:
        return choice_phrases(kind.shape, _words(kind.shape, move), self._side)

    def _entry(self, number: int, phrase: Phrase) -> Text:
        return Text.assemble((f"[{number}] ", "cyan"), self._pen.phrase(phrase))

    def _grouped(self, kind: _Kind) -> list[Text]:
        """The name is written once, and so is a first choice that many moves share."""
        choices = [self._choices(kind, move) or [("",)] for move in kind.moves]
        runs = len(list(groupby(each[0] for each in choices)))
        shared = 1 if min(map(len, choices)) > 1 and 3 * runs <= len(choices) else 0
        rows = []
        for start, run in groupby(enumerate(choices, kind.first), lambda pair: pair[1][:shared]):
            lead = self._pen.phrase((*move_phrase(kind.shape, start), "  "))
            entries = [self._entry(n, move_phrase(kind.shape, c[shared:])[2:]) for n, c in run]
            rows += self._layout.flowed(entries, "  ", lead)
        return rows

    def _summary(self, kind: _Kind) -> Text:
        shape, example = kind.shape, self._pen.phrase(typed_form(kind.shape, kind.moves[0]), " ")
        form, first = usage(shape), parts_of(kind.moves)[0]
        if isinstance(first, Family) and isinstance(groups := first.values, Groups):
            sizes = f"{groups.least} to " if groups.least < groups.most else ""
            form = usage(shape, {first.position: sizes + counted(groups.most, "card")})
        elif len(shape.choices) == 1 and (size := shape.choices[0].exact):
            form = usage(shape, {0: counted(size, "card")})
        more = " (see: moves)" if len(kind.moves) <= _LONGEST_LIST else ""
        return Text.assemble(f'{form}, as in "', example, '"', (more, "dim"))
