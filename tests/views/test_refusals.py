"""A refusal tells nothing that the seat doesn't know, and is helpful wherever it knows enough."""

import random
import textwrap
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulerun
from rulerun.api.state import play_of
from rulerun.engine.definition import read_definition
from rulerun.lower.build import Build
from rulerun.verify.scenarios import Stage
from rulerun.views.refusals import refusal
from support.games import game_of, sketch, stacked
from support.long import LONG
from support.secretive import Writer, look_alikes, positions, typed_moves

REFEREE = Build(events=True, invariants=True)


def answer(state, text):
    try:
        return f"legal: {state.find(text)}"
    except rulerun.IllegalMove as error:
        return str(error)


def referee_s_answer(state, text):
    """Tries every test and fills every gap, secret or not."""
    try:
        return play_of(state).find(text, partial(refusal, build=REFEREE))
    except rulerun.IllegalMove as error:
        return str(error)


def leaks(seed, ask):
    """In a random game: each text that is answered differently in two states that look alike."""
    chance = random.Random(seed)
    game = game_of(Writer(chance).game())
    for state in positions(game, seed, 5):
        answers = {text: ask(state, text) for text in typed_moves(game, chance, 12)}
        for other in look_alikes(game, state, chance, 6):
            yield from ((t, said) for t, said in answers.items() if ask(other, t) != said)


@pytest.mark.long
@settings(max_examples=300 if LONG else 15)
@given(st.integers(0, 2**32))
def test_refusals_are_the_same_in_states_that_a_seat_cannot_tell_apart(seed):
    assert list(leaks(seed, answer)) == [], Writer(random.Random(seed)).game()


def test_the_random_games_would_catch_the_referee_s_reasons():
    assert sum(any(leaks(seed, referee_s_answer)) for seed in range(12)) >= 2


FRAME = """
players: 2
variables:
  secret: {}
deal:
  from: stock
  after:
    - deal 3 from stock to dealer.hand
    - deal 2 from stock to dealer.left.hand
    - deal 1 from stock to dealer.left.hand face up
    - secret = top(stock).pips
phases:
  main:
    turns: dealer
    moves:
      pass:
      take:
"""
# The dealer's hand, the other's two hidden cards and one face up, and the top of the stock.
DEALS = "2C 3C 4H  5S 6S KD  7D", "2C 3C 4H  9D 10D KD  8S"


def states(text, deals=DEALS):
    game = game_of(sketch(text))
    return [game.start(0, dealer=0, decks=[stacked(game, cards)]) for cards in deals]


def with_move(move):
    return FRAME + textwrap.indent(textwrap.dedent(move), " " * 8)


def told(pair, text):
    """What is said in both of two states that look alike."""
    first, second = pair
    assert first.view(first.to_move) == second.view(first.to_move)
    assert answer(first, text) == answer(second, text)
    return answer(first, text)


@pytest.mark.parametrize("cards", ["left.hand", "(left.hand + hand)", "(stock + left.hand)"])
@pytest.mark.parametrize("card", ["2C", "5S", "9D", "AH"])
def test_every_card_that_is_face_down_is_refused_alike(cards, card):
    move = f"choose: {{card: {cards} where face_up}}\nrefusal: Not {{card}}, which is face down."
    assert told(states(with_move(move)), f"take {card}") == f"Not {card}, which is face down."


@pytest.mark.parametrize(
    ("move", "typed", "expected"),
    [
        (
            "choose: {card: left.hand where face_up}",
            "5S",
            "5S cannot be chosen; the choices are KD.",
        ),
        ("choose: {cards: 1 of left.hand where rank == K}", "5S", "5S cannot be chosen."),
        ("choose: {cards: 1 of left.hand where rank == K}", "KH", "KH cannot be chosen."),
        ("choose: {cards: 1 of left.hand where rank == K}", "KD KH", "Choose 1 of the cards."),
        ("choose: {cards: secret of hand}", "2C", "That is the wrong number of cards."),
        ("choose: {cards: secret of hand}", "5S", "5S is not in your hand."),
        ("when: secret < 3\nrefusal: It is {secret}, not {count(stock)}.", "", "It is ??, not 46."),
        (
            "when: false\nrefusal: See {left.hand where face_up} in {left.hand}.",
            "",
            "See KD in ??.",
        ),
        (
            "choose: {card: pack}\nwhen: card in hand\nrefusal: Ask {card.owner} for {card}.",
            "5S",
            "Ask ?? for 5S.",
        ),
        (
            "choose: {card: hand}\nwhen: rank > 3\nrefusal: You are {card.owner}.",
            "2C",
            "You are Seat 0.",
        ),
        ("when: false\nrefusal: Beat {top(table)}.", "", '"take" is not allowed now.'),
    ],
)
def test_no_secret_is_put_into_words(move, typed, expected):
    assert told(states(with_move(move)), f"take {typed}") == expected


