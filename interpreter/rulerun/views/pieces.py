"""Text in pieces, so that a front end can draw the cards in it and put names to the seats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Self

from rulerun.diagnostics.phrases import listed
from rulerun.engine.notation import Card
from rulerun.model.setup import Setup

UNSEEN = "??"
UNCOUNTED = "??..."
"""The one word for a secret group of cards whose size is secret too."""
_SHORTEST_RANGE = 5
_MOST_TWINS_WRITTEN = 4


def _ranges(numbers: Sequence[int], to: str) -> list[str]:
    words: list[str] = []
    for _, found in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in found]
        words += run if len(run) < _SHORTEST_RANGE else [f"{run[0]}{to}{run[-1]}"]
    return words


def number_list(numbers: Sequence[int], last: str, to: str) -> str:
    """`1, 3 and 5-9`: a long run is given by its ends, with `to` between them."""
    words = _ranges(numbers, to)
    return listed(words, last, len(words))


@dataclass(frozen=True)
class Numbered:
    """One or more of a kind that goes by number: `Seat 1`, `Seats 1, 2 and 3`, or `Seats 1-9`."""

    word: ClassVar[str]
    numbers: tuple[int, ...]
    is_plain: bool = False
    """Only commas part them, as in the value of a list: `Seats 1, 2, 3`."""

    @classmethod
    def of(cls, *numbers: int) -> Self:
        return cls(numbers)

    def __str__(self) -> str:
        if len(self.numbers) == 1:
            return f"{self.word} {self.numbers[0]}"
        if self.is_plain:
            return f"{self.word}s {', '.join(map(str, self.numbers))}"
        return f"{self.word}s {number_list(self.numbers, 'and', '-')}"


class Seats(Numbered):
    word = "Seat"

    def named(self, names: Sequence[str]) -> str:
        """With each seat's name for its number, and an "and" wherever the numbers have one."""
        own = [names[seat] for seat in self.numbers]
        has_and = not self.is_plain and len(_ranges(self.numbers, "-")) > 1
        return listed(own, "and") if has_and else ", ".join(own)


class Teams(Numbered):
    word = "Team"


@dataclass(frozen=True)
class Copies:
    """How many there are of the card before it."""

    count: int

    def __str__(self) -> str:
        return f" ×{self.count}"


Piece = str | Card | Copies | Seats | Teams
Phrase = tuple[Piece | None, ...]
"""None is a card that is not seen."""
Side = type[Seats] | type[Teams]


def card_gap(cards: Iterable[Card | None]) -> str:
    """Commas part cards whose names may have spaces in them."""
    return ", " if any(card and card.is_listed for card in cards) else " "


def card_row(cards: Sequence[Card | None]) -> Phrase:
    """`AS 3C 3C`, or `Copper ×46, Night Watch`."""
    gap = card_gap(cards)
    row: list[Piece | None] = []
    for card, run in groupby(cards):
        count = len(list(run))
        is_counted = card and count > (1 if card.is_listed else _MOST_TWINS_WRITTEN)
        row += (gap, card, Copies(count)) if is_counted else (gap, card) * count
    return tuple(row[1:])


def has_partners(setup: Setup) -> bool:
    return 0 < setup.teams < setup.players


def side_of(setup: Setup) -> Side:
    """What a team is called. A team of one has its player's number, and goes by that."""
    return Teams if has_partners(setup) else Seats


def plain(phrase: Iterable[Piece | None], names: Sequence[str] = ()) -> str:
    """As bare text. Seats go by their numbers, unless they are given names."""

    def text(piece: Piece | None) -> str:
        if names and isinstance(piece, Seats):
            return piece.named(names)
        return UNSEEN if piece is None else str(piece)

    return "".join(map(text, phrase))


class Sentence(str):
    """Text that keeps its pieces, for where only text can go: in an exception."""

    phrase: Phrase

    @classmethod
    def of(cls, phrase: Phrase) -> Self:
        sentence = cls(plain(phrase).strip())
        sentence.phrase = phrase
        return sentence


def phrase_of(error: Exception) -> Phrase:
    """Its message, in pieces if that has kept them."""
    message = error.args[0] if error.args else None
    return message.phrase if isinstance(message, Sentence) else (str(error),)
