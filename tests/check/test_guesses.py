"""What a new author is likely to write is accepted, or gets a message that holds the cure."""

import pytest

from support.authoring import checked
from support.games import game_of, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

VARIABLES = "variables: {points: {per: player}, trump: {type: suit}, done: {start: false}}\n"
MOVE = VARIABLES + "phases:\n  main:\n    turns: everyone\n    moves:\n      go:\n        "
FRAMES = {
    "choose": MOVE + "choose:\n          chosen: %s",
    "when": MOVE + "choose: {card: hand}\n        when: %s",
    "step": MOVE + "choose: {card: hand}\n        do:\n          - %s",
    "turns": "phases:\n  main:\n    turns: %s\n    moves: {go: }",
    "rule": VARIABLES + "rules:\n  answer: %s",
    "top": "%s",
}
# Where it stands, the guess, and what to write. The message must hold that, and it must pass.
CURES = [
    ("choose", "up to 2 of hand", "1..2 of hand"),
    ("choose", "at least 2 of hand", "2..count(pack) of hand"),
    ("choose", "1 to 3 cards from hand", "1..3 of hand"),
    ("choose", "2 cards of hand", "2 of hand"),
    ("choose", "a card from hand", "hand"),
    ("choose", "another player", "others(player)"),
    ("choose", "suit", "suits"),
    ("step", "deal 1 AH from stock to table", "move 1 AH from stock to table"),
    ("step", "move 2 cards from stock to hand", "deal 2 from stock to hand"),
    ("step", "move top card of stock to hand", "move top(stock) to hand"),
    ("step", "move card to the bottom of stock", "move card under stock"),
    ("step", "put card on table", "move card to table"),
    ("step", "move card to dealer's hand", "move card to dealer.hand"),
    ("step", "move card to table face-up", "move card to table face up"),
    ("step", "move card to table unless done", "move card to table if not (done)"),
    ("step", "draw 1 from stock", "deal 1 from stock to hand"),
    ("step", "flip card", "turn card face up"),
    ("step", "points++", "points += 1"),
    ("step", "points *= 2", "points = points * 2"),
    ("step", "add 1 to points", "points += 1"),
    ("step", "set trump to hearts", "trump = hearts"),
    ("step", "points = 1 if done else 2", "points = if done then 1 else 2"),
    ("step", "points = 1,000", "points = 1000"),
    ("step", "skip turn", "end turn"),
    ("when", "card.suit is not trump", "card.suit != trump"),
    ("when", "trump is none", "trump == none"),
    ("when", "1 < points < 5", "1 < points and points < 5"),
    ("when", "points between 1 and 5", "points in 1..5"),
    ("when", "points => 1", "points >= 1"),
    ("when", "hand contains AH", "AH in hand"),
    ("when", "card.rank in J, Q", "card.rank in (J, Q)"),
    ("when", "hand of dealer is empty", "dealer.hand is empty"),
    ("when", "any(hand where suit == trump)", "(hand where suit == trump) is not empty"),
    ("turns", "each player", "everyone"),
    ("turns", "players", "everyone"),
    ("turns", "all", "everyone"),
    ("turns", "everyone except dealer", "everyone - dealer"),
    ("turns", "everyone starting with dealer", "everyone from dealer"),
    ("turns", "0", "seat(0)"),
    ("rule", "[AH, KC]", "(AH, KC)"),
]
# Where it stands, the guess, the part to write in the message, and the whole as mended.
PARTS = [
    ("rule", "first(table).rank + 1", "first(table).order", "first(table).order + 1"),
    ("rule", "p.points for p in everyone", "needs brackets", "(p.points for p in everyone)"),
    (
        "rule",
        "max(dealer.points)",
        "(p.points for p in everyone)",
        "max(p.points for p in everyone)",
    ),
    ("choose", "any of hand", "some of", "some of hand"),
    ("choose", "hand or table", 'with "+"', "hand + table"),
    ("step", "move 2 from stock to hand", "deal 2 from", "deal 2 from stock to hand"),
    ("step", "move card to dealer", "dealer.hand", "move card to dealer.hand"),
    ("step", "deal 1 from stock to each player", "each hand", "deal 1 from stock to each hand"),
    ("step", "move card to table and points += 1", "a line of its own", "move card to table"),
    ("step", "hand += card", "move CARDS to ZONE", "move card to hand"),
    ("when", "len(hand) > 2", "count(list)", "count(hand) > 2"),
    ("when", "sum(hand) > 21", "c.pips for c in hand", "sum(c.pips for c in hand) > 21"),
    ("when", "hearts in hand", "(c.suit for c in hand)", "hearts in (c.suit for c in hand)"),
    ("when", "player + 1 == dealer", "player.left", "player.left == dealer"),
    ("when", "card.rank == J or Q", "rank == Q", "card.rank == J or rank == Q"),
    ("top", "ranks: [2..20, Night Watch]", "Night_Watch", "ranks: [2..20, Night_Watch]"),
    ("top", "variables: {pot: 5}", "pot: {start: 5}", "variables: {pot: {start: 5}}"),
    ("top", "variables: {pot: {default: 5}}", '"start"', "variables: {pot: {start: 5}}"),
    ("top", "tables: {worth: {A: 9, default: 1}}", '"else"', "tables: {worth: {A: 9, else: 1}}"),
    ("top", "win: count(hand)", "{highest: ", "win: {highest: count(hand)}"),
    (
        "top",
        "deck: {suits: [clubs, hearts], copies: {J: 3, else: 2}}",
        "if rank == J then 3 else 2",
        "deck: {suits: [clubs, hearts], copies: if rank == J then 3 else 2}",
    ),
]


