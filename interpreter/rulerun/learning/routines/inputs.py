"""Turns what the seat to move knows into inputs: rows of the weights, to be added up.

Each routine takes the first row of a block that `learning.describing` has set aside for it, and
`learning.blocks` says how large that must be. Seats count from the seat to move.
"""

from rulerun.learning.routines.memory import Role, Size, mind, net, plan
from rulerun.runtime.routines.cards import is_face_up
from rulerun.runtime.routines.memory import (
    bit_count,
    clear,
    fixed,
    lowest_bit,
    scratch,
    shift_right,
    state,
)


def row_of(number: int) -> int:
    return number & (plan.rows - 1) if plan.wraps else number


def add_input(number: int) -> None:
    net.input[net.inputs] = row_of(number)
    net.inputs += net.inputs < Size.INPUTS - 1


def within(number: int, size: int) -> int:
    return 0 if number < 0 else number if number < size else size - 1


def small_input(block: int, number: int, size: int) -> None:
    add_input(block + within(number, size))


def band_of(number: int) -> int:
    """From 0 to 95: each number from 0 to 31, then four bands to an octave, then those below 0."""
    size = number if number >= 0 else -1 - number
    band = size
    if size >= 32:
        band = 16
        while size >= 8:
            size = shift_right(size, 1)
            band += 4
        band = band + size if band + size < 64 else 63
    return band if number >= 0 else 64 + shift_right(band, 1)


def number_input(block: int, number: int) -> None:
    add_input(block + band_of(number))


def number_inputs(block: int, number: int) -> None:
    """With the wide band, what is learnt of one number carries over to its neighbours."""
    band = band_of(number)
    add_input(block + band)
    add_input(block + 96 + shift_right(band, 2))


def after_mover(seat: int) -> int:
    return seat - mind.seat + (fixed.players if seat < mind.seat else 0)


def seat_input(block: int, seat: int) -> None:
    places = after_mover(seat)
    add_input(block + (fixed.players if seat < 0 else places))


def team_input(block: int, team: int) -> None:
    add_input(block + (plan.teams if team < 0 else (team - mind.seat) % plan.teams))


def framed(suit: int) -> int:
    return plan.framed_suit[mind.frame * plan.suits + suit]


def suit_input(block: int, suit: int) -> None:
    add_input(block + framed(suit + 1))


def face_input(block: int, card: int) -> None:
    if card >= 0:
        add_input(block + plan.framed_face[mind.frame * fixed.faces + fixed.face[card]])


def size_of(zone: int) -> int:
    return bit_count(state.mask[zone]) if fixed.words == 1 else state.size[zone]


def is_seen(card: int) -> int:
    is_open = shift_right(plan.seers[state.place[card]], mind.seat) & 1
    return is_open | is_face_up(card)


def seen_end(zone: int, is_top: int) -> int:
    """The top or bottom card of an ordered zone, or -1 if it is empty or that card is hidden."""
    card = state.below[fixed.cards + zone] if is_top else state.above[fixed.cards + zone]
    if card >= fixed.cards:
        return -1
    seen = is_seen(card)
    return card if seen else -1


def begin_position(frame: int) -> None:
    mind.seat = state.subject
    mind.frame = frame + 1
    mind.landmarks = 0


def belief_inputs(block: int) -> None:
    """Where the seat believes each card to be. It also sums up which are its own, and which out."""
    clear(mind.own, plan.suits)
    clear(mind.out, plan.suits)
    clear(mind.own_count, plan.ranks)
    clear(mind.out_count, plan.ranks)
    if fixed.has_twins:
        clear(mind.last_face, plan.views)
    places = mind.seat * fixed.cards
    views = mind.seat * fixed.zones
    faces = mind.frame * fixed.faces
    for card in range(fixed.cards):
        view = plan.view[views + mind.place[places + card]]
        role = plan.role[view]
        rank = plan.rank[card]
        mind.own[plan.suit[card]] |= (role == Role.OWN) << rank
        mind.out[plan.suit[card]] |= (role == Role.OUT) << rank
        mind.own_count[rank] += role == Role.OWN
        mind.out_count[rank] += role == Role.OUT
        face = fixed.face[card]
        number = (view - 1) * fixed.faces + plan.framed_face[faces + face]
        if fixed.has_twins:
            mind.copies[view] = mind.copies[view] + 1 if mind.last_face[view] == face + 1 else 1
            mind.last_face[view] = face + 1
            level = plan.level[mind.copies[view]]
            if view != 0 and level >= 0:
                add_input(block + number * Size.COPIES + level)
        else:
            net.input[net.inputs] = row_of(block + number)
            net.inputs += (view != 0) & (net.inputs < Size.INPUTS - 1)


def hand_inputs(block: int) -> None:
    """How many of the seat's own cards there are of each suit, and of each rank."""
    mind.own_ranks = 0
    mind.out_ranks = 0
    for suit in range(plan.suits):
        mind.own_ranks |= mind.own[suit]
        mind.out_ranks |= mind.out[suit]
        if mind.own[suit] != 0:
            small_input(block + 8 * framed(suit), bit_count(mind.own[suit]) - 1, 8)
    ranks = mind.own_ranks
    while ranks != 0:
        rank = lowest_bit(ranks)
        small_input(block + 8 * plan.suits + 4 * rank, mind.own_count[rank] - 1, 4)
        ranks &= ranks - 1


