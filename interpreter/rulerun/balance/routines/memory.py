"""The fields that the watcher can name. `balance.hook` sizes them."""

from enum import IntEnum


class Unit(IntEnum):
    WIN = 720_720
    """What one win counts as, so that sides which tie can share it."""
    SLIPS = 8
    """A careless seat's slips are counted in so many moves."""


class Sums:
    """Over the games so far. A lead is over the table's mean, times the number of players."""

    games: int
    finished: int
    length: int
    deals: int
    stakes: int
    """The size of every seat's lead, in every deal."""
    score: int
    swing: int
    """Seat 0's final score, and how far that is from the game before's."""
    careful_wins: int
    careful_lead: int
    """Of the side that makes no slips."""
    seat_wins: list[int]
    dealer_wins: list[int]
    dealer_leads: list[int]
    """By seat, or by place from the dealer."""
    tallies: list[int]
    card_wins: list[int]
    card_spread: list[int]
    """By face: how many more a seat took than the mean, times its win of the deal, or squared."""
    offered: list[int]
    chosen: list[int]
    """By kind of move. See `balance.kinds`."""


class Watch:
    slips: int
    """How often the other sides move at random."""
    careful: int
    """A side, or -1."""
    first_dealer: int
    dealer: int
    """-1 before the first deal."""
    base: list[int]
    ending: list[int]
    """By seat: its score when the deal began, and when it ended."""
    last_score: int
    taker: list[int]
    """By card: the first seat that it came to in this deal, or -1."""
    copies: list[int]
    """By face and seat."""
    kept: list[int]
    """The move that is being counted."""
    count: int
    listed: list[int]
    """The kinds of move on offer."""


class Setting:
    """Known when the routines are compiled."""

    sides: int
    has_choices: int
    split_at: list[int]
    card_at: list[int]
    """By shape: where its row has the choice that splits its kind, and a listed card. Or 0."""
    first_kind: list[int]
    """By shape, and once more for the end: its part of the next two."""
    value: list[int]
    kind: list[int]
    first_pick: list[int]
    """By shape: the kind that is its move with the first face."""


sums = Sums()
watch = Watch()
setting = Setting()
