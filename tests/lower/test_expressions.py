"""What expressions mean, on both back ends."""

from array import array

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rulerun
from rulerun.api.state import play_of
from rulerun.lower.builtins import BUILTINS
from rulerun.model.program import walk
from rulerun.model.values import Call
from support.games import back_ends, definition, game_of, sketch, stacked

# Seat 1 holds AS 2C KH, and seat 2 holds 10H 10D 3C. The table is 5D, then 9S, then 5C on top.
DECK = "AS 10H 4C 6C 2C 10D 4D 6D KH 3C 4H 6H 5D 9S 5C"
FRAME = """
players: 4
teams: 2
options:
  mode: {default: dealer, values: [none, dealer, all]}
tables:
  worth: {AS: 100, K: 10, hearts: two + 1, else: pips}
  honour: {A: true, K: true, else: false}
zones:
  stock: {ordered: true}
  hand: {per: player}
  table: {ordered: true}
  cell: {slots: 3, ordered: true}
variables:
  two: {start: 2}
  nobody: {type: seat}
  nothing: {type: card}
  result: {%s}
rules:
  double(number): number * 2
  reds(cards): cards where suit in (hearts, diamonds)
  size(zone): count(zone where rank != A)
  beats(card, rival as card): rank > rival.rank
  me: seat(1)
phases:
  main:
    do: [deal 3 from stock to table, deal 1 from stock to cell(2) face up, "result = %s"]
"""
MEANINGS = {
    "two + 3 * -two": -4,
    "(two - 9) / two": -4,
    "(two - 9) mod 3": 2,
    "7 mod -two": -1,
    "abs(-two) + power(two, 10) + power(-1, 1000001)": 1025,
    "min(two, 1) + max(two, 1)": 3,
    "two < 3 and two <= 2 and two > 1 and two >= 2 and not two != 2": True,
    "two == 3 or false": False,
    "nobody == none or nobody.left == me": True,
    "if two == 2 then J else 10": "J",
    "if two == 2 then table else me.hand": "5D 9S 5C",
    "two..5": [2, 3, 4, 5],
    "5..two": [],
    "J..A": ["J", "Q", "K", "A"],
    "two in 1..3 and 4 not in (two, 3)": True,
    "mode == dealer and dealer == seat(0) and mode != none and mode < all": True,
    "me.hand where suit != clubs": "KH AS",
    "table where rank == 5": "5D 5C",
    "table where rank in 2..8 where it != 5♦": "5C",
    "(c for p in others(me) if p != dealer for c in p.hand if c.pips > 5)": "10D 10H",
    "(c.rank for c in table)": ["5", "9", "5"],
    "distinct(c.rank for c in table)": ["5", "9"],
    "count(table) + count(table where suit == clubs) + count(suits) + count(ranks)": 21,
    "table is not empty and (table where rank == A) is empty": True,
    "AS in me.hand and KH not in table and nothing not in table": True,
    "table + AS - 9S": "5D 5C AS",
    "remaining((1, 2, 1, two, 1), (2, 1, 7, 1))": [2, 1],
    "((5C, 5D) from table) + (AS from me.hand)": "5C 5D AS",
    "any(c.honour for c in me.hand) and not all(c.honour for c in me.hand)": True,
    "sum(c.worth for c in me.hand + seat(2).hand)": 100 + 2 + 10 + 3 + 10 + 3,
    "max(c.rank for c in table)": "9",
    "min(c.order for c in me.hand)": 1,
    "highest(table by rank == 5)": "5D",
    "highest(table by rank == 5, suit == clubs)": "5C",
    "lowest(table by rank)": "5D",
    "highest(everyone by count(hand where honour))": 1,
    "sorted(table + me.hand by rank)": "2C 5D 5C 9S KH AS",
    "sorted(table by rank, suit == diamonds)": "5C 5D 9S",
    "(first(table), last(table), top(table), top(me.hand), item(table, two))": "5D 5C 5C AS 9S",
    "first(table, two) + last(table, 1) + first(pack, 1) + last(table, -1)": "5D 9S 5C 2C",
    "positions(table where rank == 5, table) + positions(table where it == 9S, table)": [1, 3, 2],
    "positions(me.hand, table) + positions(table, cell(1))": [],
    "(top(table).suit, AS.suit)": ["clubs", "spades"],
    "(AS.owner, 5D.owner)": [1, None],
    "top(cell(2)).face_up and not top(table).face_up": True,
    "(count(s) for s in slots(cell)) + count(cell)": [0, 1, 0, 1],
    "count(subsets(table)) * 10 + count(subsets(me.hand + table, two))": 85,
    "count(subsets(table + seat(2).hand) where sum(c.pips for c in it) == 15)": 4,
    "(count(g) for g in sets(table + seat(2).hand by rank))": [1, 1, 2, 1, 1, 2, 1, 1],
    "(count(g) for g in runs(me.hand + seat(2).hand + 4C + 4D by order) if count(g) > 2)": [3, 3],
    "highest(runs(pack where rank < 5 and it != 3C by rank, suit) by count(it))": "2D 3D 4D",
    "lowest(subsets(table, 2) by sum(c.pips for c in it))": "5C 5D",
    "count(sets(table by rank) + subsets(table, 2))": 6,
    "(1, two) < (1, 3) and (two, 0) > (1, 9) and (1, two) < (1, 2, -5)": True,
    "(1, two) <= (1, 2) and (1, two) >= (1, 2) and not (1, two) != (1, 2)": True,
    "(5, 9, 5) == (c.rank for c in table) and (c.rank for c in table) != (5, 9)": True,
    "max((c.pips, c.order - two) for c in table) + min(1..n for n in (3, two))": [9, 6, 1, 2],
    "highest(everyone by (c.pips for c in hand))": 0,
    "lowest(table by (rank == 9, suit == diamonds), -pips)": "5C",
    "sorted(table + me.hand by suit == clubs, (-pips, order))": "9S 5D KH AS 5C 2C",
    "table where (pips, two) > (5, 2)": "9S",
    "count(distinct(a + b for a in subsets(table, 1) for b in subsets(table, 2)))": 4,
    "count(distinct(subsets(table, 2) by rank)) + count(subsets(sets(table by rank), two))": 6,
    "highest(runs(sets(pack where rank < 4 and suit != clubs by rank) by order) by count(it))": (
        "2D 3D 2H 3H 2S 3S"
    ),
    "(c for g in arrangement(subsets(table, 2) by sum(c.pips for c in it)) for c in g)": "5C 9S",
    "count(if two == 2 then subsets(table) else ())": 7,
    "power(-two, 63)": -(2**63),
    "left(me, -two)": 3,
    "reversed(sorted(table by suit))": "9S 5D 5C",
    "everyone from seat(2)": [2, 3, 0, 1],
    "(seat(3), me) from seat(2)": [3, 1],
    "(me.left, me.right, seat(3).left, seat(0).right)": [2, 0, 0, 3],
    "others(seat(two))": [3, 0, 1],
    "members(me.team) + members(first(teams))": [1, 3, 0, 2],
    "players + deal_number": 5,
    "double(double(two)) + size(me.hand) + size(table)": 13,
    "reds(table) + reds(me.hand) + reds(AS)": "5D KH",
    "me.hand where beats(9S)": "KH AS",
}
FAILURES = {
    "two / (two - 2)": "division-by-zero",
    "1 mod 0": "division-by-zero",
    "power(two, 63)": "overflow",
    "9223372036854775807 + two": "overflow",
    "power(-two, 64)": "overflow",
    "power(two, -1)": "range",
    "nobody.left": "none",
    "nothing.suit": "none",
    "count(nobody.hand)": "none",
    "top(cell(1))": "empty",
    "highest(table where rank == A by rank)": "empty",
    "AS from table": "empty",
    "(5C, 5C) from table": "empty",
    "item(table, 4)": "range",
    "seat(two + two)": "range",
    "count(cell(two + 2))": "no-slot",
    "sorted(1..two * 1000 by it)": "list-full",
}


