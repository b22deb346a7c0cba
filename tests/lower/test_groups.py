"""Groups that are built from groups, and the best arrangement of a hand."""

import re
from functools import cache
from itertools import combinations

import pytest

import rulerun
from support.games import ROOT, back_ends, game_of, names, native, played, sketch, stacked

CLIMBING, JOKERS, _ = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/groups.md").read_text())
CHOOSING = """
    players: 1
    deck: {suits: [clubs, diamonds, hearts, spades], copies: %d}
    deal: {from: stock, to: hand, cards: %d}
    rules:
      pairs(cards): sets(cards by rank) where count(it) == 2
      kept(player): (pair + top(table) for pair in pairs(hand))
    phases:
      main:
        before: deal 1 from stock to table
        turns: dealer
        moves:
          play:
            choose:
              cards: %s
          pass:
"""


def choosing(groups, hand, copies=1, back_end=native, table="AS"):
    game = back_end(game_of(sketch(CHOOSING % (copies, len(hand.split()), groups))))
    return game.start(0, decks=[stacked(game, f"{hand} {table}")])


def offered(state):
    return [move.partition(" ")[2] for move in names(state.legal_moves()) if move != "pass"]


def holding(source, hand, back_end=native):
    """Seat 0 is to move, and has these cards."""
    game = back_end(game_of(source))
    rest = stacked(game, hand)[len(hand.split()) :]
    deck = []
    for card in hand.split():
        deck += [card, *(rest.pop() for _ in range(1, game.players))]
    return game.start(0, dealer=game.players - 1, decks=[deck + rest])


@back_ends
def test_a_trio_with_a_pair_and_runs_of_pairs_are_typed_as_cards(back_end):
    state = holding(CLIMBING, "3 3 3 3 4 4 5 5 5 6 7 8 9 10 J Q", back_end)
    assert offered(state) == [
        *("3 3", "4 4", "5 5"),
        *("3 3 3 4 4", "3 3 3 5 5", "3 3 5 5 5", "4 4 5 5 5"),
        "3 3 4 4 5 5",
    ]
    with pytest.raises(rulerun.IllegalMove, match="Play a pair, a trio"):
        state.apply("play 3 3 3 4")
    with pytest.raises(rulerun.IllegalMove, match="K is not in your hand"):
        state.apply("play 3 3 3 K K")
    state.apply("play 4 3 3 4 3")
    assert names(state.cards("pile")) == ["3", "3", "3", "4", "4"]


def test_wild_cards_fill_sets_and_runs():
    melds = offered(holding(JOKERS, "2C 5C 9C 9D AH 7H 8H QH KS Joker Joker"))
    assert len(melds) == len(set(melds))
    assert {"9C 9D Joker", "2C 5C Joker Joker", "7H 8H Joker", "KS Joker Joker"} <= set(melds)
    assert not {"9C 9D Joker Joker", "2C 5C Joker", "5C 9C Joker Joker"} & set(melds)


@pytest.mark.parametrize(
    ("groups", "hand", "copies", "expected"),
    [
        ("(a + b for a in subsets(hand, 1) for b in subsets(hand - a, 1))", "2C 3C 4C", 1,
         ["2C 3C", "2C 4C", "3C 4C"]),
        ("(hand where it == c for c in hand)", "2C 2C 3C", 2, ["2C 2C", "3C"]),
        ("subsets(pairs(hand), 2)", "2C 2C 2S 2S", 2, ["2C 2C 2S 2S"]),
        ("distinct(pairs(hand) by rank)", "2C 3C 2D 2H 3S", 1, ["2C 2D", "3C 3S"]),
        ("distinct(subsets(hand, 2) by rank)", "2C 3C 2D 2H", 1, ["2C 3C", "2C 2D"]),
        ("distinct(subsets(hand, 2) where all(c.suit == hearts for c in it) by rank)",
         "2C 3C 2H 3H", 1, ["2H 3H"]),
        ("runs(pairs(hand) by order, suit) where count(it) > 2", "2S 2S 3S 3S 4H 4H", 2,
         ["2S 2S 3S 3S"]),
        ("if table is empty then () else kept", "2C 2D 3C", 1, ["2C 2D AS"]),
        ("arrangement(pairs(hand) by 1)", "2S 2S 2S 2S 3S", 4, ["2S 2S"]),
    ],
)  # fmt: skip
def test_a_choice_offers_each_group_once_and_in_order(groups, hand, copies, expected):
    assert offered(choosing(groups, hand, copies)) == expected


def test_a_join_has_room_for_many_groups():
    state = choosing("subsets(pack, 2) + subsets(pack, 3) + subsets(pack, 2)", "2C")
    assert len(state.legal_moves()) == 1_326 + 22_100 + 1


def test_subsets_that_count_once_by_rank_are_not_made():
    hand = " ".join(rank + suit for rank in "234567" for suit in "CDHS")
    state = choosing("distinct(subsets(hand) where count(it) > 1 by rank)", hand)
    assert len(state.legal_moves()) == 5**6 - 1 - 6 + 1


HAND = " ".join(rank + suit for rank in "23456789" for suit in "CDHS")


