"""What kind of thing a fact is about. The engine runs this module too, to write the facts."""

from enum import IntEnum


class Fact(IntEnum):
    """Each has up to three numbers in its key, and a value. A card's value is its face."""

    TRANSFER = 0
    """`from zone, to zone, 2 * under + face up`; the card, or -1 if it is unseen."""
    SHUFFLE = 1
    """`zone`; one of its cards, from the top down. Only if the zone is seen."""
    TURN = 2
    """`zone, face up`; the card."""
    SHOW = 3
    """`zone`; the card, or -1 if it is unseen."""
    SET = 4
    """`variable, cell`; one entry of its value."""
    SAY = 5
    """`wording, gap`; one entry of what fills the gap."""
    END = 6
    """Closes a `SAY`, with its wording, or a list that is `SET`."""
    DEAL = 7
    """`is over`; the dealer, when it begins."""
    SCORE = 8
    """`seat`; its final score."""
    LEGAL = 9
    """How many legal moves the seat has now."""
    MARK = 10
    """`mark_place(...), zone`; the card, or -1 if it is unseen; then each entry of the value."""


class Word(IntEnum):
    """What a word of a move's row holds. Word `k` of a group's mask is `GROUP + k`."""

    UNUSED = 0
    NUMBER = 1
    CARD = 2
    GROUP = 3


def mark_place(variable: int, position: int) -> int:
    return variable + 65536 * position


def fact_key(kind: int, first: int, second: int, third: int) -> int:
    return kind + 16 * (third + 4 * (second + 65536 * first))
