"""Moving cards.

Every zone has a mask of its cards. An ordered one is also a ring of links, closed by a node of its
own numbered `fixed.cards + zone`, so no operation on it shifts anything or tests for an end.
"""

from rulerun.runtime.events import Event
from rulerun.runtime.routines.memory import (
    bit_count,
    clear,
    copy,
    emit,
    fixed,
    lowest_bit,
    on_transfer,
    scratch,
    shift_right,
    state,
)


def word_of(card: int) -> int:
    return 0 if fixed.words == 1 else shift_right(card * fixed.over_mask_bits, 16)


def bit_of(card: int) -> int:
    """In the card's word of a mask."""
    return 1 << card - 63 * word_of(card)


def flip_bit(zone: int, card: int, change: int) -> None:
    word = zone * fixed.words + word_of(card)
    state.mask[word] ^= bit_of(card)
    if fixed.words > 1:
        state.size[zone] += change


def is_face_up(card: int) -> int:
    if fixed.keeps_facing:
        return state.face_up[word_of(card)] & bit_of(card) != 0
    return 0


def turn_card(card: int, face_up: int) -> None:
    word = word_of(card)
    bit = bit_of(card)
    state.face_up[word] = state.face_up[word] | bit if face_up else state.face_up[word] & (-1 ^ bit)


def turn_down(zone: int) -> None:
    if fixed.keeps_facing:
        for word in range(fixed.words):
            state.face_up[word] &= -1 ^ state.mask[zone * fixed.words + word]


def join(lower: int, upper: int) -> None:
    state.above[lower] = upper
    state.below[upper] = lower


def lift(card: int, zone: int, is_ordered: int) -> None:
    flip_bit(zone, card, -1)
    if is_ordered:
        join(state.below[card], state.above[card])


def lay(card: int, zone: int, face_up: int, under: int) -> None:
    """Puts a lifted card in a zone. Linking it in is left to the caller."""
    if fixed.events:
        emit(Event.TRANSFER, card, state.place[card], zone, is_face_up(card), face_up, under)
    if fixed.is_hooked:
        on_transfer(card, zone, face_up, under)
    state.place[card] = zone
    flip_bit(zone, card, 1)
    if fixed.keeps_owner:
        owner = fixed.zone_owner[zone]
        state.owner[card] = owner if owner >= 0 else state.owner[card]
    if fixed.keeps_facing:
        turn_card(card, face_up)


def link(card: int, onto: int) -> None:
    join(card, state.above[onto])
    join(onto, card)


def add_card(card: int, zone: int, is_ordered: int, under: int, face_up: int) -> None:
    lay(card, zone, face_up, under)
    if is_ordered and under:
        link(card, fixed.cards + zone)
    elif is_ordered:
        join(state.below[fixed.cards + zone], card)
        join(card, fixed.cards + zone)


def transfer(card: int, zone: int, is_ordered: int, under: int, face_up: int) -> None:
    source = state.place[card]
    lift(card, source, source < fixed.ordered)
    add_card(card, zone, is_ordered, under, face_up)


def take_top(zone: int, is_ordered: int) -> int:
    if is_ordered:
        card = state.below[fixed.cards + zone]
        join(state.below[card], fixed.cards + zone)
    else:
        card = scratch.cards[list_zone(zone) - 1]
    flip_bit(zone, card, -1)
    return card


def pour(source: int, zone: int) -> None:
    """Moves all of an ordered zone face down to one without order, where nobody is to be told."""
    ring = fixed.cards + source
    owner = fixed.zone_owner[zone]
    card = state.above[ring]
    while card < fixed.cards:
        state.place[card] = zone
        state.below[card] = ring  # As `lift` would leave it, since it is part of the position.
        if fixed.keeps_owner:
            state.owner[card] = owner if owner >= 0 else state.owner[card]
        card = state.above[card]
    join(ring, ring)
    turn_down(source)
    for word in range(fixed.words):
        state.mask[zone * fixed.words + word] |= state.mask[source * fixed.words + word]
        state.mask[source * fixed.words + word] = 0
    if fixed.words > 1:
        state.size[zone] += state.size[source]
        state.size[source] = 0


def position_of(card: int) -> int:
    """From 1 at the top of an ordered zone. In any other it is 0."""
    position = 0
    if state.place[card] < fixed.ordered:
        while card < fixed.cards:
            card = state.above[card]
            position += 1
    return position


def swap_cards(first: int, second: int) -> None:
    if first == second:
        return
    if state.place[first] < fixed.ordered and state.below[first] == second:
        upper = first
        first = second
        second = upper
    first_zone = state.place[first]
    second_zone = state.place[second]
    under_first = state.below[first]
    under_second = state.below[second]
    lift(first, first_zone, first_zone < fixed.ordered)
    lift(second, second_zone, second_zone < fixed.ordered)
    lay(second, first_zone, 0, 0)
    lay(first, second_zone, 0, 0)
    if first_zone < fixed.ordered:
        link(second, under_first)
    if second_zone < fixed.ordered:
        link(first, second if under_second == first else under_second)


def list_zone(zone: int) -> int:
    """Writes a zone's cards to `scratch.cards`, bottom first, and returns how many."""
    count = 0
    if zone < fixed.ordered:
        # From both ends at once, since each link has to wait for the one before it.
        count = state.size[zone] if fixed.words > 1 else bit_count(state.mask[zone])
        lower = fixed.cards + zone
        upper = lower
        for index in range((count + 1) // 2):
            lower = state.above[lower]
            upper = state.below[upper]
            scratch.cards[index] = lower
            scratch.cards[count - 1 - index] = upper
    else:
        for word in range(fixed.words):
            bits = state.mask[zone * fixed.words + word]
            while bits != 0:
                scratch.cards[count] = word * 63 + lowest_bit(bits)
                count += 1
                bits &= bits - 1
    return count


def restack(zone: int, count: int) -> None:
    """Makes an ordered zone of the first `count` of `scratch.cards`, face down."""
    lower = fixed.cards + zone
    for index in range(count):
        card = scratch.cards[index]
        join(lower, card)
        lower = card
    join(lower, fixed.cards + zone)
    turn_down(zone)


def clear_zones() -> None:
    for zone in range(fixed.ordered):
        join(fixed.cards + zone, fixed.cards + zone)
    clear(state.mask, fixed.zones * fixed.words)
    if fixed.words > 1:
        clear(state.size, fixed.zones)


def gather(zone: int) -> None:
    """Puts every card in an ordered zone, in pack order from the bottom up."""
    clear_zones()
    scratch.undrawn = 0
    owner = fixed.zone_owner[zone]
    copy(state.above, fixed.next_card, fixed.cards)
    copy(state.below, fixed.previous_card, fixed.cards)
    if fixed.keeps_facing:
        clear(state.face_up, fixed.words)
    if fixed.has_one_stock:
        copy(state.place, fixed.all_in_stock, fixed.cards)
        if fixed.keeps_owner:
            copy(state.owner, fixed.all_unowned, fixed.cards)
    else:
        for card in range(fixed.cards):
            state.place[card] = zone
            if fixed.keeps_owner:
                state.owner[card] = owner
    join(fixed.cards + zone, 0)
    join(fixed.cards - 1, fixed.cards + zone)
    for word in range(fixed.words):
        state.mask[zone * fixed.words + word] = fixed.whole_pack[word]
    if fixed.words > 1:
        state.size[zone] = fixed.cards
