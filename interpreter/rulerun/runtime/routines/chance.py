"""The generator, the shuffle and the lot. docs/architecture.md specifies the generator."""

from rulerun.runtime.events import Event, Status
from rulerun.runtime.routines.cards import join, list_zone, restack
from rulerun.runtime.routines.memory import (
    copy,
    emit,
    fixed,
    scratch,
    shift_right,
    state,
    wrapping_add,
    wrapping_mul,
)


def split(key: int, index: int) -> int:
    """Output `index`, from 0, of SplitMix64 (Steele, Lea and Flood) seeded with `key`."""
    word = wrapping_add(key, wrapping_mul(wrapping_add(index, 1), 0x9E3779B97F4A7C15))
    word = wrapping_mul(word ^ shift_right(word, 30), 0xBF58476D1CE4E5B9)
    word = wrapping_mul(word ^ shift_right(word, 27), 0x94D049BB133111EB)
    return word ^ shift_right(word, 31)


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


def random_move(decision: int, count: int) -> int:
    """The index of the move that a random seat makes at the game's decision of this number."""
    word = split(scratch.bot_key, decision)
    if fixed.has_families:
        return far_below(word, count)
    return below(word, count)


def chance(key: int, is_scripted: int, draw: int, bound: int) -> int:
    """The one source of chance: a uniform number below `bound`, or else one of the script."""
    if is_scripted:
        return scratch.script[draw]
    return below(split(key, draw), bound)


def restack_faces(zone: int, count: int) -> None:
    """Like `restack`, from faces. Twins go in pack order, so that a record's names say it all."""
    copy(scratch.wanted, fixed.first_twin, fixed.faces)
    lower = fixed.cards + zone
    for index in range(count):
        face = scratch.cards[index]
        card = scratch.wanted[face]
        while count < fixed.cards and state.place[card] != zone:
            card += 1
        scratch.wanted[face] = card + 1
        join(lower, card)
        lower = card
        if fixed.keeps_facing:
            state.face_up[card] = 0
    join(lower, fixed.cards + zone)


def shuffle(zone: int, key: int, is_scripted: int) -> None:
    """Fisher and Yates: each place from the top down takes one of the cards not yet placed."""
    count = list_zone(zone)
    place = count - 1
    while place > 0:
        other = chance(key, is_scripted, count - 1 - place, place + 1)
        card = scratch.cards[other]
        scratch.cards[other] = scratch.cards[place]
        scratch.cards[place] = fixed.face[card] if fixed.has_twins else card
        place -= 1
    state.quiet = 0 if count > 1 else state.quiet
    if fixed.has_twins:
        scratch.cards[0] = fixed.face[scratch.cards[0]] if count > 0 else 0
        restack_faces(zone, count)
    else:
        restack(zone, count)
    if fixed.events:
        for index in range(list_zone(zone)):
            emit(Event.ITEM, scratch.cards[index])
        emit(Event.VALUE)
        emit(Event.SHUFFLE, zone)


def settle() -> None:
    """Carries out the shuffle or the lot that the game is waiting for."""
    key = split(scratch.chance_key, state.chances)
    state.chances += 1
    if state.status == Status.SHUFFLE:
        shuffle(state.subject, key, scratch.scripted)
    elif scratch.scripted or state.subject < 0:
        state.subject = chance(key, scratch.scripted, 0, fixed.players)
