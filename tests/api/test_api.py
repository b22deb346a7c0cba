import copy
import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulerun
from support.games import ROOT, names, played


@pytest.fixture(scope="module")
def game():
    return rulerun.load(ROOT / "gamedefs" / "napoleon.yaml", players=3, options={"deals": 1})


def test_every_public_name_exists():
    assert [getattr(rulerun, n).__name__.split(".")[-1] for n in rulerun.__all__] == rulerun.__all__
    assert not hasattr(rulerun, "no_such_name")


def test_a_state_from_start_to_end(game):
    state = game.start(seed=7, dealer=2)
    assert (state.to_move, state.is_over, state.outcome, state.winners) == (2, False, None, [])
    assert (state.scores, state.value("money", 2), state.value("trump")) == ([0, 0, -5], -5, None)
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    assert (state.outcome, state.scores, state.winners) == ("finished", [0, 0, -5], [0, 1])
    assert (state.to_move, state.legal_moves(), state.legal_actions()) == (None, [], [])
    with pytest.raises(rulerun.IllegalMove, match="over"):
        state.apply("pass")


def test_what_a_state_hands_out_is_the_caller_s_to_change(game):
    state = played(game, 1, moves=6)
    view = json.dumps(state.view(0))
    state.legal_moves().clear()
    state.view(0)["history"][-1].clear()
    game.options.clear()
    assert state.legal_moves()
    assert json.dumps(state.view(0)) == view
    assert copy.deepcopy(state).view(0) == state.view(0)
    assert pickle.loads(pickle.dumps(game)).options == game.options != {}


def test_a_view_holds_neither_the_seed_nor_another_seat_s_moves(game):
    state = game.start(seed=987654321, dealer=0)
    assert "987654321" not in json.dumps(state.view(0))
    assert (state.view(1)["legal_moves"], state.view(0)["legal_moves"][0]) == ([], "pass")
    assert not any(any(pile["cards"]) for pile in state.view(None)["zones"])


def test_threads_can_share_a_game(game):
    def scores(seed):
        return played(game, seed).scores

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scores, range(200))) == list(map(scores, range(200)))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 7}, "Napoleon is for 2 to 6 players, not 7"),
        ({"players": True}, "not True"),
        ({"players": "3"}, "not '3'"),
        ({"options": {"steak": 1}}, 'no option "steak"; did you mean "stake"'),
        ({"options": {"stake": 0}}, "a whole number from 1 up"),
        ({"options": {"stake": 2.5}}, 'cannot be "2.5"'),
        ({"options": {"stake": True}}, 'cannot be "True"'),
        ({"options": {"stake": 10**5000}}, "cannot be so large"),
        ({"options": {"ante": "some"}}, "it takes dealer or all"),
        ({"options": ["stake"]}, "a mapping"),
        ({"step_limit": 0}, "the step limit"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(rulerun.DefinitionError, match=message):
        rulerun.load("napoleon", **settings)


def test_bad_starts(game):
    pack = names(game.pack)
    for arguments, message in [
        ({"dealer": 3}, "a seat from 0 to 2"),
        ({"seed": "x"}, "a whole number"),
        ({"decks": [pack[1:]]}, "deck 1 must hold exactly the 36 cards shuffled, but it lacks 6C"),
        ({"decks": [[*pack, "AS"]]}, "should not have AS"),
        ({"decks": [pack, ["2C"]]}, 'deck 2 has "2C", which is no card'),
    ]:
        with pytest.raises(rulerun.SetupError, match=message):
            game.start(**arguments)


def test_bad_questions(game):
    state = game.start(1)
    for ask, message in [
        (lambda: state.value("tresure"), 'did you mean "treasure"'),
        (lambda: state.cards("hand"), "give a seat"),
        (lambda: state.cards("hand", -1), "the seats are 0 to 2"),
        (lambda: state.cards("hand", 0, 1), "no slot 1"),
        (lambda: state.view(3), "no seat 3"),
    ]:
        with pytest.raises(rulerun.UnknownName, match=message):
            ask()
    with pytest.raises(rulerun.IllegalMove, match="not int"):
        state.apply(0)


def test_threads_can_read_the_bounds_of_a_new_game_at_once():
    together, interval = threading.Barrier(4), sys.getswitchinterval()

    def bounds(game):
        together.wait()
        return game.score_bounds

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            for deals in range(2, 8):
                game = rulerun.load(ROOT / "gamedefs" / "goofspiel.yaml", options={"deals": deals})
                found = list(threads.map(bounds, [game] * 4))
                assert found == [game.score_bounds] * 4
                assert game.score_bounds is not None
    finally:
        sys.setswitchinterval(interval)


def test_an_interruption_can_cross_between_processes(game):
    summary = rulerun.simulate(game, 2, seed=1, engine="python")
    assert pickle.loads(pickle.dumps(rulerun.Interrupted(summary))).summary == summary