def with_result(expression):
    return definition(sketch(FRAME % (f'start: "{expression}"', expression)))


def evaluate(expression, back_end):
    kind = with_result(expression).program.variables[-1].type
    declared = f"type: {kind.item.kind}s" if kind.item else f"type: {kind.kind}"
    game = back_end(game_of(sketch(FRAME % (declared, expression))))
    return game.start(0, dealer=0, decks=[stacked(game, DECK)]).value("result")


@back_ends
@pytest.mark.parametrize("expression", MEANINGS)
def test_meaning(expression, back_end):
    value = evaluate(expression, back_end)
    if isinstance(MEANINGS[expression], str):
        value = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    assert value == MEANINGS[expression]


def test_every_built_in_has_a_meaning_here():
    starts = [with_result(expression).program.variables[-1].start for expression in MEANINGS]
    called = {node.builtin for node in walk(tuple(starts)) if isinstance(node, Call)}
    assert [each.usage for each in BUILTINS if each not in called] == []


@back_ends
@pytest.mark.parametrize("expression", FAILURES)
def test_a_failure_names_its_line(expression, back_end):
    with pytest.raises(rulerun.RuleError) as error:
        evaluate(expression, back_end)
    diagnostic = error.value.diagnostic
    assert diagnostic.code == FAILURES[expression]
    assert f"result = {expression}" in diagnostic.span.source.line(error.value.line)


ARITHMETIC = sketch("""
    options:
      which: {default: 0}
    variables: {a: , b: , result: }
    phases:
      ask: {turns: dealer, moves: {go: }}
      main:
        do:
          - result = a + b if which == 0
          - result = a - b if which == 1
          - result = a * b if which == 2
          - result = a / b if which == 3
          - result = a mod b if which == 4
""")
EDGES = [0, 1, -1, 2, -2, 7, -7, 2**31, 2**32, -(2**32), 3037000500, 2**62, 2**63 - 1, -(2**63)]
words = st.one_of(st.sampled_from(EDGES), st.integers(-(2**63), 2**63 - 1))


@back_ends
@settings(max_examples=400)
@given(st.integers(0, 4), words, words)
@example(2, -1, -(2**63))
@example(2, -(2**63), -1)
@example(3, -(2**63), -1)
@example(4, -(2**63), -1)
def test_arithmetic_is_exact_or_an_error(back_end, which, a, b):
    state = back_end(game_of(ARITHMETIC, which=which)).start(0)
    layout = play_of(state).rules.driver.machine.layout
    words = array("q", play_of(state).block)
    for variable, field in layout.variables.items():
        words[field.start] = {"a": a, "b": b}.get(variable.name, words[field.start])
    play_of(state).block = words.tobytes()
    exact = [a + b, a - b, a * b, a // b if b else None, a % b if b else None][which]
    if exact is not None and -(2**63) <= exact < 2**63:
        state.apply("go")
        assert state.value("result") == exact
    else:
        with pytest.raises(rulerun.RuleError):
            state.apply("go")
