"""The tree with explicit chance, against the engine and against counting."""

from collections import Counter
from itertools import permutations

import pytest

from rulerun.adapters import strings
from rulerun.adapters.laziness import lazy_zones
from rulerun.adapters.openspiel import make
from rulerun.adapters.positions import Arena
from rulerun.api.game import rules_of
from rulerun.engine.tree import Tree
from support.adapters import loaded, sketched, varied_games, wander
from support.games import names, played
from support.long import LONG

TEMPLATE = """
    players: 2
    deck: {{suits: [spades], extra: {{jokers: {{ranks: [Joker], copies: 2}}}}}}
    ranks: [Q, K]
    match: {{first_dealer: seat(0)}}
    deal: {{from: stock, to: hand, cards: 1}}
    phases:
      main:
        turns: dealer
        moves:
          go:
            do: {steps}
"""
ONE_SHUFFLE = {
    "[deal 1 from stock to table]": True,
    "[move top(stock) to table if count(stock) == 2]": True,
    "[move stock to table]": True,
    "[move KS to table, deal 1 from stock to table]": True,
    "[move hand under stock, deal all from stock to table]": True,
    "[turn QS face up, deal 1 from stock to table]": True,
    "[move first(stock) to table]": False,
    "[say A king. , deal 1 from stock to table if top(stock) == KS]": False,
    "[show top(stock)]": False,
}
"""Steps, and whether the stock's order may be left open."""
RESHUFFLES = [
    "[move hand to stock, shuffle stock, deal 2 from stock to table]",
    "[deal 1 from stock to table, shuffle stock, move hand to stock, deal 2 from stock to table]",
    "[move stock to table, shuffle table]",
]


def with_steps(steps):
    return sketched(TEMPLATE.format(steps=steps))


def told(position):
    return tuple(strings.information_state(position, seat) for seat in (0, 1))


def ends(position, chance=1.0):
    """How likely each pair of information states is at the end."""
    if position.outcome:
        return Counter({told(position): chance})
    ways = position.chances or [(position.legal[0], 1)]
    return sum((ends(position.after(each), chance * p) for each, p in ways), Counter())


@pytest.mark.parametrize(("steps", "is_lazy"), ONE_SHUFFLE.items())
def test_chances_are_those_of_a_fair_shuffle(steps, is_lazy):
    game, counted = with_steps(steps), Counter()
    assert ("stock" in lazy_zones(rules_of(game).setup.program)) == is_lazy
    arena = Arena(game)
    for deck in permutations(game.pack):
        state = game.start(0, decks=[deck])
        state.apply("go")
        position = arena.start().retraced(state)
        assert [position.state().view(seat) for seat in (0, 1)] == [state.view(0), state.view(1)]
        counted[told(position)] += 1 / 24
    assert dict(ends(arena.start())) == pytest.approx(dict(counted))


@pytest.mark.parametrize("steps", RESHUFFLES)
def test_leaving_a_shuffle_open_changes_no_chance(steps):
    lazy, eager = Arena(with_steps(steps)), Arena(with_steps(steps))
    eager.tree = Tree(eager.rules)
    assert dict(ends(lazy.start())) == pytest.approx(dict(ends(eager.start())))


def test_identical_cards_are_one_outcome():
    root = Arena(with_steps("pause")).start()
    outcomes = {root.arena.tree.outcomes[each]: p for each, p in root.chances}
    assert outcomes == {"card QS": 1 / 4, "card KS": 1 / 4, "card Joker": 1 / 2}


def test_a_card_not_yet_drawn_cannot_fail_a_rule():
    game = with_steps("[deal 1 from stock to table, 'say {1 / (if KS in table then 0 else 1)}']")
    outcomes = Arena(game).tree.outcomes
    position = Arena(game).start()
    for name in ["card Joker", "card Joker"]:
        position = position.after(outcomes.index(name))
    assert position.after(0).after(outcomes.index("card QS")).outcome == "finished"


@pytest.mark.long
@varied_games
def test_a_way_through_the_tree_is_a_game_of_the_engine(name):
    game = loaded(name)
    *_, end = wander(make(game).new_initial_state(), 1)
    state = end._position.state()
    assert state.outcome == end._position.outcome
    assert state.scores == end._position.scene.scores()
    for seat in range(game.players):
        seen = [each for scene in end._position.scene.so_far() for each in scene.happenings(seat)]
        assert [each.json() for each in seen] == state.view(seat)["history"]


@pytest.mark.long
@varied_games
def test_a_game_of_the_engine_is_a_way_through_the_tree(name):
    game = loaded(name)
    state = played(game, 3, 300 if LONG else 30)
    position = Arena(game).start().retraced(state)
    assert names(position.state().moves) == names(state.moves)
    assert list(position.legal) == state.legal_actions()
    for seat in range(game.players):
        assert position.state().view(seat) == state.view(seat)
