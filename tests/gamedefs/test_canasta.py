"""Canasta's look ahead against a search of every way to finish a turn, and its scoring."""

import random
from collections import Counter
from itertools import combinations

import pytest

from support.games import edited, game_of, names, native
from support.lockstep import DEALS
from support.long import only_long

pytestmark = pytest.mark.long

WORTH = {"Joker": 50, "2": 20, "A": 20} | dict.fromkeys(["K", "Q", "J", "10", "9", "8"], 10)
SLOTS = {"A": 1, "J": 11, "Q": 12, "K": 13} | {str(n): n for n in range(3, 11)}
RED_THREES = ("3D", "3H")


def ranks(cards):
    return [name if name == "Joker" else name[:-1] for name in names(cards)]


def total(cards):
    return sum(WORTH.get(card, 5) for card in cards)


def wilds(cards):
    return sorted((card for card in cards if card in ("2", "Joker")), reverse=True)


def is_meld(cards):
    wild = len(wilds(cards))
    return len(cards) >= 3 and len(cards) - wild >= 2 and wild <= (0 if "3" in cards else 3)


def endings(hand, table):
    """Every way to lay more: the cards left, their worth laid, the canastas, any black threes."""
    held, wild, found = Counter(hand), wilds(hand), {(0, 0, 0, 0, False)}
    for rank, meld in table.items():
        lots = [(n, w) for n in range(held[rank] + 1) for w in range(min(3, len(wild)) + 1)]
        lots = [(n, w) for n, w in lots if n + w == 0 or is_meld(meld + [rank] * n + ["2"] * w)]
        found = {
            (
                laid + n,
                used + w,
                worth + total([rank] * n),
                canastas + (len(meld) + n + w >= 7),
                threes or (rank == "3" and n > 0),
            )
            for laid, used, worth, canastas, threes in found
            for n, w in lots
            if used + w <= len(wild)
        }
    return [(len(hand) - n - w, v + total(wild[:w]), c, t) for n, w, v, c, t in found]


class Turn:
    """A position, in ranks, as the player to move has it."""

    def __init__(self, state, needed):
        seat, self.needed = state.to_move, needed
        self.hand, self.short = ranks(state.cards("hand", seat)), state.value("to_open", seat)
        self.table = {rank: ranks(state.cards("meld", seat, n)) for rank, n in SLOTS.items()}
        self.pile = [card for card in names(state.cards("discards")) if card not in RED_THREES]
        self.is_taking = state.value("is_taking")
        self.is_frozen = bool(self.short or wilds(ranks(self.pile))) or any(
            card in RED_THREES for card in names(state.cards("discards"))
        )

    def verdict(self, rank, cards, top=()):
        """Why these cards must be allowed or refused. None is where the ruling may refuse them."""
        table = self.table | {rank: [*self.table[rank], *cards, *top]}
        if not is_meld(table[rank]):
            return "no meld"
        rest = list((Counter(self.hand) - Counter(cards)).elements())
        is_taking, short = self.is_taking or bool(top), self.short - total([*cards, *top])
        due = len(self.pile) - len(top) if is_taking else 0
        can_go_out = sum(len(meld) >= 7 for meld in table.values()) >= self.needed
        if rank == "3" and not (can_go_out and len(rest) + due <= 1):
            return "black threes"
        if short <= 0 and (can_go_out or len(rest) + due >= 2):
            return "allowed"
        if short <= 0 and due:
            rest, due = rest + ranks(self.pile[len(top) :]), 0
        ways = endings(rest, table)
        out = [w for w in ways if w[0] + due <= 1 and w[2] >= self.needed]
        out = [w for w in out if w[1] >= short or not is_taking]
        if any(left + due >= 2 and worth >= short and not t for left, worth, _, t in ways):
            return "allowed, to go on"
        if not out:
            return "stuck"
        if short <= 0 or (can_go_out and not is_taking):
            return "allowed, to go out"
        return None

    def lots(self):
        wild = wilds(self.hand)
        spares = {spare for n in range(4) for spare in combinations(wild, n)}
        for rank in SLOTS:
            for n in range(1, self.hand.count(rank) + 1):
                for spare in spares:
                    yield "meld", rank, (rank,) * n + spare
            for card in set(wild) if self.table[rank] else ():
                yield "add", rank, (card,)


