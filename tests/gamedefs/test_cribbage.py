"""Cribbage's scoring against known answers, and against a scorer written here in Python."""

import random
from itertools import combinations, combinations_with_replacement, product

import pytest

from support.games import edited, game_of, names, walk
from support.long import only_long

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PACK = [rank + suit for rank in RANKS for suit in "CDHS"]

# The game's own count_hand and nothing else: it counts the top four cards of the stock, with the
# fifth as starter, as a hand for seat 0 and as a crib for seat 1.
SHOW = """
remove: [scenarios, invariants]
replace:
  deal: {from: stock}
  phases:
    showing:
      do:
        - deal 4 from stock to crib
        - deal 1 from stock to starter
        - count_hand(seat(0), crib, false)
        - count_hand(seat(1), crib, true)
"""


def order(card):
    return RANKS.index(card[:-1]) + 1


def total(cards):
    return sum(min(order(card), 10) for card in cards)


def is_run(cards):
    orders = sorted(map(order, cards))
    return orders == list(range(orders[0], orders[0] + len(orders)))


def show(hand, starter, is_crib):
    cards = [*hand, starter]
    groups = [group for size in range(2, 6) for group in combinations(cards, size)]
    score = 2 * sum(total(group) == 15 for group in groups)
    score += 2 * sum(order(a) == order(b) for a, b in combinations(cards, 2))
    runs = [len(group) for group in groups if len(group) >= 3 and is_run(group)]
    score += sum(length for length in runs if length == max(runs))
    if len({card[-1] for card in hand}) == 1:
        score += 5 if starter[-1] == hand[0][-1] else 0 if is_crib else 4
    return score + ("J" + starter[-1] in hand)


def pegged(pile):
    """What the last card of the pile scores, apart from being the last that can be played."""
    tails = [pile[start:] for start in range(len(pile))]
    kind = max(len(tail) for tail in tails if len(set(map(order, tail))) == 1)
    run = max(len(tail) for tail in tails if is_run(tail))
    return 2 * (total(pile) in (15, 31)) + [0, 0, 2, 6, 12][kind] + (run if run >= 3 else 0)


@pytest.fixture(scope="module")
def count():
    """The definition's scores for four cards and a starter: as a hand, and as a crib."""
    game = game_of(edited("cribbage") + SHOW, deals=1)
    return lambda cards: game.start(0, 0, [[*cards, *(c for c in PACK if c not in cards)]]).scores


def suitings(ranks):
    """Five cards of these ranks for each kind of flush that they allow, with and without a nob."""
    found = {}
    for starter in dict.fromkeys(ranks):
        rest = list(ranks)
        rest.remove(starter)
        for suits in product("CDHS", repeat=4):
            cards = [*map(str.__add__, rest, suits), starter + "S"]
            if len(set(cards)) == 5:
                flush = suits[0] == "S" if len(set(suits)) == 1 else None
                found[flush, "JS" in cards[:4]] = cards
    return found.values()


@pytest.mark.parametrize(
    ("cards", "as_hand", "as_crib"),
    [
        ("5C 5D 5H JS 5S", 29, 29),
        ("5C 5D 5H 5S JS", 28, 28),
        ("4C 4D 5H 6S 6C", 24, 24),
        ("7C 7D 7H 7S AC", 24, 24),
        ("2C 4C 6C 8C QS", 4, 0),
        ("2C 4C 6C 8C QC", 5, 5),
        ("2C 4C 6C QS 8C", 0, 0),
        ("JC 2D 4H 8S 10C", 1, 1),
        ("QC KD AH 2S 7C", 0, 0),
    ],
)
def test_known_hands(count, cards, as_hand, as_crib):
    assert count(cards.split()) == [as_hand, as_crib]


@only_long
def test_no_hand_scores_19_25_26_27_or_more_than_29(count):
    scores = set()
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) == 1:
            continue
        cards = [*map(str.__add__, ranks, "CDHSC")]
        score = show(cards[:4], cards[4], False)
        assert count(cards) == [score, score], cards
        scores.add(score)
        # A flush and a nob add at most 6, so hands below 13 cannot reach 19 with them.
        if score >= 13:
            scores.update(each for cards in suitings(ranks) for each in count(cards))
    assert {score for score in scores if score >= 19} == {20, 21, 22, 23, 24, 28, 29}


def test_the_scorer_agrees_on_hands_rich_in_flushes_and_jacks(count):
    chooser = random.Random(0)
    pack = [card for card in PACK if card[-1] == "C" or card in ("JS", "5S", "6S", "JH")]
    for _ in range(500):
        *hand, starter = cards = chooser.sample(pack, 5)
        assert count(cards) == [show(hand, starter, False), show(hand, starter, True)], cards


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_scorer_agrees_on_whole_deals(players):
    sides = 2 if players == 4 else players
    for seed in range(60):
        state, plays = game_of("cribbage", players, deals=1).start(seed, dealer=0), []
        movers = [each.to_move for each in walk(state, seed)]
        for seat, move in zip(movers, state.moves, strict=False):
            plays += [(seat, str(move).split()[1])] if move.name == "play" else []
        (starter,), scores, pile = names(state.cards("starter")), [0] * sides, []
        scores[0] = 2 * (starter[0] == "J") + show(names(state.cards("crib")), starter, True)
        for at, (seat, card) in enumerate(plays):
            pile.append(card)
            scores[seat % sides] += pegged(pile)
            if all(total([*pile, later]) > 31 for _, later in plays[at + 1 :]):
                scores[seat % sides] += total(pile) < 31
                pile = []
        for seat in range(players):
            scores[seat % sides] += show([c for s, c in plays if s == seat], starter, False)
        assert state.scores == [scores[seat % sides] for seat in range(players)], seed
