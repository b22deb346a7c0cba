"""Plays games action by action: one at a time, or a whole batch in one call."""

from rulerun.observing.routines.actions import follow
from rulerun.observing.routines.memory import (
    Found,
    clear_bytes,
    pack_record,
    plan,
    put_float,
    rows,
    table,
    unpack_record,
    walk,
)
from rulerun.observing.routines.noticing import end_move, on_shuffle
from rulerun.observing.routines.records import load_record, resume, save_record
from rulerun.observing.routines.writing import write_observation
from rulerun.runtime.events import Status
from rulerun.runtime.routines.chance import seed_game, settle
from rulerun.runtime.routines.memory import clear, fixed, run, scratch, seldom, state
from rulerun.runtime.routines.play import decide, judge, list_moves, reset


def run_on() -> None:
    """Past any pauses. What a move names but has not shown by a stop stays unseen."""
    if state.status == Status.SHUFFLE:
        on_shuffle(state.subject)
    end_move()
    while run() == Status.PAUSE:
        end_move()


@seldom
def to_decision() -> None:
    """With chance by the seed. It marks the legal actions, or else judges the game."""
    run_on()
    while state.status == Status.SHUFFLE or state.status == Status.LOT:
        settle()
        run_on()
    if state.status == Status.DECISION:
        list_moves()
        follow()
    else:
        judge()


@seldom
def deal_game(seed: int, number: int) -> None:
    clear(scratch.word[plan.table_at :], plan.table_size)
    seed_game(seed, number)
    table.number = number
    table.chance_key = scratch.chance_key
    reset()
    to_decision()


def take_action(action: int) -> int:
    """Says whether it is legal."""
    list_moves()
    table.begun[table.begun_count] = action
    table.begun_count += 1
    found = follow()
    if found == Found.WHOLE:
        table.begun_count = 0
        decide()
        to_decision()
    return found != Found.ILLEGAL


# One game, whose record is `walk.record`.


def clear_legal() -> None:
    walk.mask = 8 * plan.legal_at
    clear_bytes(walk.mask, plan.actions)


def start_one(seed: int, number: int) -> None:
    clear_legal()
    deal_game(seed, number)
    save_record(plan.record_at)


def step_one(action: int) -> None:
    load_record(plan.record_at)
    clear_legal()
    take_action(action)
    save_record(plan.record_at)


def observe_one(viewer: int) -> None:
    load_record(plan.record_at)
    write_observation(viewer, 2 * plan.observation_at)


def retrace(has_move: int) -> None:
    """Runs to chance or a decision, for a caller that settles chance itself."""
    load_record(plan.record_at)
    scratch.work_left = fixed.work
    if has_move:
        decide()
    run_on()
    save_record(plan.record_at)


# A batch. Its games are read from `rows.before` and written to `rows.after`, so that a step which
# fails has changed none.


def load_row(row: int) -> None:
    unpack_record(rows.before + row * plan.packed_size)
    resume()


def turn_to(row: int) -> None:
    walk.row = row
    walk.mask = 8 * rows.masks + row * plan.actions


def show_row(row: int) -> None:
    write_observation(state.subject, 2 * rows.observations + row * plan.size)
    scratch.word[rows.to_move + row] = state.subject
    scratch.word[rows.numbers + row] = table.number


def deal_row(number: int) -> int:
    """Says whether it found a game that reaches a decision."""
    for skipped in range(plan.most_redeals):
        deal_game(rows.seed, number + skipped * rows.size)
        if state.status == Status.DECISION:
            return 1
    return 0


def reward_row(row: int) -> None:
    for seat in range(fixed.players):
        score = plan.least if scratch.scores[seat] < plan.least else scratch.scores[seat]
        score = plan.most if score > plan.most else score
        at = 2 * rows.rewards + row * fixed.players + seat
        put_float(at, score if fixed.highest_wins else -score)


def start_all() -> int:
    """Like `step_all`."""
    for row in range(rows.size):
        turn_to(row)
        if not deal_row(row):
            return -1
        pack_record(rows.after + row * plan.packed_size)
        show_row(row)
    return 1


def step_all() -> int:
    """Returns 1, or stops at `walk.row`: with 0 for an illegal action, or -1 for no deal."""
    clear_bytes(8 * rows.masks, rows.size * plan.actions)
    clear_bytes(8 * rows.rewards, 4 * rows.size * fixed.players)
    for row in range(rows.size):
        turn_to(row)
        load_row(row)
        if not take_action(scratch.word[rows.actions + row]):
            return 0
        scratch.word[rows.statuses + row] = state.status
        if state.status != Status.DECISION:
            reward_row(row)
            if not deal_row(table.number + rows.size):
                return -1
        pack_record(rows.after + row * plan.packed_size)
        show_row(row)
    return 1


def show_all() -> None:
    """Writes the arrays again, as they were before a step that failed."""
    clear_bytes(8 * rows.masks, rows.size * plan.actions)
    for row in range(rows.size):
        turn_to(row)
        load_row(row)
        list_moves()
        follow()
        show_row(row)
