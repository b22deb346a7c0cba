"""`rulerun dump`. What the printer makes of each kind of rule is in tests/ir/fixtures."""

import re
import subprocess
import sys

import pytest
import wasmtime

import rulerun
from rulerun.api.game import rules_of
from rulerun.cli import dumping as flags
from rulerun.ir.passes import IN_ORDER
from rulerun.lower.build import Build
from rulerun.verify import dumping
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import game_of, sketch
from support.long import each_game


def dumped(*arguments):
    ran = command("dump", *arguments)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def functions(text, kinds="function|routine"):
    return re.findall(rf"(?m)^(?:{kinds}) (\w+)\(", text)


def test_the_flags_offer_all_that_there_is():
    assert flags.PASSES == IN_ORDER
    assert flags.STAGES == dumping.STAGES
    assert list(flags.BUILDS) == list(dumping.BUILDS)


def test_each_stage_and_each_build_is_another_program():
    rules = rules_of(game_of("napoleon"))
    stages = {stage: dumping.dump(rules, stage) for stage in flags.STAGES}
    assert stages.pop("pruning") == stages["optimised"]
    assert len(set(stages.values())) == len(stages)
    assert len({dumping.dump(rules, build=build) for build in flags.BUILDS}) == len(flags.BUILDS)


def test_a_back_end_s_text_is_what_it_runs():
    rules = rules_of(rulerun.load("napoleon", 3))
    for engine, stage in (("python", "python"), ("native", "wasm")):
        rules.new_driver(engine, Build())
        source = rules._programs[engine, Build()].source
        assert dumped("napoleon", "-p", 3, "--stage", stage).rstrip() == source.rstrip()
    assert wasmtime.wat2wasm(source).startswith(b"\0asm")


def test_leaving_the_last_pass_out_is_seen():
    without = dumped("napoleon", "--without", "pruning")
    assert len(without) > len(dumped("napoleon"))
    assert "routine join(" in dumped("napoleon", "--without", "inlining")
    assert "routine join(" not in without


def test_functions_can_be_chosen_even_if_they_are_written_in():
    assert "score" not in functions(dumped("napoleon"))
    assert functions(dumped("napoleon", "--function", "score", "--function", "judge")) == [
        "score",
        "judge",
    ]
    own = dumped("napoleon", "--own")
    assert {"block0", "list0", "score"} <= set(functions(own, "function"))
    assert functions(own, "routine") == []


def test_a_function_can_be_chosen_from_a_back_end_s_text():
    chosen = "napoleon", "--function", "block1", "--stage"
    assert re.findall(r"def (\w+)", dumped(*chosen, "python")) == ["block1"]
    assert re.findall(r"\(func \$(\w+)", dumped(*chosen, "wasm")) == ["run"]


@each_game("napoleon", "tarot")
def test_a_statement_that_can_fail_names_a_line_and_each_quotation_is_true(name):
    rules = rules_of(game_of(name))
    text = dumping.dump(rules, build="trace")
    files = {re.split("[/:]", path)[-1]: source for path, source in rules.definition.bundle.texts}
    quotations = re.findall(r"(?m)^ *# (\S+\.yaml):(\d+)  (.{1,90})", text)
    assert len(quotations) > 10
    for file, line, words in quotations:
        assert " ".join(files[file].split("\n")[int(line) - 1].split()).startswith(words)
    failures = re.findall(r"(?m)(?:^ *| or )fail (\[.*)", text)
    assert failures
    assert all(re.match(r"\[[a-z-]+\] at \S+\.yaml:\d+", each) for each in failures)
    assert not [each for each in failures if '""' in each]


@pytest.mark.usefixtures("in_empty_folder")
def test_an_author_s_text_stays_text():
    text = sketch("""
        name: "A\\n::error::B"
        win: {highest: count(hand)}  # ##[group]
    """)
    shown = dumped(write("g\x1b[1m\u202e.yaml", text), "--own")
    assert "count(hand)" in shown
    assert not re.search(r"[\x1b\u202e]|##\[|(?m:^\s*::)", shown)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("napoleon --function scor", 2, 'did you mean "score"?'),
        ("napoleon --build events --stage wasm", 2, "runs only as Python"),
        ("napoleon --stage folding --without folding", 2, "that pass is left out"),
        ("napoleon --stage linked", 2, "'linked' is not one of"),
        ("napoleon -p 99", 2, "99"),
        ("no_such_game.yaml", 1, "no_such_game.yaml"),
    ],
)
def test_what_cannot_be_shown_is_an_error(arguments, status, words):
    ran = command("dump", *arguments.split())
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


def test_a_closed_pipe_ends_it_quietly():
    line = [sys.executable, "-m", "rulerun", "dump", "napoleon", "--build", "search"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait(60)) == (b"", 0)
