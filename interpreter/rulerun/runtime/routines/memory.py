"""The fields and intrinsics that routines can name. `lower.layout` gives each field its size."""

from collections.abc import Callable
from typing import TypeVar


class State:
    """In the state block. Everything from `pc` on is the position; what is before it is history."""

    status: int
    steps: int
    decisions: int
    chances: int
    quiet: int
    """Passes through loops since the last chance or choice."""

    pc: int
    """The block to resume at."""
    subject: int
    """The seat to move, the zone to shuffle, or the dealer."""
    decision: int
    mask: list[int]
    """Each zone's cards, 63 to a word so that no word is negative. Ordered zones come first."""
    size: list[int]
    """By zone, and only if a mask takes several words."""
    place: list[int]
    """By card: its zone."""
    above: list[int]
    below: list[int]
    owner: list[int]
    face_up: list[int]
    """A mask."""
    word: list[int]
    """The whole block."""


class Scratch:
    step_limit: int
    work_left: int
    meter: int
    """Only where a hook has asked for it. See `Builder.meter`."""
    chance_key: int
    bot_key: int
    move_draw: int
    scripted: int
    script: list[int]
    cards: list[int]
    unplaced: list[int]
    undrawn: int
    draw_key: int
    """A shuffle under way: the cards that have no place yet, how many, and its generator."""
    rows: list[int]
    """The legal moves: the move's number in its decision, then a word or a mask for each choice."""
    ways: list[int]
    """By move of the decision: how many whole moves it offers."""
    offers: list[int]
    """By move: its first row or, if it is spread, the mask of the cards to choose from."""
    tiers: list[int]
    """By row: the first duty that it meets, or -1 if it is exempt."""
    family_rows: list[int]
    family_values: list[int]
    family_least: list[int]
    family_most: list[int]
    """By a family's first row: how many rows and values it has, and the sizes of its groups."""
    pool: list[int]
    groups: list[int]
    """The cards that counted groups are made from, and the counts of those groups."""
    chosen: list[int]
    automatic: int
    """Random seats make the moves, so the machine does not stop for a decision."""
    wanted: list[int]
    """By face: how many a refused move names in its group of cards. A shuffle borrows it."""
    scores: list[int]
    winners: list[int]
    playing: int
    results: list[int]
    tallies: list[int]
    """Those of each game of `playouts`, one game after another."""
    buckets: list[int]
    counts: list[int]
    snapshot: list[int]
    snapshot_loop: int
    word: list[int]


class Fixed:
    """Known when the routines are compiled."""

    players: int
    cards: int
    zones: int
    ordered: int
    words: int
    """In one mask."""
    over_mask_bits: int
    row: int
    has_families: int
    chosen_at: int
    rows_at: int
    """The addresses of those two fields of scratch."""
    counted: int
    """The most legal moves at one decision."""
    batch: int
    first_tally: int
    tallies: int
    tallied_games: int
    position: int
    state_size: int
    patience: int
    work: int
    events: int
    is_hooked: int
    has_twins: int
    keeps_owner: int
    keeps_facing: int
    has_goal: int
    highest_wins: int
    zone_owner: list[int]
    faces: int
    face: list[int]
    first_twin: list[int]
    """By face: its first card."""
    last_twin: list[int]
    each_card: list[int]
    has_one_stock: int
    """Every deal begins by gathering the cards in the same zone, which is nobody's."""
    lazy_stock: int
    """That zone if playouts draw its cards only as they are needed, or else -1."""
    all_in_stock: list[int]
    all_unowned: list[int]
    next_card: list[int]
    previous_card: list[int]
    whole_pack: list[int]
    combinations: list[int]
    """Entry `64 * k + n` is the number of ways to choose k of n, or 2**40 if that is less."""


state = State()
scratch = Scratch()
fixed = Fixed()


_Routine = TypeVar("_Routine")


def seldom(routine: _Routine) -> _Routine:
    """Marks a routine that is never worth writing into its callers."""
    return routine


# Intrinsics.
emit: Callable[..., None]
copy: Callable[[list[int], list[int], int], None]
"""To the first field from the second, so many words. Either may be `field[start:]`."""
clear: Callable[[list[int], int], None]
wrapping_add: Callable[[int, int], int]
wrapping_mul: Callable[[int, int], int]
shift_right: Callable[[int, int], int]
lowest_bit: Callable[[int], int]
bit_count: Callable[[int], int]

# Written by the lowering, for each game.
run: Callable[[], int]
"""Goes on to the next stop, and returns its status."""
list_decision: Callable[[int], int]
pick_decision: Callable[[int, int], None]
score: Callable[[], None]
last_readings: Callable[[], None]
"""Reads the gauges at the end of a game, once it has been judged."""

# Supplied by a build's hook.
on_transfer: Callable[[int, int, int, int], None]
"""A card is about to be laid in a zone, face up or not, and under or on top."""
