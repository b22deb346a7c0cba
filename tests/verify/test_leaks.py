"""Legal moves and turns that depend on what their seat cannot see, as found in play."""

import pytest

from rulerun.engine.rules import Rules
from rulerun.verify.checking import check_file
from rulerun.verify.leaks import Leaks
from rulerun.verify.trials import BUILD
from support.authoring import expected, places, write
from support.games import ALL_GAMES, sketch
from support.long import each_game

pytestmark = pytest.mark.usefixtures("in_empty_folder")

LEAKY = {
    "a hidden variable": """
        variables:
          trump: {type: suit}
        phases:
          main:
            before: trump = top(stock).suit
            turns: everyone
            moves:
              pass:
              play:
                choose: {card: hand}
                require:
                  high: {when: rank > 3}
                  trumps: {when: suit == trump} # expect: leak
                do: move card to table
        """,
    "a card named by let": """
        phases:
          main:
            before: let next = top(stock)
            turns: everyone
            moves:
              pass:
              play:
                choose: {card: hand where rank > next.rank} # expect: leak
        """,
    "a zone given to a rule": """
        rules:
          has_ace(pile as zone): AS in pile
          ask(player, pile as zone):
            moves:
              pass:
              call: {when: has_ace(pile)} # expect: leak
        phases:
          main: {turns: everyone, do: "ask(player, player.left.hand)"}
        """,
    "a card drawn into an open hand": """
        phases:
          main:
            before: [turn dealer.hand face up, deal 1 from stock to dealer.hand]
            turns: dealer.left
            moves:
              pass:
              take: {choose: {card: dealer.hand}} # expect: leak
        """,
    "a secret move": """
        variables:
          offer: {}
        phases:
          offering:
            turns: dealer
            moves:
              offer: {choose: {n: 1..5}, secret: true, do: offer = n}
          raising:
            turns: dealer.left
            moves:
              pass:
              raise:
                choose: {n: 1..5}
                when: n > offer # expect: leak
        """,
    "a loop of turns": """
        phases:
          main:
            turns: around from dealer until stock is empty or top(stock).rank > 9 # expect: leak
            moves: {burn: deal 1 from stock to hand}
          last:
            turns: dealer
            moves: {pass: }
        """,
    "the next player": """
        phases:
          main:
            turns: around from dealer until stock is empty
            moves:
              draw:
                - deal 1 from stock to table
                - if stock is not empty:
                    - next_player = highest(everyone by sum(c.pips for c in hand)) # expect: leak
        """,
}
SOUND = {
    "what is said": """
        variables:
          trump: {type: suit}
        phases:
          main:
            before: [trump = top(stock).suit, "say Trumps are {trump}."]
            turns: everyone
            moves:
              pass:
              play: {choose: {card: hand where suit == trump}, do: move card to table}
        """,
    "what is shown for a moment": """
        phases:
          main:
            turns: everyone
            do: show player.left.hand to player
            moves:
              take: {choose: {card: player.left.hand}, do: move card to table}
        """,
    "what follows from the seat's own cards": """
        variables:
          aces: {per: player}
        phases:
          main:
            before: p.aces = count(p.hand where rank == A) for p in everyone
            turns: everyone from dealer
            moves:
              pass:
              boast: {when: aces > 0}
        """,
    "a secret move that is then shown": """
        variables:
          offer: {per: player, seen_by: everyone}
        phases:
          offering:
            turns: everyone together
            moves:
              offer: {choose: {n: 1..5}, do: offer = n}
          raising:
            turns: highest(everyone by offer)
            moves:
              raise: {choose: {n: 1..6}, when: n > offer}
        """,
}


def leaks_in(path, seed=0, games=2_500):
    checked = check_file(path)
    leaks = Leaks(checked.warned)
    leaks.search(Rules(checked.definition, build=BUILD), seed, games)
    return checked.definition.reported(leaks.found)


def leaks_of(text, **settings):
    return leaks_in(write("game.yaml", text), **settings)


@pytest.mark.parametrize("name", LEAKY)
def test_a_leak_is_found_at_its_line(name):
    text = sketch("        players: 3" + LEAKY[name])
    assert places(leaks_of(text)) == expected(text)


@pytest.mark.parametrize("name", SOUND)
def test_what_a_seat_could_know_is_no_leak(name):
    assert leaks_of(sketch("        players: 3" + SOUND[name])) == []


@each_game("napoleon", "go_fish", "goofspiel")
def test_no_shipped_game_leaks(name):
    assert leaks_in(ALL_GAMES[name]) == []


def test_the_two_games_are_put_into_words_and_a_seed_repeats_them():
    text = sketch(LEAKY["a zone given to a rule"])
    (leak,) = leaks_of(text)
    assert '"call" is' in leak.notes[0]
    assert ("AS (" in leak.notes[1], leak.notes[1].count(" for ")) == (True, 1)
    assert leaks_of(text) == [leak]
    (secret,) = leaks_of(sketch(LEAKY["a secret move"]))
    assert 'chose "offer ' in secret.notes[1]


@pytest.mark.parametrize(
    "text",
    [
        "phases: {a: {turns: everyone, moves: {pass: , spy: {when: AS in player.left.hand}}}}",
        "phases: {a: {turns: everyone, skip: AS in player.left.hand, moves: {pass: }}}",
    ],
)
def test_what_check_has_warned_of_is_not_said_again(text):
    assert leaks_of(sketch(text)) == []
    leaks = Leaks(frozenset())
    leaks.search(
        Rules(check_file(write("game.yaml", sketch(text))).definition, build=BUILD), 0, 2_500
    )
    assert places(leaks.found) == [(1, "leak")]


def test_a_leak_can_be_allowed():
    assert leaks_of(sketch(LEAKY["a secret move"].replace("expect:", "allow:"))) == []
