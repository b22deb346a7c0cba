"""Weighs the options of a choice, and draws one.

A move is one choice among the legal moves, or some of them if they are very many. Where its group
of cards is not listed, there follows a choice for each card.
"""

from rulerun.learning.routines.inputs import row_of
from rulerun.learning.routines.lessons import make_room, record_choice
from rulerun.learning.routines.memory import (
    Size,
    Tag,
    Vector,
    describe_option,
    describe_position,
    lesson,
    mind,
    net,
    output,
    plan,
    sum_rows,
)
from rulerun.runtime.routines.chance import below, split
from rulerun.runtime.routines.families import choose_card, choose_row, is_chosen
from rulerun.runtime.routines.memory import (
    fixed,
    lowest_bit,
    pick_decision,
    scratch,
    shift_right,
    state,
)


def next_draw() -> int:
    """It depends only on the game's seed and number, and on how many moves have been made."""
    net.draws += 1
    return split(split(scratch.bot_key, state.decisions), net.draws)


def offer(tag: int, family: int) -> None:
    """Makes an option of `scratch.chosen`."""
    at = net.offered
    for word in range(fixed.row):
        net.offer_row[at * fixed.row + word] = scratch.chosen[word]
    net.offer_tag[at] = tag
    net.offer_family[at] = family
    net.offer_prior[at] = Size.ONE
    net.offered += at < Size.OPTIONS - 1


def recall(option: int) -> None:
    for word in range(fixed.row):
        scratch.chosen[word] = net.offer_row[option * fixed.row + word]
    mind.tag = net.offer_tag[option]


def weigh_options() -> int:
    """Gives each its chance: its prior times e to the power of its logit, as a share of all.

    Returns where the inputs of the position begin. Those of the options follow them.
    """
    make_room()
    first = net.inputs
    describe_position(state.decision)
    sum_rows(Vector.POSITION, Vector.ZERO, first, net.inputs, 0)
    highest = -1 << 62
    for option in range(net.offered):
        at = net.weighed + option
        recall(option)
        net.first[at] = net.inputs
        net.head[at] = row_of(describe_option(state.decision))
        net.end[at] = net.inputs
        sum_rows(Vector.OPTION + at, Vector.POSITION, net.first[at], net.inputs, 0)
        logit = output(Vector.OPTION + at, net.head[at])
        net.logit[at] = logit
        highest = logit if logit > highest else highest
    net.highest = highest
    share_chances(net.sharpness if plan.is_valued[state.decision] else Size.ONE, net.weighed)
    return first


def share_chances(sharpness: int, first: int) -> None:
    """Writes the options' chances from this place on, with their logits so much sharper.

    Values need no prior, except to spread what is tried evenly over the moves' names.
    """
    is_even = plan.is_valued[state.decision] and first == net.weighed
    total = 0
    for option in range(net.offered):
        gap = shift_right((net.highest - net.logit[net.weighed + option]) * sharpness, 25)
        power = plan.exponential[gap if gap < 2047 else 2047]
        net.chance[first + option] = power * (1 if is_even else net.offer_prior[option])
        total += net.chance[first + option]
    for at in range(first, first + net.offered):
        net.chance[at] = (net.chance[at] << 16) // total


def drawn_from(first: int) -> int:
    total = 0
    for at in range(first, first + net.offered):
        total += net.chance[at]
    ticket = shift_right(shift_right(next_draw(), 32) * total, 32)
    for option in range(net.offered):
        ticket -= net.chance[first + option]
        if ticket < 0:
            return option
    return 0


