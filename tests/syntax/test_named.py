"""Named steps, cases, rulings and paragraphs, and the paths that lead to them."""

import re

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.diagnostics import limits
from support.authoring import checked, meets_expectations, write
from support.commands import rulerun_command as command
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

BASE = sketch("""
    about:
      - First.
      - (second): Second.
    rulings:
      (one): One.
      (two): Two.
    players: 2
    options: {n: {default: 1, min: 1, max: 3}}
    variables: {log: {type: numbers, seen_by: everyone}}
    rules:
      finish:
        - (last): log += 9
    phases:
      main:
        - (start):
            - let k = 10
            - log += k
        - (low) if n == 1:
            - (note): log += k + 1
          (middle) else if n == 2: log += k + 2
          (high) else:
            - (note): log += k + 3
        - finish
      other:
        (lone) if n > 2: log += 5
""")


def variant(changes):
    write("base.yaml", BASE)
    return write("game.yaml", f"rulerun: 1\nextends: base.yaml\n{changes}")


def logs(path):
    """For each value of the option, less what all have at their start."""
    games = [rulerun.load(path, options={"n": n}) for n in (1, 2, 3)]
    return " / ".join(" ".join(map(str, game.start(0).value("log")[1:])) for game in games)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("name: The same", "11 9 / 12 9 / 13 9 5"),
        ("replace: {phases.main.start: [let k = 0, log += 0]}", "1 9 / 2 9 / 3 9 5"),
        ("replace: {phases.main.low.note: log += 0}", "0 9 / 12 9 / 13 9 5"),
        ("replace: {phases.main.do.(middle): log += 0}", "11 9 / 0 9 / 13 9 5"),
        ("replace: {phases.main.low.if: n != 1}", "13 9 / 11 9 / 11 9 5"),
        ("replace: {phases.main.middle.if: n > 1}", "11 9 / 12 9 / 12 9 5"),
        ("replace: {rules.finish.last: log += 8}", "11 8 / 12 8 / 13 8 5"),
        ("replace: {phases.other.if n > 2: log += 6}", "11 9 / 12 9 / 13 9 6"),
        ("remove: [rules.finish.last, phases.main.high]", "11 / 12 / 5"),
        ("remove: phases.main.low", "13 9 / 12 9 / 13 9 5"),
        ("remove: [phases.main.low, phases.main.middle]", "13 9 / 13 9 / 13 9 5"),
        ("remove: phases.other.lone", "11 9 / 12 9 / 13 9"),
        ("add: {phases.main.middle: log += 0}", "11 9 / 12 0 9 / 13 9 5"),
        ("add: {phases.main.low.note.if: n > 1}", "9 / 12 9 / 13 9 5"),
        ("add: {phases.main.high.note.repeat: 2}", "11 9 / 12 9 / 13 13 9 5"),
        ("add: {phases.main.more after start: k = 0}", "1 9 / 2 9 / 3 9 5"),
        ("add: {phases.main.do after start: k = 0}", "1 9 / 2 9 / 3 9 5"),
        ("add: {phases.main.high.more before note: log += 0}", "11 9 / 12 9 / 0 13 9 5"),
        ("add: {phases.main.more before low: log += 0}", "0 11 9 / 0 12 9 / 0 13 9 5"),
        ("add: {phases.other.more after lone: log += 0}", "11 9 0 / 12 9 0 / 13 9 5 0"),
        ("add: {phases.main.x before low: {if n < 3: log += 0}}", "0 9 / 0 9 / 13 9 5"),
        ("add: {phases.main.x after low: {else if n < 3: log += 0}}", "11 9 / 0 9 / 13 9 5"),
        ("add: {phases.other.x after lone: {else: log += 0}}", "11 9 0 / 12 9 0 / 13 9 5"),
        ("add: {phases.other.x after lone: {if n > 1: log += 0}}", "11 9 / 12 9 0 / 13 9 5 0"),
        (
            "add: {rules.finish.a after last: log += 1, rules.finish.b before a: log += 2}",
            "11 9 2 1 / 12 9 2 1 / 13 9 2 1 5",
        ),
        (
            "add: {phases.main.x before low: {if n < 3: log += 0}, phases.main.x: log += 1}",
            "0 1 9 / 0 1 9 / 13 9 5",
        ),
    ],
)
def test_a_path_leads_to_a_named_step_or_case(changes, expected):
    assert logs(variant(changes)) == expected


def test_names_change_nothing_in_the_machine_program():
    plain = re.sub(r"\(\w+\)(: +| (?=if|else))", "", BASE[BASE.index("players") :])
    plain = plain.replace("- (start):\n        - let k = 10\n        -", "- let k = 10\n    -")
    assert not re.search(r"\(\w+\)[: ]", plain)

    def program(text):
        ran = command("dump", write("game.yaml", text))
        assert ran.status == 0, ran.err
        return re.sub(r"(?m)^ *#.*\n|yaml:\d+", "", ran.out)

    assert program(BASE) == program(plain)


