"""What a page is given to draw: moves as things to click, and zones as things to lay out."""

import json
import random

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.session.session import Session
from rulerun.views.pieces import plain
from rulerun.web.descriptions import description
from rulerun.web.presenter import Presenter
from support.games import TEST_GAMES, game_of, sketch, stacked


def session_at(state, players):
    session = Session(state, ["human"] * players)
    return session, Presenter(session, [f"P{seat}" for seat in range(players)])


def things_on(view):
    for pile in view["piles"]:
        yield pile["key"]
        yield from (f"{pile['key']}|{card}" for card in pile["cards"] if card)
        yield from (f"{pile['key']}#{at + 1}" for at in range(len(pile["cards"])))


@pytest.mark.parametrize("name", TEST_GAMES)
def test_every_legal_move_is_offered_by_things_that_the_seat_sees(name):
    game, chooser = game_of(name), random.Random(1)
    (session, presenter), clicks = session_at(game.start(1), game.players), 0
    while not session.is_over:
        if session.is_paused:
            session.go_on()
            continue
        view = json.loads(json.dumps(presenter.view(session.to_move, False)))
        moves, things = view["offers"]["moves"], set(things_on(view))
        assert [m["text"] for m in moves] == session.state.view(session.to_move)["legal_moves"]
        for move in moves:
            assert set(move["clicks"]) <= things
            assert len(move["clicks"] + move["words"]) == len(
                move["text"][len(move["name"]) :].split()
            )
            clicks += len(move["clicks"])
        session.play(chooser.choice(moves)["text"])
    assert clicks


def offered(text, players=2):
    session, presenter = session_at(game_of(text, players).start(1, dealer=0), players)
    return {
        move["text"]: move for move in presenter.view(session.to_move, False)["offers"]["moves"]
    }


def test_a_slot_is_clicked_whether_it_is_chosen_as_a_place_or_by_number():
    moves = offered("slots")
    assert moves["peek 2"]["clicks"] == moves["flip 2"]["clicks"] == ["slot:1:2"]


def test_what_is_not_in_sight_or_may_be_anyone_s_goes_on_a_button():
    moves = offered(
        sketch("""
        zones: {stock: {ordered: true}, hand: {per: player, seen_by: owner, ordered: true}}
        phases:
          main:
            turns: dealer
            moves:
              ask: {choose: {target: others(player), card: pack}}
              pull: {choose: {card: blind player.left.hand}}
              lose: {choose: {card: blind hand}}
        """)
    )
    assert sum(bool(move["clicks"]) for move in moves.values() if move["name"] == "ask") == 3
    assert {"seat": 1} in moves["ask 1 QS"]["words"]
    assert (moves["pull 2"]["clicks"], moves["pull 2"]["words"]) == ([], ["2"])
    assert moves["lose 2"]["clicks"] == ["hand:0:#2"]


def test_clicks_that_are_no_move_get_the_rule_that_forbids_them():
    game = game_of("melds")
    state = game.start(1, dealer=1, decks=[stacked(game, "7H 7H 8H 10S 9S 9S 10H 8S Joker 7S")])
    _, presenter = session_at(state, 2)
    reason = presenter.offers().objection(state, ["hand:1:|7H", "hand:1:|10S"])
    assert plain(reason) == "A meld is of one rank, and 7H 10S is not."
    assert "No move" in plain(presenter.offers().objection(state, ["stock::|7H", "nonsense"]))


def test_a_pile_stands_for_the_one_move_that_draws_from_it():
    def draws(moves):
        text = sketch(f"phases: {{main: {{turns: dealer, moves: {{{moves}}}}}}}")
        _, presenter = session_at(game_of(text, 2).start(1, dealer=0), 2)
        return presenter.view(0, False)["offers"]["draws"]

    draw = "draw: deal 1 from stock to hand"
    assert draws(f"{draw}, wait: ") == {"stock::": "draw"}
    assert draws("lift: move top(stock) to hand") == {"stock::": "lift"}
    assert draws(f"{draw}, double: deal 2 from stock to hand") == {}
    assert draws("give: deal 1 from stock to player.left.hand") == {}


