"""Bridge in lockstep with OpenSpiel.

Both engines get the same cards, calls and plays, and must agree on the seat to move, the legal
moves and the duplicate score. No rule differs. OpenSpiel plays one deal, so it is told each deal's
vulnerability, and rubbers are left to the scenarios.
"""

import random
from collections import Counter
from functools import cache

import pyspiel
import pytest

from support.games import edited, game_of, native
from support.lockstep import DEALS, Disagreement, Table

pytestmark = pytest.mark.long

RANKS = [*map(str, range(2, 11)), *"JQKA"]
LETTERS = str.maketrans("♣♦♥♠", "CDHS")
CALLS = {"Pass": "pass", "Dbl": "double", "RDbl": "redouble"}
VULNERABLE = {"neither": (), "ns": (0,), "ew": (1,), "both": (0, 1)}
# A level, how many doubles, and how many cards keep the bidder's side from having all the best.
PLANS = [
    (0, 0, 0),
    (7, 0, 0),
    (6, 1, 0),
    (1, 2, 0),
    (2, 0, 2),
    (2, 1, 3),
    (4, 0, 4),
    (3, 2, 40),
    (5, 1, 40),
    (6, 0, 40),
    (None, 0, 40),
]


class BridgeTable(Table):
    """OpenSpiel writes suits as symbols here. Calls go by our words."""

    def offered(self):
        found = {}
        for action in self.theirs.legal_actions():
            text = self.theirs.action_to_string(action)
            word = text[1:] + text[0] if text[0] in "♣♦♥♠" else CALLS.get(text, f"bid {text}")
            found[word.translate(LETTERS)] = action
        return found

    def call(self, *wanted):
        return self.step(str, prefer=wanted)


@cache
def referee_for(dealer, dealer_vul, non_dealer_vul):
    settings = {"dealer": dealer, "dealer_vul": dealer_vul, "non_dealer_vul": non_dealer_vul}
    return pyspiel.load_game("bridge", {"use_double_dummy_result": False, **settings})


def stacked_for(chooser, bidder, strain, swaps):
    """The bidder's side has the trumps and the top cards, but for so many swaps."""
    cards = [rank + suit for rank in RANKS for suit in "CDHS"]
    cards.sort(key=lambda card: card[-1] == strain)
    for _ in range(swaps):
        a, b = chooser.sample(range(52), 2)
        cards[a], cards[b] = cards[b], cards[a]
    weak, strong = chooser.sample(cards[:26], 26), chooser.sample(cards[26:], 26)
    hands = [strong[:13], weak[:13], strong[13:], weak[13:]]
    # The first card goes to the dealer's left, and `bidder` counts from the dealer.
    return [hands[(1 + seat - bidder) % 4][n] for n in range(13) for seat in range(4)]


def auction(table, bidder, level, strain, doubles):
    """Steers to this contract, at times by way of partner's bid. With no level, calls at random."""
    chooser, is_open = table.chooser, lambda: "pass" in table.offered()
    if level is None:
        while is_open():
            table.call(*chooser.choice([["pass"], ["double", "redouble"], [*table.offered()][:8]]))
    elif level:
        plan = ["pass"] * bidder
        if level > 1 and chooser.randrange(2):
            plan += [f"bid 1{strain}", chooser.choice(["pass", "double"])]
            plan += [] if chooser.randrange(2) else ["bid 1NT", "pass"] * (strain != "NT")
        plan.append(f"bid {level}{strain}")
        for call in ["double", "redouble"][:doubles]:
            plan += [*chooser.choice([(), ("pass", "pass")]), call]
        for call in plan:
            assert table.call(call) == call
    while is_open():
        table.call("pass")


def outcomes(ours, is_vulnerable):
    contract, declarer, stakes = map(ours.value, ("contract", "declarer", "stakes"))
    if not contract:
        return ["passed out"]
    level, tricks = (contract + 4) // 5, sum(ours.value("tricks")[declarer % 2 :: 2])
    manner = {1: "undoubled", 2: "doubled", 4: "redoubled"}[stakes]
    risk = "vulnerable" if is_vulnerable[declarer % 2] else "not vulnerable"
    if tricks < 6 + level:
        return [f"down {manner}", f"down {risk}"]
    size = {6: "small slam", 7: "grand slam"}.get(level, "contract")
    return [
        f"made {manner}",
        f"made {risk}",
        f"made {size}",
        *["overtricks"] * (tricks > 6 + level),
    ]


def bridge(source="bridge", settings=tuple(VULNERABLE)):
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        vulnerable = settings[seed % len(settings)]
        game = native(game_of(source, deals=1, vulnerable=vulnerable))
        dealer, bidder = chooser.randrange(4), chooser.randrange(4)
        level, doubles, swaps = PLANS[seed % len(PLANS)]
        strain = chooser.choice(["C", "D", "H", "S", "NT"])
        ours = game.start(seed, dealer, [stacked_for(chooser, bidder, strain, swaps)])
        at_risk = [side in VULNERABLE[vulnerable] for side in (0, 1)]
        referee = referee_for(dealer, at_risk[dealer % 2], at_risk[1 - dealer % 2])
        table = BridgeTable(ours, referee, chooser)
        table.deal(first=0)
        auction(table, bidder, level, strain, doubles)
        table.play_out()
        assert ours.is_over
        table.agree("scores", table.gains(), table.theirs.returns())
        seen.update([*outcomes(ours, at_risk), f"dealer {dealer}"])
    return seen


def test_bridge():
    manners = ["undoubled", "doubled", "redoubled", "vulnerable", "not vulnerable"]
    assert set(bridge()) == {
        *(f"{result} {manner}" for result in ("made", "down") for manner in manners),
        *("made contract", "made small slam", "made grand slam", "overtricks", "passed out"),
        *(f"dealer {seat}" for seat in range(4)),
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if strain in partner.named_first then partner else player", "player"),
        ("if at_risk then 750 else 500", "if at_risk then 700 else 500"),
        ("(if nth == 1 then 200 else 300)", "(if nth <= 2 then 200 else 300)"),
    ],
)
def test_a_broken_rule_is_noticed(old, new):
    with pytest.raises(Disagreement):
        bridge(edited("bridge", old, new), ["both"])
