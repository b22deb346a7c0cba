"""`# allow: CODE`."""

import re

import pytest

from rulerun.diagnostics.allowances import WARNINGS
from support.authoring import checked, found_by_tests, places, write
from support.games import ROOT, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

PEEKING = """\
phases:
  main:
    turns: everyone
    moves:
      pass: move hand to table
      spy:
        {}
"""


def codes(text):
    return [each.code for each in checked(text)]


def peeking(lines):
    return sketch(PEEKING.format(lines.replace("\n", "\n        ")))


@pytest.mark.parametrize(
    "lines",
    [
        "when: AS in stock # allow: hidden-cards",
        "when: AS in stock\t#Allow:hidden-cards",
        'when: "AS in stock" # allow: unused-name, hidden-cards (the referee looks)',
        "when: AS in stock # allow: unused-name hidden-cards because the referee looks",
        "when: AS in stock # the referee looks # allow: hidden-cards",
        "# allow: hidden-cards\nwhen: AS in stock",
        "# allow: hidden-cards\n# The referee looks.\nwhen: AS in stock",
        "# allow: hidden-cards\nwhen: players > 1 and\n  AS in stock",
        "when: # allow: hidden-cards\n  players > 1 and\n  AS in stock",
        "when: AS in stock and\n  players > 1 # allow: hidden-cards",
        "when: >- # allow: hidden-cards\n  players > 1 and\n  AS in stock",
    ],
)
def test_a_comment_allows_a_warning(lines):
    assert codes(peeking(lines)) == []
    assert codes(peeking(lines.replace("llow:", "lso"))) == ["hidden-cards"]


@pytest.mark.parametrize(
    "lines",
    [
        "when: AS in stock # allow: unused-name",
        "when: AS in stock\n# allow: hidden-cards",
        "# allow: hidden-cards\n\nwhen: AS in stock",
        "do: pause # allow: hidden-cards\nwhen: AS in stock",
        "about: >- # allow: hidden-cards\n  A look.\nwhen: AS in stock",
        "about: |\n  # allow: hidden-cards\nwhen: AS in stock",
        '{about: "a # allow: hidden-cards", when: AS in stock}',
    ],
)
def test_it_allows_no_other_code_or_line_and_text_is_no_comment(lines):
    assert codes(peeking(lines)) == ["hidden-cards"]


def test_a_file_saved_on_windows():
    text = peeking("# allow: hidden-cards\nwhen: AS in stock").replace("\n", "\r\n")
    assert codes(text.encode("utf-8-sig")) == []


def test_an_error_cannot_be_allowed():
    found = checked(sketch("win: {highest: hnad} # allow: unknown-name"))
    assert places(found) == [(1, "bad-allow"), (1, "unknown-name")]


def test_a_warning_stays_allowed_beside_an_error():
    text = sketch("deck: {suits: [haerts]} # allow: odd-suit\nwin: {highest: hnad}")
    assert codes(text) == ["unknown-name"]


def test_a_flood_of_warnings_hides_no_error():
    assert "unknown-name" in codes(sketch("# allow: no-such\n" * 300 + "win: {highest: hnad}"))


def test_a_variant_inherits_what_its_game_allows():
    write("base.yaml", peeking("when: AS in stock # allow: hidden-cards"))
    assert codes("extends: base.yaml") == []


def test_a_variant_allows_at_extends_and_so_do_its_own_variants():
    write("base.yaml", peeking("when: AS in stock"))
    assert places(checked("name: V\nextends: base.yaml")) == [(2, "hidden-cards")]
    write("middle.yaml", "extends: base.yaml # allow: hidden-cards")
    assert codes("extends: middle.yaml") == []
    own = "\nreplace:\n  phases.main.moves.spy.when: KS in stock"
    assert codes(f"extends: base.yaml # allow: hidden-cards{own}") == ["hidden-cards"]


def test_a_game_allows_at_use_what_is_in_a_library():
    write("lib.yaml", "rulerun: 1\nlibrary: L\ntables: {worth: {else: 0, A: 1}}")
    game = "\nwin: {highest: sum(c.worth for c in hand + table)}"
    assert codes(sketch(f"use: [lib.yaml]{game}")) == ["unreachable"]
    assert codes(sketch(f"use: [lib.yaml] # allow: unreachable{game}")) == []


@pytest.mark.parametrize(
    ("when", "code"),
    [("count(hand) > 9", "never-reached"), ("lucky", "leak")],
)
def test_what_play_finds_can_be_allowed_too(when, code):
    move = f"peek: {{when: {when}}}"
    turns = f"turns: everyone\n    moves:\n      pass: move hand to table if lucky\n      {move}"
    game = f"players: 2\nphases:\n  main:\n    before: let lucky = top(stock).rank > 7\n    {turns}"
    assert [each.code for each in found_by_tests(sketch(game), games=600)] == [code]
    assert found_by_tests(sketch(f"{game} # allow: {code}"), games=600) == []


def test_every_documented_warning_can_be_allowed():
    table = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
    assert sorted(re.findall(r"(?m)^\| `(.*?)` \| [^|]*warning", table)) == sorted(WARNINGS)
