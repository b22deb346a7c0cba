"""Others learn the size of a secret group only if it is fixed, or if its cards move."""

import pytest

from rulerun.adapters.openspiel import make
from rulerun.api.state import play_of
from rulerun.narration.account import Account
from rulerun.views.pieces import plain
from rulerun.views.playback import Playback
from rulerun.views.sight import Sight
from support.games import game_of, sketch

FRAME = """
players: 2
ranks: [2..4]
variables:
  marked: {{per: player, type: cards, seen_by: owner}}
match: {{first_dealer: seat(0)}}
rules:
  give(player, cards): [move cards to left.hand]
phases:
  main:
    turns: everyone
    moves:
      mark:
        choose: {{cards: {cards}, number: 1..2}}
        secret: [cards]
        do: {effect}
"""


def game_with(cards="some of hand", effect="marked = cards"):
    return game_of(sketch(FRAME.format(cards=cards, effect=effect)))


def marking(game, size):
    state = game.start(0)
    state.apply(next(move for move in state.legal_moves() if len(move.choices[0]) == size))
    return state


def last_move(state, seat):
    return [each["move"] for each in state.view(seat)["history"] if each["event"] == "move"][-1]


@pytest.mark.parametrize(
    ("cards", "effect", "sizes"),
    [
        ("some of hand", "marked = cards", (1, 3)),
        ("0..2 of hand", "marked = cards", (0, 2)),
        ("subsets(hand)", "marked = cards", (1, 2)),
        ("2..3 of hand", '"move first(cards, 2) to hand"', (2, 3)),
        ("some of hand", "move cards to table if number == 2", (1, 3)),
    ],
)
def test_groups_of_different_sizes_look_alike(cards, effect, sizes):
    small, large = (marking(game_with(cards, effect), size) for size in sizes)
    assert [small.view(seat) for seat in (1, None)] == [large.view(seat) for seat in (1, None)]
    assert last_move(large, 1) == "mark ??... 1"
    assert last_move(large, 0) == large.moves[0].text


@pytest.mark.parametrize(
    ("cards", "effect"),
    [
        ("2 of hand", "marked = cards"),
        ("players of hand", "marked = cards"),
        ("some of hand", "move cards to stock"),
        ("some of hand", "[marked = cards, give(cards)]"),
    ],
)
def test_a_size_that_is_public_anyway_is_shown(cards, effect):
    assert last_move(marking(game_with(cards, effect), 2), None) == "mark ?? ?? 1"


def test_the_account_does_not_count_them():
    play = play_of(marking(game_with(), 3))
    playback, sight, account = Playback(play.rules), Sight(play.rules, [1]), Account(play.rules)
    lines = []
    while stretch := playback.advance(play.log):
        lines += account.lines(sight.happenings(stretch.events))
    assert plain(lines[-1].phrase).startswith("Seat 0: mark some cards, ")


def test_samples_have_groups_of_every_size():
    state = marking(game_with(), 3)
    samples = [state.sample(1, seed) for seed in range(30)]
    assert all(sample.view(1) == state.view(1) for sample in samples)
    assert {len(sample.value("marked", 0)) for sample in samples} == {1, 2, 3}
    assert state.sample(0, 0).value("marked", 0) == state.value("marked", 0)


def test_an_adapter_s_strings_and_tensors_do_not_count_them():
    def observed(size):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[0])
        for _ in range(size):
            state.apply_action(state.legal_actions()[0])
        during = state.information_state_string(1), state.observation_tensor(1)
        while state.current_player() == 0:
            state.apply_action(state.legal_actions()[-1])
        strings = state.information_state_string(1), state.observation_string(1)
        return during, strings, state.observation_tensor(1), state.information_state_string(0)

    game = make(game_with())
    (*small, own_small), (*large, own_large) = observed(1), observed(3)
    assert small == large
    assert own_small != own_large
