"""The reference and both back ends, optimised or not, agree on moves, scores and errors."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import expressions
from reference.comparison import BUILDS, compare
from reference.game import play
from reference.random_games import game_numbered, games
from reference.soak import compare_numbered
from rulerun.api.game import rules_of
from rulerun.ir.verifier import verify
from rulerun.lower.builtins import BUILTINS
from rulerun.model import steps, values
from rulerun.model.program import walk
from support.games import definition, game_of
from support.long import LONG, each_game, only_long, some_of


@only_long
@settings(max_examples=100 if LONG else 10)
@given(games(), st.sampled_from(BUILDS))
def test_games_that_hypothesis_writes(text, build):
    assert compare(text, build, check=verify).total() > 0


@some_of("first", range(0, 300, 10), 15)
def test_numbered_games(first):
    for number in range(first, first + 10):
        assert compare_numbered(number, check=verify).total() > 0


@pytest.mark.parametrize("number", [1695, 57323], ids=["past a limit", "one `it` within another"])
def test_the_generator_steers_clear_of_what_does_not_check(number):
    assert compare_numbered(number).total() > 0


@each_game("napoleon", "scopa", "goofspiel")
def test_written_games_through_the_public_interface(name):
    game = game_of(name, step_limit=150)
    program = rules_of(game).setup.program
    patience = {"most_work": 10**8, "most_moves": 100_000}
    story = play(program, game.players, 7, 3, 150, invariants=True, says=True, **patience)
    state = game.start(7, number=3)
    for decision, index in zip(story.decisions, story.made, strict=True):
        legal = state.legal_moves()
        assert (state.to_move, [*map(str, legal)]) == (decision.seat, decision.legal)
        state.apply(legal[index])
    assert (state.outcome, state.scores) == (story.outcome, story.scores)


def test_the_reference_knows_every_built_in():
    assert set(expressions.BUILTINS) == {each.usage for each in BUILTINS}


@pytest.mark.long
@pytest.mark.skipif(not LONG, reason="left to RULERUN_LONG=1")
def test_the_generated_games_use_the_whole_language():
    programs = [definition.__wrapped__(game_numbered(number)).program for number in range(300)]
    nodes = [node for program in programs for node in walk(program.everything)]
    kinds = {*steps.Step.__subclasses__(), *values.Value.__subclasses__()}
    assert kinds - set(map(type, nodes)) == set()
    called = {node.builtin.usage for node in nodes if isinstance(node, values.Call)}
    assert {each.usage for each in BUILTINS} - called == set()


@pytest.mark.parametrize("name", ["table", "expressions", "moves", "game"])
def test_the_reference_shares_nothing_with_the_lowering(name):
    tree = ast.parse(Path(__file__).with_name(f"{name}.py").read_text("utf-8"))
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    modules += [a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names]
    ours = {each.split(".")[1] for each in modules if each.startswith("rulerun")}
    assert ours <= {"model", "diagnostics"}
