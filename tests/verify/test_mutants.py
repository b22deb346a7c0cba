"""Which mutants a definition has, and what becomes of each."""

import pytest

from rulerun.verify.mutation.judging import Judge, Terms
from support.authoring import write
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

MAIN = """
variables:
  points: {per: player, seen_by: everyone}
phases:
  main:
    turns: everyone
    moves:
      play:
        choose: {card: hand}
        %s
win: {highest: points}
"""


def judge_of(text, name="game.yaml"):
    return Judge(Terms(write(name, text), games=40, seed=0, quick=True))


def game(move, rest=""):
    return sketch(f"players: 2{MAIN % move}{rest}")


def changes(judge, lines=None):
    return [m.change for m in judge.mutants if lines is None or m.span.line in lines]


def fate(text, words):
    judge = judge_of(text)
    (mutant,) = [each for each in judge.mutants if words in each.change]
    return judge.verdict(mutant).fate


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (
            "do: points += 2 if pips < 5",
            [
                '"points += 2" becomes "points -= 2"',
                '"points += 2" becomes "points += 3"',
                '"pips < 5" becomes "pips <= 5"',
                '"pips < 5" becomes "pips > 5"',
                '"pips < 5" becomes "pips < 6"',
                '"pips < 5" becomes "pips < 4"',
                'the step "points += 2 if pips < 5" is dropped',
            ],
        ),
        (
            "if_able: {high: {when: rank == 10}}",
            ['the duty "high" is dropped', '"rank == 10" becomes "rank != 10"'],
        ),
        (
            'when: "any(c.face_up for c in hand)"',
            [
                'the "when" of "play" is dropped',
                '"any(c.face_up for c in hand)" becomes "all(c.face_up for c in hand)"',
            ],
        ),
        ("secret: card", ['the "secret" of "play" is dropped']),
        ("do: [{if pips > 1 and pips < 9: 'say 1 and {pips + 1}'}, pause]", []),
        ("do: points += 1 # allow: mutant", []),
    ],
)
def test_the_mutants_of_a_line(move, expected):
    assert sorted(changes(judge_of(game(move)), [10])) == sorted(expected)


def test_options_tests_and_the_rules_that_only_they_use_are_left_alone():
    rest = """\
options: {stake: {default: 2 + 1}}
match: {deals: 1}
rules: {most: 4 + 5}
invariants: {few: count(table) < most}
scenarios: {one: {steps: [{expect: stake == 3}, {do: seat(0).points = 1}]}}
"""
    judge = judge_of(game("do: move card to table", rest))
    assert changes(judge, range(12, 17)) == []
    assert '"stock" is seen by "everyone", not "nobody"' in changes(judge)


def test_a_variant_has_only_the_mutants_of_its_own_lines():
    write("base.yaml", game("do: points += 1"))
    variant = """
        extends: base.yaml
        use: [tricks]
        replace:
          deal.cards: 4
          zones.table.seen_by: nobody
    """
    assert [(m.span.line, m.change) for m in judge_of(variant).mutants] == [
        (4, '"cards: 4" becomes "cards: 5"'),
        (5, '"table" is seen by "everyone", not "nobody"'),
    ]


def test_text_that_is_folded_or_saved_on_windows_has_the_same_mutants():
    plain = game("when: pips > 1 or rank >= J")
    folded = game("when: >\n          pips >\n          1 or rank >= J").replace("\n", "\r\n")
    assert changes(judge_of(folded.encode("utf-8-sig"))) == changes(judge_of(plain))


SCORING = "do: [move card to table, points += 1 if pips > 1]"
SCENARIO = "scenarios: {two: {given: {hand: [2C]}, steps: [play 2C, scores: [1, 0]]}}"


@pytest.mark.parametrize(
    ("move", "tests", "words", "expected"),
    [
        (SCORING, "", '"pips > 2"', "survived"),
        (SCORING, SCENARIO, '"pips > 2"', "caught"),
        (SCORING, "", '"pips >= 1"', "same"),
        (SCORING, "invariants: {few: all(p.points < 2 for p in everyone)}", '+= 2"', "caught"),
        (SCORING, "claims: {few: {mean: seat(0).points, between: 0..1}}", '+= 2"', "caught"),
        ("do: deal 46 from stock to table if dealer == player", "", "deal 47", "caught"),
        ("do: points += 1 if count(hand) > 9", "", '+= 2"', "unreached"),
    ],
)
def test_what_becomes_of_a_mutant(move, tests, words, expected):
    assert fate(game(move, tests), words) == expected


def test_a_mutant_that_does_not_check_with_some_players_is_unsound():
    assert fate(sketch("deal: {from: stock, to: hand, cards: 13}"), "14") == "unsound"


def test_a_refusal_in_other_words_is_no_change_of_play():
    move = """require:
          black: {when: suit != hearts, refusal: No hearts.}
          round: {when: suit != hearts, refusal: Not that.}
      pass:"""
    tests = "scenarios: {a: {given: {hand: [2H]}, steps: [{refused: 2H, because: No hearts}]}}"
    assert fate(game(move, tests), '"black"') == "same"


@pytest.mark.parametrize(("may_vary", "expected"), [("true", "survived"), ("false", "caught")])
def test_an_inherited_scenario_catches_only_if_it_would_fail_the_variant(may_vary, expected):
    write("base.yaml", game(SCORING))
    write("base.scenarios.yaml", f"rulerun: 1\nmay_vary: {may_vary}\n{SCENARIO}")
    variant = "extends: base.yaml\nreplace: {phases.main.moves.play.do: points += 1}"
    assert fate(variant, '+= 2"') == expected


def test_a_zone_that_comes_into_sight_gets_a_scenario_with_no_cards():
    judge = Judge(Terms(write("game.yaml", game(SCORING)), games=2, seed=0, quick=False))
    found = [judge.verdict(each).scenario for each in judge.mutants if each.is_of_sight]
    assert found == [
        "  steps:\n    - hidden: stock\n",
        "  steps:\n    - seat: 0\n      hidden: seat(1).hand\n",
    ]


def test_a_card_that_comes_into_sight_at_only_one_player_count_changes_play():
    deal = "deal: {from: stock, to: hand, cards: count(pack) / players}"
    assert fate(sketch(deal), '"stock" is seen') == "survived"
