"""A scenario's `sees` and `hidden`."""

import pytest

from rulerun.engine.definition import read_definition
from rulerun.verify.scenarios import Stage
from support.authoring import checked, write

pytestmark = pytest.mark.usefixtures("in_empty_folder")
GAME = """\
rulerun: 1
name: Peeking
players: 4
teams: 2
deck: {suits: [clubs, hearts]}
ranks: [2..10]
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  brow: {per: player, seen_by: others}
  won: {per: team, seen_by: team}
  row: {slots: 2}
variables:
  plan: {per: player, seen_by: owner}
deal:
  from: stock
  to: hand
  cards: 2
  after: [deal 1 from stock to row(1) face up, deal 1 from stock to row(2)]
phases:
  play:
    turns: everyone from dealer.left
    moves:
      flash: {choose: {card: hand}, do: show card to player.left}
      plot: {choose: {number: 1..2}, secret: number, do: plan = number}
      wait:
win: {highest: plan}
scenarios:
  looking:
    given: {hand: [2C 3C, 4C 5C]}
    steps:
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def game(*steps):
    return GAME + "".join(f"      - {step}\n" for step in steps)


def complaint(*steps):
    definition = read_definition(write("game.yaml", game(*steps)), for_author=True)
    fault = Stage(definition).play(definition.scenarios[0])
    return fault and fault.message


@pytest.mark.parametrize(
    ("moves", "seat", "thing", "is_seen"),
    [
        ([], "", "hand", True),
        ([], "", "stock", False),
        ([], "", "brow", False),
        ([], "", "plan", True),
        ([], "", "row(1)", True),
        ([], "", "row(2)", False),
        ([], "1, 2, 3", "seat(0).hand", False),
        ([], "1, 2, 3", "seat(0).brow", True),
        ([], "1", "seat(0).plan", False),
        ([], "1 3", "team(1).won", True),
        ([], "1", "seat(3).won", True),
        ([], "0 2", "team(1).won", False),
        ([], "0", "2C 3♣", True),
        ([], "1", "2C", False),
        (["flash 2C"], "1", "2C", True),
        (["flash 2C"], "2, 3", "2C", False),
        (["flash 2C, wait"], "1", "2C", False),
        (["plot 2"], "0", "the move", True),
        (["plot 2"], "1", "the move", False),
        (["plot 2, wait"], "", "the move", True),
    ],
)
def test_one_of_the_two_holds_and_the_other_fails(moves, seat, thing, is_seen):
    who = f"\n        seat: {seat}" if seat else ""
    right, wrong = ("sees", "hidden") if is_seen else ("hidden", "sees")
    assert complaint(*moves, f"{right}: {thing}{who}") is None
    assert " should " in complaint(*moves, f"{wrong}: {thing}{who}")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("sees: row", 'seat 0 should see "row", but sees part of it'),
        ("hidden: row", 'seat 0 should not see "row", but sees part of it'),
        ("sees: seat(0).hand", 'seat 1 should see "seat(0).hand", but does not'),
        ("hidden: row(3)", '"row" has no slot 3'),
        ("hidden: seat(4).hand", "there is no seat 4; the seats are 0 to 3"),
        ("{seat: 7, hidden: stock}", "there is no seat 7; the seats are 0 to 3"),
        ("hidden: the move", "no move has been made yet"),
    ],
)
def test_a_failure_says_what_is_so(step, message):
    assert complaint(step) == message


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("sees: hnad", 'did you mean "hand"'),
        ("sees: seat(0).stock", "is the table's"),
        ("sees: team(0).hand", 'write "seat(0).hand"'),
        ("sees: hand(1)", "has no slots"),
        ("sees: dealer.hand", '"seat(1).hand"'),
        ("{seat: dealer, sees: hand}", "no number of a seat"),
        ("seat: 0", '"seat" needs "sees" or "hidden"'),
    ],
)
def test_a_mistake_is_found_before_play(step, words):
    (error,) = [each for each in checked(game(step)) if each.severity == "error"]
    assert words in error.message
