"""What the OpenSpiel adapter says of a game that is too large to go through."""

import pyspiel
import pytest

import rulerun
from rulerun.adapters.openspiel import make
from support.adapters import after, every_state, loaded, sketched, wander

Utility = pyspiel.GameType.Utility
UNBOUNDED = 1_000_000


@pytest.mark.parametrize(
    ("name", "options", "actions", "chances"),
    [
        ("hearts", {"deals": 1}, 64, 52),
        ("hearts", {"deals": 1, "passing": "none"}, 52, 52),
        ("hearts", {}, 40 * 64, 1 + 40 * 51),
        ("spades", {"deals": 1}, 56, 52),
        ("goofspiel", {}, 26, 39),
    ],
)
def test_the_length_of_a_shipped_game(name, options, actions, chances):
    game = make(rulerun.load(name, options=options))
    assert (game.max_game_length(), game.max_chance_nodes_in_history()) == (actions, chances)


PLAY = "play: {choose: {card: hand}, do: move card to table}"


@pytest.mark.parametrize(
    ("phase", "actions"),
    [
        (f"until: dealer.hand is empty, turns: everyone, moves: {{{PLAY}}}", 52),
        (f"repeat: 3, turns: everyone, moves: {{{PLAY}}}", 6),
        (f"turns: others(dealer) where count(hand) > 0, moves: {{{PLAY}}}", 2),
        ("for: n in 1..7, turns: dealer, moves: {lay: {choose: {cards: 2 of hand}}}", 14),
        (f"while: true, turns: everyone, moves: {{{PLAY}, stop: end game}}", UNBOUNDED),
        (
            f"while: true, turns: everyone, moves: {{{PLAY}}}, after: move table to dealer.hand",
            UNBOUNDED,
        ),
        (
            f"while: true, turns: everyone, moves: {{{PLAY}}}, after: move AS to dealer.hand",
            UNBOUNDED,
        ),
        (
            f"while: true, turns: everyone, moves: {{{PLAY}}}, "
            "after: [move table to stock, deal 1 from stock to each hand]",
            UNBOUNDED,
        ),
    ],
)
def test_a_loop_is_bounded_only_by_a_count_or_by_cards_that_never_come_back(phase, actions):
    assert make(sketched(f"phases: {{main: {{{phase}}}}}")).max_game_length() == actions


MONEY = """
    variables: {money: {per: player, start: 5}, pot: }
    phases:
      main: {turns: everyone, moves: {go: %s, wait: }}
      after: %s
    win: {%s}
    invariants: {%s}
"""
STAKE = "pay 2 from money to pot"
TAKE = "pay pot from pot to dealer.money"
ADDS_UP = "adds up: 10 == sum(p.money for p in everyone)"


@pytest.mark.parametrize(
    ("move", "then", "win", "invariant", "total"),
    [
        ("pay 2 from money to left.money", "pause", "highest: money", "", 10),
        ("pay 2 from money to left.money", "pause", "lowest: money - 4", "", -2),
        (STAKE, TAKE, "highest: money - 5", "", 0),
        (STAKE, "{until: pot == 0, do: pay 1 from pot to dealer.money}", "highest: money", "", 10),
        ("[money += 1, left.money -= 1]", "pause", "highest: money", ADDS_UP, 10),
        ("[money += 1, left.money -= 1]", "pause", "highest: money", "", None),
        ("pay 2 from money to left.money", "pause", "highest: 2 * money", ADDS_UP, None),
        (STAKE, "pause", "highest: money", "", None),
        (STAKE, f"{TAKE} if pot > 2", "highest: money", "", None),
        (STAKE, f"[end deal if pot == 2, {TAKE}]", "highest: money", "", None),
        (f"[{STAKE}, pot += 1]", TAKE, "highest: money", "", None),
    ],
)
def test_a_total_is_declared_only_where_it_is_shown_or_said(move, then, win, invariant, total):
    game = make(sketched(MONEY % (move, then, win, invariant)))
    kind = {None: Utility.GENERAL_SUM, 0: Utility.ZERO_SUM}.get(total, Utility.CONSTANT_SUM)
    assert (game.get_type().utility, game.utility_sum()) == (kind, total)
    pyspiel.random_sim_test(game, 3, False, False)


@pytest.mark.parametrize(
    ("name", "total"), [("holdem", 0), ("bridge", 0), ("nap", 0), ("napoleon", None)]
)
def test_the_total_of_a_shipped_game(name, total):
    assert make(loaded(name)).utility_sum() == total


def test_a_pot_is_shared_out_when_a_game_is_cut_short():
    game = make(rulerun.load("kuhn", options={"deals": 30}, step_limit=3))
    *_, end = wander(game.new_initial_state(), 0)
    assert sum(end._position.rewards) < 0
    assert sum(end.returns()) == pytest.approx(game.utility_sum())


def information(state, seat):
    return state.information_state_string(seat), tuple(state.information_state_tensor(seat))


def test_a_seat_knows_its_card_before_the_next_is_drawn():
    jack, king = (after(loaded("kuhn"), f"card {name}") for name in ("JS", "KS"))
    assert jack.is_chance_node()
    assert all(map(lambda a, b: a != b, information(jack, 0), information(king, 0)))
    assert information(jack, 1) == information(king, 1)
    assert information(jack, 1) != information(jack.get_game().new_initial_state(), 1)


def test_a_seat_knows_the_move_that_led_to_a_chance_node():
    dealt = "card JS, card KH, bet"
    before, called = (after(loaded("leduc"), f"{dealt}{more}") for more in ("", ", call"))
    assert called.is_chance_node()
    assert '"move":"call"' in called.information_state_string(0)
    assert all(map(lambda a, b: a != b, information(before, 0), information(called, 0)))


def test_at_chance_a_seat_knows_only_what_it_will_know_at_the_next_decision():
    """Seat 0's card comes first, so all else that is drawn before the board is hidden from it."""
    known = {}
    for state in every_state(make(loaded("leduc")).new_initial_state()):
        if state.is_chance_node() and (history := state.history()):
            own = history[0], len(history), *history[2:]
            assert known.setdefault(own, information(state, 0)) == information(state, 0)
    assert len(set(known.values())) == len(known) > 6
