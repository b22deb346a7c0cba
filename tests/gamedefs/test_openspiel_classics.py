"""Blackjack, Goofspiel, Crazy Eights, Go Fish and Cribbage in lockstep with OpenSpiel.

Both engines get the same cards and random moves, and must agree on the seat to move, the legal
moves and the scores. Each deliberate difference is named where it is allowed for.
"""

import random
import re
from collections import Counter

import pyspiel
import pytest

from support.games import edited, game_of, names, native
from support.lockstep import DEALS, Disagreement, Table, card_name

pytestmark = pytest.mark.long

ACE_LOW = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
VERBS = ("Deal", "Play", "Choose")


def deck_rich_in(game, chooser, *kinds):
    """Shuffled, with the cards that match one of these patterns on top."""
    deck, kind = names(game.pack), chooser.choice(kinds)
    chooser.shuffle(deck)
    return sorted(deck, key=lambda card: not re.match(kind, card))


class Cards(Table):
    def offered(self):
        """Without OpenSpiel's verbs, which only say what phase it is."""
        return {
            " ".join(card_name(each) or each for each in text.split() if each not in VERBS): action
            for text, action in super().offered().items()
        }


def blackjack(source="blackjack"):
    game = native(game_of(source, 1, packs=1, deals=1))
    referee, seen = pyspiel.load_game("blackjack"), Counter()
    for seed in range(DEALS * 4):  # A deal is only a move or two.
        chooser = random.Random(seed)
        deck = deck_rich_in(game, chooser, "", "[A2-6]", "[A6]", "[AKQ]")
        table = Cards(game.start(seed, decks=[deck]), referee, chooser)
        ours, theirs, shoe = table.ours, table.theirs, iter(deck)
        ours.apply("bet 2")
        if "decline" in names(ours.legal_moves()):  # Difference: OpenSpiel has no insurance.
            ours.apply("decline")
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                table.tell(next(shoe))
            elif ours.is_over:
                # Difference: we don't ask a player who has 21, or who faces a blackjack.
                is_settled = theirs.get_best_player_total(0) == 21 or is_natural(deck[2:4])
                table.agree("over", True, is_settled)
                table.tell("Stand")
            else:
                # Difference: OpenSpiel has no doubling or splitting.
                more = {"double", "split"} & set(names(ours.legal_moves()))
                table.step(str.lower, only_ours=more)
        table.agree("over", ours.is_over, True)
        gain, house = ours.scores[0] - 100, names(ours.cards("house"))
        if is_natural(deck[:2]) and not is_natural(house):
            # Difference: OpenSpiel's blackjack is any 21, so it wins even money or ties.
            table.agree("a blackjack", (gain, True), (3, theirs.returns()[0] >= 0))
            seen["blackjack"] += 1
            continue
        table.agree("gain", gain, 2 * theirs.returns()[0])
        table.agree("house", sorted(house), sorted(deck[2:4] + house_draws(table, deck)))
        seen[gain] += 1
        seen["soft 17"] += sorted(card[0] for card in house) == ["6", "A"]
        seen["house bust"] += theirs.get_best_player_total(1) > 21
    return seen


def is_natural(cards):
    return bool(re.fullmatch("A.[1JQK]0?.|[1JQK]0?.A.", "".join(cards)))


def house_draws(table, deck):
    """Difference: our house draws nothing against a player who is bust."""
    drawn = [card_name(each) for each in str(table.theirs).split("Dealer: Cards:")[1].split()]
    is_bust = table.theirs.get_best_player_total(0) > 21
    return [] if is_bust else [card for card in drawn if card not in deck[2:4]]


def goofspiel(source="goofspiel", players=2):
    # Difference: OpenSpiel throws away a prize that is tied for, which here is an option.
    game = native(game_of(source, players, ties="discard"))
    referee = pyspiel.load_game("goofspiel", {"players": players, "returns_type": "total_points"})
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        table = Table(game.start(seed), referee, chooser)
        ours, theirs = table.ours, table.theirs
        while not theirs.is_terminal():
            theirs.apply_action(ACE_LOW.index(ours.cards("prizes")[0].rank))
            bids = []
            for seat in range(players):
                moves = {f"bid {ACE_LOW[n]}{'CSH'[seat]}": n for n in theirs.legal_actions(seat)}
                table.compare(seat, moves)
                ties = [move for move in moves if moves[move] in bids and chooser.random() < 0.2]
                ours.apply(move := chooser.choice(ties or list(moves)))
                bids.append(moves[move])
            theirs.apply_actions(bids)
            seen["tie"] += bids.count(max(bids)) > 1
            seen["tie below"] += len(set(bids)) < players and bids.count(max(bids)) == 1
        for _ in range(players):  # Difference: OpenSpiel plays the last, forced round by itself.
            (move,) = ours.legal_moves()
            ours.apply(move)
        assert ours.is_over
        table.agree("scores", list(ours.scores), theirs.returns())
    return seen


