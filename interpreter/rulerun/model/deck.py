"""The kinds of card that a game has."""

from dataclasses import dataclass

from rulerun.diagnostics.source import Span
from rulerun.model.values import Local, Value


@dataclass(frozen=True)
class Suit:
    name: str
    letter: str
    symbol: str
    colour: str


@dataclass(frozen=True)
class Face:
    """What is printed on a card. Identical cards share one."""

    name: str
    rank: int
    suit: int
    """-1 for a card of no suit."""
    part: int


@dataclass(frozen=True)
class Deck:
    suits: tuple[Suit, ...]
    ranks: tuple[str, ...]
    faces: tuple[Face, ...]
    """In pack order: part by part, suit by suit, from the lowest rank up."""
    damaged: bool
    rank_spans: dict[str, Span]
    suit_spans: dict[str, Span]
    copies: tuple[Value | None, ...] = ()
    """For each part."""
    without: Value | None = None
    card: Local | None = None
    """What `copies` and `without` call the card that they are asked about."""
