"""Dou Dizhu and Gin Rummy in lockstep with OpenSpiel: every legal move, and the scores of a deal.

The deliberate differences in Dou Dizhu:

- OpenSpiel's four of a kind carries nothing, so `fours_carry` is off.
- It lets a chain of trios carry three of a kind as single cards. We don't, so that a play has one
  reading and can be typed as its cards.
- It lets a bomb beat the rocket, and misses chains whose lowest rank is held four times.
- It draws the first bidder by a card dealt face up. Here that is always the dealer's left.

In Gin Rummy:

- OpenSpiel lets a player discard the card just taken, and knock with the last discard once the
  stock is down to two. It also ends a deal after 50 takes, which these deals never reach.
- It has no meld of over five cards, which it lays as two, and may refuse a third lay-off on a run.
- It pays nothing for equal deadwood, which here is an undercut.
- Its defender chooses melds. Ours are the best, which is found there by trying them all.
- It splits a knock from its discard, and its player must pass after gin.
"""

import random
import re
from collections import Counter

import pyspiel
import pytest

from support.games import edited, game_of, names, native
from support.lockstep import DEALS, Disagreement, Table

pytestmark = pytest.mark.long

RANKS = {"T": "10", "(BWJ)": "BJ", "(CJ)": "RJ"}


def clumped(game, chooser, hands):
    """A deck that gives hands of so many cards runs of the pack, more or less stirred."""
    deck = names(game.pack)
    cut = chooser.randrange(len(deck))
    deck = deck[cut:] + deck[:cut]
    for _ in range(chooser.choice([3, 8, 20, 200])):
        a, b = chooser.sample(range(len(deck)), 2)
        deck[a], deck[b] = deck[b], deck[a]
    dealt = [deck[seat * hands + n] for n in range(hands) for seat in range(game.players)]
    return dealt + deck[len(dealt) :]


def ranks_in(text):
    return [RANKS.get(each, each) for each in re.findall(r"\(\w+\)|\w", text)]


def dou_dizhu_moves(table, order):
    moves = {}
    for word, action in table.offered().items():
        if word == "Pass" or word.startswith("Bid"):
            moves[word.lower()] = action
        elif 3 not in Counter(ranks_in(word.partition("-")[2])).values():
            moves[" ".join(["play", *sorted(ranks_in(word), key=order.index)])] = action
    return moves


def starts_on_a_bomb(move, hand):
    """Whether it is a chain whose lowest rank is held four times."""
    times = Counter(move.split()[1:])
    chain = [rank for rank in times if times[rank] == max(times.values())]
    return len(chain) > 1 and hand.count(chain[0]) == 4


def dou_dizhu(source="dou_dizhu"):
    game, referee = game_of(source, deals=1, fours_carry=False), pyspiel.load_game("dou_dizhu")
    game, sizes = native(game), set()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        ours = game.start(seed, dealer=2, decks=[clumped(game, chooser, 17)])
        table = Table(ours, referee, chooser)
        table.tell("Decide first card up position 0")
        for cards in zip(*map(table.hand, range(3)), strict=True):
            for rank in cards:
                offered = table.offered()
                table.tell(next(w for w in offered if ranks_in(w[5:])[-1] == rank))
        while not table.theirs.is_terminal():
            moves = dou_dizhu_moves(table, names(game.pack))
            if names(ours.cards("pile")) == ["BJ", "RJ"]:
                moves = {"pass": moves["pass"]}
            unmatched = set(names(ours.legal_moves())) - set(moves)
            hand = table.hand(ours.to_move)
            only_ours = [move for move in unmatched if starts_on_a_bomb(move, hand)]
            table.compare(table.theirs.current_player(), [*moves, *only_ours])
            move = chooser.choice(sorted(moves))
            sizes.add(len(move.split()) - 1)
            ours.apply(move)
            table.theirs.apply_action(moves[move])
        assert ours.is_over
        table.agree("scores", list(ours.scores), table.theirs.returns())
    return sizes


