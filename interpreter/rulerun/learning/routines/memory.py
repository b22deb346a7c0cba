"""The fields that the learner can name. `learning.hook` sizes them.

Fractions are fixed-point numbers, in which `ONE` stands for 1. Suits are numbered from 1 here,
and 0 is no suit.
"""

from collections.abc import Callable
from enum import IntEnum


class Size(IntEnum):
    ONE = 1 << 16
    NUMBER = 120
    """The inputs of a number: 96 narrow bands, and 24 wide ones."""
    COPIES = 6
    """The levels at which twins in one zone are counted."""
    PILE = 24
    """The inputs of a zone's size."""
    TOLD = 16
    """How many moves are remembered, and how many values of their choices are told apart."""
    LANDMARKS = 6
    OPTIONS = 512
    """The most that are weighed for one choice."""
    AMOUNTS = 8
    CHOICES = 1024
    """The most that wait to be learnt from. `WEIGHED` and `INPUTS` are the room for theirs."""
    WEIGHED = 8192
    INPUTS = 1 << 18


class Role(IntEnum):
    """What a zone is to a seat."""

    ASIDE = 0
    OWN = 1
    OUT = 2
    """Its cards may yet be played by others."""


class Tag(IntEnum):
    """What an option is, if it is not a card to add to a group or a size of an amount."""

    WHOLE = -1
    GROUP = -2
    """A move whose group of cards is still to be put together."""
    DONE = -3
    """The group is complete as it is."""


class Vector(IntEnum):
    ZERO = 0
    POSITION = 1
    SUM = 2
    CRITIC = 3
    """One for each choice, and then one for each option."""
    OPTION = 3 + Size.CHOICES


class Mind:
    """What the seats remember of this deal. It depends only on what each has seen."""

    place: list[int]
    """By seat and card: the zone where the seat last saw it go. Among twins, any one will do."""
    laid_by: list[int]
    """By card: whose zone it came from, or -1."""
    lacks: list[int]
    """By seat: the suits that it has failed to follow, as a mask."""
    told: int
    told_seat: list[int]
    told_key: list[int]
    told_suit: list[int]
    told_decision: list[int]
    """The last moves made aloud, in a ring."""

    # From here on it is about the seat to move, and is worked out for each choice.
    seat: int
    frame: int
    """The suit that is renamed as the first, so that one set of weights serves any of them."""
    own: list[int]
    out: list[int]
    """By suit: a mask of ranks."""
    own_ranks: int
    out_ranks: int
    own_count: list[int]
    out_count: list[int]
    """By rank."""
    lacking: list[int]
    """By suit: which of the next three seats have failed to follow it."""
    last_face: list[int]
    copies: list[int]
    """By view of a zone, while twins are counted."""
    landmarks: int
    landmark: list[int]
    """The cards that a move's card is compared with, or -1."""
    tag: int
    """A `Tag`, a card or the number of an amount: that of the option being described."""


class Net:
    input: list[int]
    inputs: int
    """Rows of the weights, for every choice and option that waits."""
    offered: int
    offer_row: list[int]
    offer_tag: list[int]
    offer_family: list[int]
    offer_prior: list[int]
    """The options of the choice in hand."""
    pool: list[int]
    draws: int
    """How many choices this move has taken."""
    flatness: int
    """If it is not 0, logits are divided by it before a choice is drawn."""
    path: int
    """Each choice multiplies it by its chance."""
    seated: int
    """A mask of the seats that the policy plays in `playouts`."""

    sharpness: int
    highest: int
    """The highest logit among the options."""
    weighed: int
    first: list[int]
    end: list[int]
    head: list[int]
    logit: list[int]
    chance: list[int]
    """By option weighed: its inputs, the row that gives its logit, and its probability."""


class Lesson:
    """The choices made since the weights last learnt from any, and how they are to learn."""

    is_on: int
    choices: int
    seat: list[int]
    move: list[int]
    decision: list[int]
    first: list[int]
    end: list[int]
    first_option: list[int]
    options: list[int]
    taken: list[int]
    strayed: list[int]
    value: list[int]
    reward: list[int]
    """By choice. The reward is all that its seat gained before its next."""

    latest: list[int]
    """By seat: its last choice, or -1."""
    score: list[int]
    outlook: list[int]
    """By seat, while choices are gone through backward: what the rest of the deal was worth."""
    swing: int
    stakes: int
    """How far scores have moved in this deal, and 256 times how far they usually do."""
    surprise: list[int]
    """By decision: how far outcomes usually lie from what the critic expects."""
    seed: int
    games: int
    deals: int
    is_playing: int
    is_dealt_out: int
    deal_began: int
    calm_until: int
    is_straying: int
    """The choice in hand was made to try something, and not as the policy would."""
    learnt: int
    """Choices since the last step of the weights."""
    decisions: int

    rate: int
    decay: int
    entropy: int
    exploring: int
    trying: int
    discount: int
    trace: int
    batch: int
    """See `learning.recipe`."""


class Plan:
    """Known when the routines are compiled."""

    rows: int
    """Of the policy's weights. As many of the critic's follow."""
    wraps: int
    """There are more inputs than rows, so some share."""
    row_words: int
    weights_at: int
    suits: int
    ranks: int
    views: int
    teams: int
    sides: int
    stock: int
    decisions: int
    longest_deal: int
    has_match: int
    suit: list[int]
    rank: list[int]
    """By card."""
    twins: list[int]
    """By face."""
    level: list[int]
    """By how many twins have been counted: which input that sets, or -1."""
    pile: list[int]
    """By the size of a zone."""
    framed_suit: list[int]
    framed_face: list[int]
    """By frame, and then by suit or face."""
    seers: list[int]
    """By zone: a mask of the seats that see it."""
    is_public_pile: list[int]
    view: list[int]
    """By seat and zone: whose it is, counting from that seat, and which. 0 is not knowing."""
    role: list[int]
    """By view."""
    sized: list[int]
    """By seat and zone: the number of its size among the inputs, or -1."""
    forgotten: list[int]
    is_valued: list[int]
    """By decision: the net gives what its options are worth, and not their logits."""
    first_shape: list[int]
    """By decision, and once more for the end."""
    names: int
    weight: list[int]
    group_at: list[int]
    group_size: list[int]
    amount_at: list[int]
    told_name: list[int]
    told_value_at: list[int]
    told_seat_at: list[int]
    told_suit_at: list[int]
    """By shape. Offsets in a row are 0 for none, and a name is -1 if the move is not noted."""
    exponential: list[int]
    """Entry n is e to the power of -n/128."""


mind = Mind()
net = Net()
lesson = Lesson()
plan = Plan()

# Written by `learning.describing`, for each game.
describe_position: Callable[[int], None]
describe_option: Callable[[int], int]
"""Each takes the decision, and adds inputs. The second returns the row that gives the logit."""

# Written by `learning.kernels`, which says what they do.
sum_rows: Callable[[int, int, int, int, int], None]
output: Callable[[int, int], int]
pass_back: Callable[[int, int, int], None]
credit_rows: Callable[[int, int, int, int], None]
step_weights: Callable[[int, int], None]