def errors(place, text):
    return [each for each in checked(sketch(FRAMES[place] % text)) if each.severity == "error"]


@pytest.mark.parametrize(
    ("place", "guess", "words", "mended"),
    [*((place, guess, f'"{cure}"', cure) for place, guess, cure in CURES), *PARTS],
    ids=[guess for _, guess, *_ in (*CURES, *PARTS)],
)
def test_one_message_leads_to_a_cure_that_passes(place, guess, words, mended):
    (error,) = errors(place, guess)
    assert words in error.message
    assert errors(place, mended) == []


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("count(4..K)", 10),
        ("count(J..A) + count(2..4)", 7),
        ("count(10..rank(QH))", 3),
        ("count(J..(if players > 9 then 2 else 10))", 0),
        ("count(clubs..strain)", 3),
        ("count(diamonds..notrump) + count(clubs..spades)", 8),
        ("count(pack where rank in (4, K) and max(4, rank) == 4 and 3 < K)", 4),
        ("count(pack where colour == red) + count(pack where colour > shade)", 39),
    ],
)
def test_whatever_stands_beside_a_word_settles_its_type(expression, value):
    game = sketch(f"""
        tables:
          colour: {{hearts: red, diamonds: red, clubs: green, else: black}}
        variables:
          strain: {{values: [clubs, diamonds, hearts, spades, notrump], start: hearts}}
          shade: {{start: green}}
          answer:
            start: {expression}
    """)
    assert game_of(game).start(0).value("answer") == value


@pytest.mark.parametrize("table", ["{A: pps, else: pps}", "{A: eleven, else: pips}"])
def test_a_stray_word_in_a_table_is_still_a_mistake(table):
    assert {each.code for each in errors("top", f"tables: {{worth: {table}}}")} == {"unknown-name"}


@pytest.mark.parametrize(
    "spelling", [">\n        %s", "|+\n        %s\n", '" %s "', "'%s\n\n    '"]
)
def test_a_folded_or_padded_value_is_the_plain_one(spelling):
    plain = """\
players: <2..3>
default_players: <3>
options:
  long:
    default: <True>
  mode:
    values: [low, high]
    default: <high>
zones:
  stock:
    ordered: <YES>
    look: <pile>
  hand:
    per: <player>
    seen_by: <owner>
variables:
  trump:
    type: <suit>
    lasts: <deal>
    start: <hearts>
"""

    def start(spell):
        pieces = plain.replace(">", "<").split("<")
        pieces[1::2] = [spell % each for each in pieces[1::2]]
        game = game_of(sketch("".join(pieces)))
        return game.players, game.options, game.start(1).view(0), game.start(1).value("trump")

    assert start(spelling) == start("%s")
