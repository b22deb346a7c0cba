"""The direct call into wasmtime, and the ordinary one that stands in where it cannot be made."""

import ctypes
import sys
from types import SimpleNamespace

import pytest
from wasmtime import _ffi

import rulerun
from rulerun.api.state import play_of
from rulerun.backends import native
from rulerun.engine.rules import Rules
from support.games import definition, game_of, played, sketch

GAME = sketch("""
    variables: {n: {per: player}}
    phases:
      main:
        repeat: 3
        turns: everyone
        moves:
          play: {choose: {card: hand}, do: [n -= card.pips * 10000000000, move card to table]}
    win: {highest: n}
""")
FAILING = GAME.replace("    moves:\n", "    moves:\n      split: n = 1 / n\n")

# What a later wasmtime might do to the private names that the direct call needs.
MODULES = {
    "direct": _ffi,
    "the module has gone": None,
    "the library has gone": SimpleNamespace(),
    "a function has gone": SimpleNamespace(dll=ctypes.pythonapi),
}


@pytest.fixture(params=MODULES)
def load(request, monkeypatch):
    """Loads a game natively. Afterwards, it must have been called in the way meant."""
    stand_ins, typed = [], native._typed
    monkeypatch.setattr(native, "_typed", lambda *given: stand_ins.append(1) or typed(*given))
    monkeypatch.setitem(sys.modules, "wasmtime._ffi", MODULES[request.param])
    yield lambda text: rulerun.Game(Rules(definition(text), engine="native"))
    assert bool(stand_ins) == (request.param != "direct")


def test_a_game_and_its_playouts_go_as_in_python(load):
    game, reference, seed = load(GAME), game_of(GAME), 2**63 + 5
    assert play_of(played(game, seed)).block == play_of(played(reference, seed)).block
    ours, theirs = rulerun.simulate(game, 9, seed), rulerun.simulate(reference, 9, seed, "python")
    assert (ours.mean_scores, ours.wins) == (theirs.mean_scores, theirs.wins)


def test_a_failure_names_its_rule_each_time_and_play_can_go_on(load):
    state = load(FAILING).start(0)
    for _ in range(2):
        with pytest.raises(rulerun.RuleError) as error:
            state.apply("split")
        assert (error.value.diagnostic.code, error.value.line) == ("division-by-zero", 7)
    state.apply(state.legal_moves()[-1])
    assert state.to_move == 1
