"""Inlining, folding and pruning do their work, and change no result and no failure."""

import random
from copy import deepcopy

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.backends.native import NativeProgram
from rulerun.backends.python import PythonProgram
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import whole_file
from rulerun.engine.rules import Rules
from rulerun.ir.nodes import (
    Block,
    Branch,
    Checked,
    Const,
    Fail,
    Function,
    Invoke,
    Load,
    Module,
    Operation,
    Register,
    Return,
    Set,
    Space,
)
from rulerun.ir.passes import ALL_PASSES, IN_ORDER, optimised
from rulerun.lower.build import Build
from support.games import game_of, sketch
from support.long import LONG, each_game
from support.machines import WORDS, random_module

MAIN = frozenset(["main"])
A, B, C = (Register(number, False) for number in range(3))
CELL = Load(Space.STATE, Const(0))


def tidied(body, **others):
    functions = {
        name: Function(name, (A,), each) for name, each in {**others, "main": body}.items()
    }
    result = optimised(Module(functions, 1, 0, [5, 6]), MAIN)
    return {name: each.body for name, each in result.functions.items()}


def test_a_call_is_written_in_and_what_is_then_known_is_worked_out():
    lookup = [Branch(A, [Return(Load(Space.TABLES, A))]), Return(CELL)]
    body = [Invoke(B, ("lookup",), Const(0), (Const(1),)), Return(B)]
    assert tidied(body, lookup=lookup, unused=[]) == {"main": [Return(Const(6))]}


def test_an_unread_value_goes_unless_it_can_fail():
    checked = Checked(C, "add", A, A, 0)
    assert tidied([Set(B, Operation("xor", (A, CELL))), checked])["main"] == [checked]


def test_a_value_is_not_moved_past_a_change_to_what_it_reads():
    body = [Set(B, CELL), Set(CELL, A), Return(B)]
    assert tidied(body)["main"] == body
    assert tidied([body[0], body[2]])["main"] == [Return(CELL)]


def test_the_result_of_a_call_that_is_sure_to_fail_may_still_be_named():
    gives_up = Function("gives_up", (), [Fail(Const(0))])
    main = Function("main", (), [Invoke(B, ("gives_up",), Const(0), ()), Return(B)])
    failure = Diagnostic(whole_file("game.yaml"), "range", "failed")
    module = Module({"gives_up": gives_up, "main": main}, 1, 0, [], [failure])
    program = NativeProgram(optimised(module, MAIN, frozenset(["inlining"])), MAIN)
    with pytest.raises(rulerun.RuleError, match="failed"):
        program.instantiate().function("main")()


def test_an_address_is_not_used_where_its_condition_fails():
    body = [Branch(Operation("lt", (A, Const(1))), [Set(Load(Space.STATE, A), Const(7))])]
    assert tidied(body)["main"] == body


def test_each_pass_can_be_left_out():
    double = Function("double", (C,), [Return(Operation("add", (C, C)))])
    main = Function("main", (A,), [Invoke(B, ("double",), Const(0), (Const(4),)), Return(B)])
    module = Module({"double": double, "main": main})

    def without(*passes):
        return optimised(module, MAIN, ALL_PASSES - set(passes)).functions["main"].body

    assert without() == [Return(Const(8))]
    assert without("inlining") == without(*ALL_PASSES) == main.body
    assert without("pruning")[1:] == [Set(B, Const(8)), Return(B)]
    assert [type(each) for each in without("folding")] == [Set, Block, Return]


def behaviour(program, seed):
    """For some inputs: the result or the line that failed, then memory and events."""
    chooser, found = random.Random(seed), []
    instance = program.instantiate()
    for _ in range(6):
        words = chooser.choices([0, 0, 1, 2, -1, 9, 2**62], k=2 + WORDS)
        instance.write(Space.STATE, 0, words[2:])
        try:
            found.append(instance.function("main")(*words[:2]))
        except rulerun.RuleError as error:
            found.append(f"line {error.line}")
        found += [list(instance.words(space)) for space in (Space.STATE, Space.SCRATCH)]
    return found, getattr(instance, "events", [])


@pytest.mark.long
@pytest.mark.parametrize(("engine", "programs"), [("python", 120), ("native", 20)])
def test_a_random_program_does_the_same_with_and_without(engine, programs):
    failing = 0
    for seed in range(programs * (20 if LONG else 1)):
        module = random_module(seed, events=engine == "python")
        original, faster = deepcopy(module), optimised(module, MAIN)
        assert module == original
        program = PythonProgram(faster) if engine == "python" else NativeProgram(faster, MAIN)
        expected = behaviour(PythonProgram(module), seed)
        assert behaviour(program, seed) == expected, f"seed {seed}"
        failing += "line" in str(expected)
    assert failing > programs / 10


@pytest.mark.long
@pytest.mark.parametrize("left_out", IN_ORDER)
def test_a_random_program_needs_no_pass_to_follow_another(left_out):
    for seed in range(600 if LONG else 30):
        module = random_module(seed, events=True)
        partly = optimised(module, MAIN, ALL_PASSES - {left_out})
        assert behaviour(PythonProgram(partly), seed) == behaviour(PythonProgram(module), seed)


def course(game, seed):
    """The state block and the moves at each decision of a game, then its scores or its error."""
    chooser, found = random.Random(seed), []
    try:
        state = game.start(seed)
        while not state.is_over and state.move_count < 150:
            found.append((play_of(state).block, state.legal_moves()))
            state.apply(chooser.choice(state.legal_moves()))
    except rulerun.RuleError as error:
        return found, error.diagnostic
    return found, state.scores


def courses(source, engine, seeds):
    """With the passes, and without."""
    definition, found = rules_of(game_of(source)).definition, []
    for build in (Build(), Build(passes=frozenset())):
        game = rulerun.Game(Rules(definition, engine=engine, build=build))
        found.append([course(game, seed) for seed in range(seeds)])
    return found


@each_game("napoleon", "melds", "passing", "tarot")
def test_a_game_goes_the_same_with_and_without(name):
    first, second = courses(name, "python", 3)
    assert first == second


FRAGILE = sketch("""
    variables: {n: {start: 1}, best: {type: card}}
    rules:
      share(total as number, ways as number): total / ways
    phases:
      main:
        repeat: 9
        turns: everyone
        moves:
          divide:
            - let unread = share(6, count(table))
          grow: n = n * 4000000000
          peek:
            - let nothing = top(stock)
            - nothing = none
            - n += 1 if nothing in pack
            - let unread = best.pips
          lay:
            - best = top(hand)
            - move best to table
""")


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_rule_fails_at_the_same_move_and_line_with_and_without(engine):
    first, second = courses(FRAGILE, engine, 60)
    assert first == second
    failures = {(each.line, each.code) for _, each in first if not isinstance(each, list)}
    assert failures == {(3, "division-by-zero"), (11, "overflow"), (16, "none")}