def test_bids_stay_up_until_cards_are_played():
    session, presenter = session_at(game_of("napoleon", 2).start(1, dealer=0), 2)
    for move in ("pass", "bid 1", "pass"):
        session.play(move)
    calls = presenter.view(None, False)["calls"]
    assert {seat: "".join(words) for seat, words in calls.items()} == {0: "pass", 1: "bid 1"}
    session.play("keep")
    session.play(session.state.legal_moves()[0])
    assert presenter.view(None, False)["calls"] == {}


def test_cards_in_the_middle_say_who_laid_them():
    state = game_of("robbery", 3).start(1, dealer=0)
    table = next(
        p for p in session_at(state, 3)[1].view(None, True)["piles"] if p["key"] == "table::"
    )
    assert table["laid_by"][:3] == [1, 2, 0]


def test_seats_are_told_by_name_and_an_author_s_own_words_are_left_alone():
    game = game_of(
        sketch("""
        teams: 3
        variables: {order: {start: "(seat(2), seat(0))", seen_by: everyone}}
        phases:
          main:
            do:
              - say Seat 1 is {seat(1)}, of {everyone}; Team 2 is {team(seat(2))}.
              - pause
        """),
        3,
    )
    session = Session(game.start(1, dealer=0), ["human"] * 3)
    view = Presenter(session, ["Ana", "Seat 0", "Cy"]).view(None, True)
    assert "".join(view["said"][0]) == "Seat 1 is Seat 0, of Ana, Seat 0 and Cy; Team 2 is Cy."
    assert "".join(view["account"][0]["words"]) == "Deal 1: Ana deals."
    assert view["values"][0]["words"] == ["Cy, Ana"]


def test_a_zone_that_is_shown_lies_face_up_for_that_moment_to_those_shown_it():
    text = sketch("phases: {main: {do: [show dealer.hand to dealer.left, pause, pause]}}")
    session, presenter = session_at(game_of(text, 3).start(1, dealer=0), 3)

    def sees(viewer):
        piles = presenter.view(viewer, False)["piles"]
        return any(next(pile["cards"] for pile in piles if pile["key"] == "hand:0:"))

    assert [sees(viewer) for viewer in (1, 2, None)] == [True, False, False]
    session.go_on()
    assert not sees(1)


def test_a_zone_s_look_follows_from_who_sees_it_unless_it_is_given():
    def looks(game):
        zones = description(rules_of(game_of(game)))["zones"]
        return {zone["name"]: zone.get("rows", zone["look"]) for zone in zones}

    played = sketch("phases: {main: {do: deal 1 from stock to table}}")
    assert looks(played) == {"stock": "pile", "hand": "fan", "table": "row"}
    assert looks("robbery")["spares"] == "pile", "only the deal touches them"
    assert looks("golf") == {"stock": "pile", "discards": "pile", "hand": "fan", "layout": 2}


@pytest.mark.parametrize(
    ("look", "advice"),
    [("heap", "must be pile, fan, row or pairs"), ("2 rows", "only slots can lie")],
)
def test_a_wrong_look_is_a_mistake(look, advice):
    with pytest.raises(rulerun.DefinitionError, match=advice):
        game_of(sketch(f"zones: {{stock: {{ordered: true, look: {look}}}, hand: {{per: player}}}}"))


def test_a_card_from_another_seat_s_hand_is_clicked_there_and_one_s_own_are_refused():
    state = game_of("bridge", deals=1).start(1, dealer=0)
    for move in ["bid 1C", "pass", "pass", "pass"]:
        state.apply(move)
    state.apply(state.legal_moves()[0])
    _, presenter = session_at(state, 4)
    offers = presenter.offers().json(state.legal_moves())
    assert {move["clicks"][0].partition("|")[0] for move in offers["moves"]} == {"hand:2:"}
    assert {"hand:0:", "hand:2:"} <= set(offers["kinds"][0]["needs"][0]["piles"])
    own = state.cards("hand", 0)[0]
    assert "the dummy's turn" in plain(presenter.offers().objection(state, [f"hand:0:|{own}"]))
