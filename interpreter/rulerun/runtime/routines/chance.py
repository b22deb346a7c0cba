"""The generator, the shuffle and the lot. docs/architecture.md specifies the generator."""

from rulerun.runtime.events import Event, Status
from rulerun.runtime.routines.cards import flip_bit, join, list_zone, take_top, turn_down
from rulerun.runtime.routines.memory import (
    copy,
    emit,
    fixed,
    scratch,
    seldom,
    shift_right,
    state,
    wrapping_add,
    wrapping_mul,
)


def scrambled(word: int) -> int:
    word = wrapping_mul(word ^ shift_right(word, 30), 0xBF58476D1CE4E5B9)
    word = wrapping_mul(word ^ shift_right(word, 27), 0x94D049BB133111EB)
    return word ^ shift_right(word, 31)


def split(key: int, index: int) -> int:
    """Output `index`, from 0, of SplitMix64 (Steele, Lea and Flood) seeded with `key`."""
    return scrambled(wrapping_add(key, wrapping_mul(wrapping_add(index, 1), 0x9E3779B97F4A7C15)))


def below(word: int, bound: int) -> int:
    """Scales a word's top 46 bits to 0..bound-1. No bound is over 2**17, so nothing overflows."""
    return shift_right(shift_right(word, 18) * bound, 46)


def far_below(word: int, bound: int) -> int:
    """Like `below`, for a bound of any size. A word that would favour low numbers is redrawn."""
    if bound <= 1 << 17:
        return below(word, bound)
    while shift_right(word, 1) >= 0x7FFFFFFFFFFFFFFF // bound * bound:
        word = split(word, 0)
    return shift_right(word, 1) % bound


def seed_game(seed: int, game: int) -> None:
    key = split(seed, game)
    scratch.chance_key = split(key, 0)
    scratch.bot_key = split(key, 1)


def move_for(word: int, count: int) -> int:
    if fixed.has_families:
        return far_below(word, count)
    return below(word, count)


def random_move(decision: int, count: int) -> int:
    """The index of the move that a random seat makes at the game's decision of this number."""
    return move_for(split(scratch.bot_key, decision), count)


def draw_for_move() -> None:
    """Before the offers are made, so that a processor has it ready when they are."""
    scratch.move_draw = split(scratch.bot_key, state.decisions)


def chance_key() -> int:
    """That of the next chance event."""
    state.chances += 1
    return split(scratch.chance_key, state.chances - 1)


def begin_shuffle(zone: int, count: int) -> None:
    """The zone's cards are in `scratch.unplaced`, bottom first. Each gets a place when drawn."""
    scratch.undrawn = count
    scratch.draw_key = chance_key()
    if fixed.has_twins:
        copy(scratch.wanted, fixed.last_twin, fixed.faces)
    join(fixed.cards + zone, fixed.cards + zone)
    turn_down(zone)
    state.quiet = 0 if count > 1 else state.quiet


def random_draw() -> int:
    scratch.draw_key = wrapping_add(scratch.draw_key, 0x9E3779B97F4A7C15)
    return below(scrambled(scratch.draw_key), scratch.undrawn)


def drawn(zone: int, draw: int) -> int:
    """Fisher and Yates: each place from the top down takes one of the cards not yet placed.

    Twins go in pack order from the bottom up, so that a record's names say it all.
    """
    scratch.undrawn -= 1
    card = scratch.unplaced[draw]
    scratch.unplaced[draw] = scratch.unplaced[scratch.undrawn]
    if fixed.has_twins:
        face = fixed.face[card]
        card = scratch.wanted[face]
        while state.place[card] != zone:
            card -= 1
        scratch.wanted[face] = card - 1
    return card


@seldom
def finish_shuffle(zone: int, is_scripted: int) -> None:
    upper = fixed.cards + zone
    for made in range(scratch.undrawn):
        draw = random_draw()
        if is_scripted:
            draw = scratch.script[made] if scratch.undrawn > 1 else 0
        card = drawn(zone, draw)
        join(card, upper)
        upper = card
    join(fixed.cards + zone, upper)


def shuffle_lazily() -> None:
    """Of the stock, just gathered. A card is drawn when it is dealt, or when the order matters."""
    copy(scratch.unplaced, fixed.each_card, fixed.cards)
    begin_shuffle(fixed.lazy_stock, fixed.cards)


def order_stock() -> None:
    if fixed.lazy_stock >= 0 and scratch.undrawn > 0:
        finish_shuffle(fixed.lazy_stock, 0)


def order_stock_of(card: int) -> None:
    """Comes before a card is moved from wherever it may lie."""
    if state.place[card] == fixed.lazy_stock:
        order_stock()


def take_from_stock() -> int:
    if scratch.undrawn == 0:
        return take_top(fixed.lazy_stock, 1)
    card = drawn(fixed.lazy_stock, random_draw())
    flip_bit(fixed.lazy_stock, card, -1)
    return card


def shuffle(zone: int) -> None:
    order_stock()
    count = list_zone(zone)
    copy(scratch.unplaced, scratch.cards, count)
    begin_shuffle(zone, count)
    finish_shuffle(zone, scratch.scripted)
    if fixed.events:
        for index in range(list_zone(zone)):
            emit(Event.ITEM, scratch.cards[index])
        emit(Event.VALUE)
        emit(Event.SHUFFLE, zone)


def draw_lot() -> None:
    """For the dealer, unless the rules have named one."""
    key = chance_key()
    if state.subject < 0:
        state.subject = below(split(key, 0), fixed.players)


def settle() -> None:
    """Carries out the shuffle or the lot that the game is waiting for."""
    if state.status == Status.SHUFFLE:
        shuffle(state.subject)
    else:
        draw_lot()
        state.subject = scratch.script[0] if scratch.scripted else state.subject
