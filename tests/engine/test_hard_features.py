"""What neither headline game uses, in the small games of tests/games."""

import pytest

import rulerun
from support.games import back_ends, game_of, names, played, sketch, stacked


def start(back_end, name, top, **settings):
    game = back_end(game_of(name, **settings))
    return game.start(0, dealer=game.players - 1, decks=[stacked(game, top)])


def refusal(state, move):
    with pytest.raises(rulerun.IllegalMove) as error:
        state.apply(move)
    return str(error.value)


def moves_seen(state, seat):
    return [each["move"] for each in state.view(seat)["history"] if "move" in each]


def pile(state, viewer, zone, **where):
    wanted = {"zone": zone, **where}
    return next(p["cards"] for p in state.view(viewer)["zones"] if wanted.items() <= p.items())


@back_ends
def test_several_cards_are_one_move_typed_in_any_order(back_end):
    state = start(back_end, "passing", "")
    assert names(state.legal_moves())[:4] == [
        "pass 2C 6C",
        "pass 2C 2H",
        "pass 2C 6H",
        "pass 6C 2H",
    ]
    assert len(state.legal_moves()) == 6
    assert refusal(state, "pass 2C") == "Choose 2 of the cards."
    assert refusal(state, "pass 2C 3C") == "3C is not in your hand."
    assert refusal(state, "pass 2C 2C") == "2C is not in your hand."
    actions = game_of("passing").actions
    assert [actions[each] for each in state.legal_actions()] == ["pass 2C", "pass 6C", "pass 2H"]
    state.apply("6♥, 2c")
    assert names(state.moves) == ["pass 2C 6H"]


@back_ends
def test_a_simultaneous_move_shows_and_does_nothing_until_all_have_chosen(back_end):
    state, other = start(back_end, "passing", ""), start(back_end, "passing", "")
    state.apply("pass 2C 6C")
    other.apply("pass 2H 6H")
    assert state.view(1) == other.view(1)
    assert names(state.cards("hand", 1)) == ["3C", "7C", "3H", "7H"]
    for move in ("pass 3C 7C", "pass 4C 8C", "pass 5C 9C"):
        state.apply(move)
    assert names(state.cards("hand", 1)) == ["2C", "6C", "3H", "7H"]
    assert moves_seen(state, 1)[4:] == ["pass 2C 6C", "pass 3C 7C", "pass ?? ??", "pass ?? ??"]


@back_ends
def test_teams_share_zones_secrets_and_the_win(back_end):
    state = start(back_end, "passing", "")
    for _ in range(4):
        state.apply(state.legal_moves()[0])
    state.apply("signal high 2H")
    assert [moves_seen(state, seat)[-1] for seat in range(3)] == [
        "signal high 2H",
        "signal ?? ??",
        "signal ?? 2H",
    ]
    assert (pile(state, 2, "shared", team=0), pile(state, 1, "shared", team=0)) == (["2H"], [None])
    signal = {"name": "signal", "seat": 0, "value": "high"}
    assert [signal in state.view(seat)["values"] for seat in range(4)] == [True, False, True, False]
    assert played(back_end(game_of("passing")), 1).winners in ([0, 2], [1, 3])


@back_ends
def test_face_down_slots_are_hidden_even_from_their_owner(back_end):
    state = start(back_end, "slots", "1C 2C 3C 4C 5C 6C 1D 2D")
    assert pile(state, 0, "slot", seat=0, slot=2) == [None]
    state.apply("flip 2")
    assert pile(state, 1, "slot", seat=0, slot=2) == ["2C"]
    state.apply("peek 3")
    assert ["6C" in str(state.view(seat)) for seat in (0, 1)] == [False, True]
    assert refusal(state, "flip 2") == "Slot 2 is face up already."
    assert refusal(state, "peek 2") == "2 cannot be chosen; the choices are 1 and 3."
    state.apply("draw")
    state.apply("trade 2")
    assert (names(state.cards("slot", 0)), pile(state, 1, "slot", seat=0, slot=2)) == (
        ["1C", "2D", "3C"],
        [None],
    )


