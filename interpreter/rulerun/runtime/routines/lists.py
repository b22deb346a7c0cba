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


def next_subset(picks: int, size: int, count: int, looks: int) -> int:
    """Advances `size` rising indices below `count`, in dictionary order. Returns 0 at the end.

    Of neighbours with equal `looks`, none is taken while the one before it is left.
    """
    for back in range(size):
        at = size - 1 - back
        index = scratch.word[picks + at] + 1
        while index < count and scratch.word[looks + index] == scratch.word[looks + index - 1]:
            index += 1
        if index + back < count:
            for later in range(back + 1):
                scratch.word[picks + at + later] = index + later
            return 1
    return 0
