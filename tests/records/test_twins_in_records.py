"""A record names cards, so it cannot say which of two identical ones lay where."""

import pytest

import rulerun
from rulerun.api.state import play_of
from support.games import back_ends, game_of, played, sketch

# The second shuffle's cards have owners, which tell identical ones apart.
GAME = sketch("""
    players: 2
    deck: {suits: [hearts], copies: 4}
    ranks: [K, A]
    variables: {points: {per: player}}
    phases:
      main:
        repeat: 3
        before:
          - move p.hand to table for p in everyone
          - shuffle table
          - c.owner.points = 2 * c.owner.points + c.order for c in table
          - deal 3 from table to each hand
        turns: dealer
        moves: {play: {choose: {card: hand}}}
    win: {highest: points}
""")


@back_ends
@pytest.mark.parametrize("seed", range(3))
def test_identical_cards_replay_to_the_very_same_game(back_end, seed, tmp_path):
    state = played(back_end(game_of(GAME)), seed)
    rulerun.save_record(state, tmp_path / "game.json")
    again = rulerun.load_record(tmp_path / "game.json").state
    assert (again.scores, play_of(again).log) == (state.scores, play_of(state).log)
