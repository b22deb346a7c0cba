"""Every five-card hand, ranked by the poker library's own rules on the native back end."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pokerkit

import rulerun
from support.games import game_of, native, sketch

# How many hands each class has, and how many strengths.
KNOWN = {
    "high_card": (1_302_540, 1_277),
    "one_pair": (1_098_240, 2_860),
    "two_pair": (123_552, 858),
    "three_of_a_kind": (54_912, 858),
    "straight": (10_200, 10),
    "flush": (5_108, 1_277),
    "full_house": (3_744, 156),
    "four_of_a_kind": (624, 156),
    "straight_flush": (40, 10),
}
RANKS = "23456789TJQKA"
TABLE = """
    players: 1
    use: [poker]
    remove: invariants
    zones:
      stock: {ordered: true}
      hand: {per: player, seen_by: owner}
      muck: {}
    rules:
      small_bet: 2
      fives(player): subsets(hand, 5)
    deal: {from: stock}
"""
COUNTING = f"""
    variables:
      found: {{type: tally, by: [{", ".join(KNOWN)}]}}
    tables:
      base: {{clubs: 0, diamonds: 13, hearts: 26, spades: 39}}
    add:
      rules.below(card): first(pack, base + order - 1)
    phases:
      counting:
        for: a in pack
        do:
          for: b in below(a)
          # Only so much work is allowed between two decisions.
          turns: dealer
          moves:
            count:
              - >
                found(class_of((a, b, c, d, e))) += 1
                for c in below(b) for d in below(c) for e in below(d)
"""
# A hand is given as a number in base 52, which is quicker to read than a group of cards.
RANKING = """
    variables:
      kickers: {type: numbers}
    phases:
      ranking:
        turns: around from dealer
        moves:
          rank:
            choose: {code: 0..380204031}
            do:
              - let cards = (item(pack, code / power(52, n) mod 52 + 1) for n in 0..4)
              - holding = class_of(cards)
              - kickers = tie_break(cards)
"""


def test_all_hands_fall_into_their_known_counts():
    game = game_of(sketch(TABLE + COUNTING))
    found = rulerun.simulate(game, 1, seed=0).tallies["found"]
    assert found == {name: hands for name, (hands, _) in KNOWN.items()}
    assert sum(found.values()) == 2_598_960


@cache
def strengths():
    """Of one hand for each mix of ranks, and of a flush too where the ranks allow one."""
    state, found = native(game_of(sketch(TABLE + RANKING))).start(0), {}
    for ranks in combinations_with_replacement(RANKS, 5):
        for suits in {1: [], 5: ["cdhsc", "sssss"]}.get(len(set(ranks)), ["cdhsc"]):
            hand = tuple(rank + suit for rank, suit in zip(ranks, suits, strict=True))
            places = ("cdhs".index(suit) * 13 + RANKS.index(rank) for rank, suit in hand)
            state.apply(f"rank {sum(place * 52**n for n, place in enumerate(places))}")
            found[hand] = list(KNOWN).index(state.value("holding", 0)), *state.value("kickers")
    return found


def test_there_are_7462_strengths():
    found = Counter(list(KNOWN)[strength[0]] for strength in set(strengths().values()))
    assert found == {name: count for name, (_, count) in KNOWN.items()}
    assert found.total() == 7_462


def test_pokerkit_puts_them_in_the_same_order():
    ours = sorted(strengths(), key=strengths().get)
    places = [pokerkit.StandardHighHand("".join(hand)).entry.index for hand in ours]
    assert places == list(range(7_462))
