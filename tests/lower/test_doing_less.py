"""What is remembered, left undrawn or known before play gives what the reference does."""

import pytest

from reference.comparison import compare
from rulerun.api.game import rules_of
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError
from rulerun.ir.verifier import verify
from rulerun.lower.build import Build
from support.games import game_of, sketch

FRAME = """
zones:
  stock: {ordered: true}
  hand: {per: player}
  table: {ordered: true}
  row: {slots: 2, ordered: true}
variables: {n: , marks: {type: numbers}}
rules:
  total(cards): sum(c.pips for c in cards)
  worth(pile as zone): total(pile)
  divisors(number): count(1..12 where number mod it == 0)
phases:
  main:
    repeat: 3
    turns: everyone
    moves: {go: {choose: {card: hand}, do: [move card to row(1), %s]}}
win: {highest: n}
"""
REMEMBERED = {
    "a zone that a rule is given changes": "n += sum(worth(pile) for pile in slots(row))",
    "the same at each pass": "n += count(1..30 where it < total(row(1)))",
    "at each inner pass": "n += count((a for a in hand for b in pack if b.pips < total(hand - a)))",
    "it would fail, but is never reached": "n += count(1..3 where it > 5 and 1 / total(table) > 0)",
    "it fails at the second pass": "n += count(1..3 where it > 1 and 1 / total(table) > 0)",
    "numbers outside the table": "n += sum(divisors(k) for k in (-6, 6, 1023, 1024, 1026, 6))",
    "a call made again": "n += total(hand) * total(table) + (if n > 9 then total(hand) else 0)",
    "again, after a branch": "n += (if n > 9 then total(hand) else 0) + total(hand)",
    "again, after a loop": "n += count(1..n mod 3 where it < total(hand)) + total(hand)",
    "again, in a later step": "n += sum(total(row(1)) for k in 1..2) + total(row(1)) * total(hand)",
    "the last card, if any": "n += total(last(table, 1)) + total(last(row(1), 1) + last(hand, 1))",
    "a sum that just overflows": "n += sum(c.pips * 700000000000000000 for c in hand) mod 2",
    "one that fails is not kept": "n += sum(divisors(12 / (card.pips mod 4)) for k in 1..2)",
}
UNDRAWN = {
    "dealt": "deal 2 from stock to table face up",
    "looked at": "n += top(stock).pips",
    "counted": "n += count(stock)",
    "taken by name": "move AS to table, deal 1 from stock to table",
    "swapped by name": "swap 7H with card, deal 1 from stock to hand",
    "added to": "move card under stock, deal 1 from stock to hand",
    "beside another shuffle": "shuffle row(1), deal 1 from stock to row(1)",
    "shuffled again": "shuffle stock, deal 1 from stock to hand",
    "emptied": "move stock to hand",
}


@pytest.mark.parametrize("steps", REMEMBERED.values(), ids=REMEMBERED)
def test_a_value_is_kept_only_while_it_holds(steps):
    assert compare(sketch(FRAME % f'"{steps}"'), deals=2, check=verify).total()


@pytest.mark.parametrize("steps", UNDRAWN.values(), ids=UNDRAWN)
def test_a_stock_is_in_order_whenever_that_matters(steps):
    twins = "deck: {suits: [hearts, spades], copies: 2}\nmatch: {deals: 2}\n"
    for deck in ("", twins) if "name" not in steps else ("",):
        assert compare(sketch(deck + FRAME % steps), deals=2)["finished"]


def test_a_kept_value_costs_as_much_work_each_time(monkeypatch):
    """Or else a game would pass the limit, or not, by what its machine had played before."""
    monkeypatch.setattr(limits, "WORK", 1_000)
    steps = '"n += sum(heavy(k mod 2) for k in 1..(if card.suit == spades then 4 else 2))"'
    heavy = "  heavy(number): count(1..300 + number where it mod 7 == 0)\nphases:"
    rules = rules_of(game_of(sketch((FRAME % steps).replace("phases:", heavy))))

    def fails(driver, number):
        try:
            driver.call("playouts", 0, number, 1)
        except RuleError as error:
            return error.diagnostic.code
        return None

    used = rules.new_driver("python", Build(playouts=True))
    fresh = [fails(rules.new_driver("python", Build(playouts=True)), n) for n in range(20)]
    assert [fails(used, number) for number in range(20)] == fresh
    assert set(fresh) == {None, "too-much-work"}