def crazy_eights(source="crazy_eights", players=3, draw_until_able=False, action_cards=False):
    rules = {"draw_until_able": draw_until_able, "action_cards": action_cards}
    game = native(game_of(source, players, deals=1, **rules))
    referee = pyspiel.load_game(
        "crazy_eights",
        {
            "players": players,
            "max_draw_cards": 52 if draw_until_able else 1,
            "use_special_cards": action_cards,
        },
    )
    dealt, seen = players * (7 if players == 2 else 5), Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        deck = deck_rich_in(game, chooser, "")
        # Difference: OpenSpiel puts back an eight that is turned up, and obeys an action card.
        while deck[dealt][0] in ("8AQ2" if action_cards else "8"):
            chooser.shuffle(deck)
        table = Cards(game.start(seed, players - 1, [deck]), referee, chooser)
        ours, theirs, stock = table.ours, table.theirs, deck[dealt + 1 :]
        table.tell(f"Decide Player {players - 1} to be the dealer", *deck[: dealt + 1])
        # Difference: OpenSpiel makes no new stock, so the comparison stops before it runs out.
        while len(stock) > 2 and not theirs.is_terminal():
            # Difference: OpenSpiel lets a player draw who could play.
            words = [word for word in table.offered() if word != "Draw"] or ["Draw"]
            table.compare(theirs.current_player(), map(eights_move, words))
            word = chooser.choice(words)
            ours.apply(eights_move(word))
            table.tell(word)
            seen[word[0]] += 1
            if action_cards and word[0] == "2" and not theirs.is_terminal():
                table.tell("Draw")  # Difference: OpenSpiel lets a two be answered with a two.
            while theirs.is_chance_node():
                table.tell(stock.pop(0))
            if "Pass" in table.offered() and stock:
                table.tell("Pass")  # Difference: OpenSpiel lets the one card drawn be played.
        table.agree("over", ours.is_over, theirs.is_terminal())
        if ours.is_over:
            # Difference: OpenSpiel counts an ace as 10, and a number card by its place in the pack.
            table.agree("out", [n == 0 for n in ours.scores], [n == 0 for n in theirs.returns()])
            seen["out"] += 1
    return seen


