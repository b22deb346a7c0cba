"""Work on numbers, and on lists that lie in scratch memory at a given address."""

from rulerun.runtime.routines.memory import scratch, wrapping_mul


def power(base: int, exponent: int) -> int:
    """Gives 0 if it overflows."""
    if base >= -1 and base <= 1:
        return 1 if exponent == 0 else base if exponent % 2 == 1 else base * base
    result = 1
    for _ in range(exponent):
        product = wrapping_mul(result, base)
        if product // base != result:
            return 0
        result = product
    return result


def compare_lists(left: int, right: int) -> int:
    """Below 0, 0 or above. The first entries that differ decide, and otherwise the lengths."""
    shared = scratch.word[left] if scratch.word[left] < scratch.word[right] else scratch.word[right]
    for at in range(1, shared + 1):
        if scratch.word[left + at] != scratch.word[right + at]:
            return -1 if scratch.word[left + at] < scratch.word[right + at] else 1
    return scratch.word[left] - scratch.word[right]


def less_lowest(cards: int, count: int) -> int:
    """A mask without so many of its lowest cards."""
    while count > 0 and cards != 0:
        cards &= cards - 1
        count -= 1
    return cards


def sort_records(start: int, count: int, width: int) -> None:
    """A stable insertion sort of records of `width` words, by all their words but the last."""
    for index in range(count):
        at = start + index * width
        while at > start:
            word = 0
            while word < width - 2 and scratch.word[at + word] == scratch.word[at - width + word]:
                word += 1
            if scratch.word[at + word] >= scratch.word[at - width + word]:
                break
            for word in range(width):
                held = scratch.word[at + word]
                scratch.word[at + word] = scratch.word[at - width + word]
                scratch.word[at - width + word] = held
            at -= width


def next_subset(picks: int, size: int, count: int) -> int:
    """Advances `size` rising indices below `count`, in dictionary order. Returns 0 at the end."""
    at = size - 1
    while at >= 0 and scratch.word[picks + at] == count - size + at:
        at -= 1
    if at < 0:
        return 0
    index = scratch.word[picks + at]
    while at < size:
        index += 1
        scratch.word[picks + at] = index
        at += 1
    return 1


def next_unlike_subset(picks: int, size: int, count: int, before: int, taken: int) -> int:
    """`next_subset`, but an index is taken only with the one that it has in `before`.

    `taken` marks the picks. Its word -1 is set, and stands for no index.
    """
    for back in range(size):
        at = size - 1 - back
        dropped = scratch.word[picks + at]
        scratch.word[taken + dropped] = 0
        for index in range(dropped + 1, count):
            scratch.word[taken + index] = scratch.word[taken + scratch.word[before + index]]
            if scratch.word[taken + index]:
                scratch.word[picks + at] = index
                at += 1
                if at == size:
                    return 1
    return 0
