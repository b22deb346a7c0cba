"""Every channel tells a seat only what its view does, and an information state tells all of it."""

import json
import random
from collections import defaultdict

import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import rulerun
from rulerun.adapters import openspiel
from support.adapters import OFFERS, SECRETS, after, every_state, loaded, sketched, varied_games
from support.games import decks_of, names, played
from support.long import LONG


class Channels:
    """All that OpenSpiel hands to a seat, or to an onlooker. `test_observing` covers the rest."""

    def __init__(self, game):
        self.spiel = openspiel.make(game)
        kinds = pyspiel.PrivateInfoType
        self.observers = {
            is_seated: [
                make_observation(
                    self.spiel, pyspiel.IIGObservationType(perfect_recall=each, private_info=kind)
                )
                for each in (True, False)
            ]
            for is_seated, kind in [(True, kinds.SINGLE_PLAYER), (False, kinds.NONE)]
        }

    def of(self, state, seat):
        """The information state comes first."""
        found = []
        for observer in self.observers[seat is not None]:
            observer.set_from(state, seat or 0)
            tensor = None if observer.tensor is None else observer.tensor.tobytes()
            found += [observer.string_from(state, seat or 0), tensor]
        return *found, None if seat is None else tuple(state.legal_actions(seat))

    def state_like(self, state):
        root = self.spiel.new_initial_state()
        for action, _ in root._position.retraced(state).history():
            root.apply_action(action)
        return root


@pytest.mark.parametrize("game", [lambda: loaded("kuhn"), lambda: sketched(SECRETS)])
def test_over_a_whole_tree_the_channels_go_with_the_view(game):
    channels, by_view, by_text = Channels(game()), defaultdict(set), defaultdict(set)
    states = [s for s in every_state(channels.spiel.new_initial_state()) if not s.is_chance_node()]
    # In the larger tree, the first two cards drawn are 1 and 2 or 1 and 3.
    states = [s for s in states if len(states) < 100 or s.history()[:2] in ([0, 1], [0, 2])]
    for state in states:
        referee = state._position.state()
        for seat in (0, 1, None):
            begun = state._position.steps if seat == state.current_player() else ()
            view, told = (json.dumps(referee.view(seat)), begun), channels.of(state, seat)
            by_view[view].add(told)
            by_text[told[0]].add(view)
    assert len(by_view) < 2 * len(states), "no two states look alike"
    assert {len(each) for each in by_view.values()} == {1}, "a secret leaks"
    assert {len(each) for each in by_text.values()} == {1}, "something is forgotten"


def test_a_part_made_move_shows_to_its_maker_alone():
    channels = Channels(sketched(SECRETS))
    dealt = "card 1S, card 2S, card 3S, card 4S"
    passed = f"{dealt}, pass 1S, pass (done), pass 2S, pass (done)"
    for start, actions in [
        (dealt, "pass 1S"),
        (dealt, "pass 1S, pass 3S"),
        (passed, "mark tens: 2"),
    ]:
        before, begun = (after(sketched(SECRETS), each) for each in (start, f"{start}, {actions}"))
        assert begun.current_player() == 0
        for seat in (1, None):
            assert channels.of(begun, seat) == channels.of(before, seat)
        assert begun.observation_tensor(0) != before.observation_tensor(0)
        assert begun.observation_string(0) != before.observation_string(0)


def test_a_move_chosen_at_once_shows_only_when_all_have_chosen():
    game = sketched(SECRETS)
    channels, dealt = Channels(game), "card 1S, card 2S, card 3S, card 4S"
    one, two = (after(game, f"{dealt}, {a}, pass (done)") for a in ("pass 1S", "pass 1S, pass 3S"))
    for seat in (1, None):
        assert channels.of(one, seat) == channels.of(two, seat)
    assert one.information_state_tensor(0) != two.information_state_tensor(0)
    for state in (one, two):
        state.apply_action(game.actions.index("pass 2S"))
        state.apply_action(game.actions.index("pass (done)"))
    assert one.observation_tensor(1) != two.observation_tensor(1)


def test_a_seat_recalls_what_it_was_offered():
    game = sketched(OFFERS)
    one, two = (after(game, f"card JS, card {other}, wait") for other in ("QS", "KS"))
    assert one.information_state_string(0) != two.information_state_string(0)


def disguised(game, state, seat, chooser):
    """The game again with two cards exchanged, if the seat's view is the same at every move."""
    decks, others = decks_of(state), decks_of(state)
    deck = others[-1]
    one, other = chooser.randrange(min(len(deck), 12)), chooser.randrange(len(deck))
    deck[one], deck[other] = deck[other], deck[one]
    has_twins = len(set(deck)) < len(deck)
    swap = {} if has_twins else {deck[one]: deck[other], deck[other]: deck[one]}
    dealer = state.rewound(0).value("dealer")
    real = game.start(0, dealer, decks)
    try:
        twin = game.start(0, dealer, others)
        for move in [*names(state.moves), None]:
            if twin.view(seat) != real.view(seat):
                return None
            if move:
                real.apply(move)
                twin.apply(" ".join(swap.get(word, word) for word in move.split()))
    except (rulerun.IllegalMove, rulerun.SetupError):
        return None
    return twin


@pytest.mark.long
@varied_games
def test_exchanging_unseen_cards_changes_nothing_for_a_seat(name):
    game, chooser, compared = loaded(name), random.Random(1), 0
    channels = Channels(game)
    for attempt in range(500):
        state, seat = played(game, attempt, chooser.randrange(10)), attempt % game.players
        if twin := disguised(game, state, seat, chooser):
            first, second = channels.state_like(state), channels.state_like(twin)
            assert channels.of(first, seat) == channels.of(second, seat)
            assert channels.of(first, None) == channels.of(second, None)
            compared += first.history() != second.history()
        if compared == (3 if LONG else 1):
            return
    # FreeCell deals every card face up.
    assert (name, compared) == ("freecell", 0), "too few games look alike to a seat"