class Gin(Table):
    def offered(self, state=None):
        """Cards go by our names, and a meld is a set of them."""
        words, state = {}, state or self.theirs
        for action in state.legal_actions():
            text = state.action_to_string(action).rpartition(": ")[2]
            if re.fullmatch("(.[scdh])+", text) and text != "Pass":
                cards = [RANKS.get(r, r) + s.upper() for r, s in re.findall("(.)(.)", text)]
                text = cards[0] if len(cards) == 1 else frozenset(cards)
            words[text] = action
        return words

    def ours_named(self, name):
        texts = [str(move).split() for move in self.ours.legal_moves()]
        return [words[1:] for words in texts if words[0] == name]

    def both(self, ours, *theirs):
        self.ours.apply(ours)
        self.tell(*theirs)

    def drawn(self, move, seat, *words):
        held = set(self.hand(seat))
        self.ours.apply(move)
        self.tell(*words, "Draw stock", *(set(self.hand(seat)) - held))

    def upcard(self):
        """Gives the card that was taken, if one was."""
        for seat in (0, 1):
            self.compare(self.theirs.current_player(), ["take", "pass"])
            if self.chooser.random() < 0.4:
                return self.take()
            if seat == 0:
                self.both("pass", "Pass")
        return self.drawn("pass", 0, "Pass")

    def take(self):
        seat = self.ours.to_move
        held = set(self.hand(seat))
        self.both("take", "Draw upcard")
        return (set(self.hand(seat)) - held).pop()

    def until_a_knock(self):
        taken = self.upcard()
        while True:
            words, knocks = set(self.offered()), []
            if "Knock" in words:
                knocks = list(self.offered(self.theirs.child(self.offered()["Knock"])))
            discards = sorted(words - {"Knock", taken})
            moves = [f"discard {card}" for card in discards] + [f"knock {card}" for card in knocks]
            self.compare(self.theirs.current_player(), moves)
            if knocks and self.chooser.random() < 0.8:
                card = self.chooser.choice(knocks)
                self.both(f"knock {card}", "Knock", card)
                return True
            card = self.chooser.choice(discards)
            self.both(f"discard {card}", card)
            if "Pass" in self.offered():
                self.tell("Pass")
                return False
            self.agree("draws", set(self.offered()), {"Draw upcard", "Draw stock"})
            self.compare(self.theirs.current_player(), ["draw", "take"])
            takes = self.chooser.random() < 0.2
            taken = self.take() if takes else self.drawn("draw", self.ours.to_move)

    def meld(self):
        while self.offered().keys() != {"Pass"} or not self.ours.is_over:
            melds = {frozenset(cards) for cards in self.ours_named("meld") if len(cards) <= 5}
            self.agree("melds", melds, set(self.offered()) - {"Pass"})
            self.agree("done", bool(self.ours_named("done")), "Pass" in self.offered())
            if not melds:
                self.ours.apply("done")
                break
            meld = self.chooser.choice(sorted(melds, key=sorted))
            self.both(" ".join(["meld", *meld]), meld)
        self.tell("Pass")

    def lay_off(self):
        added = Counter()
        while not self.ours.is_over:
            offered = set(self.offered())
            adds = [(c, at) for c, at in self.ours_named("add") if c in offered or added[at] < 2]
            cards = [card for card, _ in adds]
            self.agree("lay-offs", {*cards, "Pass"}, offered)
            # OpenSpiel does not ask which meld a card goes on, so one that fits two is kept.
            if plain := [add for add in adds if cards.count(add[0]) == 1]:
                card, slot = self.chooser.choice(plain)
                self.both(f"add {card} {slot}", card)
                added[slot] += 1
            else:
                self.both("done", "Pass")


def best_returns(state):
    if state.is_terminal():
        return state.returns()
    ends = [best_returns(state.child(action)) for action in state.legal_actions()]
    return max(ends, key=lambda returns: returns[state.current_player()])


def gin_rummy(source="gin_rummy"):
    game, referee = game_of(source, deals=1, target=1000), pyspiel.load_game("gin_rummy")
    game, ends = native(game), Counter()
    for seed in range(max(DEALS, 60)):  # Fewer would reach no undercut.
        chooser = random.Random(seed)
        deck = clumped(game, chooser, 10)
        table = Gin(game.start(seed, dealer=1, decks=[deck]), referee, chooser)
        table.tell(*table.hand(0), *table.hand(1), deck[20])
        if table.until_a_knock():
            knocker = table.theirs.current_player()
            table.meld()
            is_gin = table.ours.is_over
            table.lay_off()
            returns = best_returns(table.theirs)
            if not any(returns):
                returns[1 - knocker] = 25
            ends["gin" if is_gin else "knock" if returns[knocker] > 0 else "undercut"] += 1
        else:
            returns = table.theirs.returns()
            ends["void"] += 1
        assert table.ours.is_over
        table.agree("scores", list(table.ours.scores), [max(0, each) for each in returns])
    return ends


def test_dou_dizhu():
    assert dou_dizhu() >= {1, 2, 3, 4, 5, 6, 8, 10, 12}


def test_gin_rummy():
    assert set(gin_rummy()) == {"gin", "knock", "undercut", "void"}


@pytest.mark.parametrize(
    ("lockstep", "old", "new"),
    [
        (dou_dizhu, "chains(cards, 1, 5)", "chains(cards, 1, 4)"),
        (gin_rummy, "win_deal(knocker, lead)", "win_deal(knocker, lead + 1)"),
    ],
)
def test_a_broken_rule_is_noticed(lockstep, old, new):
    with pytest.raises(Disagreement):
        lockstep(edited(lockstep.__name__, old, new))
