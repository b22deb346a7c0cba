"""The fields that the observer can name. `observing.hook` sizes them, and `observing.plan` has
the tables. A *viewer* is a seat or, with the number after the last seat's, an onlooker.
"""

from collections.abc import Callable
from enum import IntEnum


class Way(IntEnum):
    """How a choice is broken into actions."""

    ONE = 0
    GROUP = 1
    AMOUNT = 2


class Told(IntEnum):
    """What other seats hear of a choice."""

    NOTHING = 0
    CARDS_IN_SIGHT = 1
    ALL = 2


class Found(IntEnum):
    """What some actions come to."""

    ILLEGAL = 0
    BEGUN = 1
    WHOLE = 2


class Table:
    """What is kept of a game besides its state block. A *record* is the two, end to end."""

    number: int
    chance_key: int
    begun_count: int
    begun: list[int]
    """The actions of a move that is not yet whole."""
    last_seen: list[int]
    """By viewer, and by card as observations number them: one more than its zone, or 0."""
    last_shape: list[int]
    """By seat: one more than the shape of its last move in this deal, or 0."""
    is_hidden: list[int]
    last_row: list[int]
    named: list[int]
    """By viewer and seat: the mask of the cards of that move that the viewer has seen."""


class Walk:
    """Working room."""

    at: int
    """How many of the actions begun have been matched."""
    is_open: int
    mask: int
    """The byte at which the next legal actions are marked."""
    out: int
    """The float at which an observation begins."""
    mover: int
    unsighted: list[int]
    """The cards that the move under way names, and has yet to move or turn."""
    is_shown_to: list[int]
    peek_card: int
    """One more than a card. Just before it moves, the game is saved in `peek`."""
    row: int
    """Of a batch: the game that is being stepped."""
    record: list[int]
    legal: list[int]
    peek: list[int]
    observation: list[int]


class Rows:
    """Where a batch's arrays begin, in words, each with a row for each game."""

    size: int
    seed: int
    before: int
    after: int
    actions: int
    observations: int
    masks: int
    to_move: int
    numbers: int
    rewards: int
    statuses: int


class Plan:
    viewers: int
    actions: int
    kinds: int
    """Of card."""
    size: int
    table_at: int
    table_size: int
    packed_size: int
    record_at: int
    legal_at: int
    peek_at: int
    observation_at: int
    least: int
    most: int
    """The bounds of a score."""
    most_redeals: int
    has_marks: int
    seat_at: int
    to_move_at: int
    begun_at: int
    last_move_at: int
    words: int
    """How many there are in a row of `last_move`."""
    numeric_words: int
    kind: list[int]
    """By card."""
    sees: list[int]
    """By viewer and zone."""
    size_at: list[int]
    cards_at: list[int]
    depth_at: list[int]
    seen_at: list[int]
    """By zone: where its row of each part begins, or 0 if it has none."""
    phase_at: list[int]
    first_shape: list[int]
    """By decision. Shapes are the moves of all decisions, end to end."""
    first_choice: list[int]
    name_action: list[int]
    name_word: list[int]
    is_secret: list[int]
    is_spread: list[int]
    counted: list[int]
    """By shape. `counted` is a choice or -1, and choices too go end to end."""
    way: list[int]
    told: list[int]
    offset: list[int]
    exact: list[int]
    done: list[int]
    is_dense: list[int]
    first_value: list[int]
    """By choice. Its values come in order, or for an amount its digits."""
    value: list[int]
    action: list[int]
    word: list[int]
    """By value."""
    numeric_value: list[int]
    numeric_word: list[int]
    """The words of `last_move` that are numbers, which an amount may happen to be."""


table = Table()
walk = Walk()
rows = Rows()
plan = Plan()

# Written by `observing.kernels`. Addresses count floats or bytes from the start of scratch.
put_float: Callable[[int, int], None]
add_one: Callable[[int], None]
put_byte: Callable[[int], None]
clear_bytes: Callable[[int, int], None]
pack_record: Callable[[int], None]
unpack_record: Callable[[int], None]
"""To and from a word of scratch."""

# Written by `observing.values`, for each game.
write_values: Callable[[int], None]
write_marks: Callable[[int, int, int, int], None]
"""For a viewer: those of a card, which lies at this position in this zone."""
compare_marks: Callable[[int, int, int, int], int]
"""For a viewer and a zone: below 0 if the first of two cards goes before the second."""
