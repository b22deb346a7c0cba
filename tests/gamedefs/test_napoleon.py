"""Napoleon against its rules, stated again here in Python."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import rulerun
from support import properties
from support.games import ALL_GAMES, back_ends, edited, game_of, names, stacked
from support.long import LONG

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]
LADDER = ["bid 1", "bid 2", "bid 3", "bid 4", "bid 5", "napoleon"]

matches = st.fixed_dictionaries(
    {
        "players": st.integers(2, 6),
        "stake": st.sampled_from([1, 5, 1000]),
        "ante": st.sampled_from(["dealer", "all"]),
        "dealer_overcall": st.sampled_from(["higher", "equal"]),
        "dealer": st.integers(0, 5),
        "decks": st.lists(st.permutations(PACK), min_size=1, max_size=3),
        "seed": st.integers(0, 2**32),
    }
)


class Referee:
    """Plays a match on a state, checking every decision and payment."""

    def __init__(self, source, players, dealer, decks, seed, **options):
        self.game = game_of(source, players, deals=len(decks), **options)
        self.players, self.options, self.decks = players, options, decks
        self.first_dealer = dealer % players
        self.state = self.game.start(0, self.first_dealer, decks)
        self.chooser = random.Random(seed)
        self.money, self.treasure = [0] * players, 0
        self.moves, self.shown = [], []
        """By deal: the moves, and for each seat the cards it has been shown."""

    def play(self):
        for number, deck in enumerate(self.decks):
            self.deal((self.first_dealer + number) % self.players, deck)
        state = self.state
        assert state.outcome == "finished"
        assert (state.scores, state.value("treasure")) == (self.money, self.treasure)
        assert sum(state.scores) + state.value("treasure") == 0
        assert state.winners == [s for s, m in enumerate(self.money) if m == max(self.money)]
        return self

    def circle(self, first):
        return [(first + step) % self.players for step in range(self.players)]

    def ask(self, seat, legal):
        state = self.state
        assert (state.to_move, sorted(names(state.legal_moves()))) == (seat, sorted(legal))
        assert (state.value("money"), state.value("treasure")) == (self.money, self.treasure)
        assert sum(state.value("money")) + state.value("treasure") == 0
        cautious = "pass" in legal and self.chooser.random() < 0.6
        move = "pass" if cautious else self.chooser.choice(sorted(legal))
        state.apply(move)
        self.moves[-1].append(move)
        return move

    def deal(self, dealer, deck):
        stake, count = self.options["stake"], self.players
        for seat in self.circle(0) if self.options["ante"] == "all" else [dealer]:
            self.money[seat] -= stake
            self.treasure += stake
        hands = {
            seat: deck[at : 5 * count : count] for at, seat in enumerate(self.circle(dealer + 1))
        }
        self.moves.append([])
        self.shown.append({seat: set(hand) for seat, hand in hands.items()})
        declarer, level = self.bidding(dealer)
        if declarer is None:
            return
        move = self.ask(declarer, ["keep", *(f"discard {card}" for card in hands[declarer])])
        if move != "keep":
            hands[declarer].remove(move.split()[1])
            hands[declarer].append(deck[5 * count])
            self.shown[-1][declarer].add(deck[5 * count])
        sign = 1 if self.tricks(hands, declarer) >= min(level, 5) else -1
        for seat in self.circle(declarer)[1:]:
            self.money[seat] -= sign * min(level, 5) * stake
            self.money[declarer] += sign * min(level, 5) * stake
        if level == 6:
            self.money[declarer] += sign * self.treasure
            self.treasure -= sign * self.treasure

    def bidding(self, dealer):
        declarer, level = None, 0
        for turn, seat in enumerate([*self.circle(dealer), dealer]):
            overcall = turn == self.players
            if overcall and declarer in (None, dealer):
                break
            equal = overcall and self.options["dealer_overcall"] == "equal"
            move = self.ask(seat, ["pass", *LADDER[level - equal :]])
            if move != "pass":
                declarer, level = seat, LADDER.index(move) + 1
        return declarer, level

    def tricks(self, hands, declarer):
        leader, trump, taken = declarer, None, 0
        for _ in range(5):
            trick = []
            for seat in self.circle(leader):
                hand = hands[seat]
                follows = [card for card in hand if trick and card[-1] == trick[0][-1]]
                trumps = [card for card in hand if trick and card[-1] == trump]
                card = self.ask(seat, [f"play {c}" for c in follows or trumps or hand]).split()[1]
                hand.remove(card)
                trick.append(card)
                trump = trump or card[-1]
                for cards in self.shown[-1].values():
                    cards.add(card)
            strength = [(c[-1] == trump, c[-1] == trick[0][-1], RANKS.index(c[:-1])) for c in trick]
            leader = self.circle(leader)[strength.index(max(strength))]
            taken += leader == declarer
        return taken


def follows_the_rules(source, match):
    Referee(source, **match).play()


def keeps_secrets(source, match):
    referee = Referee(source, **match).play()
    seat, disguises = referee.chooser.randrange(referee.players), []
    for shown in referee.shown:
        unseen = [card for card in PACK if card not in shown[seat]]
        disguises.append(dict(zip(unseen, unseen[1:] + unseen[:1], strict=True)))
    dealing = referee.first_dealer, referee.decks
    properties.a_seat_cannot_tell_apart(referee.game, seat, *dealing, referee.moves, disguises)


@settings(max_examples=settings().max_examples * 5)
@given(matches)
def test_bids_duties_and_settlement(match):
    follows_the_rules("napoleon", match)


@pytest.mark.long
@settings(max_examples=settings().max_examples // (1 if LONG else 3))
@given(matches)
def test_cards_never_shown_to_a_seat_make_no_difference_to_it(match):
    keeps_secrets("napoleon", match)


@pytest.mark.parametrize(
    ("check", "old", "new"),
    [
        (follows_the_rules, "trick is not empty and suit_of == trump", "false"),
        (follows_the_rules, "declarer.tricks >= contract", "declarer.tricks > contract"),
        (follows_the_rules, "pay treasure from declarer.money to treasure", "pause"),
        (keeps_secrets, "discards: {seen_by: nobody", "discards: {seen_by: everyone"),
        (
            keeps_secrets,
            "move card to discards",
            "['say {card}', move card to discards]",
        ),
        (keeps_secrets, ": leader = declarer", ": leader = declarer\n      - show top(stock)"),
    ],
)
def test_the_properties_catch_a_planted_fault(check, old, new):
    @settings(max_examples=100, phases=[Phase.generate], report_multiple_bugs=False)
    @given(matches)
    def holds(match):
        # One setting, so that the faulty game is compiled once.
        options = {"stake": 5, "ante": "dealer", "dealer_overcall": "higher"}
        setting = {"players": 3, "decks": match["decks"][:1], **options}
        check(edited("napoleon", old, new), match | setting)

    with pytest.raises(AssertionError):
        holds()


def test_a_refusal_gives_the_rule():
    game = game_of("napoleon", 3)
    deck = stacked(game, "AH 6H 6S 7S 6C 7C 8S 8C 9C 9S 10C JC 10S QC KC")
    state = game.start(0, dealer=2, decks=[deck])

    def refusal(move):
        with pytest.raises(rulerun.IllegalMove) as error:
            state.apply(move)
        return str(error.value)

    state.apply("pass")
    state.apply("bid 2")
    assert refusal("bid 2") == "A bid must be higher than the standing one."
    assert refusal("bid 6") == "6 cannot be chosen; the choices are 1, 2, 3, 4 and 5."
    assert (
        refusal("play 6H") == '"play 6H" is not a move now. You can pass, bid NUMBER or napoleon.'
    )
    for move in ("pass", "pass", "keep", "ah"):
        state.apply(move)
    assert refusal("6c") == "You must follow hearts."
    assert refusal("play A♠") == "AS is not in your hand."
    assert refusal("play 2H") == '"2H" is not a card in this game.'


@back_ends
def test_a_treasure_doubled_until_it_overflows_names_the_line(back_end):
    game = back_end(rulerun.load("napoleon", 2, {"deals": 100}))
    # The dealer's left gets the aces and kings and the dealer the sixes and sevens, and fails.
    deck = stacked(game, "AC 6C AD 6D AH 6H AS 6S KC 7C")
    state, treasures = game.start(0, decks=[deck] * 100), []
    with pytest.raises(rulerun.RuleError, match="overflows") as error:
        while True:
            legal = names(state.legal_moves())
            treasures.append(state.value("treasure"))
            state.apply("napoleon" if "napoleon" in legal else legal[0])
    assert treasures == sorted(treasures)
    assert 2**62 < state.value("treasure") < 2**63
    line = ALL_GAMES["napoleon"].read_text("utf-8").splitlines()[error.value.line - 1]
    assert line.strip() == "- pay treasure from declarer.money to treasure"
    assert error.value.file.endswith("napoleon.yaml")
