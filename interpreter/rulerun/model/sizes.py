"""How many values a type has, and how much room a value takes."""

from rulerun.diagnostics import limits
from rulerun.model.setup import Basis
from rulerun.model.types import Kind, Type
from rulerun.model.values import Variable

MASK_BITS = 63
"""The cards to one word of a mask, so that no word is negative."""
OVER_MASK_BITS = 2**16 // MASK_BITS + 1
"""Multiplying a card by this and dropping 16 bits finds its word, more quickly than dividing."""


def mask_words(setup: Basis) -> int:
    return -(-len(setup.pack) // MASK_BITS)


def universe(setup: Basis, kind: Type) -> int | None:
    """How many values a type has, but for `none`."""
    deck = setup.program.deck
    if kind.kind is Kind.CARD:
        return len(setup.pack)
    if kind.kind is Kind.TEAM:
        return setup.teams
    sizes = {
        Kind.SEAT: setup.players,
        Kind.SUIT: len(deck.suits),
        Kind.RANK: len(deck.ranks),
        Kind.TRUTH: 2,
    }
    return len(kind.words) or sizes.get(kind.kind)


def variable_room(setup: Basis, variable: Variable) -> int:
    """Every card has a mark, so a list there has room only for each value once."""
    room = list_room(setup, variable.type)
    return (universe(setup, variable.type.entry) or room) if variable.is_mark else room


def list_room(setup: Basis, kind: Type) -> int:
    """How many entries a list that can change has room for."""
    if kind.entry.kind is Kind.SEAT:
        return setup.players
    return (
        len(setup.pack)
        if kind.entry.kind is Kind.CARD
        else max(limits.LEAST_LIST_ROOM, len(setup.pack))
    )
