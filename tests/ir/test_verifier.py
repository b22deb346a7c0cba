"""The verifier passes what the compiler makes at every stage, and catches each broken rule."""

from functools import reduce
from itertools import combinations

import pytest

from rulerun.api.game import rules_of
from rulerun.diagnostics import limits
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import whole_file
from rulerun.ir.nodes import (
    Block,
    Branch,
    Chain,
    Checked,
    Const,
    Copy,
    Emit,
    Fail,
    Function,
    Invoke,
    Leave,
    Load,
    Module,
    Operation,
    Register,
    Return,
    Select,
    Set,
    Space,
)
from rulerun.ir.passes import ALL_PASSES, IN_ORDER, optimised
from rulerun.ir.verifier import BadProgram, verify
from rulerun.verify.dumping import BUILDS
from support.games import game_of
from support.long import LONG, each_game
from support.machines import random_module


def verify_each_stage(module, entries, events, passes=ALL_PASSES):
    ran = []

    def after(name, left):
        ran.append(name)
        verify(left, entries, events=events)

    verify(module, entries, events=events)
    verify(optimised(module, entries, passes, after), entries, events=events)
    assert ran == [each for each in IN_ORDER if each in passes]


@each_game("napoleon", "melds", "tarot")
@pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
def test_a_game_is_sound_as_lowered_and_after_each_pass(name, build):
    machine = rules_of(game_of(name)).machine(build)
    verify_each_stage(machine.module, machine.entries, build.events)


@pytest.mark.long
@pytest.mark.parametrize(
    "passes", [each for size in range(4) for each in combinations(IN_ORDER, size)], ids="+".join
)
def test_any_choice_of_passes_keeps_a_random_program_sound(passes):
    for seed in range(300 if LONG else 15):
        module = random_module(seed, events=True)
        verify_each_stage(module, frozenset(["main"]), True, frozenset(passes))


A, B, C = (Register(number, False) for number in range(3))
ZERO, ONE, STOP = Const(0), Const(1), Return(Const(-1))


def word(space, address):
    return Load(space, Const(address))


def program(body, tables=(5, 6), **others):
    """`main` takes A, and the others nothing. Each space has two words."""
    functions = {name: Function(name, (), each) for name, each in others.items()}
    functions["main"] = Function("main", (A,), body)
    return Module(functions, 2, 2, list(tables), [Diagnostic(whole_file("f"), "range", "failed")])


def returning(value):
    return program([Return(value)])


def nested(wrap, times, innermost):
    return reduce(wrap, range(times), innermost)


SOUND = {
    "set on both sides": program([Branch(A, [Set(B, A)], [Set(B, ONE)]), Return(B)]),
    "set on the side that goes on": program([Branch(A, [Set(B, A)], [Fail(ZERO)]), Return(B)]),
    "set before each way out": program(
        [Block(9, True, [Branch(A, [Set(B, A), Leave(9)])]), Return(B)]
    ),
    "never set, but out of reach": program([Return(A), Return(B)]),
    "the last word": program([Copy(word(Space.STATE, 0), word(Space.TABLES, 0), Const(2))]),
    "the ends of a word": returning(Select(A, Const(limits.SMALLEST), Const(limits.LARGEST))),
    "a chain": program([Chain(("f", "g"), A)], f=[Return(ONE)], g=[Set(B, ONE), STOP]),
}


@pytest.mark.parametrize("module", SOUND.values(), ids=SOUND)
def test_a_sound_program_passes(module):
    assert verify(module, ["main"], events=False) is None


