"""The list of legal moves, however the machine offers them and whatever has been kept."""

from itertools import combinations

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.bots.random import random_move
from rulerun.engine import menus
from rulerun.engine.rules import Rules
from support.games import back_ends, definition, game_of, names, sketch

GAME = sketch("""
    players: 2
    options: {held: {default: 7}}
    ranks: [2..7]
    deal: {from: stock, to: hand, cards: held}
    phases:
      main:
        turns: everyone
        moves:
          play: {choose: {card: hand}, when: rank != 2, do: move card to table}
          pass:
          give: {choose: {cards: 2 of hand}, do: move cards to table}
          bid: {choose: {card: hand, number: 1..2}}
""")


def giving(size):
    return GAME.replace("2 of hand", f"{size} of hand")


def expected(state, size):
    hand = names(state.cards("hand", state.to_move))
    return [
        *(f"play {card}" for card in hand if card[0] != "2"),
        "pass",
        *(f"give {' '.join(group)}" for group in combinations(hand, size)),
        *(f"bid {card} {number}" for card in hand for number in (1, 2)),
    ]


@back_ends
@pytest.mark.parametrize(("size", "held"), [(1, 7), (2, 7), (3, 7), (3, 4), (3, 3), (3, 2), (7, 9)])
def test_moves_are_listed_in_order_in_hand_after_hand(back_end, size, held):
    game = back_end(game_of(giving(size), held=held))
    assert list(rules_of(game).decisions[0].spread) == [True, False, size < 7, False]
    for seed in [*range(20), 0]:
        state = game.start(seed)
        assert names(state.legal_moves()) == expected(state, size)


@back_ends
def test_a_listed_move_does_what_it_says(back_end):
    game = back_end(game_of(giving(3)))
    for at in range(len(game.start(1).legal_moves())):
        state = game.start(1)
        move = state.legal_moves()[at]
        state.apply(move)
        laid = str(move).split()[1:] if move.name in ("play", "give") else []
        assert names(state.cards("table")) == laid[::-1]


@pytest.mark.parametrize("engine", ["python", "native"])
def test_the_machine_picks_the_move_that_stands_at_that_place_in_the_list(engine):
    text = giving(3).replace("highest: count(hand)", "highest: sum(c.pips * c.pips for c in hand)")
    game = game_of(text)
    totals = [0, 0]
    for number in range(40):
        state = game.start(5, number=number)
        while not state.is_over:
            state.apply(random_move(state))
        totals = [sum(pair) for pair in zip(totals, state.scores, strict=True)]
    means = rulerun.simulate(game, 40, 5, engine).mean_scores
    assert means == pytest.approx([total / 40 for total in totals])


def test_moves_are_made_once_and_only_so_many_are_kept(monkeypatch):
    game = game_of(GAME)
    first, second = (game.start(1).legal_moves() for _ in range(2))
    assert all(one is other for one, other in zip(first, second, strict=True))
    monkeypatch.setattr(menus, "_REMEMBERED", 5)
    rules = Rules(definition(GAME))
    for seed in range(10):
        state = rulerun.Game(rules).start(seed)
        assert names(state.legal_moves()) == expected(state, 2)
        assert len(rules.menus[0]._by_row) <= 6
