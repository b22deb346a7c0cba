"""`extends`, `remove`, `replace`, `add`, libraries, and scenarios beside a game."""

import re
from pathlib import Path

import pytest

import rulerun
from support.authoring import checked, found_by_tests, meets_expectations, places, write
from support.commands import rulerun_command as command
from support.games import names, played, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

BASE = sketch("""
    players: 2
    options: {bonus: {default: 1}}
    variables: {log: {type: numbers, seen_by: everyone}}
    rules:
      note(n as number): [log += n]
    phases:
      one: {do: note(bonus)}
      two:
        turns: dealer
        moves:
          pass: {do: note(2)}
          play: {choose: {card: hand}, do: move card to table}
    invariants:
      short: count(log) < 9
    scenarios:
      passing: {steps: [pass]}
""")


def variant(changes):
    write("base.yaml", BASE)
    return write("game.yaml", f"rulerun: 1\nextends: base.yaml\n{changes}")


@pytest.mark.parametrize(
    ("changes", "log"),
    [
        ("name: The same", [1, 2]),
        ("replace: {options.bonus.default: 7}", [7, 2]),
        ("replace: {rules.note: [log += n + 10]}", [11, 12]),
        ("replace: {rules.note(k as number): [log += -k]}", [-1, -2]),
        ("replace: {phases.one: {repeat: 2, do: note(5)}}", [5, 5, 2]),
        ("replace: {phases.two.moves.pass.do: note(6)}", [1, 6]),
        ("remove: phases.one", [2]),
        ("remove: [phases.two.moves.pass, invariants.short, scenarios.passing]", [1]),
        ("add: {phases.new: {do: note(3)}}", [1, 2, 3]),
        ("add: {phases.new before one: {do: note(3)}}", [3, 1, 2]),
        ("add: {phases.new after one: {do: note(3)}}", [1, 3, 2]),
        (
            "add: {phases.a after one: {do: note(3)}, phases.b before a: {do: note(4)}}",
            [1, 4, 3, 2],
        ),
        ("add: {phases.two.moves.knock before pass: {do: note(8)}}", [1, 8]),
        ("add: {phases.one.do: [note(3), note(4)]}", [1, 3, 4, 2]),
        ("add: {phases.two.after: note(3)}", [1, 2, 3]),
        ("add: {phases.one.phases.inner: {do: note(3)}}", [1, 3, 2]),
        ("add: {match.deals: 2}", [1, 2, 1, 2]),
        ("add: {zones.pit: , rules.depth: count(pit), phases.one.do: note(depth)}", [1, 0, 2]),
        ("add: {phases.one after two: {do: note(3)}}\nremove: phases.one", [2, 3]),
        ("use: tricks\nadd: {phases.one.do: note(AS.strength)}", [1, 13, 2]),
    ],
)
def test_a_change_takes_effect(changes, log):
    state = rulerun.load(variant(changes)).start(0)
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    assert state.value("log") == log


@pytest.mark.parametrize("steps", ["{do: note(2)}", "note(2)", "[note(2)]"])
def test_a_phase_or_move_has_the_same_paths_when_its_steps_stand_alone(steps):
    def changed(changes):
        path = variant(changes)
        write("base.yaml", re.sub(r"\{do: note\(\w+\)\}", steps, BASE))
        return path

    changes = """
add:
  phases.one.repeat: 2
  phases.one.do: note(bonus)
  phases.two.moves.pass.when: count(log) == 4
replace:
  phases.two.moves.pass.do: note(9)
"""
    state = rulerun.load(changed(changes)).start(0)
    state.apply("pass")
    assert state.value("log") == [2, 1, 2, 1, 9]
    for path in ("phases.one", "phases.two.moves.pass"):
        found = rulerun.check_definition(changed(f"add:\n  {path}: pause"))
        assert places(found) == [(4, "duplicate-name")]


