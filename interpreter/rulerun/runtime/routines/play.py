"""Running a game: from stop to stop, and from start to end with random seats."""

from rulerun.runtime.events import Status
from rulerun.runtime.routines.cards import clear_zones
from rulerun.runtime.routines.chance import order_stock, seed_game, settle
from rulerun.runtime.routines.memory import (
    bit_count,
    clear,
    copy,
    fixed,
    last_readings,
    list_decision,
    lowest_bit,
    run,
    score,
    scratch,
    seldom,
    state,
)


def reset() -> None:
    clear(state.word, fixed.state_size)
    clear_zones()
    scratch.undrawn = 0
    scratch.work_left = fixed.work


@seldom
def has_cycled(loop: int) -> int:
    """At the head of a loop that may never end. If it returns 1, the game is over.

    Brent's algorithm: the position is saved after `fixed.patience` passes with no chance or
    choice, and whenever that count has doubled. If it ever comes back, it always will.
    """
    quiet = state.quiet
    if quiet > fixed.patience and loop == scratch.snapshot_loop:
        word = fixed.position
        while word < fixed.state_size and state.word[word] == scratch.snapshot[word]:
            word += 1
        if word == fixed.state_size:
            state.status = Status.ENDLESS
            return 1
    if quiet & (quiet - 1) == 0:
        scratch.snapshot_loop = loop
        copy(scratch.snapshot, state.word, fixed.state_size)
    return 0


def list_moves() -> int:
    """Makes the decision's offers, and returns how many moves are legal."""
    scratch.work_left = fixed.work
    return list_decision(state.decision)


def keep_tier(first: int, end: int, tier: int) -> int:
    """Of these rows, keeps those that meet the duty or are exempt. Returns their new end."""
    kept = first
    for index in range(end - first):
        row = first + index
        if scratch.tiers[row] == tier or scratch.tiers[row] < 0:
            for word in range(fixed.row):
                scratch.rows[kept * fixed.row + word] = scratch.rows[row * fixed.row + word]
            kept += 1
    return kept


def less_two(cards: int) -> int:
    """A mask without its two lowest cards."""
    cards &= cards - 1
    return cards & cards - 1


def less_four(cards: int) -> int:
    return less_two(less_two(cards))


def nth_card(cards: int, index: int) -> int:
    """With no loop for the last seven, since a processor cannot guess how long that would be."""
    while index >= 8:
        cards = less_four(less_four(cards))
        index -= 8
    fewer = less_four(cards)
    cards = fewer if index & 4 else cards
    fewer = less_two(cards)
    cards = fewer if index & 2 else cards
    return lowest_bit(cards & cards - (index & 1))


def nth_group(cards: int, size: int, index: int) -> int:
    """The mask of a group of `size` of the cards, by its place in dictionary order."""
    count = bit_count(cards)
    # Counted from the last, it is the sum of C(how many cards lie above each one, its size).
    rest = fixed.combinations[64 * size + count] - 1 - index
    group = 0
    while size > 1:
        above = -1
        for each in range(count):
            above += fixed.combinations[64 * size + each] <= rest
        rest -= fixed.combinations[64 * size + above]
        group |= 1 << nth_card(cards, count - 1 - above)
        size -= 1
    return group | 1 << nth_card(cards, count - 1 - rest)


def number_groups(cards: int, size: int) -> int:
    """Numbers the groups of `size` of the cards, in dictionary order. Returns how many.

    A group's number is below the count of such groups in the pack, and no other has it. They are
    written to `scratch.tiers`, which the offers no longer need.
    """
    count = bit_count(cards)
    for index in range(count):
        scratch.cards[index] = lowest_bit(cards)
        scratch.script[index] = index
        cards &= cards - 1
    groups = 0
    at = 0
    while at >= 0:
        number = 0
        for index in range(size):
            number += fixed.combinations[64 * (index + 1) + scratch.cards[scratch.script[index]]]
        scratch.tiers[groups] = number
        groups += 1
        at = size - 1
        while at >= 0 and scratch.script[at] == count - size + at:
            at -= 1
        for index in range(at if at >= 0 else size, size):
            scratch.script[index] = scratch.script[index if index == at else index - 1] + 1
    return groups


def decide() -> None:
    """Takes `scratch.chosen` as the move."""
    state.decisions += 1
    state.quiet = 0
    scratch.work_left = fixed.work


def go_on() -> int:
    """Runs to the next stop and, if that is a decision, makes its offers."""
    if run() == Status.DECISION:
        list_moves()
    return state.status


def make_move() -> int:
    decide()
    return go_on()


def judge() -> None:
    """Writes the scores as they stand and, if the game is finished, marks the winners."""
    scratch.work_left = fixed.work
    score()
    best = scratch.scores[0]
    for seat in range(fixed.players):
        points = scratch.scores[seat]
        if points > best if fixed.highest_wins else points < best:
            best = points
    for seat in range(fixed.players):
        is_best = scratch.scores[seat] == best and state.status == Status.FINISHED
        # `score` has left there whether the seat meets the goal.
        scratch.winners[seat] = is_best & scratch.winners[seat] if fixed.has_goal else is_best


def play_out() -> None:
    status = run()
    while status < Status.FINISHED:
        settle()
        status = run()
    if status != Status.FINISHED:
        judge()


def playouts(seed: int, first: int, count: int) -> None:
    """Plays games with random seats, and writes `layout.COLUMNS` to `scratch.results`."""
    scratch.scripted = 0
    scratch.automatic = 1
    for game in range(count):
        scratch.playing = first + game
        seed_game(seed, first + game)
        reset()
        play_out()
        last_readings()
        if fixed.tallies > 0 and game < fixed.tallied_games:
            for word in range(fixed.tallies):
                scratch.tallies[game * fixed.tallies + word] = state.word[fixed.first_tally + word]
        winners = 0
        for seat in range(fixed.players):
            scratch.results[(4 + seat) * fixed.batch + game] = scratch.scores[seat]
            scratch.results[(4 + fixed.players + seat) * fixed.batch + game] = scratch.winners[seat]
            winners += scratch.winners[seat]
        scratch.results[game] = state.status
        scratch.results[fixed.batch + game] = state.decisions
        scratch.results[2 * fixed.batch + game] = state.steps
        scratch.results[3 * fixed.batch + game] = winners
    scratch.automatic = 0
    order_stock()


def count_values(column: int, count: int) -> int:
    """Writes each value of a column of results, and how often it comes, to `scratch.counts`.

    Returns how many values there are. `scratch.buckets` is a hash table of places in `counts`.
    """
    found = 0
    for game in range(count):
        value = scratch.results[column * fixed.batch + game]
        bucket = value & (2 * fixed.batch - 1)
        place = scratch.buckets[bucket]
        while place != 0 and scratch.counts[place - 3] != value:
            bucket = (bucket + 1) & (2 * fixed.batch - 1)
            place = scratch.buckets[bucket]
        if place == 0:
            found += 1
            place = 3 * found
            scratch.buckets[bucket] = place
            scratch.counts[place - 3] = value
            scratch.counts[place - 2] = 0
            scratch.counts[place - 1] = bucket
        scratch.counts[place - 2] += 1
    for index in range(found):
        scratch.buckets[scratch.counts[3 * index + 2]] = 0
    return found
