"""Hearts, Oh Hell, Euchre and Spades in lockstep with OpenSpiel.

Both engines get the same cards and random moves, and must agree on the seat to move, the legal
moves and the scores. RULERUN_LOCKSTEP_DEALS raises the number of deals in each test.
"""

import random
from collections import Counter
from itertools import combinations

import pyspiel
import pytest

from support.games import edited, game_of
from support.lockstep import DEALS as USUAL_DEALS
from support.lockstep import Disagreement, Table, shuffled
from support.long import some_of

DEALS = max(USUAL_DEALS, 200)
"""Fewer would not reach every rare branch."""


def pass_three(table):
    """Difference: OpenSpiel passes in three moves of one card, and we in one move of three."""
    seat, hand = table.theirs.current_player(), table.hand(table.ours.to_move)
    table.agree("cards to pass", sorted(hand), sorted(table.offered()))
    table.compare(seat, ["pass " + " ".join(cards) for cards in combinations(hand, 3)])
    cards = table.chooser.sample(hand, 3)
    table.ours.apply("pass " + " ".join(cards))
    table.tell(*cards)


def hearts(source="hearts", passing="rotate", queen_breaks_hearts=True, omnibus=False):
    rules = {"passing": passing, "queen_breaks_hearts": queen_breaks_hearts, "omnibus": omnibus}
    game = game_of(source, 4, deals=4, target=1000, **rules)
    referee = pyspiel.load_game(
        "hearts", {"qs_breaks_hearts": queen_breaks_hearts, "jd_bonus": omnibus}
    )
    # OpenSpiel plays one deal and draws its direction by lot, so four of its games are one of ours.
    directions = ["Left", "Right", "Across", "No Pass"] if passing == "rotate" else ["No Pass"] * 4
    seen = Counter()
    for seed in range(DEALS // 4):
        chooser = random.Random(seed)
        ours = game.start(seed, decks=[shuffled(game, chooser, 13) for _ in directions])
        for direction in directions:
            table = Table(ours, referee, chooser)
            table.tell(direction)
            table.deal(first=0)
            for _ in range(0 if direction == "No Pass" else 4):
                pass_three(table)
            first_trick = [table.play() for _ in range(4)]
            table.play_out()
            # Difference: OpenSpiel returns 26 less the penalty points.
            table.agree("scores", table.gains(), [26 - n for n in table.theirs.returns()])
            seen["moon"] += sum(table.gains()) > 26
            seen["heart on the first trick"] += any(card[-1] == "H" for card in first_trick)
        assert ours.is_over
    return seen


def oh_hell(source="oh_hell", players=4):
    referee = pyspiel.load_game("oh_hell", {"players": players})
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        cards, dealer = chooser.choice([1, 4, 51 // players]), chooser.randrange(players)
        game = game_of(source, players, cards=cards, deals=1)
        table = Table(game.start(seed, dealer, [shuffled(game, chooser, cards)]), referee, chooser)
        table.tell(str(cards), str(dealer))
        table.deal(first=0)
        table.tell(str(table.ours.cards("turnup")[0]))
        for _ in range(players - 1):
            table.step("bid {}".format, prefer=chooser.choice([(), ("0", "1")]))
        seen["hooked dealer"] += len(table.offered()) == cards
        table.step("bid {}".format)
        table.play_out()
        assert table.ours.is_over
        table.agree("scores", table.gains(), table.theirs.returns())
        seen["exact bid"] += table.ours.value("bid", 0) == table.ours.value("tricks", 0)
    return seen


def make_trumps(table):
    """Plays the bidding, and returns its round, 1 or 2, or None if all pass twice."""
    shy = table.chooser.randrange(9)
    for turn in range(8):
        call = "order up" if turn < 4 else "call {}"
        word = table.step(
            lambda word, call=call: "pass" if word == "Pass" else call.format(word.lower()),
            prefer=["Pass"] * (turn < shy),
        )
        if word != "Pass":
            return 1 + turn // 4
    return None


def euchre(source="euchre", stick_the_dealer=True, defend_alone=False):
    game = game_of(source, deals=1, stick_the_dealer=stick_the_dealer, defend_alone=defend_alone)
    referee = pyspiel.load_game(
        "euchre", {"stick_the_dealer": stick_the_dealer, "allow_lone_defender": defend_alone}
    )
    spell = {"Alone": "alone", "Partner": "with partner"}.get
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        dealer = chooser.randrange(4)
        table = Table(game.start(seed, dealer, [shuffled(game, chooser, 5)]), referee, chooser)
        upcard = str(table.ours.cards("upcard")[0])
        table.tell("NESW"[dealer])
        table.deal(first=dealer)
        table.tell(upcard)
        bidding_round = make_trumps(table)
        if bidding_round == 1:
            # Difference: OpenSpiel takes the discard before asking who goes alone, and we after.
            discarder, discards = table.theirs.current_player(), list(table.offered())
            discard = chooser.choice(discards)
            table.tell(discard)
        while "Alone" in table.offered():
            seen["loner"] += table.step(spell) == "Alone"
        if bidding_round == 1:
            # Difference: OpenSpiel forbids discarding the upcard.
            table.compare(discarder, [f"discard {card}" for card in [*discards, upcard]])
            table.ours.apply(f"discard {discard}")
        table.play_out()
        assert table.ours.is_over
        # Difference: OpenSpiel also takes what one side scores from the other.
        table.agree("scores", table.gains(), [max(n, 0) for n in table.theirs.returns()])
        seen[f"{max(table.gains())} points"] += 1
        seen["second round"] += bidding_round == 2
    return seen


def spades(source="spades"):
    # Difference: OpenSpiel counts a failed nil's tricks to the contract, which here is an option.
    game = game_of(source, deals=1, nil_tricks_help=True)
    referee = pyspiel.load_game("spades")
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        table = Table(game.start(seed, 3, [shuffled(game, chooser, 13)]), referee, chooser)
        table.deal(first=0)
        bids = []
        for seat in range(4):
            # Difference: OpenSpiel caps partners' bids at 13 between them.
            over = range(14 - bids[seat - 2], 14) if seat >= 2 else ()
            word = table.step(
                lambda word: "nil" if word == "Nil" else f"bid {word}",
                only_ours=[f"bid {n}" for n in over],
                prefer=chooser.choice([(), ("Nil", "1", "2", "3")]),
            )
            bids.append(0 if word == "Nil" else int(word))
        broken = False
        for turn in range(52):
            # Difference: OpenSpiel's spades never break, so only a hand of spades may lead one.
            hand = table.hand(table.theirs.current_player())
            held = [f"play {card}" for card in hand if card[-1] == "S"]
            freed = broken and turn % 4 == 0 and len(held) < len(hand)
            broken |= table.play(only_ours=held if freed else ())[-1] == "S"
        assert table.ours.is_over and table.theirs.is_terminal()
        table.agree("scores", table.gains(), table.theirs.returns())
        tricks = table.ours.value("tricks")
        seen.update("failed nil" if tricks[s] else "made nil" for s in range(4) if not bids[s])
        seen["ten bags"] += any(sum(tricks[t::2]) - sum(bids[t::2]) >= 10 for t in (0, 1))
    return seen


@some_of(
    "options",
    [{}, {"passing": "none"}, {"passing": "none", "queen_breaks_hearts": False, "omnibus": True}],
    3,
)
def test_hearts(options):
    assert {"moon", "heart on the first trick"} <= set(+hearts(**options))


@some_of("players", range(3, 8), 5)
def test_oh_hell(players):
    assert {"hooked dealer", "exact bid"} <= set(+oh_hell(players=players))


@pytest.mark.parametrize(
    "options", [{}, {"stick_the_dealer": False}, {"defend_alone": True}], ids=str
)
def test_euchre(options):
    seen = +euchre(**options)
    assert {"loner", "second round", "1 points", "2 points", "4 points"} <= set(seen)
    assert ("0 points" in seen) == ("stick_the_dealer" in options)


def test_spades():
    assert {"made nil", "failed nil", "ten bags"} <= set(+spades())


@pytest.mark.parametrize(
    ("lockstep", "old", "new"),
    [
        (hearts, "(left, right,", "(right, left,"),
        (hearts, "p.score += 26", "p.score += 25"),
        (hearts, "first_trick and penalty == 0", "first_trick and suit != hearts"),
        (oh_hell, "player == dealer and", "player == dealer.right and"),
        (oh_hell, "score += tricks + 10", "score += 10"),
        (euchre, "then 8 else 7", "then 7 else 8"),
        (euchre, "makers.is_alone then 4", "makers.is_alone then 3"),
        (spades, "and not spades_broken", ""),
        (spades, "side.score -= 100", "side.score -= 90"),
    ],
)
def test_a_broken_rule_is_noticed(lockstep, old, new):
    with pytest.raises(Disagreement):
        lockstep(edited(lockstep.__name__, old, new))
