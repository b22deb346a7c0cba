"""Work on groups of cards, which lie in scratch memory as masks.

A *table* finds a record by its key. It is its count of records, the bits of a slot's number, 2**17
slots and then the records. A record is its slot, its key, and whatever else the caller keeps. A
slot is in use only if its record points back at it, so emptying a table clears nothing.
"""

from rulerun.runtime.routines.memory import (
    bit_count,
    lowest_bit,
    scratch,
    shift_right,
    wrapping_mul,
)


def empty_table(table: int) -> None:
    scratch.word[table] = 0
    scratch.word[table + 1] = 7


def record_at(table: int, index: int, width: int) -> int:
    return table + 2 + (1 << 17) + index * width


def place_record(table: int, words: int, width: int) -> int:
    count = scratch.word[table]
    bits = scratch.word[table + 1]
    record = record_at(table, count, width)
    mixed = 0
    for word in range(1, words + 1):
        mixed = wrapping_mul(mixed ^ scratch.word[record + word], 0x9E3779B97F4A7C15)
    slot = shift_right(mixed, 64 - bits)
    while scratch.word[table + 2 + slot] < count:
        index = scratch.word[table + 2 + slot]
        other = record_at(table, index, width)
        if scratch.word[other] != slot:
            break
        differs = 0
        for word in range(1, words + 1):
            differs |= scratch.word[other + word] ^ scratch.word[record + word]
        if differs == 0:
            return index
        slot = slot + 1 & (1 << bits) - 1
    scratch.word[table + 2 + slot] = count
    scratch.word[record] = slot
    scratch.word[table] = count + 1
    return count


def keep_record(table: int, words: int, width: int) -> int:
    """Keeps the record written after the last, unless its key is there. Gives the key's index."""
    count = scratch.word[table]
    if count * 2 > 1 << scratch.word[table + 1] and scratch.word[table + 1] < 17:
        scratch.word[table] = 0
        scratch.word[table + 1] += 2
        for _ in range(count):
            place_record(table, words, width)
    return place_record(table, words, width)


def renumbered(mask: int, among: int, words: int) -> int:
    """A mask as one word, in which each card has its place among at most 63."""
    result = 0
    before = 0
    for word in range(words):
        bits = scratch.word[mask + word]
        while bits != 0:
            lower = (1 << lowest_bit(bits)) - 1
            result |= 1 << before + bit_count(scratch.word[among + word] & lower)
            bits &= bits - 1
        before += bit_count(scratch.word[among + word])
    return result


def remainder_index(table: int, cards: int) -> int:
    """A *remainder* is a record: slot, cards, a link, its best total, and how that begins."""
    scratch.word[record_at(table, scratch.word[table], 5) + 1] = cards
    return keep_record(table, 1, 5)


def connect_cards(heads: int, group: int) -> None:
    """The third 63 words of `heads` give each card's *part*: all that groups connect it with."""
    part = scratch.word[heads + 126 + lowest_bit(group)]
    if group & part != group:
        while group != 0:
            part |= scratch.word[heads + 126 + lowest_bit(group)]
            group &= group - 1
        left = part
        while left != 0:
            scratch.word[heads + 126 + lowest_bit(left)] = part
            left &= left - 1


def list_remainders(table: int, cards: int, heads: int, room: int, tries: int) -> int:
    """Finds all that can be left of each part by placing, or leaving out, the lowest each time.

    `heads` has a list of the groups that begin with each of 63 cards, and then gets one of the
    remainders that do. A group is its cards, its value and a link. Gives the tries that are left,
    or -1 if they or the room run out.
    """
    empty_table(table)
    remainder_index(table, 0)
    scratch.word[record_at(table, 0, 5) + 3] = 0
    while cards != 0:
        part = scratch.word[heads + 126 + lowest_bit(cards)]
        remainder_index(table, part)
        cards ^= part
    index = 1
    while index < scratch.word[table]:
        record = record_at(table, index, 5)
        cards = scratch.word[record + 1]
        scratch.word[record + 2] = scratch.word[heads + 63 + lowest_bit(cards)]
        scratch.word[heads + 63 + lowest_bit(cards)] = record
        remainder_index(table, cards & cards - 1)
        group = scratch.word[heads + lowest_bit(cards)]
        while group != 0 and scratch.word[table] <= room:
            if scratch.word[group] & cards == scratch.word[group]:
                remainder_index(table, cards ^ scratch.word[group])
            tries -= 1
            group = scratch.word[group + 2]
        if tries < 0 or scratch.word[table] > room:
            return -1
        index += 1
    return tries


def best_total(table: int, cards: int) -> int:
    return scratch.word[record_at(table, remainder_index(table, cards), 5) + 3]


def solve_remainders(table: int, heads: int, count: int) -> None:
    """Works back from the highest card. Groups are linked last first, so the earliest wins ties."""
    for back in range(count):
        card = count - 1 - back
        record = scratch.word[heads + 63 + card]
        while record != 0:
            cards = scratch.word[record + 1]
            scratch.word[record + 3] = best_total(table, cards & cards - 1)
            scratch.word[record + 4] = 0
            group = scratch.word[heads + card]
            while group != 0:
                if scratch.word[group] & cards == scratch.word[group]:
                    total = best_total(table, cards ^ scratch.word[group]) + scratch.word[group + 1]
                    if total >= scratch.word[record + 3]:
                        scratch.word[record + 3] = total
                        scratch.word[record + 4] = group
                group = scratch.word[group + 2]
            record = scratch.word[record + 2]


def first_group(table: int, heads: int, cards: int) -> int:
    """The group that a solved remainder's lowest card goes in, or 0 if it is left out."""
    cards &= scratch.word[heads + 126 + lowest_bit(cards)]
    return scratch.word[record_at(table, remainder_index(table, cards), 5) + 4]