@back_ends
def test_melds_grow_and_identical_cards_give_one_move(back_end):
    state = start(back_end, "melds", "8H 7H 8H 7H 9H 7S 9H Joker 10H 10S 7S")
    melds = [move for move in names(state.legal_moves()) if move.startswith("meld 7")]
    assert melds == [
        *("meld 7H 7H", "meld 7H 7S", "meld 7H Joker", "meld 7S 7S", "meld 7S Joker"),
        *("meld 7H 7H 7S", "meld 7H 7H Joker", "meld 7H 7S 7S", "meld 7H 7S Joker"),
        "meld 7S 7S Joker",
    ]
    assert names(state.legal_moves()).count("discard 7H") == 1
    pairs = [move for move in names(state.legal_moves()) if move.startswith("pair")]
    assert pairs == ["pair 7H 7H", "pair 7H 7S", "pair 7S 7S"]
    assert refusal(state, "pair 7H 10S") == "7H 10S cannot be chosen together."
    assert refusal(state, "run 7H 7S") == "A run is two cards in sequence."
    assert refusal(state, "meld 10S 7H") == "A meld is of one rank, and 7H 10S is not."
    for move in ("meld 7S 7H", "lay off 7S 1", "meld joker 10S"):
        state.apply(move)
    assert refusal(state, "lay_off 7H 2") == 'That breaks the rule "is_set(pile + card)".'
    assert [names(state.cards("meld", slot=n)) for n in (1, 2)] == [
        ["7H", "7S", "7S"],
        ["10S", "Joker"],
    ]


@back_ends
def test_a_pack_of_78_cards(back_end):
    game = back_end(game_of("tarot"))
    assert (len(game.pack), names(game.pack)[-2:], game.score_bounds) == (
        78,
        ["21T", "Fool"],
        (0, 35),
    )
    state = game.start(0, dealer=2, decks=[names(game.pack)[::-1]])
    state.apply("bury 17T 2T 1S")
    assert names(state.cards("won", 2)) == ["1S", "2T", "17T"]
    assert state.legal_moves()[-1].choices[0][0].suit is None
    state.apply("play Fool")
    state.apply("play 21T")
    assert len(state.legal_moves()) == 25


@back_ends
def test_unseen_cards_are_chosen_by_position_and_secret_moves_stay_secret(back_end):
    state = start(back_end, "blind", "AC 2C 3C 4H")
    assert (pile(state, 0, "fan", seat=0), pile(state, 1, "fan", seat=0)) == (
        [None] * 2,
        ["3C", "AC"],
    )
    state.apply("guess ♣")
    state.apply("guess h")
    assert moves_seen(state, 0) == [None, "guess hearts"]
    assert names(state.legal_moves()) == ["play 1", "play 2"]
    assert refusal(state, "rest") == '"rest" is allowed only when you have no other move.'
    state.apply("play 2")
    assert (names(state.cards("table")), state.value("score")) == (["2C"], [0, 1])
    assert [each for each in state.view(1)["values"] if each["name"] == "score"] == []


def test_copies_may_depend_on_the_card():
    reds = [card.rank for card in game_of("hanabi").pack if card.suit == "red"]
    assert "".join(reds) == "1112233445"
    deck = """
        deck:
          suits: [clubs, hearts]
          copies: if suit == hearts then pips else players - 2
          extra: {jokers: {ranks: [X, Y], copies: if card == X then 2 else 1}}
          without: card == 2H
        ranks: [1..3]
        deal: {from: stock}
    """
    assert names(game_of(sketch(deck)).pack) == ["1H", "3H", "3H", "3H", "X", "X", "Y"]


@back_ends
def test_positions_are_those_by_which_a_card_is_chosen_blind(back_end):
    state = start(back_end, "hanabi", "5R 1G 5Y 2B 5G 1G 5B 3B 5W 4B")
    state.apply("hint colour 1 green")
    assert state.view(1)["history"][-1]["text"] == "Seat 1 has green at 3 and 5."
    state.apply("play 3")
    assert names(state.cards("firework", slot="green")) == ["1G"]
