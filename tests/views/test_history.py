"""Views share their history, and nobody can tell."""

import copy
import json
import operator
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulerun.api.state import play_of
from rulerun.views.playback import Playback
from rulerun.views.sight import Sight
from support.games import TEST_GAMES, game_of, played, walk


def from_scratch(state, seat):
    play = play_of(state)
    playback, sight = Playback(play.rules), Sight(play.rules, [] if seat is None else [seat])
    history = []
    while stretch := playback.advance(play.log):
        history += [happening.json() for happening in sight.happenings(stretch.events)]
    return history


def spoil(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            spoil(part)
        value.clear()


@pytest.mark.parametrize("name", TEST_GAMES)
def test_kept_views_stay_as_they_were_while_others_are_spoilt(name):
    kept = []
    for state in walk(game_of(name).start(1), 1, moves=12):
        for seat in (0, None):
            kept.append((state.view(seat), from_scratch(state, seat)))
            spoil(state.view(seat))
    for view, history in kept:
        assert view["history"] == history
        assert json.dumps(view["history"]) == json.dumps(history)


def sorted_out(history):
    taken = []
    history.sort(key=lambda entry: taken.append(entry) or 0)
    return taken


WAYS_OUT = {
    "index": lambda history: [history[at] for at in range(-len(history), 0)],
    "slice": lambda history: history[::-1],
    "list": list,
    "unpacking": lambda history: (lambda *entries: entries)(*history),
    "reversed": reversed,
    "pop": lambda history: [history.pop() for _ in range(len(history))],
    "copy": lambda history: history.copy(),
    "copy.copy": copy.copy,
    "sorted": lambda history: sorted(history, key=len),
    "sort": sorted_out,
    "left of +": lambda history: operator.add(history, []),
    "right of +": lambda history: operator.add([], history),
    "right of +=": lambda history: operator.iadd([], history),
    "left of *": lambda history: history * 2,
    "right of *": lambda history: 2 * history,
    "left of *=": lambda history: operator.imul(history, 2),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_however_an_entry_is_taken_out_it_is_the_caller_s_own(way):
    state = played(game_of("hearts"), 0, moves=9)
    entries = list(WAYS_OUT[way](state.view(0)["history"]))
    assert {type(entry) for entry in entries} == {dict}
    spoil(entries)
    assert state.view(0)["history"] == from_scratch(state, 0)


def test_a_change_stays_in_the_view_where_it_was_made():
    state = played(game_of("hearts"), 0, moves=9)
    history, expected = state.view(0)["history"], from_scratch(state, 0)
    for each in (history, expected):
        del each[0]
        each.insert(2, {"event": "mine"})
        each[-1]["noted"] = True
        for entry in each[:3]:
            entry.pop("event")
    assert history == expected != state.view(0)["history"]


def test_adding_a_history_to_a_list_does_so_in_place():
    state = played(game_of("hearts"), 0, moves=2)
    gathered = alias = []
    gathered += state.view(0)["history"]
    assert alias == from_scratch(state, 0)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda view: pickle.loads(pickle.dumps(view))])
def test_a_copy_of_a_view_needs_nothing_of_rulerun(copied):
    view = played(game_of("hearts"), 0, moves=9).view(0)
    history = copied(view)["history"]
    assert type(history) is list and {type(entry) for entry in history} == {dict}
    assert history == view["history"]


def test_clones_that_part_ways_have_their_own_histories_in_any_thread():
    root = played(game_of("hearts"), 0, moves=5)

    def go_on(seed):
        for state in walk(root.clone(), seed, moves=15):
            history = state.view(seed % 2)["history"]
        return history, from_scratch(state, seed % 2)

    with ThreadPoolExecutor(4) as threads:
        found, expected = zip(*threads.map(go_on, range(6)), strict=True)
    assert found == expected and len(set(map(str, found))) == 6
    assert root.view(0)["history"] == from_scratch(root, 0)