def test_a_case_has_a_path():
    cases = "{if bonus > 1: note(5), else: note(6)}"
    variant(f"replace:\n  phases.one: {cases}")
    changes = "add: {phases.one.if bonus > 1: note(7), phases.one.else: note(8)}"
    more = write("more.yaml", f"extends: game.yaml\n{changes}")
    logs = [rulerun.load(more, options={"bonus": n}).start(0).value("log") for n in (1, 2)]
    assert logs == [[6, 8], [5, 7]]


def test_a_warning_about_the_game_s_text_is_put_where_the_variant_extends_it():
    variant("remove: scenarios\nreplace: {phases.one.do: note(1)}")
    text = "name: More\nextends: game.yaml\nadd: {phases.two.moves.pass.when: hand is empty}"
    found = found_by_tests(text, name="more.yaml", games=20)
    assert {(each.file, each.line) for each in found} == {("more.yaml", 2)}
    assert [(each.code, each.notes[0].partition(" at ")[2]) for each in found] == [
        ("unused-name", "base.yaml:2:11: options: {bonus: {default: 1}}"),
        ("never-reached", "base.yaml:11:7: pass: {do: note(2)}"),
    ]


def test_ranks_are_replaced_or_added_to():
    assert names(rulerun.load(variant("replace: {ranks: [В, Т]}")).pack)[:3] == ["ВC", "ТC", "ВD"]
    assert names(rulerun.load(variant("add: {ranks: Z}")).pack)[12:15] == ["AC", "ZC", "2D"]


@pytest.mark.parametrize(
    "changes",
    [
        'replace:\n  options.bonsu.default: 2 # expect: unknown-path "did you mean "bonus""',
        'replace:\n  rules.extra: 2 # expect: unknown-path "goes under "add""',
        'remove:\n  - phases.tow # expect: unknown-path "did you mean "two""',
        'add:\n  phases.one: {do: pause} # expect: duplicate-name "replace"',
        "add:\n  phases.new after tow: {do: pause} # expect: unknown-path",
        "add:\n  phases.onne.do: pause # expect: unknown-path",
        "add:\n  rule.extra: 1 # expect: unknown-path",
        "add:\n  phases.one.repaet: 2 # expect: unknown-key",
        "add:\n  phases.new afer one: {do: pause} # expect: unknown-path",
        'replace:\n  players.most: 3 # expect: unknown-path "no named parts"',
        "replace:\n  extends: robbery # expect: unknown-path",
        "replace:\n  phases.one.do: note(bonsu) # expect: unknown-name",
        "replace:\n  zones.hand.seen_by: all # expect: bad-value",
        "replace:\n  options.bonus.default: # expect: missing-value",
        'phases: {one: {do: pause}} # expect: unknown-key "under "replace""',
        "replcae: {players: 3} # expect: unknown-key",
        "scenarios:\n  passing: {steps: pass} # expect: duplicate-name",
        "remove: phases.tow # expect: unknown-path\nreplace: {rules.x: 1} # expect: unknown-path",
        "name: [a] # expect: wrong-shape\nremove: phases.tow # expect: unknown-path",
        "add:\n  varaibles.x: {} # expect: unknown-path\n  phases.one.do: x = 1",
    ],
)
def test_a_mistake_in_a_variant_is_reported_there(changes):
    found = rulerun.check_definition(path := variant(changes))
    meets_expectations(path.read_text("utf-8"), found)
    assert {each.file for each in found} == {"game.yaml"}


def test_a_mistake_is_reported_in_the_file_that_holds_its_text():
    (found,) = rulerun.check_definition(variant("remove: options.bonus"))
    assert (found.file, found.line, found.span.text) == ("base.yaml", 7, "bonus")


def test_a_variant_of_a_variant_finds_files_from_where_each_is():
    variant("replace: {options.bonus.default: 7}")
    write("deep/lib/ten.yaml", "rulerun: 1\nlibrary: Ten\nrules: {ten: 10}")
    text = "extends: ../game.yaml\nuse: lib/ten.yaml\nadd: {phases.one.do: note(ten)}"
    state = rulerun.load(write("deep/more.yaml", text)).start(0)
    assert state.value("log") == [7, 10]
    rulerun.save_record(state, "saved.json")
    Path("base.yaml").unlink()
    assert rulerun.load_record("saved.json").state.value("log") == [7, 10]