def size_inputs(block: int) -> None:
    for zone in range(fixed.zones):
        number = plan.sized[mind.seat * fixed.zones + zone]
        size = size_of(zone)
        if number >= 0 and size > 0:
            add_input(block + number * Size.PILE + plan.pile[size])


def lacking_inputs(block: int) -> None:
    clear(mind.lacking, plan.suits)
    for seat in range(fixed.players):
        places = after_mover(seat)
        suits = mind.lacks[seat] if places != 0 else 0
        while suits != 0:
            suit = lowest_bit(suits)
            add_input(block + places * plan.suits + framed(suit))
            mind.lacking[suit] |= 1 << places - 1 if places <= 3 else 0
            suits &= suits - 1


def told_inputs(block: int) -> None:
    """Each move that is remembered, as the last one, one of this decision, or an earlier one."""
    for back in range(mind.told if mind.told < Size.TOLD else Size.TOLD):
        at = (mind.told - 1 - back) & (Size.TOLD - 1)
        age = 0 if back == 0 else 1 if mind.told_decision[at] == state.decision else 2
        who = within(after_mover(mind.told_seat[at]), 4)
        number = (age * 4 + who) * plan.names * Size.TOLD + mind.told_key[at]
        add_input(block + number)
        if mind.told_suit[at] != 0:
            number = (age * 4 + who) * plan.suits + framed(mind.told_suit[at])
            add_input(block + 12 * plan.names * Size.TOLD + number)


def landmark_inputs(block: int, card: int) -> None:
    """A card that matters, such as the top of a pile, and who laid it if all saw that."""
    mind.landmark[mind.landmarks] = card
    mind.landmarks += 1
    if card >= 0:
        face_input(block, card)
        if plan.is_public_pile[state.place[card]] and not fixed.has_twins:
            seat_input(block + fixed.faces, mind.laid_by[card])


def relation_input(block: int, card: int, other: int) -> None:
    """Whether two cards are of one suit, and how their ranks compare."""
    if other >= 0:
        gap = within(plan.rank[card] - plan.rank[other] + 3, 7)
        add_input(block + 2 * gap + (plan.suit[card] == plan.suit[other]))
    else:
        add_input(block + 14)


def card_inputs(block: int, card: int) -> None:
    """A card that a move names, beside the seat's own cards, those out, and the landmarks."""
    suit = plan.suit[card]
    rank = plan.rank[card]
    own = mind.own[suit]
    out = mind.out[suit]
    lower = (1 << rank) - 1
    higher = -1 - lower - (1 << rank)
    add_input(block + 4 * within(bit_count(own & higher), 4) + within(bit_count(own & lower), 4))
    small_input(block + 16, bit_count(out & higher), 8)
    small_input(block + 24, bit_count(out & lower), 8)
    add_input(block + 32 + 4 * within(mind.own_count[rank], 5) + within(mind.out_count[rank], 4))
    near = shift_right(own & lower, rank - 2) if rank >= 2 else (own & lower) << 2 - rank
    add_input(block + 52 + near + 4 * (shift_right(own, rank + 1) & 3))
    small_input(block + 68, bit_count(mind.own_ranks & lower), 8)
    small_input(block + 76, bit_count(mind.out_ranks & higher), 8)
    add_input(block + 84 + mind.lacking[suit])
    for at in range(mind.landmarks):
        relation_input(block + 92 + 15 * at, card, mind.landmark[at])
    block += 92 + 15 * Size.LANDMARKS
    add_input(block + rank)
    add_input(block + plan.ranks + framed(suit))
    face_input(block + plan.ranks + plan.suits, card)


def pairing_inputs(block: int, card: int) -> None:
    """In a small hand, the card's rank with each rank that is held."""
    ranks = mind.own_ranks if bit_count(mind.own_ranks) <= 6 else 0
    while ranks != 0:
        add_input(block + plan.rank[card] * plan.ranks + lowest_bit(ranks))
        ranks &= ranks - 1


def group_inputs(block: int, offset: int) -> int:
    """The ranks of a move's group, and their number. Returns the card that stands for it, or -1."""
    count = 0
    highest = -1
    for word in range(fixed.words):
        cards = scratch.chosen[offset + word]
        while cards != 0:
            card = 63 * word + lowest_bit(cards)
            if count < 8:
                add_input(block + 16 + plan.rank[card])
            if highest < 0 or plan.rank[card] >= plan.rank[highest]:
                highest = card
            count += 1
            cards &= cards - 1
    small_input(block, count, 16)
    return highest


def gap_to_pile(first: int, suit: int, rank: int) -> int:
    """From 0 to 4: a rank against the size of its suit's pile. 2 is the next that it needs."""
    return within(rank - size_of(first + suit) + 2, 5)


def pile_inputs(block: int, first: int, suit: int, rank: int) -> None:
    """A card against the piles that go by suit. Its suit or its rank may be unknown, as -1."""
    if rank >= 0 and suit >= 0:
        add_input(block + gap_to_pile(first, suit, rank))
    elif rank >= 0:
        ready = 0
        past = 0
        for each in range(plan.suits - 1):
            gap = gap_to_pile(first, each, rank)
            ready += gap == 2
            past += gap < 2
        add_input(block + 5 + 6 * within(ready, 6) + within(past, 6))
    elif suit >= 0:
        small_input(block + 41, size_of(first + suit), 8)
