"""Games that are put by in scratch memory, each at the word where its record begins."""

from rulerun.observing.routines.memory import plan, table
from rulerun.runtime.routines.memory import copy, fixed, scratch, state


def resume() -> None:
    """Nothing is left in scratch of the game that was there before."""
    scratch.chance_key = table.chance_key
    scratch.snapshot_loop = -1


def load_record(at: int) -> None:
    copy(state.word, scratch.word[at:], fixed.state_size)
    copy(scratch.word[plan.table_at :], scratch.word[at + fixed.state_size :], plan.table_size)
    resume()


def save_record(at: int) -> None:
    copy(scratch.word[at:], state.word, fixed.state_size)
    copy(scratch.word[at + fixed.state_size :], scratch.word[plan.table_at :], plan.table_size)