def check_turn(state, needed, seen):
    turn, offered = Turn(state, needed), set()
    for move in state.legal_moves():
        if move.name in ("meld", "add", "take with"):
            slot = int(move.text.split()[-1]) if move.name == "add" else None
            offered.add((move.name, slot, *sorted(ranks(move.choices[0]))))
    if {move.name for move in state.legal_moves()} & {"draw", "stop", "take", "take with"}:
        top = ranks(state.cards("discards"))[0]
        pairs = set(combinations(sorted(c for c in turn.hand if c in (top, "2", "Joker")), 2))
        asked = {
            ("take with", None, *pair): turn.verdict(top, pair, [top])
            for pair in pairs
            if top in SLOTS and top != "3" and not (turn.is_frozen and wilds(pair))
        }
    else:
        asked = {
            (name, SLOTS[rank] if name == "add" else None, *sorted(cards)): turn.verdict(
                rank, cards
            )
            for name, rank, cards in turn.lots()
        }
    assert offered <= set(asked)
    for move, verdict in asked.items():
        seen[verdict] += 1
        assert verdict is None or (move in offered) == verdict.startswith("allowed"), (
            move,
            verdict,
        )


def score(state, seats):
    """A side's score, but for going out."""
    melds = [ranks(state.cards("meld", seats[0], n)) for n in SLOTS.values()]
    threes = [0, 100, 200, 300, 800][len(state.cards("red_threes", seats[0]))]
    canastas = sum(300 if wilds(meld) else 500 for meld in melds if len(meld) >= 7)
    held = sum(total(ranks(state.cards("hand", seat))) for seat in seats)
    return (threes if any(melds) else -threes) + canastas + sum(map(total, melds)) - held


def lumpy_deck(game, chooser):
    """With the cards of a few ranks near the top, so that whole hands can be melded."""
    few = chooser.sample([*SLOTS, "2", "Joker"], chooser.choice([3, 5, 6, 14]))
    return sorted(
        names(game.pack), key=lambda c: chooser.random() + 0.8 * (ranks([c])[0] not in few)
    )


def play_deals(game, deals):
    seen, sides = Counter(), 2 if game.players == 4 else game.players
    for seed in range(deals):
        chooser = random.Random(seed)
        state, own, mover = game.start(seed, decks=[lumpy_deck(game, chooser)]), {}, None
        while not state.is_over:
            if state.to_move != mover:
                mover = state.to_move
                before = {n: len(state.cards("meld", mover, n)) for n in SLOTS.values()}
                is_first = mover not in own
            check_turn(state, game.options["canastas_needed"], seen)
            moves = state.legal_moves()
            laying = [move for move in moves if move.name not in ("draw", "discard")]
            move = chooser.choice(laying if laying and chooser.random() < 0.9 else moves)
            state.apply(move)
            if move.name not in ("draw", "discard", "stop"):
                own[mover] = True
        after = {n: len(state.cards("meld", mover, n)) for n in SLOTS.values()}
        grown = [n for n in after if after[n] > before[n]]
        concealed = (
            is_first and not any(before[n] for n in grown) and any(after[n] >= 7 for n in grown)
        )
        bonus = 0 if state.cards("hand", mover) else 200 if concealed else 100
        seen[bonus] += 1
        for side in range(sides):
            expected = score(state, range(side, game.players, sides))
            assert state.scores[side] == expected + bonus * (mover % sides == side)
    return seen


def canasta(players, least, *changes):
    text = edited("canasta", "< 1500 then 50", f"< 1500 then {least}", *changes)
    return native(game_of(text, players, deals=1))


@only_long
@pytest.mark.parametrize(("players", "least"), [(4, 120), (3, 90), (2, 50)])
def test_cards_may_be_laid_just_when_the_turn_can_be_finished(players, least):
    seen = play_deals(canasta(players, least), DEALS)
    assert all(seen[each] for each in ("allowed, to go on", "stuck", "black threes", 100)), seen


@pytest.mark.parametrize(
    "change", [("2 * count(wilds(cards))", "0"), ("if n == 4 then 800 else 100 * n", "50 * n")]
)
def test_a_changed_rule_is_noticed(change):
    with pytest.raises(AssertionError):
        play_deals(canasta(4, 120, *change), 25)
