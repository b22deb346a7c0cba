"""How cards and other values are written, and read back from what a person types."""

import re
import unicodedata
from dataclasses import dataclass, field

from rulerun.diagnostics import limits
from rulerun.model.deck import Property, as_typed
from rulerun.model.setup import Setup
from rulerun.model.sizes import universe
from rulerun.model.types import CARD, NUMBER, RANK, SUIT, TRUTH, Kind, Type
from rulerun.syntax.nodes import TRUTHS

# The outlined suit symbols, and the selectors that turn a symbol into an emoji or back.
_VARIANT_SYMBOLS = str.maketrans("♧♢♡♤", "♣♦♥♠", "\ufe0e\ufe0f")


@dataclass(frozen=True)
class Card:
    """`str(card)` is rank then suit letter, or its name under `cards`. Twins are equal."""

    name: str
    rank: str
    suit: str | None
    symbolic: str = field(compare=False, repr=False)
    """Rank then suit symbol."""
    colour: str = field(compare=False, repr=False)
    text: str = field(default="", compare=False, repr=False)
    properties: dict[str, Property] = field(default_factory=dict, compare=False, repr=False)
    """Those that it is given under `cards`. A list of words is a tuple."""
    is_listed: bool = field(default=False, compare=False, repr=False)
    """It is written under `cards`."""

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"text": "", "properties": {}, "is_listed": False} | state)

    def __str__(self) -> str:
        return self.name


Plain = int | bool | str | Card | None
"""A value as Python sees it. Seats and teams are numbers; suits, ranks and words are text."""


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_VARIANT_SYMBOLS).casefold()


def as_json(value: Plain | list[Plain]) -> object:
    if isinstance(value, list):
        return [as_json(each) for each in value]
    return value.name if isinstance(value, Card) else value


class Notation:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        deck = setup.program.deck
        faces = []
        for face in deck.faces:
            rank, suit = deck.ranks[face.rank], deck.suits[face.suit] if face.suit >= 0 else None
            symbolic, colour = (rank + suit.symbol, suit.colour) if suit else (rank, "black")
            written = face.text, dict(face.properties), face.is_listed
            faces.append(
                Card(face.name, rank, suit.name if suit else None, symbolic, colour, *written)
            )
        self.cards = tuple(faces[face] for face in setup.pack)
        self._suits, self._ranks = tuple(suit.name for suit in deck.suits), deck.ranks
        # Later entries win: a card's own name before any other spelling, and the first of twins.
        numbered = list(enumerate(self.cards))[::-1]
        tens = [(at, card) for at, card in numbered if card.rank == "10" and card.suit]
        self._card_numbers = {
            **{folded("T" + name[2:]): at for at, c in tens for name in (c.name, c.symbolic)},
            **{folded(card.symbolic): at for at, card in numbered},
            **{folded(card.name): at for at, card in numbered},
        }
        firsts = {face: at for at, face in reversed(list(enumerate(setup.pack)))}
        self._listed = {
            CARD: {name: firsts[face] for name, face in deck.listed.items() if face in firsts},
            RANK: {name: deck.faces[face].rank for name, face in deck.listed.items()},
        }

    def words(self, kind: Type) -> tuple[str, ...]:
        if kind.kind is Kind.SUIT:
            return self._suits
        return self._ranks if kind.kind is Kind.RANK else kind.words

    def value(self, kind: Type, number: int) -> Plain:
        if kind.kind is Kind.TRUTH:
            return bool(number)
        if kind.may_be_none and number < 0:
            return None
        if kind.kind is Kind.CARD:
            return self.cards[number]
        words = self.words(kind)
        return words[number] if words else int(number)

    def values(self, kind: Type, words: list[int]) -> Plain | list[Plain]:
        """A list from its entries, or anything else from its one word."""
        if kind.is_list:
            return [self.value(kind.entry, word) for word in words]
        return self.value(kind, words[0])

    def read(self, kind: Type, typed: str) -> int | None:
        """The number for a typed word, if it spells a value of this type."""
        text = folded(typed)
        if (listed := self._listed.get(kind)) and as_typed(text) in listed:
            return listed[as_typed(text)]
        if kind == CARD:
            return self._card_numbers.get(text)
        if kind == TRUTH:
            return int(TRUTHS[text]) if text in TRUTHS else None
        if words := self.words(kind):
            spellings = [[folded(word)] for word in words]
            if kind == SUIT:
                for known, suit in zip(spellings, self._setup.program.deck.suits, strict=True):
                    known += [folded(suit.letter), folded(suit.symbol)]
            return next((at for at, known in enumerate(spellings) if text in known), None)
        if not re.fullmatch(r"-?[0-9]{1,19}", text) or abs(int(text)) > limits.LARGEST:
            return None
        size = universe(self._setup, kind) or 0
        return int(text) if kind == NUMBER or 0 <= int(text) < size else None


def word_for(value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
