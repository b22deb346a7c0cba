"""Reads the move in `scratch.chosen`, whatever its shape."""

from rulerun.runtime.routines.families import family_count, gather_pool, is_chosen
from rulerun.runtime.routines.memory import bit_count, fixed, lowest_bit, scratch, state
from rulerun.sampler.routines.keys import Word
from rulerun.sampler.routines.memory import known, world


def chosen_shape() -> int:
    return known.first_shape[state.decision] + scratch.chosen[0]


def spell_word(index: int, choice: int, value: int, is_card: int) -> None:
    world.spelt_choice[index] = choice
    world.spelt_card[index] = value if is_card else -1
    world.spelt_value[index] = value
    if is_card:
        world.spelt_value[index] = fixed.face[value]


def spell_chosen() -> int:
    """Writes the words that follow the move's name to `world.spelt_*`, and returns how many."""
    first = chosen_shape() * fixed.row
    count = 0
    for word in range(1, fixed.row):
        kind = known.word_kind[first + word]
        choice = known.word_choice[first + word]
        value = scratch.chosen[word]
        if kind >= Word.GROUP:
            while value != 0:
                spell_word(count, choice, (kind - Word.GROUP) * 63 + lowest_bit(value), 1)
                count += 1
                value &= value - 1
        elif kind != Word.UNUSED:
            spell_word(count, choice, value, kind == Word.CARD)
            count += 1
    return count


def is_counted_group(shape: int) -> int:
    return known.word_kind[shape * fixed.row + known.counted[shape]] == Word.GROUP


def is_in_family(first: int, row: int) -> int:
    """Whether the move is one of those that this row of a family stands for."""
    shape = chosen_shape()
    start = known.counted[shape]
    is_group = is_counted_group(shape)
    size = 0
    for word in range(1, fixed.row):
        offered = scratch.rows[row * fixed.row + word]
        chosen = scratch.chosen[word]
        fits = chosen == offered
        if is_group and word >= start and word < start + fixed.words:
            fits = chosen & offered == chosen
            size += bit_count(chosen)
        elif word == start:
            fits = chosen >= offered and chosen <= offered + (scratch.family_values[first] - 1)
        if not fits:
            return 0
    if not is_group:
        return 1
    for at in range(gather_pool(fixed.rows_at + row * fixed.row + start) - 1):
        is_twin = fixed.face[scratch.pool[at]] == fixed.face[scratch.pool[at + 1]]
        is_left = 1 - is_chosen(start, scratch.pool[at])
        if is_twin & is_left & is_chosen(start, scratch.pool[at + 1]):
            return 0
    return size >= scratch.family_least[first] and size <= scratch.family_most[first]


def is_in_a_family() -> int:
    first = scratch.offers[scratch.chosen[0]]
    for _ in range(family_count(scratch.chosen[0])):
        for row in range(first, first + scratch.family_rows[first]):
            if is_in_family(first, row):
                return 1
        first += scratch.family_rows[first]
    return 0


def is_chosen_legal() -> int:
    """The decision's offers must have been made."""
    shape = chosen_shape()
    if fixed.has_families and known.counted[shape] != 0:
        return is_in_a_family()
    ways = scratch.ways[scratch.chosen[0]]
    offer = scratch.offers[scratch.chosen[0]]
    if ways != 0 and known.spread[shape] != 0:
        is_group = known.word_kind[shape * fixed.row + 1] == Word.GROUP
        named = scratch.chosen[1] if is_group else 1 << scratch.chosen[1]
        return named & offer == named
    for row in range(offer, offer + ways):
        word = 1
        while word < fixed.row and scratch.rows[row * fixed.row + word] == scratch.chosen[word]:
            word += 1
        if word == fixed.row:
            return 1
    return 0