def eights_move(word):
    if word.startswith("Nominate"):
        return "call " + {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[word[-1]]
    return "draw" if word == "Draw" else f"play {word}"


LETTERS = dict(zip(ACE_LOW, "abcdefghijklm", strict=True))


def go_fish(source="go_fish", players=4):
    # Difference: OpenSpiel plays until every book is made, which here is an option.
    game, cards = native(game_of(source, players, play_out=True)), 7 if players == 2 else 5
    referee = pyspiel.load_game("go_fish", {"players": players, "initial_cards": cards})
    asks = {f"{n}{LETTERS[rank]}": f"ask {n} {rank}" for n in range(players) for rank in ACE_LOW}
    seen = Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        table = Table(game.start(seed, players - 1), referee, chooser)
        ours, theirs = table.ours, table.theirs
        if any(ours.scores):
            continue  # Difference: OpenSpiel deals four more cards in place of a book.
        table.tell(*(LETTERS[card[:-1]] for seat in range(players) for card in table.hand(seat)))
        stock = [LETTERS[card.rank] for card in ours.cards("stock")]
        while not theirs.is_terminal():
            seat, held = ours.to_move, [table.hand(each) for each in range(players)]
            word = table.step(asks.get)
            is_emptied = {LETTERS[card[:-1]] for card in held[int(word[0])]} == {word[1]}
            if is_emptied and stock:
                break  # Difference: OpenSpiel refills an empty hand in its turn, and we at once.
            while theirs.is_chance_node() and stock:
                table.tell(drawn := stock.pop(0))
                seen["lucky draw"] += drawn == word[1] and theirs.current_player() == seat
            hands = re.findall(r"^(\w*):(\d+)$", str(theirs), re.MULTILINE)
            table.agree("books", list(ours.scores), [int(books) for _, books in hands])
            if not all(hand for hand, _ in hands):
                if len(stock) > len(ours.cards("stock")):
                    break  # The same, for a hand that the card drawn has made into a book.
                seen["out"] += not theirs.is_terminal()
        else:
            table.agree("over", ours.is_over, True)
            seen["played out"] += 1
    return seen


def cribbage(source="cribbage", players=2):
    game = native(game_of(source, players, deals=1))
    referee, seen = pyspiel.load_game("cribbage", {"players": players}), Counter()
    for seed in range(DEALS):
        chooser = random.Random(seed)
        deck = deck_rich_in(game, chooser, "", "[3-8]", "[A-J5]|10", "[5678]", ".*[HS]", ".*H")
        table = Cards(game.start(seed, 0, [deck]), referee, chooser)
        ours, theirs = table.ours, table.theirs
        table.tell(*(card for seat in range(players) for card in table.hand(seat)))
        table.tell(*names(ours.cards("crib")))
        # Difference: OpenSpiel's dealer discards first, and ours last.
        discards = []
        for _ in range(players):
            words = list(table.offered())
            discards.append((words, chooser.choice(words)))
            table.tell(discards[-1][1])
        for seat in [*range(1, players), 0]:
            words, word = discards[seat]
            table.compare(seat, [str(ours.find(f"discard {each}")) for each in words])
            ours.apply(f"discard {word}")
        crib, (starter,) = names(ours.cards("crib")), names(ours.cards("starter"))
        table.tell(starter)
        while not theirs.is_chance_node():
            before = list(ours.scores)
            table.agree("pegs", before, theirs.returns())
            table.play()
            # Difference: OpenSpiel has every player pass, even with no cards or for a second time.
            while list(table.offered()) == ["Pass"]:
                table.tell("Pass")
            while names(ours.legal_moves()) == ["go"]:
                ours.apply("go")
                seen["go"] += 1
            seen["pegged 6"] += not ours.is_over and sum(ours.scores) - sum(before) >= 6
        table.agree("over", ours.is_over, True)
        # Difference: OpenSpiel pays for a flush of four in the crib.
        suits, scores = {card[-1] for card in crib}, theirs.returns()
        if len(suits) == 1 and starter[-1] not in suits:
            for seat in (0, 2) if players == 4 else (0,):
                scores[seat] -= 4
            seen["crib of one suit"] += 1
        table.agree("scores", list(ours.scores), scores)
        seen["flush of five"] += suits == {starter[-1]}
        seen["his heels"] += starter[0] == "J"
    return seen


def test_blackjack():
    assert {-2, 0, 2, "blackjack", "soft 17", "house bust"} <= set(+blackjack())


@pytest.mark.parametrize("players", [2, 3])
def test_goofspiel(players):
    assert set(+goofspiel(players=players)) == {"tie", *["tie below"] * (players == 3)}


@pytest.mark.parametrize(
    "settings",
    [{"players": 2}, {"players": 5, "draw_until_able": True}, {"players": 4, "action_cards": True}],
    ids=str,
)
def test_crazy_eights(settings):
    assert {*"8AQ2DN", "out"} <= set(+crazy_eights(**settings))


@pytest.mark.parametrize("players", [2, 4])
def test_go_fish(players):
    assert {"lucky draw", "played out", *["out"] * (players > 2)} <= set(+go_fish(players=players))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_cribbage(players):
    assert {"go", "pegged 6", "his heels"} <= set(+cribbage(players=players))


@pytest.mark.parametrize(
    ("lockstep", "old", "new"),
    [
        (blackjack, "total(house) < 17 or", "total(house) < 18 or"),
        (blackjack, "default: stand", "default: hit"),
        (goofspiel, "if count(top_bids) == 1:", "if count(top_bids) >= 1:"),
        (goofspiel, "order == max(", "order == min("),
        (crazy_eights, "or rank == top(discards).rank", ""),
        (crazy_eights, "do: next_player = following", "do: next_player = right"),
        (go_fish, "if catch.rank == wanted:", "if catch.rank != wanted:"),
        (go_fish, "default: left", "default: asked"),
        (cribbage, '"the last card") if total < 31', '"the last card")'),
        (cribbage, "if count(run) == longest_run(cards)", ""),
    ],
)
def test_a_broken_rule_is_noticed(lockstep, old, new):
    with pytest.raises(Disagreement):
        lockstep(edited(lockstep.__name__, old, new))
