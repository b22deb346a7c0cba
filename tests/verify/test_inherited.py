"""The one message for the tests that a variant inherits and breaks."""

from pathlib import Path

import pytest

import rulerun
from support.authoring import checked, found_by_tests, places, write
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

BASE = sketch("""
    players: 2
    variables: {total: {seen_by: everyone}}
    rules: {bonus: 1, spare: 1}
    phases:
      one: total = bonus
      extra: total += spare - spare
      two: {turns: dealer, moves: {pass: , play: {choose: {card: hand}, do: move card to table}}}
""")
SCENARIOS = """
scenarios:
  "fails: in play": {steps: {expect: total == 1}}
  no longer checks: {steps: {expect: spare == 1}}
  holds: {steps: pass}
"""
VARIANT = """\
extends: base.yaml
about: Another bonus, and no spare.
replace: {rules.bonus: 2, phases.extra: pause}
"""


def found(text):
    return [each for each in found_by_tests(text, games=0) if each.code != "never-reached"]


@pytest.mark.parametrize(
    "removal",
    [
        "remove: rules.spare\n",
        "remove: [rules.spare]\n",
        "remove:\n  - rules.spare # why\n",
    ],
)
def test_the_lines_of_the_one_message_cure_the_variant(removal):
    write("base.yaml", BASE + SCENARIOS)
    (fault,) = found(VARIANT + removal)
    assert (fault.file, fault.line, fault.severity) == ("game.yaml", 1, "error")
    assert "2 scenarios" in fault.message
    items = "".join(f"  {note}\n" for note in fault.notes if note.startswith("- "))
    cured = f"remove:\n{items}" if "remove:" in fault.notes else removal + items
    assert found(VARIANT + cured) == []


@pytest.mark.parametrize(("removal", "heads"), [("", True), ("remove:\n", False)])
def test_the_key_is_given_only_to_a_variant_that_lacks_it(removal, heads):
    write("base.yaml", BASE + SCENARIOS)
    (fault,) = [each for each in found(VARIANT + removal) if each.code == "scenario"]
    assert fault.notes[-1] == '- "scenarios.fails: in play"'
    assert ("remove:" in fault.notes) == heads


def test_check_gives_the_message_for_those_that_no_longer_check():
    write("base.yaml", BASE + SCENARIOS)
    (fault,) = checked(VARIANT + "remove: rules.spare")
    assert (fault.line, fault.severity) == (1, "error")
    assert fault.notes[-1] == "- scenarios.no longer checks"


def test_scenarios_that_may_vary_give_a_variant_a_warning_and_their_own_game_an_error():
    write("base.yaml", BASE)
    write("base.scenarios.yaml", f"rulerun: 1\nmay_vary: true{SCENARIOS}")
    assert [each.severity for each in found(VARIANT + "remove: rules.spare")] == ["warning"]
    own = found_by_tests(BASE.replace("bonus: 1", "bonus: 2"), name="base.yaml", games=0)
    assert [each.severity for each in own] == ["error"]
    firm = SCENARIOS.replace("{steps: {expect: t", "{may_vary: no, steps: {expect: t")
    write("base.scenarios.yaml", f"rulerun: 1\nmay_vary: true{firm}")
    assert [each.severity for each in found(VARIANT + "remove: rules.spare")] == ["error"]


@pytest.mark.parametrize(
    "own",
    [
        "scenarios: {holds: {steps: {to_move: 0}}}",
        "add: {scenarios.holds: {steps: {to_move: 0}}}",
        "replace: {scenarios.holds.steps: {to_move: 0}}",
    ],
)
def test_a_variant_answers_in_full_for_a_scenario_that_it_writes_or_changes(own):
    write("base.yaml", BASE + "\nscenarios: {holds: {may_vary: true, steps: pass}}")
    (fault,) = found(f"extends: base.yaml\n{own}")
    assert (fault.line, fault.severity) == (2, "error")
    assert "should be 0, not 1" in fault.message


def test_invariants_at_the_top_of_a_variant_join_those_of_its_game():
    write("base.yaml", BASE + "\ninvariants: {old: total < 5}")
    text = "extends: base.yaml\ninvariants: {new: total == 0}"
    assert rulerun.check_definition(write("game.yaml", text)) == []
    assert places(found_by_tests(text, games=2)) == [(2, "invariant")]
    assert places(checked(text.replace("new", "old"))) == [(2, "duplicate-name")]


def test_may_vary_has_no_meaning_at_the_top_of_a_game():
    assert places(checked(f"may_vary: true\n{BASE}")) == [(1, "unknown-key")]


def test_a_record_holds_no_file_of_scenarios():
    write("base.yaml", BASE)
    write("base.scenarios.yaml", f"rulerun: 1{SCENARIOS}")
    state = rulerun.load(write("game.yaml", VARIANT + "remove: scenarios.holds")).start(0)
    rulerun.save_record(state, "saved.json")
    assert "no longer checks" not in Path("saved.json").read_text("utf-8")
    assert rulerun.load_record("saved.json").state.value("total") == 2
