"""The generic properties on Robbery and Napoleon, over players, options, deals and moves."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulerun.api.game import rules_of
from rulerun.verify.checking import values_to_try
from support import properties
from support.games import game_of


def some_game(name, data):
    counts = rules_of(game_of(name)).setup.program.player_counts
    players = data.draw(st.sampled_from(counts), label="players")
    setup = rules_of(game_of(name, players)).setup
    options = {
        option.name: data.draw(st.sampled_from(values_to_try(setup, option)), label=option.name)
        for option in setup.program.options
    }
    return game_of(name, players, **options)


@pytest.mark.parametrize("name", ["napoleon", "robbery"])
@given(data=st.data(), seed=st.integers(0, 2**64), moves=st.integers(0, 60))
def test_the_generic_properties(name, tmp_path, data, seed, moves):
    game = some_game(name, data)
    properties.no_card_is_lost_or_doubled(game, seed)
    properties.a_record_replays_to_the_same_game(game, seed, moves, tmp_path / "game.json")
    properties.a_refused_move_changes_nothing(game, seed, moves)
    properties.a_clone_is_independent(game, seed, moves)
    properties.both_back_ends_agree(game, seed)
