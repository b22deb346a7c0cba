"""Hold'em, Omaha, stud and draw in lockstep with PokerKit, from uneven stacks.

The seat to move, the price of a call, the bounds of a bet and the final stacks are compared.
RULERUN_LOCKSTEP_DEALS sets how many deals are played in each of a game's three settings.

PokerKit is set up to burn no cards, to count the big blind among a fixed limit's four bets, and
to leave folded cards out of a stud deal. The other differences are deliberate, and follow Robert
Ciaffone's "Robert's Rules of Poker". Where one of them may arise, rulerun must match that rule as
it is worked out here, and a move is made that both engines allow.

- "short first bet": an all-in for less than the least bet lets those who have spoken raise again
  in PokerKit, if the round has had no larger rise. Here it does not, even if they only checked.
- "short all-ins add up": here they reopen the betting to whoever faces a full raise in all.
  PokerKit starts its sum again whenever that is reached, and so may forget it.
- "half a bet": with a fixed limit, an all-in of half a bet counts as one, and less may be
  completed. PokerKit treats these as it does with no limit, and counts each towards the cap.
- "bet of the bring-in": PokerKit lets a player with no more than the bring-in call it a bet.
- "shared card opens": stud's shared card counts here towards the best hand showing.
- "odd chips": here they go one each, in stud by the highest card, and pot by pot. PokerKit gives
  them all to the first winner, after joining pots that the same hands win. It also halves a pot
  between high and low where the same players win both, and here that is shared as a whole.
- "side pot with no low": here the high hand takes it all. PokerKit halves it if anyone at the
  table has a low, and shares that half among those who have none.
"""

import random
from collections import Counter
from functools import cache, lru_cache

import pokerkit as pk
import pytest

import rulerun
from rulerun.engine.definition import read_definition
from rulerun.engine.rules import Rules
from rulerun.syntax.sources import Bundle, shipped_libraries
from support.games import edited, names
from support.lockstep import DEALS, Disagreement
from support.long import only_long

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:Returning reserved")]

STUD, DRAW = "seven_card_stud", "five_card_draw"
SETTINGS = {
    "holdem": [
        (9, {"limit": "no_limit", "big_blind": 5}),
        (3, {"limit": "pot_limit", "big_blind": 2, "ante": 1}),
        (6, {"limit": "fixed_limit", "big_blind": 6, "ante": 3}),
    ],
    "omaha": [
        (6, {"limit": "pot_limit", "big_blind": 5}),
        (4, {"limit": "no_limit", "big_blind": 2, "ante": 2, "hi_lo": True}),
        (9, {"limit": "fixed_limit", "big_blind": 6, "hi_lo": True}),
    ],
    STUD: [
        (8, {"limit": "fixed_limit"}),
        (5, {"limit": "pot_limit", "ante": 2, "hi_lo": True}),
        (4, {"limit": "no_limit", "small_bet": 4, "bring_in": 3}),
    ],
    DRAW: [
        (8, {"limit": "fixed_limit"}),
        (4, {"limit": "no_limit", "blinds": True, "ante": 0, "small_bet": 5}),
        (6, {"limit": "pot_limit", "blinds": True}),
    ],
}
# How many cards each player is dealt at a time, before any draw.
ROUNDS = {"holdem": [2], "omaha": [4], STUD: [2, 1, 1, 1, 1, 1], DRAW: [5]}
# What play must reach in a plain run, and in a long one, beyond what it must in every game.
REACHED = {
    "holdem": ([], ["short first bet"]),
    "omaha": (["low half"], ["side pot with no low"]),
    STUD: (["low half"], ["bet of the bring-in", "shared card", "shared card opens"]),
    DRAW: (["reshuffle"], []),
}
# Before the deal each seat says how many chips it has. With none, it sits out.
BUYING_IN = (
    "  sit_in:\n",
    "  sit_in:\n    - {turns: everyone, moves: {buy: {choose: {n: 0..stack}, do: chips = n}}}\n",
)


@cache
def game_for(name, setting, *planted):
    players, options = SETTINGS[name][setting]
    library = shipped_libraries()["poker"].read_text("utf-8")
    files = {"game.yaml": edited(name), "rulerun:poker.yaml": library}
    changes = (*BUYING_IN, *planted)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        (holder,) = (each for each, text in files.items() if old in text)
        files[holder] = files[holder].replace(old, new)
    found = read_definition(Bundle(tuple(files.items())))
    options = options | {"deals": 1, "stack": 1000}
    engine = "native" if DEALS > 100 else "python"
    return rulerun.Game(Rules(found, players, options, 1_000_000, engine=engine))