UNSET = "in main: register 1 may be read before it is set"
BROKEN = {
    "never set": (returning(B), UNSET),
    "set on one side": (program([Branch(A, [Set(B, A)]), Return(B)]), UNSET),
    "set after a way out": (
        program([Block(9, False, [Branch(A, [Leave(9)]), Set(B, A)]), Return(B)]),
        UNSET,
    ),
    "set by a later pass of the loop": (
        program([Block(9, True, [Branch(A, [Return(B)]), Set(B, A)])]),
        UNSET,
    ),
    "read by what sets it": (program([Checked(B, "add", B, A, 0)]), UNSET),
    "read in an address": (program([Set(Load(Space.STATE, B), A)]), UNSET),
    "left from outside": (program([Block(9, False, []), Leave(9)]), "left from outside"),
    "a label within itself": (program([Block(9, False, [Block(9, False)])]), "of that label"),
    "no callee": (program([Invoke(B, ("f",), ZERO, ())]), "f is called, and does not exist"),
    "nothing to call": (program([Invoke(B, (), A, ())]), "a call has no function"),
    "arguments": (program([Invoke(B, ("f",), ZERO, (A,))], f=[]), "takes 0 arguments"),
    "an index": (program([Invoke(B, ("f", "g"), Const(2), ())], f=[], g=[]), "the index 2"),
    "recursion": (
        program([Invoke(B, ("f",), ZERO, ())], f=[Invoke(C, ("main",), ZERO, (ONE,))]),
        "there is recursion",
    ),
    "a chain in a branch": (program([Branch(A, [Chain(("f",), A)])], f=[STOP]), "inside another"),
    "a chain in a chain": (
        program([Chain(("f",), A)], f=[Chain(("g",), ZERO), STOP], g=[STOP]),
        "a chain of its own",
    ),
    "chained and called": (
        program([Chain(("f",), A), Invoke(B, ("f",), ZERO, ())], f=[STOP]),
        "also called elsewhere",
    ),
    "chained with no end": (program([Chain(("f",), A)], f=[]), "runs off its end"),
    "chained to nowhere": (program([Chain(("f",), A)], f=[Return(ONE)]), "the index 1"),
    "chained with our register": (
        program([Chain(("f",), A)], f=[Set(A, ONE), STOP]),
        "sets a register of this function",
    ),
    "an operation": (returning(Operation("pow", (A, A))), "no operation pow"),
    "too few operands": (returning(Operation("add", (A,))), "add is given 1"),
    "too many operands": (returning(Operation("bit_count", (A, A))), "bit_count is given 2"),
    "a checked operation": (program([Checked(B, "div", A, A, 0)]), "div cannot be checked"),
    "a large constant": (returning(Const(2**63)), "is not a word"),
    "a truth": (returning(Const(True)), "True is not a word"),
    "a bare number": (returning(1), "1 is not an expression"),
    "a large entry": (program([], tables=[-(2**63) - 1]), "a table holds"),
    "past the end": (returning(word(Space.SCRATCH, 2)), "outside scratch"),
    "before the start": (program([Set(word(Space.STATE, -1), A)]), "outside state"),
    "a copy past the end": (program([Copy(word(Space.STATE, 1), None, Const(2))]), "outside state"),
    "a set table": (program([Set(Load(Space.TABLES, A), A)]), "a table is written to"),
    "a cleared table": (program([Copy(word(Space.TABLES, 0), None, ONE)]), "a table is written"),
    "a failure": (program([Fail(ONE)]), "no failure 1"),
    "an overflow": (program([Checked(B, "add", A, A, -1)]), "no failure -1"),
    "an event": (program([Emit((A,))]), "a build without events"),
    "deep loops": (
        program(nested(lambda body, n: [Block(n, False, body)], limits.LOOP_DEPTH + 1, [])),
        "blocks nest too deeply",
    ),
    "deep branches": (
        program(nested(lambda body, _: [Branch(A, body)], 100, [])),
        "statements nest too deeply",
    ),
    "a deep expression": (
        returning(nested(lambda value, _: Operation("xor", (value, A)), 200, A)),
        "an expression nests too deeply",
    ),
    "a back end's name": (program([], fail=[]), "cannot be the name"),
    "a keyword": (program([], **{"pass": []}), "cannot be the name"),
    "text as a name": (program([], **{"a b": []}), "cannot be the name"),
    "no entry": (Module(), "the entry main does not exist"),
    "two names": (Module({"main": Function("f")}), "f is listed as main"),
    "one register twice": (Module({"main": Function("main", (A, A))}), "are one register"),
}


@pytest.mark.parametrize(("module", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_program_has_just_that_fault(module, words):
    with pytest.raises(BadProgram) as error:
        verify(module, ["main"], events=False)
    (fault,) = error.value.faults
    assert words in fault


def test_where_events_are_allowed_one_must_say_something():
    verify(program([Emit((A,))]))
    with pytest.raises(BadProgram, match="an event is empty"):
        verify(program([Emit(())]))
