"""Moves out of turn: who is asked, and what the others can tell of it."""

import pytest

import rulerun
from rulerun.session.session import Session
from rulerun.web.presenter import Presenter
from support.games import definition, game_of, names, sketch, stacked
from support.screens import screens

GAME = sketch("""
    players: 4
    variables: {snapper: {type: seat, seen_by: everyone}}
    deal: {from: stock, to: hand, cards: 2}
    phases:
      main:
        turns: (seat(0), seat(0))
        moves:
          play:
            choose: {card: hand}
            do:
              - move card to table
              - turns: any of others(player)
                moves:
                  snap:
                    when: any(c.rank == top(table).rank for c in hand)
                    refusal: You have none.
                    do: snapper = player
""")


def dealt(first_cards):
    game = game_of(GAME)
    return game.start(1, 3, [stacked(game, f"{first_cards} 2D 3D 4D 5D")])


def test_seats_are_asked_in_order_until_one_acts():
    state = dealt("KC QC KH KS")
    state.apply("play KC")
    assert (state.to_move, names(state.legal_moves())) == (1, ["pass"])
    state.apply("pass")
    assert (state.to_move, names(state.legal_moves())) == (2, ["snap", "pass"])
    state.apply("snap")
    assert (state.to_move, state.value("snapper")) == (0, 2)


def test_a_seat_that_could_have_acted_looks_like_one_that_could_not():
    moves, seen = ["play KC", "pass", "pass", "pass"], []
    for cards in ("KC KD QH QS", "KC JD QH QS"):
        state = dealt(cards)
        seen.append([screens(state.clone(), moves, 0, 4)])
        for move in moves:
            state.apply(move)
            seen[-1].append(state.view(0))
    assert seen[0] == seen[1]
    assert "pass" not in seen[0][0]


def test_a_person_who_can_only_pass_is_not_asked_and_undo_goes_past_it():
    session = Session(dealt("KC QC KH KS"), ["human", "human", "human", "random"])
    presenter = Presenter(session, "ABCD")
    session.play("play KC")
    assert session.is_formality
    assert "offers" not in presenter.view(1, True)
    session.play_bot()
    assert not session.is_formality
    assert [presenter.view(seat, True)["to_move"] for seat in (0, 1, 2)] == [None, None, 2]
    assert session.undo()
    assert session.state.move_count == 0


def test_a_written_pass_has_its_own_steps_and_leaves_the_window_open():
    state = game_of(GAME.replace("snap:\n", "pass: snapper = player\n              snap:\n")).start(
        1
    )
    state.apply(state.legal_moves()[0])
    state.apply("pass")
    assert (state.to_move, state.value("snapper")) == (2, 1)


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("{turns: one of everyone, moves: {snap: }}", 'write "any of SEATS"'),
        ("{turns: any of everyone, do: pause}", 'have "moves"'),
    ],
)
def test_a_window_that_is_miswritten_is_refused(block, message):
    with pytest.raises(rulerun.DefinitionError, match=message):
        definition(sketch(f"phases: {{main: {block}}}"))
