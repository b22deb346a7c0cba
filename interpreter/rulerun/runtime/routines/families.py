"""Counts and picks moves that are never listed. `lower.families` says how they are offered.

Groups go smallest first, and then in dictionary order. None takes a card and leaves the twin
before it.
"""

from rulerun.runtime.routines.memory import fixed, lowest_bit, scratch


def gather_pool(address: int) -> int:
    """Lists the cards of the mask at this address in `scratch.pool`, and returns how many."""
    count = 0
    for word in range(fixed.words):
        cards = scratch.word[address + word]
        while cards != 0:
            scratch.pool[count] = 63 * word + lowest_bit(cards)
            count += 1
            cards &= cards - 1
    return count


def past_twins(at: int, count: int) -> int:
    """The first place in the pool, after this one, that has a different card."""
    after = at + 1
    if fixed.has_twins:
        face = fixed.face[scratch.pool[at]]
        while after < count:
            if fixed.face[scratch.pool[after]] != face:
                break
            after += 1
    return after


def count_groups(count: int, least: int, most: int) -> int:
    """How many groups of these sizes the pool has. Any count past the limit is one past it.

    It leaves in `scratch.groups[at * (most + 1) + size]` how many of that size there are among the
    cards from place `at` on. `most` must not be above `count`.
    """
    sizes = most + 1
    for size in range(sizes):
        scratch.groups[count * sizes + size] = size == 0
    for back in range(count):
        here = (count - 1 - back) * sizes
        without = past_twins(count - 1 - back, count) * sizes
        scratch.groups[here] = 1
        for size in range(1, sizes):
            ways = scratch.groups[here + most + size] + scratch.groups[without + size]
            scratch.groups[here + size] = ways if ways <= fixed.counted else fixed.counted + 1
    total = 0
    for size in range(least, sizes):
        total += scratch.groups[size]
        total = total if total <= fixed.counted else fixed.counted + 1
    return total


def choose_card(offset: int, card: int) -> None:
    scratch.chosen[offset + card // 63] |= 1 << card % 63


def is_chosen(offset: int, card: int) -> int:
    return scratch.chosen[offset + card // 63] & 1 << card % 63 != 0


def can_choose(offset: int, at: int) -> int:
    """Whether the card at this place in the pool is the first of its twins not yet chosen."""
    if is_chosen(offset, scratch.pool[at]):
        return 0
    if at > 0:  # noqa: SIM102 (the subset works out both sides of `and`)
        if fixed.face[scratch.pool[at - 1]] == fixed.face[scratch.pool[at]]:
            return is_chosen(offset, scratch.pool[at - 1])
    return 1


def family_count(number: int) -> int:
    count = 0
    first = scratch.offers[number]
    ways = scratch.ways[number]
    while ways > 0:
        ways -= scratch.family_rows[first] * scratch.family_values[first]
        first += scratch.family_rows[first]
        count += 1
    return count


def nth_family(number: int, index: int) -> int:
    """The first row of one of a move's families."""
    first = scratch.offers[number]
    for _ in range(index):
        first += scratch.family_rows[first]
    return first


def choose_group(offset: int, least: int, most: int, index: int) -> None:
    """Narrows the mask at this word of `scratch.chosen` to one of its groups, by its place."""
    count = take_pool(offset)
    count_groups(count, least, most)
    size = least
    while index >= scratch.groups[size]:
        index -= scratch.groups[size]
        size += 1
    at = 0
    while size > 0:
        with_it = scratch.groups[(at + 1) * (most + 1) + size - 1]
        if index < with_it:
            choose_card(offset, scratch.pool[at])
            size -= 1
            at += 1
        else:
            index -= with_it
            at = past_twins(at, count)


def choose_row(row: int) -> None:
    for word in range(fixed.row):
        scratch.chosen[word] = scratch.rows[row * fixed.row + word]


def take_pool(offset: int) -> int:
    """Moves the cards at this word of `scratch.chosen` to the pool, and returns how many."""
    count = gather_pool(fixed.chosen_at + offset)
    for word in range(fixed.words):
        scratch.chosen[offset + word] = 0
    return count


def choose_counted(number: int, index: int, offset: int, is_group: int) -> None:
    """Puts one of the ways to make a move in `scratch.chosen`, by its place among them."""
    first = scratch.offers[number]
    while index >= scratch.family_rows[first] * scratch.family_values[first]:
        index -= scratch.family_rows[first] * scratch.family_values[first]
        first += scratch.family_rows[first]
    choose_row(first + index % scratch.family_rows[first])
    place = index // scratch.family_rows[first]
    if is_group:
        choose_group(offset, scratch.family_least[first], scratch.family_most[first], place)
    else:
        scratch.chosen[offset] += place
