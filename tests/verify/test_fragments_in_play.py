"""Parts of games that say what `rulerun test` must find in them, and on which line."""

from pathlib import Path

import pytest

from support.authoring import found_by_tests, fragments, meets_expectations
from support.games import sketch
from support.long import some_of

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@some_of("text", fragments(Path(__file__).parent / "fragments"), 2)
def test_play_finds_just_what_is_expected(text):
    # With one player count there is one game to compile.
    text = text if "scenarios:" in text else text.replace("players: 2..4", "players: 2")
    meets_expectations(text, found_by_tests(text))


@pytest.mark.parametrize(("given", "hints"), [("stock: AS", 1), ("hand: AS", 0)])
def test_a_given_stock_that_is_taken_for_the_pack_gets_a_hint(given, hints):
    text = f"""
        players: 2
        deal: {{from: stock, after: [deal 1 from stock to each hand, deal 1 from stock to table]}}
        scenarios:
          turned up:
            given: {{{given}}}
            steps: {{expect: top(table) == AS}}
    """
    (found,) = found_by_tests(sketch(text), games=1)
    assert sum('after the deal to "hand" and "table"' in note for note in found.notes) == hints