@pytest.mark.parametrize(
    ("base", "code"),
    [("napolean", "unreadable"), ("lost.yaml", "unreadable"), ("tricks", "not-a-game")],
)
def test_what_cannot_be_extended(base, code):
    assert places(checked(f"rulerun: 1\nextends: {base}")) == [(2, code)]


def test_the_shipped_variants_differ_as_they_say():
    assert names(rulerun.load("napoleon_russian").pack)[5:9] == ["ВC", "ДC", "КC", "ТC"]
    plain, shuffled = (played(rulerun.load(each), 1) for each in ("robbery", "robbery_shuffled"))
    assert plain.value("battles") != shuffled.value("battles")


LIBRARY = """
    rulerun: 1
    library: Fines
    needs:
      options: {fine: {default: 1}}
      variables: {money: {per: player}}
    rules:
      punish(player): [money -= fine]
"""


def test_a_library_is_checked_alone_with_what_it_needs():
    assert checked(LIBRARY) == []
    assert places(checked(LIBRARY.replace("-= fine", "-= hearts"))) == [(7, "type-mismatch")]
    assert places(checked(LIBRARY + "    players: 4")) == [(8, "unknown-key")]
    assert "rule library" in command(write("game.yaml", LIBRARY)).err


def test_a_game_must_declare_all_that_its_library_needs():
    write("fines.yaml", LIBRARY)
    game = "use: fines.yaml\nphases: {main: {do: punish(dealer)}}\nwin: {highest: money}\n"
    (found,) = checked(sketch(game))
    assert (found.line, found.code) == (1, "missing-key")
    assert '"fine" under "options"' in found.message
    assert '"money" under "variables"' in found.message
    game += "options: {fine: {default: 4}}\nvariables: {money: {per: player}}"
    assert sorted(rulerun.load(write("game.yaml", sketch(game))).start(0).scores) == [-4, 0]


def test_scenarios_beside_a_game_are_tested_with_it():
    write("games/base.yaml", BASE)
    text = "rulerun: 1\nscenarios:\n  beside:\n    steps:\n      - expect: count(log) == 2"
    write("games/base.scenarios.yaml", text)
    for path in ("games", "games/base.yaml", "games/base.scenarios.yaml"):
        ran = command("test", path, "--games", 0)
        assert ran.out.startswith("games/base.scenarios.yaml:5:17: error: this does not hold")
        assert ran.out.count("FAILED: 2 scenarios") == ran.status == 1


def test_a_file_of_scenarios_holds_nothing_else_and_needs_its_game():
    beside = "rulerun: 1\nplayers: 3"
    assert places(checked(beside, "base.scenarios.yaml")) == [(1, "unreadable")]
    write("base.yaml", BASE)
    assert places(checked(beside, "base.scenarios.yaml")) == [(2, "unknown-key")]
    assert rulerun.load("base.yaml").players == 2


@pytest.mark.parametrize("beside", [False, True])
def test_a_variant_answers_for_its_game_s_scenarios_until_it_removes_them(beside):
    change = "replace: {options.bonus.default: 7}\n"
    scenario = "  one: {steps: {expect: first(log) == 1}}\n"
    variant(change)
    if beside:
        write("base.scenarios.yaml", f"rulerun: 1\nscenarios:\n{scenario}")
    else:
        write("base.yaml", BASE.replace("scenarios:\n", f"scenarios:\n{scenario}"))
    ran = command("test", "game.yaml", "--games", 0)
    assert (ran.status, "this does not hold" in ran.out) == (1, True)
    write("game.yaml", f"extends: base.yaml\n{change}remove: scenarios.one")
    assert command("test", "game.yaml", "--games", 0).status == 0
    state = rulerun.load("game.yaml").start(0)
    rulerun.save_record(state, "saved.json")
    assert rulerun.load_record("saved.json").state.value("log") == [7]