def drawn_option() -> int:
    """By the chances. While it learns, it sometimes goes by flatter ones, to try what it shuns."""
    is_valued = plan.is_valued[state.decision]
    lesson.is_straying = 0
    if net.flatness:
        share_chances(Size.ONE // net.flatness, Size.WEIGHED)
        return drawn_from(Size.WEIGHED)
    if below(next_draw(), Size.ONE) >= (lesson.trying if is_valued else lesson.exploring):
        return drawn_from(net.weighed)
    if is_valued:
        # The others answer as the policy would, or what is tried would be judged by their blunders.
        if lesson.decisions < lesson.calm_until:
            return drawn_from(net.weighed)
        lesson.calm_until = lesson.decisions + 2 * fixed.players - 1
    lesson.is_straying = 1
    share_chances(Size.ONE if is_valued else 0, Size.WEIGHED)
    return drawn_from(Size.WEIGHED)


def chosen_option() -> int:
    """Leaves it in `scratch.chosen`, and its tag in `mind.tag`."""
    option = 0
    if net.offered > 1:
        first = weigh_options()
        option = drawn_option()
        net.path = shift_right(net.path * (1 + net.chance[net.weighed + option]), 16)
        if lesson.is_on:
            record_choice(first, net.first[net.weighed], option)
    recall(option)
    return option


def offer_amounts(offset: int, values: int) -> None:
    """All, or else the least, the most, and a half, a quarter and so on of the way between."""
    least = scratch.chosen[offset]
    for size in range(values if values < Size.AMOUNTS else Size.AMOUNTS):
        extra = size if values <= Size.AMOUNTS or size == 0 else shift_right(values - 1, size - 1)
        if size == 0 or extra != 0:
            scratch.chosen[offset] = least + extra
            offer(size, 0)


def offer_families(number: int, shape: int, room: int) -> None:
    first = scratch.offers[number]
    ways = scratch.ways[number]
    room += net.offered
    while ways > 0 and net.offered < room:
        for row in range(first, first + scratch.family_rows[first]):
            if net.offered >= room:
                break
            choose_row(row)
            if plan.amount_at[shape]:
                offer_amounts(plan.amount_at[shape], scratch.family_values[first])
            else:
                for word in range(fixed.words):
                    scratch.chosen[plan.group_at[shape] + word] = 0
                offer(Tag.GROUP, first)
        ways -= scratch.family_rows[first] * scratch.family_values[first]
        first += scratch.family_rows[first]


def offer_listed(before: int, ways: int, room: int) -> None:
    """Those from this place in the list. If they are too many, some at even steps."""
    if ways <= room:
        for place in range(before, before + ways):
            pick_decision(state.decision, place)
            offer(Tag.WHOLE, 0)
    else:
        start = below(next_draw(), ways)
        for step in range(room):
            pick_decision(state.decision, before + (start + step * ways // room) % ways)
            offer(Tag.WHOLE, 0)


def offer_move(number: int, shape: int, before: int, room: int) -> None:
    if plan.group_size[shape]:
        for word in range(fixed.row):
            scratch.chosen[word] = 0
        scratch.chosen[0] = number
        offer(Tag.GROUP, 0)
        return
    if fixed.has_families:  # noqa: SIM102 (a game with no families has no room for their fields)
        if plan.amount_at[shape] or plan.group_at[shape]:
            offer_families(number, shape, room)
            return
    offer_listed(before, scratch.ways[number], room)


def offer_moves() -> None:
    """Each name has a prior by its weight, which its options share."""
    shapes = plan.first_shape[state.decision]
    moves = plan.first_shape[state.decision + 1] - shapes
    weights = 0
    for number in range(moves):
        weights += plan.weight[shapes + number] if scratch.ways[number] else 0
    net.draws = 0
    net.offered = 0
    before = 0
    for number in range(moves):
        weight = plan.weight[shapes + number] if weights else 1
        if scratch.ways[number] and weight:
            first = net.offered
            offer_move(number, shapes + number, before, 1 + Size.OPTIONS // 2 // moves)
            for option in range(first, net.offered):
                net.offer_prior[option] = 1 + (weight << 9) // (net.offered - first)
        before += scratch.ways[number]


def weigh_moves() -> int:
    """Returns how many options there are."""
    offer_moves()
    weigh_options()
    return net.offered


def fill_pool(word: int, cards: int, count: int) -> int:
    while cards != 0:
        net.pool[count] = 63 * word + lowest_bit(cards)
        count += 1
        cards &= cards - 1
    return count


def grow_group(offset: int, count: int, least: int, most: int) -> None:
    """Takes cards of the pool one at a time. Of twins it offers the first that is left."""
    for size in range(most):
        net.offered = 0
        if size >= least:
            offer(Tag.DONE, 0)
        face = -1
        for at in range(count):
            card = net.pool[at]
            is_taken = is_chosen(offset, card)
            if not is_taken and fixed.face[card] != face:
                face = fixed.face[card]
                kept = scratch.chosen[offset + card // 63]
                choose_card(offset, card)
                offer(card, 0)
                scratch.chosen[offset + card // 63] = kept
        for option in range(net.offered):
            net.offer_prior[option] = 512 * (net.offered if size >= least and option == 0 else 1)
        chosen_option()
        if mind.tag == Tag.DONE:
            break


def complete_move(family: int) -> None:
    """Puts the group of cards together, if the option last recalled has one to come."""
    if mind.tag != Tag.GROUP:
        return
    number = scratch.chosen[0]
    shape = plan.first_shape[state.decision] + number
    if plan.group_size[shape]:
        size = plan.group_size[shape]
        grow_group(1, fill_pool(0, scratch.offers[number], 0), size, size)
    elif fixed.has_families:
        offset = plan.group_at[shape]
        count = 0
        for word in range(fixed.words):
            count = fill_pool(word, scratch.rows[family * fixed.row + offset + word], count)
        grow_group(offset, count, scratch.family_least[family], scratch.family_most[family])


def choose_by_policy() -> None:
    """Leaves a legal move in `scratch.chosen`. The offers must have been made."""
    offer_moves()
    complete_move(net.offer_family[chosen_option()])
