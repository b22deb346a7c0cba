"""A forked child can compile and play, whatever its parent has done or is doing."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")

# A new interpreter, so that a hang or a stray thread cannot reach the other tests.
PRELUDE = """
import multiprocessing, threading, time
import rulerun
from rulerun.engine import rules

def scores(game):
    return rulerun.simulate(game, 5, 1, jobs=1).mean_scores

def in_child(work):
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=lambda: theirs.send(work()))
    child.start()
    has_answered = ours.poll(60)
    child.kill()
    assert has_answered, "the child hangs"
    return ours.recv()
"""


def printed(script):
    command = [sys.executable, "-c", PRELUDE + script]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=180, check=False)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.split()


def test_a_child_compiles_after_its_parent_has():
    script = """
game = rulerun.load("napoleon")
expected = scores(game)
print(in_child(lambda: scores(rulerun.load("napoleon"))) == expected)
print(in_child(lambda: scores(game)) == expected)
print(in_child(lambda: in_child(lambda: scores(rulerun.load("napoleon")))) == expected)
"""
    assert printed(script) == ["True"] * 3


def test_a_child_is_forked_while_another_thread_compiles():
    script = """
game, compiling, optimised = rulerun.load("napoleon"), threading.Event(), rules.optimised

def slowly(*arguments):
    compiling.set()
    time.sleep(0.5)
    return optimised(*arguments)

rules.optimised = slowly
thread = threading.Thread(target=scores, args=[game])
thread.start()
compiling.wait()
print(in_child(lambda: scores(game)) == scores(game))
thread.join()
"""
    assert printed(script) == ["True"]


def test_a_rule_that_fails_in_a_child_is_reported_there():
    script = """
from rulerun.backends.native import NativeProgram
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import whole_file
from rulerun.ir.nodes import Const, Fail, Function, Module

def code():
    failure = Diagnostic(whole_file("game.yaml"), "range", "failed")
    module = Module({"main": Function("main", (), [Fail(Const(0))])}, 1, 0, [], [failure])
    try:
        NativeProgram(module, ["main"]).instantiate().function("main")()
    except rulerun.RuleError as error:
        return error.diagnostic.code

print(code(), in_child(code))
"""
    assert printed(script) == ["range", "range"]
