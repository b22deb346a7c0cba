"""Legal moves that are counted, and made only when asked for; and what to ask of any legal moves.

A decision's legal moves are a plain list unless one of them has a counted choice. The functions
here take either, and never go through more than a few of the counted ones.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from operator import index as whole_number
from typing import Any, overload

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove
from rulerun.engine.counted import Amounts, Groups, Picked
from rulerun.engine.moves import Move, Row, with_picked
from rulerun.engine.typed import Request
from rulerun.model.shapes import ChoiceShape, MoveShape

FEW = 1_000
"""So many moves are gone through one by one, without a thought for the cost."""


@dataclass(frozen=True)
class Family:
    """Each value of a counted choice, with each of some ways to make the move's other choices."""

    shape: MoveShape = field(compare=False)
    choice: ChoiceShape = field(compare=False)
    values: Amounts | Groups
    count: int
    """How many values there are."""
    rows: tuple[Row, ...]
    make: Callable[[Row], Move] = field(compare=False)

    @cached_property
    def position(self) -> int:
        """Of the counted choice, among the move's."""
        return self.shape.choices.index(self.choice)

    def with_value(self, value: Picked) -> list[Move]:
        return [self.make(with_picked(row, self.choice, value)) for row in self.rows]

    def __len__(self) -> int:
        return self.count * len(self.rows)

    def __getitem__(self, place: int) -> Move:
        value, row = divmod(place, len(self.rows))
        return self.make(with_picked(self.rows[row], self.choice, self.values.at(value)))

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(map(self.with_value, self.values))

    def place_of(self, move: Move) -> int | None:
        """A group's cards may be in any order."""
        if move.name != self.shape.rule.name or len(move.choices) != len(self.shape.choices):
            return None
        if (value := self.values.place_of(move.choices[self.position])) is None:
            return None
        row = self._rows_by_rest.get(self._rest(move))
        return None if row is None else value * len(self.rows) + row

    def _rest(self, move: Move) -> object:
        others = move.choices[: self.position] + move.choices[self.position + 1 :]
        return tuple(tuple(map(str, each)) for each in others)

    @cached_property
    def _rows_by_rest(self) -> dict[object, int]:
        return {self._rest(self[row]): row for row in range(len(self.rows))}


Part = list[Move] | Family
"""Moves of one name. None is empty."""


class LegalMoves(Sequence[Move]):
    """They never change. Length, `in`, `index` and a subscript cost the same for any number."""

    def __init__(self, parts: list[Part], read: Callable[[str], list[Request]]) -> None:
        """`read` gives what a text may mean at their decision."""
        self.parts, self.read = parts, read
        self._length = sum(map(len, parts))

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> Move: ...

    @overload
    def __getitem__(self, place: slice) -> Sequence[Move]: ...

    def __getitem__(self, place: int | slice) -> Move | Sequence[Move]:
        if isinstance(place, slice):
            return _Stretch(self, range(self._length))[place]
        left = whole_number(place) + (self._length if place < 0 else 0)
        for part in self.parts if left >= 0 else ():
            if left < len(part):
                return part[left]
            left -= len(part)
        raise IndexError("there is no legal move at this index")

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(self.parts)

    def place_of(self, move: object) -> int | None:
        before = 0
        for part in self.parts if isinstance(move, Move) else ():
            assert isinstance(move, Move)
            if isinstance(part, list) and move in part:
                return before + part.index(move)
            if isinstance(part, Family) and (place := part.place_of(move)) is not None:
                return before + place
            before += len(part)
        return None

    def __contains__(self, move: object) -> bool:
        return self.place_of(move) is not None

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        place = self.place_of(move)
        if place is None or place not in range(self._length)[start:stop]:
            raise ValueError(f"{move} is not among these moves")
        return place

    def count(self, move: Any) -> int:
        return int(move in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalMoves | list):
            return NotImplemented
        return len(self) == len(other) and notable(self) == notable(other)

    def copy(self) -> Sequence[Move]:
        """What a caller is given: a list of its own, if there are few enough to list."""
        return list(self) if self._length <= limits.MOVES else self

    def __repr__(self) -> str:
        return f'<{self._length:,} legal moves, from "{self[0]}" to "{self[-1]}">'


@dataclass(frozen=True)
class _Stretch(Sequence[Move]):
    """A slice that is itself too long to list."""

    moves: LegalMoves
    places: range

    def __len__(self) -> int:
        return len(self.places)

    @overload
    def __getitem__(self, place: int) -> Move: ...

    @overload
    def __getitem__(self, place: slice) -> Sequence[Move]: ...

    def __getitem__(self, place: int | slice) -> Move | Sequence[Move]:
        if not isinstance(place, slice):
            return self.moves[self.places[place]]
        stretch = _Stretch(self.moves, self.places[place])
        return list(stretch) if len(stretch) <= limits.MOVES else stretch

    def __contains__(self, move: object) -> bool:
        place = self.moves.place_of(move)
        return place is not None and place in self.places


Legal = list[Move] | LegalMoves


def parts_of(legal: Sequence[Move]) -> list[Part]:
    if isinstance(legal, LegalMoves):
        return legal.parts
    return [list(moves) for _, moves in groupby(legal, lambda move: move.name)]


def by_name(legal: Sequence[Move]) -> dict[str, Sequence[Move]]:
    found: dict[str, Sequence[Move]] = {}
    for name, run in groupby(parts_of(legal), lambda part: part[0].name):
        parts = list(run)
        is_counted = isinstance(legal, LegalMoves) and isinstance(parts[0], Family)
        if is_counted:
            assert isinstance(legal, LegalMoves)
            found[name] = LegalMoves(parts, legal.read)
        else:
            found[name] = [move for part in parts for move in part]
    return found


def notable(legal: Sequence[Move]) -> Sequence[Move]:
    """All the moves, but of a large family only some that show its extent."""
    if not isinstance(legal, LegalMoves):
        return legal
    found: list[Move] = []
    for part in legal.parts:
        if isinstance(part, Family) and len(legal) > FEW:
            found += chain.from_iterable(map(part.with_value, part.values.notable()))
        else:
            found += part
    return found


def missing_from(other: Sequence[Move], legal: Sequence[Move]) -> list[Move]:
    """The notable moves of `legal` that `other` has not."""
    known = other if isinstance(other, LegalMoves) else set(other)
    return [move for move in notable(legal) if move not in known]


def written_so(legal: Sequence[Move], text: str) -> Move | None:
    """The legal move that has just this text."""
    if not isinstance(legal, LegalMoves):
        return next((move for move in legal if move.text == text), None)
    with suppress(IllegalMove):
        for request in legal.read(text):
            if (move := same_as(legal, request.move)) and move.text == text:
                return move
    listed = (move for part in legal.parts if isinstance(part, list) for move in part)
    return next((move for move in listed if move.text == text), None)


def same_as(legal: Sequence[Move], move: Move) -> Move | None:
    """The legal move that equals this one, and is ready to be made."""
    try:
        return legal[legal.index(move)]
    except ValueError:
        return None
