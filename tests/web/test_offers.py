"""What a page is given to draw: moves as things to click, and zones as things to lay out."""

import json
import random

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.web.descriptions import description
from rulerun.web.scenes import Names
from rulerun.web.sitting import Sitting
from support.games import TEST_GAMES, game_of, sketch, stacked


def sitting_at(state, players):
    names = [f"P{seat}" for seat in range(players)]
    return Sitting(state, 0, names, range(players), lambda *_: None)


def things_on(view):
    for pile in view["piles"]:
        yield pile["key"]
        yield from (f"{pile['key']}|{card}" for card in pile["cards"] if card)
        yield from (f"{pile['key']}#{at + 1}" for at in range(len(pile["cards"])))


@pytest.mark.parametrize("name", TEST_GAMES)
def test_every_legal_move_is_offered_by_things_that_the_seat_sees(name):
    game, chooser = game_of(name), random.Random(1)
    sitting, clicks = sitting_at(game.start(1), game.players), 0
    while not sitting.is_over:
        if sitting.is_paused:
            sitting.go_on()
            continue
        view = json.loads(json.dumps(sitting.view(sitting.to_move, False)))
        moves, things = view["offers"]["moves"], set(things_on(view))
        assert [m["text"] for m in moves] == sitting.state.view(sitting.to_move)["legal_moves"]
        for move in moves:
            assert set(move["clicks"]) <= things
            assert len(move["clicks"] + move["words"]) == len(
                move["text"][len(move["name"]) :].split()
            )
            clicks += len(move["clicks"])
        sitting.play(chooser.choice(moves)["text"])
    assert clicks


def offered(text, players=2):
    sitting = sitting_at(game_of(text, players).start(1, dealer=0), players)
    return {move["text"]: move for move in sitting.view(sitting.to_move, False)["offers"]["moves"]}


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
    sitting = sitting_at(state, 2)
    reason = sitting.offers().objection(state, ["hand:1:|7H", "hand:1:|10S"])
    assert reason == "A meld is of one rank, and 7H 10S is not."
    assert "No move" in sitting.offers().objection(state, ["stock::|7H", "nonsense"])


def test_a_pile_stands_for_the_one_move_that_draws_from_it():
    def draws(moves):
        text = sketch(f"phases: {{main: {{turns: dealer, moves: {{{moves}}}}}}}")
        sitting = sitting_at(game_of(text, 2).start(1, dealer=0), 2)
        return sitting.view(0, False)["offers"]["draws"]

    draw = "draw: deal 1 from stock to hand"
    assert draws(f"{draw}, wait: ") == {"stock::": "draw"}
    assert draws("lift: move top(stock) to hand") == {"stock::": "lift"}
    assert draws(f"{draw}, double: deal 2 from stock to hand") == {}
    assert draws("give: deal 1 from stock to player.left.hand") == {}


def test_bids_stay_up_until_cards_are_played():
    sitting = sitting_at(game_of("napoleon", 2).start(1, dealer=0), 2)
    for move in ("pass", "bid 1", "pass"):
        sitting.play(move)
    calls = sitting.view(None, False)["calls"]
    assert {seat: "".join(words) for seat, words in calls.items()} == {0: "pass", 1: "bid 1"}
    sitting.play("keep")
    sitting.play(sitting.state.legal_moves()[0])
    assert sitting.view(None, False)["calls"] == {}


def test_cards_in_the_middle_say_who_laid_them():
    state = game_of("robbery", 3).start(1, dealer=0)
    table = next(p for p in sitting_at(state, 3).view(None, True)["piles"] if p["key"] == "table::")
    assert table["laid_by"][:3] == [1, 2, 0]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Seat 1's hand, to Seats 0, 1 and 2.", "Seat 0's hand, to Ana, Seat 0 and Cy."),
        ("Seats 0, 2 and 18 more", "Ana, Cy and 18 more"),
        ("Seat 12 and Team 2", "Seat 12 and Cy"),
    ],
)
def test_seats_are_told_by_name(text, named):
    assert Names(["Ana", "Seat 0", "Cy"], teams=3).put_in(text) == named


def test_a_zone_that_is_shown_lies_face_up_for_that_moment_to_those_shown_it():
    text = sketch("phases: {main: {do: [show dealer.hand to dealer.left, pause, pause]}}")
    sitting = sitting_at(game_of(text, 3).start(1, dealer=0), 3)

    def sees(viewer):
        piles = sitting.view(viewer, False)["piles"]
        return any(next(pile["cards"] for pile in piles if pile["key"] == "hand:0:"))

    assert [sees(viewer) for viewer in (1, 2, None)] == [True, False, False]
    sitting.go_on()
    assert not sees(1)


def test_a_zone_s_look_follows_from_who_sees_it_unless_it_is_given():
    def looks(game):
        zones = description(rules_of(game_of(game)))["zones"]
        return {zone["name"]: zone.get("rows", zone["look"]) for zone in zones}

    assert looks(sketch("about: Plain.")) == {"stock": "pile", "hand": "fan", "table": "row"}
    assert looks("golf") == {"stock": "pile", "discards": "pile", "hand": "fan", "layout": 2}


@pytest.mark.parametrize(
    ("look", "advice"), [("heap", "must be pile, fan or row"), ("2 rows", "only slots can lie")]
)
def test_a_wrong_look_is_a_mistake(look, advice):
    with pytest.raises(rulerun.DefinitionError, match=advice):
        game_of(sketch(f"zones: {{stock: {{ordered: true, look: {look}}}, hand: {{per: player}}}}"))
