"""`rulerun test` finds a fault that is planted in any one build, and blames rulerun for it."""

from copy import deepcopy
from dataclasses import replace

import pytest

from rulerun.backends import python, wat
from rulerun.engine import rules
from rulerun.ir import passes
from rulerun.ir.nodes import Checked, Const, Load, Set, Space
from rulerun.ir.trees import everything
from rulerun.lower.build import Build
from rulerun.verify.trials import BUILD
from support.authoring import found_by_tests
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

GAME = sketch("""
    variables: {n: {per: player}}
    invariants:
      nobody is in debt: all(p.n >= 0 for p in everyone)
    phases:
      main:
        repeat: 2
        turns: everyone
        moves:
          play: {choose: {card: hand}, do: [n += card.pips, move card to table]}
    win: {highest: n}
""")


def errors(text=GAME, games=6):
    return [each for each in found_by_tests(text, games=games) if each.severity == "error"]


def with_sums_subtracted(body):
    body = deepcopy(body)
    for each in everything(body):
        if isinstance(each, Checked) and not isinstance(each.right, Const):
            each.name = "sub"
    return body


def plant(monkeypatch, build, change):
    """Changes each function of one build, as a faulty lowering might."""
    lower_game = rules.lower_game

    def lowered(setup, wanted):
        machine = lower_game(setup, wanted)
        if wanted == build:
            for name, each in machine.module.functions.items():
                machine.module.functions[name] = replace(each, body=change(each.body))
        return machine

    monkeypatch.setattr(rules, "lower_game", lowered)


def the_finding(text=GAME):
    (finding,) = errors(text)
    assert finding.code == "miscompile"
    assert "a fault in rulerun, not in this definition" in finding.message
    return "\n".join(finding.notes)


def test_with_nothing_planted_all_agree():
    assert errors() == []


@pytest.mark.parametrize(
    ("build", "way"),
    [
        (Build(playouts=True), "scores in a simulation: -"),
        (Build(), "scores stepped natively: -"),
        (Build(events=True), "scores stepped with events: -"),
    ],
    ids=["playouts", "stepping", "events"],
)
def test_a_fault_in_the_lowering_of_one_build(monkeypatch, build, way):
    plant(monkeypatch, build, with_sums_subtracted)
    notes = the_finding()
    assert notes.startswith("with 2 players, in game 0 of seed 0, ")
    assert way in notes


def test_a_fault_in_a_pass_that_every_build_shares(monkeypatch):
    monkeypatch.setattr(passes, "pruned", with_sums_subtracted)
    assert "scores unoptimised in Python" in the_finding(GAME.replace("p.n >= 0", "p.n < 99"))


def test_a_fault_that_breaks_an_invariant_is_not_laid_at_the_author_s_door(monkeypatch):
    monkeypatch.setattr(passes, "pruned", with_sums_subtracted)
    notes = the_finding()
    assert "outcome stepped by the test: fails at game.yaml:3" in notes
    assert "unoptimised in Python" in notes


def test_an_author_s_own_fault_is_still_theirs():
    assert [each.code for each in errors(GAME.replace("n +=", "n -="))] == ["invariant"]


def test_a_fault_in_the_python_back_end(monkeypatch):
    monkeypatch.setitem(python._FORMS, "bit_count", "1")
    assert "stepped in Python" in the_finding()


def test_a_fault_in_the_native_back_end(monkeypatch):
    monkeypatch.setitem(wat._INSTRUCTIONS, "wrapping_mul", "add")
    assert "in Python" in the_finding()


def test_a_build_that_crashes(monkeypatch):
    wild = Set(Load(Space.SCRATCH, Const(10**8)), Const(0))

    def crashing(body):
        return [wild, *body] if any(isinstance(each, Checked) for each in body) else body

    plant(monkeypatch, Build(events=True), crashing)
    assert "outcome stepped with events: crashes (IndexError" in the_finding()


def test_every_setting_runs_optimised(monkeypatch):
    asked, optimised = [], rules.optimised
    monkeypatch.setattr(rules, "optimised", lambda *all_: asked.append(all_) or optimised(*all_))
    errors(games=3)
    checking = [chosen for module, _, chosen, *_ in asked if "invariants" in module.functions]
    assert checking == [BUILD.passes] * 3 == [passes.ALL_PASSES] * 3


def test_groups_that_a_simulation_only_counts_are_no_disagreement():
    large = sketch("""
        ranks: [1..17]
        players: 2
        deal: {from: stock, to: hand, cards: 20}
        phases:
          main: {turns: dealer, moves: {lay: {choose: {cards: 3 of hand}, do: move cards to table}}}
    """)
    assert errors(large) == []
