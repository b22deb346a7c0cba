"""A game's tallies, cell by cell, in the order that they lie in the state block."""

from dataclasses import dataclass

from rulerun.model.setup import Setup
from rulerun.model.types import CARD, RANK, SUIT
from rulerun.model.values import Variable


@dataclass(frozen=True)
class Cell:
    name: str
    owner: int | None
    """The seat or team, if each has the tally."""
    key: str | None
    """The card, suit, rank or word, if it is kept by those."""


def faces_in(setup: Setup) -> list[int]:
    """One of each kind of card in the pack. Twins are counted together."""
    return list(dict.fromkeys(setup.pack))


def keys_of(setup: Setup, tally: Variable) -> tuple[str, ...]:
    deck = setup.program.deck
    if tally.by == CARD:
        return tuple(deck.faces[face].name for face in faces_in(setup))
    if tally.by == SUIT:
        return tuple(suit.name for suit in deck.suits)
    return deck.ranks if tally.by == RANK else tally.by.words if tally.by else ()


def cells(setup: Setup) -> list[Cell]:
    return [
        Cell(tally.name, owner if tally.per else None, key)
        for tally in setup.program.variables
        if tally.is_tally
        for owner in range(setup.owners(tally))
        for key in (keys_of(setup, tally) if tally.by else [None])
    ]