def test_tests_that_the_seat_could_do_come_first_and_secret_ones_are_not_told_apart():
    pair = states(
        with_move("""
        choose: {card: hand}
        require:
          odd: {when: secret mod 2 == 1, refusal: It is even.}
          even: {when: secret mod 2 == 0 and rank > 2, refusal: It is odd or a two.}
          black: {when: suit == clubs, refusal: Take a club.}
        """)
    )
    assert told(pair, "take 4H") == "Take a club."
    assert told(pair, "take 2C") == "It is odd or a two."
    assert told(pair, "take 3C") == '"take 3C" is not allowed now.'


def test_a_secret_duty_is_not_told_from_another_that_leaves_the_same_moves():
    duties = """
        choose: {card: hand}
        if_able:
          odd: {when: secret == 7 and suit == clubs, refusal: Seven asks for a club.}
          %s: {when: %s, refusal: The other duty.}
        """
    pair = states(with_move(duties % ("even", "secret == 8 and rank < 4")))
    assert told(pair, "take 4H") == '"take 4H" is not allowed now.'
    pair = states(with_move(duties % ("low", "rank < 4")))
    assert told(pair, "take 4H") == "The other duty."
    seven, _ = states(with_move(duties % ("two", "rank == 2")))
    assert answer(seven, "take 4H") == "Seven asks for a club."


def test_a_move_of_last_resort_is_not_blamed_on_a_duty():
    move = "choose: {card: hand}\notherwise: true\nif_able: {club: {when: suit == clubs}}"
    expected = '"take" is allowed only when you have no other move.'
    assert told(states(with_move(move)), "take 4H") == expected


COURSE = """
players: 2
variables:
  secret: {}
  noted: {}
rules:
  ask(player, amount as number):
    - moves:
        pass:
        take: {when: false, refusal: "{amount} and {noted}"}
deal:
  from: stock
  after: [deal 3 from stock to dealer.hand, deal 3 from stock to table, secret = top(stock).pips]
phases:
  main:
    turns: dealer
    do:
"""


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("[noted = count(stock), ask(top(table).pips)]", "9 and 46"),
        ("[noted = secret, ask(secret)]", "?? and ??"),
        ("[noted = 1 if secret == 7, ask(1)]", "1 and ??"),
        ("[let spare = 0, spare = 1 if secret == 7, noted = 2, ask(spare)]", "?? and 2"),
        ("[let mine = sum(c.pips for c in hand), ask(mine)]", "9 and 0"),
        ("[{if secret == 7: ask(1), else: ask(2)}]", "?? and 0"),
        ("[{if count(hand) == 3: ask(1), else: ask(2)}]", "1 and 0"),
        ("[{for: n in 1..9, do: [noted += 1, ask(n) if n == secret]}]", "?? and ??"),
        ("[{while: secret > 0, do: [noted += 1, ask(5)]}]", "5 and 1"),
    ],
)
def test_a_hidden_value_is_told_only_if_the_seat_could_have_followed_it(steps, expected):
    deals = "2C 3C 4H  5S 6S 9S  7D", "2C 3C 4H  5S 6S 9S  8D"
    assert told(states(f"{COURSE}      {steps}", deals), "take") == expected


def test_decisions_that_look_alike_refuse_alike():
    steps = """
      - if secret == 7:
          - moves: {pass: , take: {when: false, refusal: It is seven.}}
        else:
          - moves: {pass: , take: {when: false, refusal: It is not seven.}}
    """
    deals = "2C 3C 4H  5S 6S 9S  7D", "2C 3C 4H  5S 6S 9S  8D"
    assert told(states(COURSE + steps, deals), "take") == '"take" is not allowed now.'


@pytest.mark.parametrize(("because", "passes"), [("is ??", True), ("is 7", True), ("is 8", False)])
def test_a_scenario_may_give_the_seat_s_reason_or_the_referee_s(tmp_path, because, passes):
    scenario = f"""
scenarios:
  refused:
    given: {DEALS[0]}
    steps:
      - refused: take
        because: {because}
"""
    path = tmp_path / "game.yaml"
    path.write_text(sketch(with_move("when: false\nrefusal: It is {secret}.") + scenario), "utf-8")
    found = read_definition(path, for_author=True)
    [scenario] = found.scenarios
    assert (Stage(found).play(scenario) is None) == passes
