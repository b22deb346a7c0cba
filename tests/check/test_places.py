"""A name from `let` is a zone if it is used as one, and otherwise keeps the zone's cards."""

import pytest

from support.authoring import checked
from support.games import game_of, sketch

GAME = """
players: 2
zones:
  stock: {ordered: true}
  hand: {per: player}
  table: {ordered: true}
  column: {slots: 3, ordered: true}
variables: {found: }
rules:
  fill(zone): [deal 2 from stock to zone]
phases:
  main: %s
"""
FREE = "let free = first(slots(column) where it is empty)"


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ([FREE, "move top(stock) to free", "found = count(free)"], 1),
        ([FREE, "fill(column(1))", "found = count(free)", "fill(free)"], 2),
        ([FREE, "fill(column(1))", "found = count(free)"], 0),
        ([FREE, "pause", "let same = free", "fill(same)", "found = count(free)"], 2),
        ([FREE, "found = count(slots(column) where it != free)"], 2),
        ([FREE, "found = 1 if free == column(1)"], 1),
        ([FREE, "free = column(3)", "fill(free)", "found = count(column(3))"], 2),
        (["let pile = stock", "deal 2 from pile to table", "found = count(pile)"], 44),
        (["let pile = stock", "deal 2 from stock to table", "found = count(pile)"], 46),
        (["let pile = table", "pile += top(stock)", "found = count(pile) - count(table)"], 1),
        (["let mine = dealer.hand", "swap mine with table", "found = count(table)"], 3),
        (["let row = column", "found = count(slots(row))"], 3),
        (["let a = table", "let b = stock", "fill(if false then b else a)", "found = count(a)"], 2),
        (["let z = if players > 2 then stock else table", "fill(z)", "found = count(z)"], 2),
    ],
    ids=str,
)
def test_what_a_name_keeps(steps, found):
    assert game_of(sketch(GAME % steps)).start(0).value("found") == found


@pytest.mark.usefixtures("in_empty_folder")
def test_a_list_is_still_no_zone_and_other_mistakes_are_told_once():
    steps = [FREE, "fill(free)", "let low = table where pips < 5", "fill(low)", "fill(tabel)"]
    found = checked(sketch(GAME % steps))
    assert [each.span.text for each in found] == ["low", "tabel"]
