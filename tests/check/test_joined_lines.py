"""Lines that YAML joins, in each style of scalar."""

import pytest

from support.authoring import checked, places
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

GAME = """\
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        LINES
  tidy: [move stock to table, bonus]
rules:
  bonus: [dealer.points += 1]
variables:
  points: {per: player, seen_by: everyone}
"""


def found(lines):
    return places(checked(sketch(GAME.replace("LINES", lines.replace("\n", "\n        ")))))


@pytest.mark.parametrize(
    "step",
    [
        "points += 10",
        "player.left.points = 1 if points > 2",
        "-points += 10",
        "let n = 3",
        "move card to table",
        "deal 1 from stock to hand face up",
        "pause",
        "end turn",
        "bonus",
        "say {player} goes on.",
    ],
)
@pytest.mark.parametrize("above", ["say {player} earns it.", "say {player} passes"])
def test_a_step_that_has_lost_its_dash(above, step):
    assert found(f"do:\n  - {above}\n    {step}") == [(9, "joined-line")]


@pytest.mark.parametrize(
    "lines",
    [
        "do:\n  say Well done.\n  points += 1",
        "about: x\ndo: say Well done.\n  - points += 1",
        "do: |\n  say Well done.\n  points += 1",
        "do: |\n  say Well done.\n  if points > 3: end turn",
        "do: >\n  say Well done.\n  # It is only polite.",
        "do: [pause,\n  say Well done.\n  points += 1]",
        "when: points < 3\nrefusal: Too many.\n  move card to table",
        "when: points < 3\nrefusal: Too many.\n  and count(hand) > 1",
        "about: >\n  Plays a card.\n  do: move card to table",
    ],
)
def test_other_ways_to_be_swallowed(lines):
    assert found(lines) == [(9, "joined-line")]


def test_it_explains_the_error_that_two_joined_steps_cause():
    lines = "do:\n  - move card to table\n    points += 1"
    assert found(lines) == [(9, "joined-line"), (9, "syntax")]


@pytest.mark.parametrize(
    "lines",
    [
        "do:\n  - say {player} has played, and must\n    show hand",
        "do:\n  - say {player} gets a\n    bonus",
        "do:\n  - say {player} has nothing more to\n    say {card} aside.",
        "do:\n  - say Rules often\n    say otherwise.",
        "do:\n  - say The others\n    pay nothing to anybody",
        "do:\n  - say {player} wins.\n    Move on.",
        "do: say {player} wins\n  - at last.",
        "do:\n  - say All at once\n    shuffle quietly",
        "do:\n  - move card\n    to table\n    if points > 1",
        "do:\n  - points = 1 +\n    count(hand)",
        "when: points < 3\n  and count(hand) > 1\nrefusal: Not now,\n  and not later",
        "about: >\n  Plays a card:\n  points += 1",
    ],
)
def test_text_and_expressions_may_run_over_lines(lines):
    assert found(lines) == []


@pytest.mark.parametrize("text", ["We are #one!", "Deal\t#{deal_number}", "Правило #2 гласит"])
def test_a_hash_cuts_text_however_it_is_typed(text):
    assert found(f"do: say {text}") == [(7, "cut-text")]
    assert found(f'do: "say {text}"') == []
