"""Skat's play in lockstep with OpenSpiel.

Both engines get the same cards, game and plays, and must agree on the discards, the seat to move,
the legal cards and the declarer's card points. The differences:

- OpenSpiel has no bidding by value: the first to name a game plays it. We bid 18 for that seat.
- There the game is named before the skat is picked up, and there are no hand games.
- It pays by card points alone. So it says who won, and the value is worked out again here.
"""

import random
from collections import Counter
from itertools import combinations, takewhile

import pyspiel
import pytest

from support.games import edited, game_of, native
from support.lockstep import DEALS, Disagreement, Table

pytestmark = pytest.mark.long

BASES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
GAMES = [*BASES, "null"]
BIDDING = ["pass, pass, bid 18", "bid 18, pass, pass", "pass, bid 18, pass"]
PLAIN = ["A", "10", "K", "Q", "9", "8", "7"]


def trumps_of(kind):
    suit = [] if kind in ("grand", "null") else [rank + kind[0].upper() for rank in PLAIN]
    return ["JC", "JS", "JH", "JD", *suit]


def stacked_for(chooser, declarer, kind, is_strong, swaps):
    """The declarer and the skat have the best cards or the worst, but for so many swaps."""
    plain = [rank + suit for rank in PLAIN for suit in chooser.sample("CSHD", 4)]
    cards = list(dict.fromkeys(trumps_of(kind) + plain))[:: 1 if is_strong else -1]
    for _ in range(swaps):
        a, b = chooser.sample(range(32), 2)
        cards[a], cards[b] = cards[b], cards[a]
    own, others = chooser.sample(cards[:12], 12), chooser.sample(cards[12:], 20)
    hands = [others[:10], others[10:]]
    hands.insert(declarer, own[:10])
    return [hand[n] for n in range(10) for hand in hands] + own[10:]


def deal(table):
    """OpenSpiel deals three cards each, the skat, four each, and three each."""
    hands = [table.hand(seat) for seat in range(3)]
    table.tell(*(card for hand in hands for card in hand[:3]))
    table.tell(*map(str, table.ours.cards("skat")))
    table.tell(*(card for hand in hands for card in hand[3:7]))
    table.tell(*(card for hand in hands for card in hand[7:]))


def declare(table, declarer, kind):
    """Returns the declarer's twelve cards, and the two put away."""
    for move in [*BIDDING[declarer].split(", "), "pick up"]:
        table.ours.apply(move)
    table.tell(*["unknown/pass"] * declarer, kind)
    holding = table.hand(declarer)
    table.agree("cards to put away", sorted(holding), sorted(table.offered()))
    pairs = ["discard " + " ".join(pair) for pair in combinations(holding, 2)]
    table.compare(table.theirs.current_player(), pairs)
    away = table.chooser.sample(holding, 2)
    table.ours.apply("discard " + " ".join(away))
    table.tell(*away)
    table.ours.apply(kind if kind in ("grand", "null") else f"declare {kind}")
    return holding, away


def worth(card):
    return {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}.get(str(card)[:-1], 0)


def skat(source="skat"):
    game, referee = native(game_of(source, deals=1)), pyspiel.load_game("skat")
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        kind, declarer = GAMES[seed % 6], chooser.randrange(3)
        is_strong, swaps = [(True, 0), (False, 0), (True, 4), (True, 40)][seed // 6 % 4]
        deck = stacked_for(chooser, declarer, kind, is_strong, swaps)
        table = Table(game.start(seed, 2, [deck]), referee, chooser)
        deal(table)
        holding, away = declare(table, declarer, kind)
        table.play_out()
        assert table.ours.is_over
        payoff = table.theirs.returns()[declarer]
        if kind == "null":
            value = 23
        else:
            points = round(120 * payoff) + 60
            taken = table.ours.cards("won", declarer)
            table.agree("card points", sum(map(worth, [*taken, *away])), points)
            is_with = "JC" in holding
            run = list(takewhile(lambda c: (c in holding) == is_with, trumps_of(kind)))  # noqa: B023
            is_schneider, is_schwarz = not 30 < points < 90, len(taken) in (0, 30)
            value = BASES[kind] * (len(run) + 1 + is_schneider + is_schwarz)
            seen["with" if is_with else "without"] += 1
            seen["schneider"] += is_schneider and not is_schwarz
            seen["schwarz"] += is_schwarz
        score = value if payoff > 0 else -2 * value
        table.agree("scores", table.gains(), [score * (seat == declarer) for seat in range(3)])
        seen[f"{kind} {'won' if payoff > 0 else 'lost'}"] += 1
    return seen


def test_skat():
    results = {f"{kind} {result}" for kind in GAMES for result in ("won", "lost")}
    assert set(+skat()) == {*results, "with", "without", "schneider", "schwarz"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("JH: 9, JD: 8", "JH: 8, JD: 9"),
        ("rank == J and game != null", "rank == J"),
        ("points_in(declarer.won + skat)", "points_in(declarer.won)"),
    ],
)
def test_a_broken_rule_is_noticed(old, new):
    with pytest.raises(Disagreement):
        skat(edited("skat", old, new))