@pytest.mark.parametrize(
    ("changes", "about", "rulings"),
    [
        ("name: The same", "First. | Second.", "One. | Two."),
        ("replace: {about.second: New., rulings.one: Uno.}", "First. | New.", "Uno. | Two."),
        ("remove: [about.second, rulings.one, rulings.two]", "First.", ""),
        (
            "add: {about.x before second: X., rulings.y: Y.}",
            "First. | X. | Second.",
            "One. | Two. | Y.",
        ),
        (
            "add: {about: X., rulings after one: Y., rulings: Z.}",
            "First. | Second. | X.",
            "One. | Y. | Two. | Z.",
        ),
        ("replace: {about: All., rulings: [(a) As typed.]}", "All.", "(a) As typed."),
        ("remove: rulings\nadd: {rulings.y: Y.}", "First. | Second.", "Y."),
    ],
)
def test_a_path_leads_to_a_named_paragraph_or_ruling(changes, about, rulings):
    program = rules_of(rulerun.load(variant(changes))).setup.program
    assert (program.about.replace("\n\n", " | "), " | ".join(program.rulings)) == (about, rulings)


@pytest.mark.parametrize(
    "changes",
    [
        'remove:\n  - phases.main.strat # expect: unknown-path "did you mean "start""',
        'remove:\n  - phases.main.note # expect: unknown-path "more than once"',
        'remove:\n  - phases.main.low.if # expect: unknown-path "whole case"',
        'replace:\n  rulings.three: Three. # expect: unknown-path "it has one and two"',
        "replace:\n  phases.main.low.if: n == nn # expect: unknown-name",
        "replace:\n  phases.main.low.if: [a, b] # expect: wrong-shape",
        'add:\n  phases.main.x after strat: pause # expect: unknown-path "did you mean "start""',
        'add:\n  phases.main.x afer start: pause # expect: unknown-path "part of the name"',
        'add:\n  rules.finish.x: pause # expect: unknown-path "before NAME"',
        'add:\n  phases.main.x after low: pause # expect: wrong-shape "only a case"',
        "add:\n  phases.main.start after high: pause # expect: duplicate-name",
        "add:\n  phases.main.x after high: {else: pause} # expect: duplicate-key",
        "add:\n  phases.main.x after low: {else if n == 2: pause} # expect: duplicate-key",
        "rulings:\n  - (x): X.\n    describes: phases.mian # expect: unknown-path",
        "rulings:\n  - (x): X.\n    describe: phases.main # expect: unknown-key",
        'rulings:\n  - Note: a colon # expect: wrong-shape "quotation marks"',
        'about:\n  note: Text. # expect: wrong-shape "brackets"',
        "add:\n  phases.new:\n    - (do): pause # expect: bad-name",
        "add:\n  phases.new:\n    - (x): pause\n      repeat: 2 # expect: conflicting-keys",
        "add:\n  phases.new:\n    - (x): pause\n    - (x): pause # expect: duplicate-name",
        "add:\n  phases.new:\n    - (x): # expect: missing-value",
        "add:\n  phases.new:\n    - (x) iff n > 1: pause # expect: unknown-key",
    ],
)
def test_a_mistake_with_a_name_is_reported_there(changes):
    found = rulerun.check_definition(path := variant(changes))
    found = [each for each in found if each.severity == "error"]
    meets_expectations(path.read_text("utf-8"), found)


def test_a_mistake_in_a_changed_condition_is_marked_where_it_is_written():
    for change in ("replace: {phases.main.middle.if: n > if_not}", None):
        change = change or "add: {phases.main.x after low: {if n > if_not: pause}}"
        (found,) = rulerun.check_definition(variant(change))
        assert (found.file, found.span.text) == ("game.yaml", "if_not")


def test_a_phase_or_scenario_whose_name_has_brackets_is_as_it_was():
    text = sketch(
        "phases: {(a): pause, (b): pause}\nscenarios: {(a): {steps: {outcome: finished}}}"
    )
    write("base.yaml", text)
    found = checked("extends: base.yaml\nremove: [phases.(a), scenarios.(a)]")
    assert [each for each in found if each.severity == "error"] == []


def test_paths_go_through_only_so_many_names(monkeypatch):
    monkeypatch.setattr(limits, "NAMES_FOLLOWED", 3)
    lines = [f"  rules.finish.s{n} after last: log += {n}\n" for n in range(4)]
    assert logs(variant("add:\n" + "".join(lines[:3]))).startswith("11 9 2 1 0 /")
    (found,) = rulerun.check_definition(variant("add:\n" + "".join(lines)))
    assert (found.line, found.code) == (7, "limit")
