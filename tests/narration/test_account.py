"""How the account words what happened."""

import re

import pytest

from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.narration.account import Account
from rulerun.narration.result import final_scores, verdict
from rulerun.narration.wording import cards_phrase, pile_phrase
from rulerun.views.pieces import Seats, plain
from rulerun.views.playback import Playback
from rulerun.views.sight import Sight
from support.games import game_of, names, played, sketch, stacked
from support.long import each_game


def result(state):
    return plain(verdict(play_of(state).rules.setup, state))


def told(state, seats=None):
    rules, log = play_of(state).rules, play_of(state).log
    sight = Sight(rules, range(rules.setup.players) if seats is None else seats)
    playback, account, lines = Playback(rules), Account(rules), []
    while stretch := playback.advance(log):
        lines += (plain(line.phrase) for line in account.lines(sight.happenings(stretch.events)))
    return lines


def after(name, players, top, moves, seats=None, **options):
    game = game_of(name, players, **options)
    state = game.start(0, dealer=players - 1, decks=[stacked(game, top)])
    for move in moves:
        state.apply(move)
    return told(state, seats)


@pytest.mark.parametrize(
    ("phrase", "cards", "words"),
    [
        (pile_phrase, "AS ? ? ?", "AS on 3 cards"),
        (pile_phrase, "? ? ? AS", "AS under 3 cards"),
        (pile_phrase, "? AS", "AS ??"),
        (pile_phrase, "KS ? ? AS", "AS, 2 unseen, KS"),
        (cards_phrase, "AS KS ? ?", "AS KS and 2 unseen"),
        (cards_phrase, "? ?", "2 cards"),
    ],
)
def test_unseen_cards_are_counted_in_words(phrase, cards, words):
    pack = {card.name: card for card in rules_of(game_of("war")).notation.cards}
    assert plain(phrase([pack.get(name) for name in cards.split()])) == words


@pytest.mark.parametrize(
    ("seats", "words", "at_a_table"),
    [
        ([3], "Seat 3", "d"),
        ([0, 1, 2, 3], "Seats 0, 1, 2 and 3", "a, b, c and d"),
        ([1, 2, 3, 4, 5], "Seats 1-5", "b, c, d, e, f"),
        ([7, 0, 1, 2, 3, 4], "Seats 7 and 0-4", "h, a, b, c, d and e"),
    ],
)
def test_a_long_run_of_seats_is_given_by_its_ends(seats, words, at_a_table):
    assert str(Seats.of(*seats)) == words
    assert plain([Seats.of(*seats)], "abcdefgh") == at_a_table


def test_a_list_of_seats_in_a_definition_s_words_names_them_once():
    game = game_of(sketch("phases:\n  main: \n    do: say {everyone} tie."), 3)
    assert "Seats 0, 1 and 2 tie." in told(game.start(0))


@each_game()
def test_no_seat_is_flattened_into_the_text_of_an_account(name):
    play = play_of(played(game_of(name), 1, moves=60))
    playback, sight, account = Playback(play.rules), Sight(play.rules, [0]), Account(play.rules)
    lines = []
    while stretch := playback.advance(play.log):
        lines += account.told(
            sight.happenings(stretch.events), lambda: sight.picture(playback.driver)
        )
    texts = [piece for line in lines for piece in line.phrase if isinstance(piece, str)]
    assert texts and not [text for text in texts if re.search(r"(Seat|Team)s? \d", text)]


def test_cards_laid_in_turn_are_told_in_the_order_laid():
    state = game_of("beggar_my_neighbour", 2).start(3)
    rules, log = play_of(state).rules, play_of(state).log
    playback, sight, laid = Playback(rules), Sight(rules, []), []
    while stretch := playback.advance(log):
        moved = [each for each in sight.happenings(stretch.events) if hasattr(each, "target")]
        laid += (c for each in moved if each.target.owner is None for c in names(each.cards))
    lines = [line for line in told(state) if line.startswith("To the table")]
    assert re.findall(r"\b\w+[CDHS]\b", " ".join(lines)) == laid
    assert any("from Seats 0 and 1 in turn" in line for line in lines)


def test_a_battle_of_war_takes_two_lines():
    lines = told(game_of("war", 2).start(3))
    assert lines[3:7] == [
        "To the table: 9C from Seat 0, 2D from Seat 1.",
        "Seat 0 takes 2 cards with 9C.",
        "To the table: 8S from Seat 0, 4D from Seat 1.",
        "Seat 0 takes 2 cards with 8S.",
    ]


def test_a_move_and_the_cards_that_it_moves_are_one_line():
    top = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AH AS"
    lines = after("golf", 2, top, ["flip 1 2", "flip 1 2", "draw", "replace 1"], [0])
    assert "From the stock: 6 cards each to the layout of Seats 0 and 1." in lines
    assert lines[-2:] == [
        "Seat 0: draw (gets AS from the stock)",
        "Seat 0: replace slot 1 (2C to the discards, AS from hand)",
    ]


def test_a_swap_names_its_cards_only_to_those_who_see_them():
    for seat, words in ((0, "3C from Seat 1, gives 2C"), (2, "a card from Seat 1, gives a card")):
        lines = after("cuckoo", 3, "2C 3C 4C", ["swap"], [seat])
        assert lines[-1] == f"Seat 0: swap (gets {words} to Seat 1)"


def test_cards_turned_together_are_one_line():
    lines = after("cuckoo", 3, "2C 3C 4C", ["keep"] * 3, [])
    assert "Turned face up: 2C (Seat 0), 3C (Seat 1), 4C (Seat 2)." in lines


def test_cards_shown_to_all_name_no_audience():
    assert after("go_fish", 2, "2C 2D", ["ask 1 2"], [0])[-1].startswith("Seat 1 shows 2D, and it")


def test_a_bid_made_in_secret_is_told_once():
    lines = told(played(game_of("goofspiel", 2), 1, moves=2), [0])
    assert [line[:12] for line in lines if re.match("Seat .(:| makes)", line)] == [
        "Seat 0: bid ",
        "Seat 1: bid ",
    ]


def test_partners_are_named_as_teams_and_a_team_of_one_as_its_seat():
    assert "Team" not in " ".join(told(played(game_of("pitch", 3), 1, moves=30)))
    state = played(game_of("euchre", 4, deals=1), 1)
    assert "The sides are Team 0 (Seats 0 and 2) and Team 1 (Seats 1 and 3)." in told(state)
    assert re.fullmatch(r"Team . \(Seats . and .\) wins\.", result(state))


def test_someone_who_plays_alone_neither_deals_nor_wins():
    state = played(game_of("blackjack", 1, deals=1), 1)
    assert told(state)[0] == "Deal 1."
    assert result(state) == f"The game is over, with a score of {state.scores[0]}."


def test_at_a_large_table_equal_scores_are_given_together():
    state = game_of("robbery", 12).start(3)
    scores = final_scores(play_of(state).rules.setup, state.scores)
    assert [*map(plain, scores)] == ["Seats 0, 1, 2 and 4-11: 0", "Seat 3: 48"]


def test_cards_that_stay_in_their_zone_go_under_it_or_on_top():
    steps = "[move top(stock) under stock face up, move first(stock) to stock face up]"
    lines = after(sketch(f"deal: {{from: stock}}\nphases: {{main: {steps}}}"), 2, "AS", [])
    assert lines[-2:] == ["Under the stock: AS.", "On top of the stock: AS."]


def test_one_team_gets_a_score_and_no_win():
    state = played(game_of("hanabi"), 1)
    assert result(state) == "The game is over, with a score of 0."
    assert not any("sides" in line for line in told(state))
