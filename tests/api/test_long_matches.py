"""A move takes as much work late in a match as early."""

from itertools import count

import pytest

import rulerun
from support.games import game_of
from support.work import LONG_MATCH, growth


def own_bot(view, moves):
    return moves[len(view["history"][-3:]) % len(moves)]


def look_ahead(state):
    for move in state.legal_moves():
        trial = state.clone()
        trial.apply(move)
        trial.view(state.to_move)


USES = {
    "view": lambda state: state.view(state.to_move),
    "every view": lambda state: [state.view(seat) for seat in (0, 1, None)],
    "view of a clone": lambda state: state.clone().view(state.to_move),
    "look ahead": look_ahead,
    "moves": lambda state: state.moves,
    "own bot": lambda state: rulerun.bot_move(state, own_bot),
    "random bot": lambda state: rulerun.bot_move(state, "random"),
    "search bot": lambda state: rulerun.bot_move(state.clone(), "search:1"),
}


@pytest.mark.parametrize("use", USES)
def test_work_does_not_grow(use):
    state = game_of(LONG_MATCH).start(0)

    def step():
        USES[use](state)
        state.apply(state.legal_moves()[0])

    assert growth(step) < 1.15


def test_work_does_not_grow_in_clones_that_take_turns():
    root = game_of(LONG_MATCH).start(0)
    states = [root.clone(), root.clone()]

    def step():
        for choice, state in enumerate(states):
            state.view(0)
            state.apply(state.legal_moves()[choice])

    assert growth(step) < 1.15


def test_the_measure_notices_work_that_grows():
    state, moves = game_of(LONG_MATCH).start(0), count(1)

    def step():
        state.apply(state.legal_moves()[0])
        state.rewound(next(moves))

    assert growth(step) > 3
