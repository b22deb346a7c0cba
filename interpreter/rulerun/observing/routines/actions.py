"""Follows the actions begun through a decision's offers, as `engine.actions` does through moves.

Each way to go on is put to `takes`. While actions are left to match, that matches the next. After
them it marks each as legal, and takes none. A move whose choices are all taken is whole, and is
left in `scratch.chosen`.
"""

from rulerun.observing.routines.memory import Found, Way, plan, put_byte, table, walk
from rulerun.runtime.routines.families import choose_card, choose_row, take_pool
from rulerun.runtime.routines.memory import clear, fixed, lowest_bit, scratch, seldom, state


def takes(action: int) -> int:
    if walk.at == table.begun_count:
        walk.is_open = 1
        put_byte(walk.mask + action)
        return 0
    is_next = table.begun[walk.at] == action
    walk.at += is_next
    return is_next


def place_of(choice: int, value: int) -> int:
    at = plan.first_value[choice]
    if plan.is_dense[choice]:
        return at + value - plan.value[at]
    while plan.value[at] != value:
        at += 1
    return at


def follow_one(choice: int, count: int) -> int:
    """Of so many values, from the one that is chosen on."""
    first = place_of(choice, scratch.chosen[plan.offset[choice]])
    for at in range(first, first + count):
        if takes(plan.action[at]):
            scratch.chosen[plan.offset[choice]] = plan.value[at]
            return 1
    return 0


def next_card(choice: int, at: int, end: int) -> int:
    """The place in the pool of the card that is taken, or -1."""
    while at < end:
        if takes(plan.action[plan.first_value[choice] + scratch.pool[at]]):
            return at
        at += 1
    return -1


def follow_group(choice: int, least: int, most: int) -> int:
    """Of the cards that are chosen. With sizes below 0, it is all of them."""
    count = take_pool(plan.offset[choice])
    least = count if least < 0 else least
    most = count if most < 0 else most
    at = 0
    taken = 0
    while taken != plan.exact[choice]:
        if taken >= least and plan.exact[choice] < 0:  # noqa: SIM102 (`takes` has effects)
            if takes(plan.done[choice]):
                return 1
        spare = least - taken - 1 if least > taken else 0
        at = next_card(choice, at, count - spare if taken < most else 0)
        if at < 0:
            return 0
        choose_card(plan.offset[choice], scratch.pool[at])
        at += 1
        taken += 1
    return 1


def next_digit(digits: int, so_far: int, places: int, furthest: int, nearest: int) -> int:
    """Which of one sign's digits is taken, nine to a place, or -1. It must lead within bounds.

    The three numbers are given as below 0, since the lowest word has no opposite.
    """
    unit = 1
    for place in range(places):
        for digit in range(1, 10):
            if -digit * unit < furthest - so_far:
                return -1
            if so_far - digit * unit - nearest < unit:  # noqa: SIM102
                if takes(plan.action[digits + 9 * place + digit - 1]):
                    return 9 * place + digit - 1
        unit *= 10 if place < 18 else 1
    return -1


def follow_sign(choice: int, sign: int, furthest: int, nearest: int) -> int:
    """The amounts on one side of 0, with bounds as `next_digit` has them."""
    digits = plan.first_value[choice] + (9 * 19 if sign < 0 else 0)
    so_far = 0
    taken = next_digit(digits, 0, 19, furthest, nearest)
    while taken >= 0:
        so_far -= plan.value[digits + taken]
        if so_far <= nearest:  # noqa: SIM102
            if takes(plan.done[choice]):
                scratch.chosen[plan.offset[choice]] = so_far * -sign
                return 1
        taken = next_digit(digits, so_far, taken // 9, furthest, nearest)
    return 0


def follow_amount(choice: int, count: int) -> int:
    least = scratch.chosen[plan.offset[choice]]
    most = least + (count - 1)
    start = walk.at
    if least <= 0 and most >= 0:  # noqa: SIM102
        if takes(plan.done[choice]):
            scratch.chosen[plan.offset[choice]] = 0
            return 1
    if most > 0:  # noqa: SIM102
        if follow_sign(choice, 1, -most, -least if least > 0 else -1):
            return 1
    if least < 0 and walk.at == start:
        return follow_sign(choice, -1, least, most if most < 0 else -1)
    return 0


@seldom
def follow_choices(shape: int, count: int, least: int, most: int) -> int:
    """From the row in `scratch.chosen`. Its counted choice has so many values, or such sizes."""
    walk.at = 0
    for choice in range(plan.first_choice[shape], plan.first_choice[shape + 1]):
        is_counted = choice == plan.counted[shape]
        if plan.way[choice] == Way.GROUP:
            is_taken = follow_group(choice, least if is_counted else -1, most if is_counted else -1)
        elif plan.way[choice] == Way.AMOUNT:
            is_taken = follow_amount(choice, count if is_counted else 1)
        else:
            is_taken = follow_one(choice, count if is_counted else 1)
        if not is_taken:
            return 0
    return 1


def follow_spread(number: int, shape: int) -> int:
    choice = plan.first_choice[shape]
    cards = scratch.offers[number]
    clear(scratch.chosen, fixed.row)
    scratch.chosen[0] = number
    scratch.chosen[1] = cards
    if plan.way[choice] == Way.GROUP:
        return follow_choices(shape, 1, plan.exact[choice], plan.exact[choice])
    while cards != 0:
        if takes(plan.action[plan.first_value[choice] + lowest_bit(cards)]):
            scratch.chosen[1] = lowest_bit(cards)
            return 1
        cards &= cards - 1
    return 0


def follow_families(number: int, shape: int) -> int:
    first = scratch.offers[number]
    ways = scratch.ways[number]
    while ways > 0:
        count = scratch.family_values[first]
        for row in range(first, first + scratch.family_rows[first]):
            choose_row(row)
            if follow_choices(
                shape, count, scratch.family_least[first], scratch.family_most[first]
            ):
                return 1
        ways -= scratch.family_rows[first] * count
        first += scratch.family_rows[first]
    return 0


def follow_move(number: int, shape: int) -> int:
    walk.at = 0
    if plan.name_action[shape] >= 0:
        choose_row(scratch.offers[number])
        return takes(plan.name_action[shape])
    if fixed.row > 1 and plan.is_spread[shape]:
        return follow_spread(number, shape)
    if fixed.has_families and plan.counted[shape] >= 0:
        return follow_families(number, shape)
    for row in range(scratch.offers[number], scratch.offers[number] + scratch.ways[number]):
        choose_row(row)
        if follow_choices(shape, 1, -1, -1):
            return 1
    return 0


@seldom
def follow() -> int:
    """The offers must have been made. Returns what the actions begun are `Found` to be."""
    walk.is_open = 0
    first = plan.first_shape[state.decision]
    for number in range(plan.first_shape[state.decision + 1] - first):
        if scratch.ways[number] > 0:  # noqa: SIM102
            if follow_move(number, first + number):
                return Found.WHOLE
    return Found.BEGUN if walk.is_open else Found.ILLEGAL