@cache
def remembering(kind):
    """PokerKit ranks a hand again each time that it asks about it, which is most of its work."""
    best = lru_cache(50)(kind.from_game_or_none)

    class Remembering(kind):
        @classmethod
        def from_game(cls, hole_cards, board_cards=()):
            if (hand := best(tuple(hole_cards), tuple(board_cards))) is None:
                raise ValueError("These cards make no such hand.")
            return hand

    return Remembering


def referee(name, options, stacks):
    small = options.get("big_blind") or options["small_bet"]
    is_fixed = options["limit"] == "fixed_limit"
    big = 2 * small if is_fixed else small
    has_blinds = "big_blind" in options or options.get("blinds", False)

    def street(least, hole=(), board=0, draws=False, opening="POSITION", cap=4):
        cap = cap if is_fixed else None
        return pk.Street(False, hole, board, draws, pk.Opening[opening], least, cap)

    if name == STUD:
        streets = [street(small, (False, False, True), opening="LOW_CARD")]
        later = (small, True), (big, True), (big, True), (big, False)
        streets += [street(least, (is_up,), opening="HIGH_HAND") for least, is_up in later]
    else:
        streets = [street(small, (False,) * ROUNDS[name][0], cap=4 - has_blinds)]
        flop = [street(small, board=3), street(big, board=1), street(big, board=1)]
        streets += [street(big, draws=True)] if name == DRAW else flop
    kinds = pk.StandardHighHand, pk.EightOrBetterLowHand
    kinds = (pk.OmahaHoldemHand, pk.OmahaEightOrBetterLowHand) if name == "omaha" else kinds
    return pk.State(
        (pk.Automation.ANTE_POSTING, pk.Automation.BLIND_OR_STRADDLE_POSTING),
        pk.Deck.STANDARD,
        tuple(map(remembering, kinds[: 1 + options.get("hi_lo", False)])),
        tuple(streets),
        pk.BettingStructure[options["limit"].upper()],
        True,
        options["ante"],
        (small // 2, small) if has_blinds else 0,
        options.get("bring_in", 0),
        stacks,
        len(stacks),
    )


def deck_for(name, game, count, chooser, has_ties):
    """With ties, up to four players are dealt the same ranks, so that pots are shared."""
    rest = chooser.sample(names(game.pack), 52)
    if not has_ties:
        return rest
    alike = chooser.sample(range(count), min(count, chooser.choice([2, 3, 4, 4])))
    ranks = chooser.sample(sorted({card[:-1] for card in rest}), sum(ROUNDS[name]))
    kept = [[card for card in rest if card[:-1] == rank][: len(alike)] for rank in ranks]
    rest = [card for card in rest if not any(card in each for each in kept)]
    top = []
    for size in ROUNDS[name]:
        now, kept = kept[:size], kept[size:]
        for player in range(count):
            top += [pile.pop() for each in now if (pile := each if player in alike else rest)]
    return top + rest


def spelt(cards):
    return "".join(card[:-1].replace("10", "T") + card[-1].lower() for card in names(cards))


def precedence(card):
    return "23456789TJQKA".index(card.rank), "cdhs".index(card.suit)


class Round:
    """Who may raise, and how much, by the rule book. It matters only after a short all-in."""

    def __init__(self, theirs):
        self.theirs, self.least = theirs, theirs.street.min_completion_betting_or_raising_amount
        self.is_fixed = theirs.betting_structure == pk.BettingStructure.FIXED_LIMIT
        # The stakes made by a blind and by each full bet or raise, and where each player left it.
        self.levels = [max(theirs.bets)] if any(theirs.bets) else []
        self.spoke_at, self.rises = {}, []
        self.has_short = False

    @property
    def level(self):
        return max(self.levels, default=0)

    @property
    def base(self):
        is_completion = not self.rises and not self.levels
        return self.level if self.is_fixed or is_completion else max(self.theirs.bets)

    def note_raise(self, total):
        rise = total - self.base
        self.rises.append(total - max(self.theirs.bets))
        self.has_short |= rise < self.least
        if rise * (2 if self.is_fixed else 1) >= self.least:
            self.levels.append(total)
            self.least = max(self.least, total - max(self.theirs.bets))

    def is_reopened(self, player):
        then = self.spoke_at.get(player)
        return then is None or then < self.level or max(self.theirs.bets) - then >= self.least

    def bounds(self, player):
        theirs, high = self.theirs, max(self.theirs.bets)
        most = {p: theirs.stacks[p] + theirs.bets[p] for p in theirs.player_indices}
        able = [p for p in most if theirs.statuses[p] and most[p] > high]
        is_capped = self.is_fixed and len(self.levels) == 4
        if player not in able or len(able) < 2 or is_capped or not self.is_reopened(player):
            return None
        least = self.base + self.least
        pot = 2 * high - theirs.bets[player] + theirs.total_pot_amount
        top = {"FIXED_LIMIT": least, "POT_LIMIT": max(least, pot), "NO_LIMIT": most[player]}
        return min(most[player], least), min(most[player], top[theirs.betting_structure.name])


class Hand:
    """One deal in both engines. PokerKit's players are our seats with chips, the dealer last."""

    def __init__(self, name, game, seed, seen):
        self.name, self.seen, self.chooser = name, seen, random.Random(seed)
        chooser, players = self.chooser, game.players
        count = chooser.choice([players, chooser.randint(2, players)])
        seats = sorted(chooser.sample(range(players), count))
        turn = chooser.randrange(count)
        self.seats = seats[turn:] + seats[:turn]
        depths = chooser.choice([(8, 20, 40), (20, 40, 80), (20, 80, 400), (400,)])
        stacks = [chooser.randint(1, chooser.choice(depths)) for _ in seats]
        self.folding = chooser.choice([0, 0, 0.1, 0.7])
        self.raising = chooser.choice([0.1, 0.3, 0.6])
        has_ties = chooser.random() < 0.5
        deck = deck_for(name, game, count, chooser, has_ties)
        self.ours = game.start(seed, self.seats[-1], [deck])
        self.theirs = referee(name, game.options, stacks)
        self.draws = [0] if has_ties else chooser.choice([range(6), [4, 5, 5]])
        self.round = None
        for seat in range(players):
            self.ours.apply(f"buy {dict(zip(self.seats, stacks, strict=True)).get(seat, 0)}")
        self.seen["heads-up"] += count == 2

    def agree(self, what, ours, theirs):
        if ours != theirs:
            story = "\n".join(map(str, self.theirs.operations))
            raise Disagreement(f"{what}: {ours} here, not {theirs}, seed {self.ours.seed}\n{story}")

    def play(self):
        theirs = self.theirs
        while not (theirs.can_kill_hand() or theirs.can_push_chips()):
            if theirs.can_collect_bets():
                self.collect()
            elif theirs.stand_patter_or_discarder_index is not None:
                self.draw(theirs.stand_patter_or_discarder_index)
            elif theirs.actor_index is not None:
                self.bet()
            elif theirs.showdown_index is not None:
                theirs.show_or_muck_hole_cards(True)
            else:
                self.deal()
        self.agree("outcome", self.ours.outcome, "finished")
        self.settle()

    def collect(self):
        if self.name == STUD:
            self.theirs.mucked_cards.clear()
        self.theirs.collect_bets()

    def deal(self):
        """Gives PokerKit the next card that we have dealt."""
        theirs, player = self.theirs, self.theirs.hole_dealee_index
        self.round = None
        if player is None:
            board = self.ours.cards("board")[::-1][len(theirs.board_cards) :]
            theirs.deal_board(spelt(board[: theirs.board_dealing_count]))
            self.seen["shared card"] += self.name == STUD
            return
        is_up = theirs.hole_dealing_statuses[player][0]
        cards = self.ours.cards("upcards" if is_up else "hand", self.seats[player])
        cards = [spelt([each]) for each in (cards[::-1] if is_up else cards)]
        if self.name == DRAW:
            cards.sort(key=lambda card: next(pk.Card.parse(card)) not in theirs.deck_cards)
        theirs.deal_hole(next(c for c in cards if c not in map(repr, theirs.hole_cards[player])))

    def draw(self, player):
        self.round = None
        self.agree("to draw", self.ours.to_move, self.seats[player])
        self.agree("ways to draw", len(self.ours.legal_moves()), 2**5)
        hand = names(self.ours.cards("hand", self.seats[player]))
        cards = self.chooser.sample(hand, self.chooser.choice(self.draws))
        self.seen["reshuffle"] += len(cards) > len(self.ours.cards("stock"))
        self.ours.apply(f"discard {' '.join(cards)}" if cards else "stand pat")
        self.theirs.stand_pat_or_discard(spelt(cards))
        kept = set(names(self.ours.cards("hand", self.seats[player]))) & set(hand)
        self.agree("cards kept", kept, set(hand) - set(cards))

    def open_on_the_shared_card(self):
        theirs = self.theirs

        def showing(player):
            return pk.StandardHighHand([*theirs.get_up_cards(player), *theirs.board_cards[0]])

        best = max((p for p in theirs.player_indices if theirs.statuses[p]), key=showing)
        order = sorted(theirs.actor_indices, key=lambda p: (p - best) % theirs.player_count)
        self.seen["shared card opens"] += order[0] != theirs.actor_index
        theirs.actor_indices.rotate(-theirs.actor_indices.index(order[0]))

    def raises(self, player):
        """The bounds that we must have, and those that both engines allow."""
        theirs, book = self.theirs, self.round
        least = theirs.min_completion_betting_or_raising_to_amount
        given = least and (least, theirs.max_completion_betting_or_raising_to_amount)
        if theirs.can_post_bring_in() and theirs.stacks[player] <= theirs.bring_in:
            self.seen["bet of the bring-in"] += 1
            return None, None
        if not book.has_short:
            return given, given
        wanted = book.bounds(player)
        self.seen["short all-in"] += 1
        self.seen["not reopened"] += not book.is_reopened(player)
        if wanted == given:
            return given, given
        if book.is_fixed:
            self.seen["half a bet"] += 1
        elif wanted is None:
            self.agree("raises short of the least bet", max(book.rises) < book.least, True)
            self.seen["short first bet"] += 1
        else:
            self.agree("PokerKit's bounds after short all-ins", None, given)
            self.seen["short all-ins add up"] += 1
        return wanted, None

    def bet(self):
        theirs, chooser = self.theirs, self.chooser
        if self.round is None:
            self.round = Round(theirs)
            if self.name == STUD and theirs.board_cards:
                self.open_on_the_shared_card()
        player, price = theirs.actor_index, theirs.checking_or_calling_amount
        self.agree("to move", self.ours.to_move, self.seats[player])
        self.agree("stacks", self.chips(), theirs.stacks)
        self.agree("pot", self.ours.value("pot"), theirs.total_pot_amount)
        wanted, shared = self.raises(player)
        if theirs.can_post_bring_in():
            stay, act = f"bring in {theirs.effective_bring_in_amount}", theirs.post_bring_in
        else:
            stay, act = f"call {price}" if price else "check", theirs.check_or_call
        word = "raise" if any(theirs.bets) else "bet"
        moves = [*["fold"] * theirs.can_fold(), stay]
        moves += [f"{word} {n}" for n in range(wanted[0], wanted[1] + 1)] if wanted else []
        self.agree("legal moves", names(self.ours.legal_moves()), moves)
        self.seen["cap"] += self.round.is_fixed and len(self.round.levels) == 4

        is_short = shared and shared[0] == theirs.stacks[player] + theirs.bets[player]
        if shared and chooser.random() < (0.8 if is_short else self.raising):
            total = chooser.choice([shared[0], shared[0], shared[1], chooser.randint(*shared)])
            self.round.note_raise(total)
            self.ours.apply(f"{word} {total}")
            theirs.complete_bet_or_raise_to(total)
        elif theirs.can_fold() and chooser.random() < self.folding:
            self.ours.apply("fold")
            theirs.fold()
        else:
            self.ours.apply(stay)
            act()
        self.round.spoke_at[player] = max(theirs.bets)

    def chips(self):
        return [self.ours.value("chips", seat) for seat in self.seats]

    def winners(self, pot, kind):
        """By PokerKit's ranking, in the order in which they get odd chips."""
        theirs = self.theirs
        if len(pot.player_indices) == 1:
            return list(pot.player_indices) if kind == 0 else []
        hands = {p: theirs.get_hand(p, 0, kind) for p in pot.player_indices}
        best = max(filter(None, hands.values()), default=None)
        found = [p for p, hand in hands.items() if hand is not None and hand == best]
        if self.name == STUD:
            found.sort(key=lambda p: max(map(precedence, theirs.hole_cards[p])), reverse=True)
        return found

    def settle(self):
        """Shares PokerKit's pots by the book. Unless that differs, PokerKit must do the same."""
        theirs, seen = self.theirs, self.seen
        pots, named = list(theirs.pots), set()
        due = [stack + bet for stack, bet in zip(theirs.stacks, theirs.bets, strict=True)]
        has_low = False
        for pot in pots:
            halves = [found for k in theirs.hand_type_indices if (found := self.winners(pot, k))]
            if has_low and len(halves) == 1 and len(pot.player_indices) > 1:
                named.add("side pot with no low")
            has_low |= len(halves) == 2
            if len(halves) == 2 and halves[0] == halves[1]:
                halves.pop()
                if len(halves[0]) > 1 or len(pots) > 1:
                    named.add("odd chips")
            low = pot.amount // 2 if len(halves) == 2 else 0
            for winners, prize in zip(halves, (pot.amount - low, low), strict=False):
                each, odd = divmod(prize, len(winners))
                for place, player in enumerate(winners):
                    due[player] += each + (place < odd)
                seen["odd chip"] += odd > 0
                is_joinable = len(pots) > 1 and (odd or (low and pot.amount % 2))
                if odd > 1 or (odd and self.name == STUD) or is_joinable:
                    named.add("odd chips")
        seen["low half"] += has_low
        seen["three pots"] += sum(len(pot.player_indices) > 1 for pot in pots) >= 3
        seen["no showdown"] += sum(theirs.statuses) == 1
        self.agree("final stacks by the book", self.chips(), due)

        while theirs.can_kill_hand():
            theirs.kill_hand()
        while theirs.can_push_chips():
            theirs.push_chips()
        while theirs.can_pull_chips():
            theirs.pull_chips()
        gap = max(abs(a - b) for a, b in zip(due, theirs.stacks, strict=True))
        if gap and "side pot with no low" in named:
            seen["side pot with no low"] += 1
        elif gap and named and gap < len(pots) * len(due):
            seen["odd chips"] += 1
        else:
            self.agree("final stacks", self.chips(), theirs.stacks)


def lockstep(name, setting, deals, *planted):
    seen, game = Counter(), game_for(name, setting, *planted)
    for seed in range(deals):
        Hand(name, game, 3 * seed + setting, seen).play()
    return +seen


@only_long
@pytest.mark.parametrize("name", SETTINGS)
def test_pokerkit_agrees_at_every_step(name):
    seen = sum((lockstep(name, setting, DEALS) for setting in range(3)), Counter())
    print(name, dict(sorted(seen.items())))
    usual, rare = REACHED[name]
    wanted = {"heads-up", "no showdown", "short all-in", "three pots", "odd chip", *usual}
    if DEALS >= 200:
        wanted |= {"not reopened", "half a bet", "cap", "odd chips", *rare}
    assert DEALS < 25 or wanted <= set(seen)


def test_a_planted_fault_in_the_pots_is_noticed():
    with pytest.raises(Disagreement, match="final stacks"):
        lockstep("holdem", 0, 200, "seats from dealer.left", "seats from dealer")


def test_a_planted_fault_in_the_betting_is_noticed():
    with pytest.raises(Disagreement, match="legal moves"):
        lockstep("holdem", 0, 200, "answered < full_bet or", "answered < high_stake or")


@only_long
@pytest.mark.parametrize(
    ("name", "setting", "old", "new"),
    [
        ("omaha", 0, "high_stake + pot + to_call", "high_stake + pot"),
        ("omaha", 2, "c.rank <= 8", "c.rank <= 7"),
        ("holdem", 2, "2 * rise >= least_raise", "2 * rise > least_raise"),
        (STUD, 0, "diamonds: 1, hearts: 2", "diamonds: 2, hearts: 1"),
        (DRAW, 0, "betting_round(big_bet", "betting_round(small_bet"),
    ],
)
def test_other_planted_faults_are_noticed(name, setting, old, new):
    with pytest.raises(Disagreement):
        lockstep(name, setting, 1000, old, new)
