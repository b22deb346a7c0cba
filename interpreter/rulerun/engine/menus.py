"""Turns what the machine offers at a decision into whole moves.

Moves are made once and kept, since stepping from Python spends most of its time here.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from math import comb
from operator import itemgetter
from typing import Any

from rulerun.engine.counted import Amounts, Groups
from rulerun.engine.driver import Driver
from rulerun.engine.legal import Family, Legal, LegalMoves, Part
from rulerun.engine.moves import Move, Row, picks_of, spell
from rulerun.engine.notation import Notation
from rulerun.engine.typed import Request, readings
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape

_REMEMBERED = 100_000
_FAMILY = ("family_rows", "family_values", "family_least", "family_most")


class _Made(dict[Row, Move]):
    """Moves, each made when it is first asked for."""

    def __init__(self, make: Callable[[Row], Move]) -> None:
        self._make = make

    def __missing__(self, key: Row) -> Move:
        if len(self) > _REMEMBERED:
            self.clear()
        move = self[key] = self._make(key)
        return move


class _Groups:
    """The moves that name so many of the cards of a mask, in dictionary order."""

    def __init__(self, make: Callable[[int], Move], size: int, pack: int) -> None:
        self._make, self._size = make, size
        self._kept: list[Any] = [None] * comb(pack, size)
        """By a group's number, as the machine gives it."""

    def of(self, mask: int, driver: Driver) -> list[Move]:
        numbers = driver.take("tiers", driver.call("number_groups", mask, self._size))
        moves = [*itemgetter(*numbers, 0)(self._kept)]
        moves.pop()  # With a single number, `itemgetter` would give no tuple.
        if not all(moves):
            for at, group in enumerate(self._groups(mask)):
                moves[at] = self._kept[numbers[at]] = moves[at] or self._move(group)
        return moves

    def _groups(self, mask: int) -> Iterable[tuple[int, ...]]:
        return combinations([c for c in range(mask.bit_length()) if mask >> c & 1], self._size)

    def _move(self, group: tuple[int, ...]) -> Move:
        return self._make(sum(1 << card for card in group))


_Offer = tuple[int, dict[int, Move] | _Groups | None]
"""A move's number, and what is kept for it if it is spread."""


class Menu:
    def __init__(self, decision: Decision, width: int, notation: Notation) -> None:
        self._decision, self._width, self._notation = decision, width, notation
        self._by_row = _Made(self.move)
        self._offers = [(number, self._spread(number)) for number in range(len(decision.moves))]
        is_counted = any(move.counted for move in decision.moves)
        self.legal: Callable[[Driver], Legal] = self._counted if is_counted else self._listed
        """The machine must have just made its offers."""

    def move(self, row: Row) -> Move:
        shape = self._decision.moves[row[0]]
        return spell(shape, picks_of(shape, row), self._notation, row)

    def _move_of_word(self, number: int, word: int) -> Move:
        return self.move((number, word, *[0] * (self._width - 2)))

    def _spread(self, number: int) -> dict[int, Move] | _Groups | None:
        """For a move that is offered as a mask. The dict is filled, by bit, as it is needed."""
        if not self._decision.spread[number]:
            return None
        if size := self._decision.moves[number].choices[0].exact:
            return _Groups(partial(self._move_of_word, number), size, len(self._notation.cards))
        return {}

    def _counted(self, driver: Driver) -> LegalMoves:
        parts: list[Part] = []
        for shape, offer in zip(self._decision.moves, self._offers, strict=True):
            if shape.counted:
                parts += self._families(driver, offer[0], shape, shape.counted)
            elif moves := self._listed(driver, [offer]):
                parts.append(moves)
        return LegalMoves(parts, self._read)

    def _read(self, text: str) -> list[Request]:
        return readings(text, self._decision, (), self._notation)

    def _rows(self, driver: Driver, first: int, count: int) -> Iterable[Row]:
        words = iter(driver.take("rows", count * self._width, first * self._width))
        return zip(*[words] * self._width, strict=True)

    def _families(
        self, driver: Driver, number: int, shape: MoveShape, choice: ChoiceShape
    ) -> Iterator[Family]:
        first, ways = (driver.scratch[at + number] for at in (driver.offers_at, driver.ways_at))
        while ways:
            length, count, least, most = (driver.take(name, 1, first)[0] for name in _FAMILY)
            rows = tuple(self._rows(driver, first, length))
            base = picks_of(shape, rows[0])[shape.choices.index(choice)]
            values: Amounts | Groups
            if choice.is_group:
                values = Groups(base, tuple(self._notation.cards[c] for c in base), least, most)
            else:
                values = Amounts(base[0], base[0] + count - 1)
            yield Family(shape, choice, values, count, rows, self._by_row.__getitem__)
            first, ways = first + length, ways - length * count

    def _listed(self, driver: Driver, offers: list[_Offer] | None = None) -> list[Move]:
        moves: list[Move] = []
        for number, spread in offers or self._offers:
            offer = driver.scratch[driver.offers_at + number]
            if type(spread) is dict:
                while offer:
                    lowest = offer & -offer
                    try:
                        moves.append(spread[lowest])
                    except KeyError:  # A plain dict is read twice as fast as a `_Made`.
                        spread[lowest] = self._move_of_word(number, lowest.bit_length() - 1)
                        moves.append(spread[lowest])
                    offer ^= lowest
            elif ways := driver.scratch[driver.ways_at + number]:
                if isinstance(spread, _Groups):
                    moves += spread.of(offer, driver)
                    continue
                moves += map(self._by_row.__getitem__, self._rows(driver, offer, ways))
        return moves
