"""Claims: how they are decided, what is said of them, and how a variant inherits them."""

import random
import re
import shlex
from types import SimpleNamespace

import pytest

from rulerun.model.claims import Bounds
from rulerun.verify.evidence import Evidence
from support.authoring import found_by_tests, outcome_of_tests, write
from support.commands import rulerun_command as command
from support.games import sketch
from support.long import LONG

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HIGH_CARD = """
    players: 2
    variables: {points: {per: player, seen_by: everyone}}
    phases:
      main:
        turns: everyone
        moves:
          play:
            choose: {card: hand}
            do: [move card to table, points += card.order]
    win: {highest: points}
"""


def verdict(kind, least, most, one_game, first_look, games):
    evidence, played = Evidence(SimpleNamespace(kind=kind, bounds=Bounds(least, most, None))), 0
    while True:
        upto = min(games, 2 * played or first_look)
        evidence.add(played, *zip(*(one_game() for _ in range(played, upto)), strict=True))
        if (found := evidence.look(upto == games)) != "undecided" or upto == games:
            return found
        played = upto


def all_or_nothing(chance):
    """Ten deals that go the same way."""
    return 10 * (chance.random() < 0.3), 10


# Each truth lies on an end of its range, where a true claim is likeliest to fail.
ON_THE_EDGE = {
    "a share": ("share", 30, 50, lambda chance: (chance.random() < 0.3, 1)),
    "a rare share": ("share", 0, 0.5, lambda chance: (chance.random() < 0.005, 1)),
    "deals that go together": ("share", 10, 30, all_or_nothing),
    "a rare tally": ("mean", 0.004, 1, lambda chance: (chance.random() < 0.004, 1)),
    "a long tail": ("mean", 29, 40, lambda chance: (int(chance.expovariate(1 / 29.5)), 1)),
    "a rare windfall": ("mean", 1, 5, lambda chance: (20 * (chance.random() < 0.05), 1)),
}


@pytest.mark.long
@pytest.mark.parametrize("case", ON_THE_EDGE)
def test_a_true_claim_fails_in_under_one_run_in_a_hundred(case):
    kind, least, most, one_game = ON_THE_EDGE[case]
    chance, runs = random.Random(1), 1500 if LONG else 200
    found = [verdict(kind, least, most, lambda: one_game(chance), 25, 1600) for _ in range(runs)]
    assert found.count("fails") < runs / 100


@pytest.mark.parametrize(("share", "expected"), [(0.3, "holds"), (0.45, "fails"), (0.1, "fails")])
def test_a_claim_that_is_plainly_true_or_false_is_decided(share, expected):
    chance = random.Random(2)
    found = {
        verdict("share", 20, 40, lambda: (chance.random() < share, 1), 500, 128_000)
        for _ in range(20)
    }
    assert found == {expected}


def test_what_can_happen_comes_with_how_often_and_a_game_to_replay():
    claim = "    claims: {two aces: {sometimes: count(table where rank == A) == 2, players: 2}}"
    ran = command("test", write("my game.yaml", sketch(HIGH_CARD + claim)), "--games", 10)
    share, replay = re.search(
        r"two aces: in (.*)% of .* to see one: rulerun (.*)", ran.out
    ).groups()
    assert ran.status == 0
    assert 0 < float(share) < 2
    assert len(re.findall(r"play A", command(*shlex.split(replay)).out)) == 2


def test_named_seats_play_the_games(some_effort):
    claims = """    claims:
      even: {share: seat(0) in winners, between: 40..65}
      thinking pays: {share: seat(0) in winners, between: 62.., seats: [easy, random], games: 200}
      for both: {share: seat(0) in winners, between: ..75, seats: easy, games: 100}
    """
    cases = outcome_of_tests(sketch(HIGH_CARD + claims), games=10).cases
    assert [(case.diagnostics, bool(case.account)) for case in cases[2:5]] == [([], True)] * 3


def test_with_no_games_claims_are_left_out():
    text = sketch("players: 2\nclaims: {no: {sometimes: count(table) > 0, games: 5}}")
    assert [each.code for each in found_by_tests(text, games=1)] == ["claim"]
    assert found_by_tests(text, games=0) == []


PARENT = """    invariants:
      one card each: {{move: play, holds: count(hand) == 3, may_vary: {0}}}
    claims:
      fair: {{share: seat(0) in winners, between: 40..65, may_vary: {0}}}
"""
VARIANT = "rulerun: 1\nextends: parent.yaml\n"


@pytest.mark.parametrize(("may_vary", "severity"), [("true", "warning"), ("false", "error")])
def test_a_variant_that_breaks_a_claim_is_told_what_to_remove(may_vary, severity):
    write("parent.yaml", sketch(HIGH_CARD + PARENT.format(may_vary)))
    rigged = VARIANT + "replace: {win.highest: points + (if player == seat(0) then 9 else 0)}\n"
    (found,) = found_by_tests(rigged)
    assert (found.code, found.severity, found.line) == ("claim", severity, 2)
    assert found_by_tests(rigged + "\n".join(found.notes[-2:])) == []


def test_an_invariant_that_may_vary_stops_no_test_of_a_variant():
    write("parent.yaml", sketch(HIGH_CARD + PARENT.format("true")))
    own = "replace: {deal.cards: 4}\nscenarios: {short: {steps: {first_legal: all}}}\n"
    (found,) = found_by_tests(VARIANT + own)
    assert (found.code, found.severity) == ("invariant", "warning")
    assert found.notes[-1] == "- invariants.one card each"


def test_nor_does_one_that_names_what_is_gone_stop_play():
    write("parent.yaml", sketch(HIGH_CARD + PARENT.format("true")))
    path = write("game.yaml", VARIANT + "replace: {phases.main.moves: {pass: points += 1}}\n")
    assert command("play", path, "--seed", 1).status == 0
    ran = command("check", path)
    assert (ran.status, "- invariants.one card each" in ran.out) == (0, True)
