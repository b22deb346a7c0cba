"""A small game to edit, and comparisons of it on a small budget."""

from textwrap import indent

from rulerun.engine.definition import read_definition
from rulerun.verify.diff.comparison import compare
from rulerun.verify.diff.search import Budget
from rulerun.verify.diff.sides import Side
from rulerun.verify.scenarios import Stage

SMALL = Budget(native=60_000, stepped=600, settings=6, stepped_settings=2)
TINY = Budget(native=20_000, stepped=200, settings=2, stepped_settings=1)

GAME = """\
rulerun: 1
name: Stakes
about: The highest card wins.
players: 2..3
options:
  prize: {default: 1, min: 1, max: 9, try: [2]}
  bonus: {default: false}
deck:
  suits: [clubs, hearts]
ranks: [2..7]
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  table: {ordered: true, seen_by: everyone}
  spent: {}
variables:
  points: {per: player, seen_by: everyone}
  swaps: {per: player}
rules:
  best: highest(table by rank)
  worth(card): prize * pips
deal: {from: stock, to: hand, cards: 2}
phases:
  swapping:
    turns: everyone from dealer.left
    moves:
      keep:
      swap:
        choose: {card: hand}
        when: card.rank != 7
        refusal: Sevens stay.
        do:
          - move card to spent
          - deal 1 from stock to hand
          - swaps += 1
  rounds:
    repeat: 2
    turns: everyone from dealer
    moves:
      play:
        choose: {card: hand}
        do: move card to table
    after:
      - say {best.owner} wins.
      - best.owner.points += best.worth
      - best.owner.points += 3 if bonus
      - move table to spent
win:
  highest: points
"""


def edited(text, *edits):
    for before, after in edits:
        assert before in text, before
        text = text.replace(before, after)
    return text


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


def compared(folder, old, new, budget=SMALL):
    for name, text in (("old", old), ("new", new)):
        (folder / f"{name}.yaml").write_text(text, "utf-8")
    return compare(Side.read(folder / "old.yaml"), Side.read(folder / "new.yaml"), budget)


def in_play(comparison):
    return {(d.kind, d.span.line) for d in comparison.differences if d.kind != "wording"}


def passes_when_pasted(folder, text, scenario):
    from rulerun import DefinitionError

    heading = "" if "\nscenarios:" in text else "scenarios:\n"
    (folder / "pasted.yaml").write_text(text + heading + indent(scenario, "  "), "utf-8")
    try:
        definition = read_definition(folder / "pasted.yaml", for_author=True)
    except DefinitionError:
        return False
    return Stage(definition).play(definition.scenarios[-1]) is None
