"""Goes through a world as its seats would, and reads how likely it makes the others' moves."""

from rulerun.bots.routines.memory import given, search
from rulerun.learning.routines.beliefs import forget, note_move, notice_transfer
from rulerun.learning.routines.memory import Size, mind, net
from rulerun.learning.routines.options import weigh_moves
from rulerun.runtime.routines.memory import copy, fixed, score, scratch, shift_right, state
from rulerun.sampler.routines.memory import facts, world
from rulerun.sampler.routines.replay import replay
from rulerun.sampler.routines.witness import see_transfer


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    if world.replaying:
        see_transfer(card, zone, face_up, under)
    if search.is_watching:
        notice_transfer(card, zone, face_up)


def is_heard(option: int) -> int:
    for word in range(fixed.row):
        if net.offer_row[option * fixed.row + word] != search.heard[word]:
            return 0
    return 1


def read_move() -> None:
    """A move that the policy would not have weighed whole is read by its name alone.

    People do not follow the policy, so one move in eight is taken to be made at random.
    """
    copy(search.heard, scratch.chosen, fixed.row)
    options = weigh_moves()
    whole = -1
    named = 0
    for option in range(options):
        chance = shift_right(7 * net.chance[option] + Size.ONE // options, 3)
        named += chance if net.offer_row[option * fixed.row] == search.heard[0] else 0
        if is_heard(option):
            whole = chance
    search.likelihood *= 1 + (whole if whole >= 0 else named)
    search.halvings += 16
    while search.likelihood >= Size.ONE * Size.ONE:
        search.likelihood = shift_right(search.likelihood, 1)
        search.halvings -= 1
    search.choices += 1
    copy(scratch.chosen, search.heard, fixed.row)


def on_replayed_move(legal: int, is_guessed: int) -> None:
    if search.is_watching:
        if legal > 1 and state.subject != facts.seat and not is_guessed:
            read_move()
        note_move()


def enter_world() -> None:
    """Replays the sampler's world, and takes its end as the root."""
    forget()
    search.is_watching = 1
    search.likelihood = 1
    search.halvings = 0
    scratch.bot_key = 0
    replay()
    search.is_watching = 0
    copy(search.root, state.word, fixed.state_size)
    copy(search.mind, mind.place, given.memory_size)
    score()
    copy(search.base, scratch.scores, fixed.players)
