"""The keys of a variable that has several values, and a game's tallies cell by cell."""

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


def keys_of(setup: Setup, variable: Variable) -> tuple[str, ...]:
    deck, by = setup.program.deck, variable.by
    if by == CARD:
        faces = setup.pack if variable.is_mark else faces_in(setup)
        return tuple(deck.faces[face].name for face in faces)
    if by == SUIT:
        return tuple(suit.name for suit in deck.suits)
    return deck.ranks if by == RANK else by.words if by else ()


def key_count(setup: Setup, variable: Variable) -> int:
    """How many values each owner has. They lie together, so a *cell* is `owner * count + key`."""
    if variable.is_mark:
        return len(setup.pack)
    return len(keys_of(setup, variable)) if variable.by else 1


def cells(setup: Setup) -> list[Cell]:
    """In the order that they lie in the state block."""
    return [
        Cell(tally.name, owner if tally.per else None, key)
        for tally in setup.program.variables
        if tally.is_tally
        for owner in range(setup.owners(tally))
        for key in (keys_of(setup, tally) if tally.by else [None])
    ]
