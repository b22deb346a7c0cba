"""Counts work, for tests of cost that a clock would make flaky."""

import sys

from support.games import sketch

LONG_MATCH = sketch("""
    players: 2
    ranks: [2..4]
    match: {deals: 64}
    deal: {from: stock, to: hand, cards: 2}
    phases:
      main:
        turns: everyone
        moves:
          play: {choose: {card: hand}, do: move card to table}
""")
"""Each deal takes two moves, and as much work as any other."""


def lines_run(action):
    """How many lines of Python it runs, each pass of a loop included."""
    lines = 0

    def count(_frame, event, _argument):
        nonlocal lines
        if event == "line":
            lines += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        action()
    finally:
        sys.settrace(before)
    return lines


def growth(step):
    """The work of ten calls of `step` after 110, over that of ten calls after 10."""

    def steps(count):
        for _ in range(count):
            step()

    steps(10)
    early = lines_run(lambda: steps(10))
    steps(90)
    return lines_run(lambda: steps(10)) / early
