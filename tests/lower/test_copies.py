"""Which of several identical cards a name stands for, and when the author is warned."""

import pytest

from support.authoring import checked
from support.games import back_ends, game_of, names, played, sketch, stacked

pytestmark = pytest.mark.usefixtures("in_empty_folder")

# Seats 0 and 1 each hold AH AH KH, and AH KH lie on the table. Seat 0 moves.
# The first copies in the pack are still in the stock.
GAME = """
players: 2
deck: {suits: [hearts], copies: 6, extra: {lone: {ranks: [Joker]}}}
ranks: [K, A]
zones:
  stock: {ordered: true}
  pile: {per: player}
  hand: {per: player, seen_by: owner}
  table: {ordered: true}
  row: {slots: 2}
  out: {}
variables:
  wanted: {start: AH}
  victim: {start: seat(1)}
  noted: {}
rules:
  discard(card): [move card to out]
  steal(card, other as seat):
    - move card to out if card in other.hand
  favourite: AH
deal: {from: stock, to: hand, cards: 3, after: deal 2 from stock to table}
phases:
  main:
    turns: seat(0)
    moves:
      go: {%s}
win: {highest: noted}
"""
DECK = "AH AH AH AH KH KH AH KH"
OWN, THEIRS, TABLE = "hand 0", "hand 1", "table"
# A move, the zones that it takes cards from, and whether it is warned of.
CASES = [
    ("when: AH in hand, do: move AH to out", [OWN], False),
    ("do: move AH to out", [OWN], True),
    ("do: move AH from victim.hand to out", [THEIRS], False),
    ("do: 'move (AH, KH, AH) from victim.hand to out'", [THEIRS] * 3, False),
    ("when: AH in victim.hand, do: move AH to out", [THEIRS], False),
    ("do: move AH to out if AH in table", [TABLE], False),
    ("do: [{if AH not in table: pause, else: move AH to out}]", [TABLE], False),
    ("do: [{while: AH in victim.hand, do: move AH to out}]", [THEIRS] * 2, False),
    ("when: AH in victim.hand, do: [victim = none, move AH to out]", [OWN], True),
    ("when: AH in table or AH in victim.hand, do: move AH to out", [OWN], True),
    ("when: AH in hand, do: [move AH to out, move AH to out]", [OWN] * 2, True),
    ("do: 'move (AH, AH) to out'", [OWN] * 2, True),
    ("when: AH in table and KH in hand, do: 'move (AH, KH) to out'", [OWN, TABLE], False),
    ("do: [move AH from table to row(2), move AH to out if AH in row]", [TABLE], False),
    ("do: [move AH from table to pile, move AH to out]", [OWN, TABLE], True),
    ("when: AH in hand, do: [let mine = AH, move mine to pile, move mine to out]", [OWN], False),
    ("do: [let any = AH, any = first(victim.hand), move any to out]", [THEIRS], True),
    ("when: wanted in table, do: move wanted to out", [TABLE], False),
    ("do: [wanted = last(victim.hand), move wanted to out]", [THEIRS], True),
    ("when: AH in table, do: discard(AH)", [TABLE], False),
    ("when: AH in hand, do: [discard(AH), discard(last(victim.hand))]", [OWN, THEIRS], False),
    ("do: 'steal(AH, victim)'", [THEIRS], False),
    ("when: AH in hand, do: move favourite to out", [OWN], False),
    ("do: move (if KH in table then KH else top(stock)) to out", [TABLE], False),
    ("do: 'move c to out for c in (AH, KH) if c in victim.hand'", [THEIRS] * 2, False),
    ("choose: {card: pack}, when: card in table, do: move card to out", [TABLE], False),
    ("choose: {card: pack where it in hand}, do: move card to out", [OWN], False),
    ("choose: {card: [AH, KH]}, do: [move card to pile, move card to out]", [OWN], True),
    ("choose: {card: table}, when: card in hand, do: move card to out", [TABLE], False),
    ("when: KH in table, do: [swap KH with Joker, move Joker to out]", [TABLE], False),
    ("do: [turn AH face up if AH in table, move (pack where face_up) to out]", [TABLE], False),
    ("when: AH in hand, do: move first(AH.owner.hand) to out", [OWN], False),
    ("do: move Joker to out", [], False),
]


def sizes(state):
    return {
        OWN: state.cards("hand", 0),
        THEIRS: state.cards("hand", 1),
        TABLE: state.cards("table"),
    }


@pytest.mark.parametrize(("move", "sources", "is_doubtful"), CASES, ids=[each[0] for each in CASES])
def test_the_copy_that_is_meant_is_taken(move, sources, is_doubtful):
    text = sketch(GAME % move)
    game = game_of(text)
    state = game.start(0, dealer=0, decks=[stacked(game, DECK)])
    before = sizes(state)
    state.apply(state.legal_moves()[0])
    after = sizes(state)
    assert [zone for zone in before for _ in before[zone][len(after[zone]) :]] == sources
    assert any(each.code == "which-copy" for each in checked(text)) == is_doubtful


@back_ends
def test_one_for_one_leaves_the_very_cards_that_were_not_taken(back_end):
    move = "do: 'move remaining(hand + victim.hand, victim.hand where rank == A) to out'"
    game = back_end(game_of(sketch(GAME % move)))
    state = game.start(0, dealer=0, decks=[stacked(game, DECK)])
    state.apply("go")
    assert [names(state.cards("hand", seat)) for seat in range(2)] == [[], ["AH", "AH"]]


@pytest.mark.parametrize("seed", range(4))
def test_a_card_chosen_by_name_is_not_shown_to_one_who_holds_its_twin(seed):
    text = sketch("""
        players: 3
        deck: {suits: [hearts], copies: 4}
        ranks: [Q, K, A]
        zones:
          stock: {ordered: true}
          hand: {per: player, seen_by: owner}
          buried: {per: player}
        deal: {from: stock, to: hand, cards: 4}
        phases:
          main:
            turns: everyone
            moves:
              bury: {choose: {card: pack}, when: card in hand, do: move card to buried}
    """)
    state = played(game_of(text), seed)
    for seat in range(3):
        moves = [each for each in state.view(seat)["history"] if each["event"] == "move"]
        assert [each["move"] == "bury ??" for each in moves] == [at != seat for at in range(3)]
        assert len(state.cards("hand", seat)) == 3