@pytest.mark.parametrize(
    ("groups", "copies", "code", "remedy"),
    [
        ("subsets(hand) where count(it) > 30", 1, "too-much-work", "build the groups from"),
        ("(a + b for a in subsets(pack, 2) for b in subsets(pack, 2))", 1, "list-full", "narrow"),
        ("arrangement(subsets(hand, 3) by 1)", 1, "too-much-work", "arrange fewer cards"),
        ("arrangement(subsets(pack, 1) by 1)", 2, "limit", "63 cards"),
    ],
)
def test_work_past_a_limit_is_blamed_on_the_move(groups, copies, code, remedy):
    with pytest.raises(rulerun.RuleError) as error:
        choosing(groups, HAND, copies).legal_moves()
    found = error.value.diagnostic
    assert (found.code, found.span.text) == (code, "play")
    assert found.message.startswith('for the move "play"')
    assert remedy in found.message


@pytest.mark.parametrize(
    ("groups", "advice"),
    [
        ("2 of pairs(hand)", "subsets(GROUPS, 2)"),
        ("pairs(hand) + top(table)", "adds cards to each"),
        ("subsets(first(pairs(hand)))", "take one with"),
        ("runs(pairs(hand) by first(it).order)", "one card at a time"),
        ("arrangement(hand by 1)", "groups come from"),
        ("arrangement(pairs(hand) by pips)", "sum(c.pips for c in it)"),
        ("arrangement(pairs(hand) by 1, 2)", "one number for each group"),
        ("subsets(hand) where it == hand", "only lists of numbers"),
        ("subsets(hand) where 1 + (c.pips for c in it) > (1, 2)", "a longer list"),
    ],
)
def test_a_wrong_guess_leads_to_the_fix(groups, advice):
    with pytest.raises(rulerun.DefinitionError, match=re.escape(advice)):
        choosing(groups, "2C")


MELDING = """
    players: 1
    use: [melds]
    deck: {suits: [clubs, diamonds, hearts, spades], copies: %d}
    ranks: [2..7]
    deal: {from: stock, to: hand, cards: 15}
    rules:
      best(cards): sum(count(meld) for meld in arrangement(melds_in(cards) by count(it)))
    variables: {most: , left_over: {type: cards}, dealt: {type: cards}}
    phases:
      main:
        turns: dealer
        do: [dealt = hand, most = best(hand), left_over = unmelded(hand), lay_best_melds(hand)]
"""


@cache
def most_melded(cards):
    """A longer meld can be split, so those of three to five cards are enough."""

    def is_meld(group):
        ranks, suits = sorted(int(card[0]) for card in group), {card[1] for card in group}
        in_a_row = ranks == [*range(ranks[0], ranks[0] + len(ranks))]
        return ranks[0] == ranks[-1] or (len(suits) == 1 and in_a_row)

    if len(cards) < 3:
        return 0
    first, *rest = cards
    best = most_melded(tuple(rest))
    near = [at for at, card in enumerate(rest) if card[0] == first[0] or card[1] == first[1]]
    for places in (each for size in (2, 3, 4) for each in combinations(near, size)):
        if is_meld([first, *(rest[at] for at in places)]):
            others = tuple(card for at, card in enumerate(rest) if at not in places)
            best = max(best, 1 + len(places) + most_melded(others))
    return best


@pytest.mark.parametrize("copies", [1, 3])
def test_an_arrangement_melds_as_many_cards_as_can_be(copies):
    game = native(game_of(sketch(MELDING % copies)))
    for seed in range(15):
        state = game.start(seed)
        most = most_melded(tuple(names(state.value("dealt"))))
        assert state.value("most") == most
        assert len(state.value("left_over")) == len(state.cards("hand", 0)) == 15 - most


@pytest.mark.parametrize("name", ["dou_dizhu", "gin_rummy"])
def test_a_sample_of_a_game_of_groups_looks_the_same(name):
    game = rulerun.load(name, None, {"deals": 1})
    state = played(game, 1, 25)
    samples = [state.sample(0, seed) for seed in range(3)]
    assert all(sample.view(0) == state.view(0) for sample in samples)
    assert len({str(sample.cards("hand", 1)) for sample in samples}) > 1


def test_the_hands_of_others_change_no_view_and_no_refusal():
    """Twins cannot be disguised face by face, so here two seats trade their whole hands."""
    game = native(game_of("dou_dizhu", deals=1))
    deck = names(game.pack)
    traded = [deck[at + (0, 1, -1)[at % 3]] for at in range(51)] + deck[51:]
    states = [game.start(0, dealer=2, decks=[each]) for each in (deck, traded)]
    assert states[0].cards("hand", 1) != states[1].cards("hand", 1)
    told = [[], []]
    for state, heard in zip(states, told, strict=True):
        state.apply("bid 3")
        for move in ("play 3 4", "play 4 4", "play 5 5 5 6"):
            with pytest.raises(rulerun.IllegalMove) as refusal:
                state.apply(move)
            heard.append(str(refusal.value))
        for move in ("play 3 4 5 6 7", "pass", "pass"):
            state.apply(move)
            heard.append(state.view(0))
    assert told[0] == told[1]


def test_groups_that_share_no_card_with_one_another_are_arranged_apart():
    text = """
        players: 2
        deck: {suits: [clubs, diamonds, hearts, spades]}
        deal: {from: stock, after: deal all from stock to dealer.hand}
        win: {highest: count(arrangement(sets(hand by rank) where count(it) == 2 by count(it)))}
        """
    assert game_of(sketch(text)).start(0, dealer=0).scores == [26, 0]
