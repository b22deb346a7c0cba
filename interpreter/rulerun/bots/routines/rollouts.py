"""Makes a move in a world, and has the policy play every seat to the end of the deal.

A move is given as the key that the policy's options were drawn by, one of those options, and which
draw of its group of cards. That names one move in every world, whichever twins the seat has there.
"""

from rulerun.bots.routines.memory import given, search
from rulerun.learning.routines.beliefs import note_move
from rulerun.learning.routines.memory import mind, net, plan
from rulerun.learning.routines.options import (
    choose_by_policy,
    complete_move,
    offer_moves,
    recall,
    weigh_moves,
)
from rulerun.learning.routines.selfplay import run_to_decision
from rulerun.runtime.events import Status
from rulerun.runtime.routines.chance import random_move, split
from rulerun.runtime.routines.memory import copy, fixed, pick_decision, score, scratch, state
from rulerun.runtime.routines.play import decide, judge, list_moves
from rulerun.sampler.routines.memory import facts


def go_to_root(key: int) -> None:
    copy(state.word, search.root, fixed.state_size)
    copy(mind.place, search.mind, given.memory_size)
    scratch.bot_key = key
    list_moves()


def weigh_root(key: int) -> int:
    """Returns how many options there are."""
    go_to_root(key)
    return weigh_moves()


def choose_at_root(key: int, option: int, draw: int) -> int:
    """Later draws stray further from the policy. Returns a measure of this one's chance."""
    go_to_root(key)
    offer_moves()
    recall(option)
    scratch.bot_key = split(key, draw)
    net.flatness = 1 + draw // 4
    net.path = 1 << 40
    complete_move(net.offer_family[option])
    net.flatness = 0
    return 1 + net.path


def on_deal_end() -> None:
    if search.is_watching and not search.is_dealt_out:
        search.is_dealt_out = 1
        score()
        copy(search.scores, scratch.scores, fixed.players)


def sum_up() -> None:
    judge()
    if state.status == Status.FINISHED or not search.is_dealt_out:
        copy(search.scores, scratch.scores, fixed.players)
    search.theirs = 0
    search.lost = 0
    for seat in range(fixed.players):
        gain = search.scores[seat] - search.base[seat]
        gain = gain if fixed.highest_wins else -gain
        won = scratch.winners[seat] & plan.has_match
        if seat == facts.seat:
            search.own = gain
            search.won = won
        elif (seat - facts.seat) % plan.sides != 0:
            search.theirs += gain
            search.lost += won


def roll_out(key: int, option: int, draw: int, luck: int, horizon: int) -> int:
    """Returns the steps played, at most `horizon`. `luck` decides the chances to come."""
    choose_at_root(key, option, draw)
    start = state.steps
    scratch.chance_key = split(luck, 0)
    scratch.bot_key = split(luck, 1)
    scratch.scripted = 0
    scratch.step_limit = start + horizon
    search.is_watching = 1
    search.is_dealt_out = 0
    note_move()
    decide()
    while run_to_decision() == Status.DECISION:
        if search.is_dealt_out:
            break
        legal = list_moves()
        if search.is_hasty:
            pick_decision(state.decision, random_move(state.decisions, legal))
        else:
            search.choices += legal > 1
            choose_by_policy()
        note_move()
        decide()
    search.is_watching = 0
    sum_up()
    return state.steps - start
