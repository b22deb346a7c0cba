"""The order of evaluation, and what a check for `none` covers, whatever the size of the pack."""

import pytest

import rulerun
from support.games import back_ends, game_of, names, sketch, stacked

pack_sizes = pytest.mark.parametrize("copies", [1, 2], ids=["one word", "twins"])


def started(back_end, copies, phase, top=""):
    """With no `top`, seat 1 is dealt first, and from the lowest clubs."""
    text = sketch(
        f"deck: {{suits: [clubs, diamonds, hearts, spades], copies: {copies}}}\n"
        "variables: {n: , lost: {type: card}, kept: {type: cards}}\n"
        f"phases:\n  main: {phase}"
    )
    game = back_end(game_of(text))
    return game.start(0, dealer=0, decks=[stacked(game, top)])


def steps(*lines):
    return "".join(f"\n    - {line}" for line in lines)


def failure(*arguments):
    with pytest.raises(rulerun.RuleError) as error:
        started(*arguments).legal_moves()
    return error.value.diagnostic.code, error.value.diagnostic.span.text


@back_ends
@pack_sizes
@pytest.mark.parametrize(
    "guarded",
    [
        "move ace to table if ace != none",
        "turn ace face up if ace != none",
        "n = ace.order if ace != none",
        "n = 1 if ace != none and ace.suit == clubs",
        "move ace to table for p in everyone where false",
    ],
)
def test_a_card_may_be_none_again_after_the_step_that_needed_one(back_end, copies, guarded):
    before = "let ace = if n == 1 then AS else lost", guarded
    assert failure(back_end, copies, steps(*before, "n = ace.order")) == ("none", "ace")
    membership = "n = if ace in (dealer.hand where suit != hearts) then 1 else 2"
    assert started(back_end, copies, steps(*before, membership)).value("n") == 2


@back_ends
@pack_sizes
@pytest.mark.parametrize(
    "condition",
    [
        "any(10 / pips(c) > 0 for c in pack)",
        "not all(10 / pips(c) < 3 for c in pack)",
        "(pack where 10 / pips > 0) is not empty",
        "first(pack where 10 / pips == 2) == 4C",
        "4C in (pack where 10 / pips > 0)",
        "3 in (10 / pips(c) for c in pack)",
        "first(distinct(10 / pips(c) for c in pack)) == 5",
        "first((pack where 10 / pips > 0) - 2C) == 3C",
    ],
)
def test_a_list_is_worked_out_no_further_than_it_is_read(back_end, copies, condition):
    """A jack has no pips."""
    assert started(back_end, copies, steps(f"n = 1 if {condition}")).value("n") == 1


@back_ends
@pack_sizes
@pytest.mark.parametrize(
    "step",
    [
        "n = 1 if any(10 / pips(c) > 5 for c in pack)",
        "n = count(pack where 10 / pips(it) > 0)",
        "kept = first(pack where 10 / pips(it) > 0, 1)",
        "lost = first((pack where 10 / pips(it) > 0) + table)",
        "lost = first(sorted(pack where 10 / pips(it) > 0 by rank))",
        "lost = first(if n == 0 then (pack where 10 / pips(it) > 0) else table)",
        "let unused = pack where 10 / pips(it) > 0",
    ],
)
def test_a_list_that_is_read_to_its_end_meets_the_error(back_end, copies, step):
    assert failure(back_end, copies, steps(step))[0] == "division-by-zero"


@back_ends
@pack_sizes
@pytest.mark.parametrize(
    ("step", "culprit"),
    [
        ("n = count(pack where (rank == 3 and 1 / n > 0) or lost.suit == clubs)", "lost"),
        ("n = count(pack where (rank == 2 and 1 / n > 0) or lost.suit == clubs)", "1 / n"),
        ("n = lost.order + 1 / n", "lost"),
        ("n = 1 / n + lost.order", "1 / n"),
        ("move lost to seat(1 / n).hand", "lost"),
        ("deal 1 / n from stock to lost.owner.hand", "1 / n"),
    ],
)
def test_of_two_errors_the_first_is_met(back_end, copies, step, culprit):
    assert failure(back_end, copies, steps(step))[1] == culprit


@back_ends
@pack_sizes
@pytest.mark.parametrize("choice", ["{card: hand}", "{card: hand, number: 1..1}"])
def test_a_duty_is_tested_only_if_no_choice_meets_one_before_it(back_end, copies, choice):
    phase = f"""
    turns: dealer.left
    moves:
      play:
        choose: {choice}
        if_able:
          follow: {{when: suit == hearts, refusal: Follow.}}
          doubtful: {{when: suit == lost.suit, refusal: No.}}
"""
    state = started(back_end, copies, phase, "2C 3C 4C 5C 6H")
    assert [move.split()[1] for move in names(state.legal_moves())] == ["6H"]
    assert failure(back_end, copies, phase) == ("none", "lost")


@back_ends
def test_a_seat_listed_twice_makes_both_its_moves_together(back_end):
    phase = """
    turns: (dealer, dealer) together
    moves: {add: {choose: {number: 1..9}, do: n = n * 10 + number}}
"""
    state = started(back_end, 1, phase)
    state.apply("add 4")
    state.apply("add 7")
    assert state.value("n") == 47
