"""Guesses a move from what the seat saw of it, and leaves it in `scratch.chosen`."""

from rulerun.runtime.routines.chance import below, far_below, split
from rulerun.runtime.routines.families import (
    can_choose,
    choose_card,
    choose_row,
    family_count,
    nth_family,
    take_pool,
)
from rulerun.runtime.routines.memory import fixed, pick_decision, scratch, state
from rulerun.sampler.routines.memory import facts, known, stops, world
from rulerun.sampler.routines.rows import chosen_shape, is_counted_group, spell_chosen


def random_word() -> int:
    world.random = split(world.random, 0)
    return world.random


def roll(bound: int) -> int:
    return below(random_word(), bound)


def looks_as_seen(stop: int) -> int:
    """Whether `scratch.chosen` would have looked to the seat like the move that it saw."""
    count = spell_chosen()
    shape = chosen_shape()
    if stops.name[stop] < 0:
        return stops.name[stop] == -2 or known.is_secret[shape]
    is_miscounted = stops.words[stop] >= 0 and count != stops.words[stop]
    if known.name[shape] != stops.name[stop] or is_miscounted:
        return 0
    for fact in range(stops.first[stop], stops.first[stop] + stops.seen[stop]):
        at = 0
        while at < count and (
            world.spelt_choice[at] != facts.key[fact] or world.spelt_value[at] != facts.value[fact]
        ):
            at += 1
        if at == count:
            return 0
        world.spelt_choice[at] = -1
    return 1


def far_roll(bound: int) -> int:
    return far_below(random_word(), bound)


def guess_amount(stop: int, shape: int, first: int) -> None:
    offset = known.counted[shape]
    least = scratch.chosen[offset]
    most = least + (scratch.family_values[first] - 1)
    scratch.chosen[offset] = least + far_roll(scratch.family_values[first])
    for fact in range(stops.first[stop], stops.first[stop] + stops.seen[stop]):
        is_its = facts.key[fact] == known.word_choice[shape * fixed.row + offset]
        if is_its and facts.value[fact] >= least and facts.value[fact] <= most:
            scratch.chosen[offset] = facts.value[fact]


def guess_group(stop: int, shape: int, first: int) -> int:
    """The cards that were seen, and others at random. Returns 0 if no group has such a size."""
    offset = known.counted[shape]
    count = take_pool(offset)
    size = stops.words[stop] - spell_chosen()
    taken = 0
    for fact in range(stops.first[stop], stops.first[stop] + stops.seen[stop]):
        if facts.key[fact] == known.word_choice[shape * fixed.row + offset]:
            for at in range(count):
                if can_choose(offset, at) & (fixed.face[scratch.pool[at]] == facts.value[fact]):
                    choose_card(offset, scratch.pool[at])
                    taken += 1
                    break
    least = taken if taken > scratch.family_least[first] else scratch.family_least[first]
    most = scratch.family_most[first]
    if stops.words[stop] < 0 and least <= most:
        size = least + roll(most - least + 1)
    if size < least or size > most:
        return 0
    while taken < size:
        at = roll(count)
        if can_choose(offset, at):
            choose_card(offset, scratch.pool[at])
            taken += 1
    return 1


def guess_counted(stop: int, shape: int, number: int) -> int:
    families = family_count(number)
    start = roll(families)
    for index in range(families):
        first = nth_family(number, (start + index) % families)
        rows = scratch.family_rows[first]
        row = roll(rows)
        for later in range(rows):
            choose_row(first + (row + later) % rows)
            is_made = 1
            if is_counted_group(shape):
                is_made = guess_group(stop, shape, first)
            else:
                guess_amount(stop, shape, first)
            if is_made & looks_as_seen(stop):
                return 1
    return 0


def guess_secret(legal: int) -> int:
    """Any of the secret moves, each as likely as another. Returns 0 if none is legal."""
    first = known.first_shape[state.decision]
    secret = 0
    before = 0
    number = 0
    while before < legal:
        secret += scratch.ways[number] * known.is_secret[first + number]
        before += scratch.ways[number]
        number += 1
    if secret == 0:
        return 0
    index = far_roll(secret)
    before = 0
    for earlier in range(number):
        if index >= before and not known.is_secret[first + earlier]:
            index += scratch.ways[earlier]
        before += scratch.ways[earlier]
    pick_decision(state.decision, index)
    return 1


def guess_move(stop: int, legal: int) -> int:
    """Returns 0 if no legal move would have looked so."""
    if stops.name[stop] == -1:
        return guess_secret(legal)
    if stops.name[stop] < 0:
        pick_decision(state.decision, far_roll(legal))
        return 1
    before = 0
    number = 0
    while before < legal:
        shape = known.first_shape[state.decision] + number
        ways = scratch.ways[number]
        if ways != 0 and known.name[shape] == stops.name[stop]:
            if fixed.has_families and known.counted[shape] != 0:
                return guess_counted(stop, shape, number)
            first = roll(ways)
            for index in range(ways):
                pick_decision(state.decision, before + (first + index) % ways)
                if looks_as_seen(stop):
                    return 1
        before += ways
        number += 1
    return 0
