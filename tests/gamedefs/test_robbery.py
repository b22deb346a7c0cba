"""Robbery against its rules, stated again here in Python."""

import random
from collections import deque

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from support import properties
from support.games import back_ends, edited, game_of, names

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
PACK = [rank + suit for rank in RANKS for suit in "CDHS"]
TINY = edited("robbery", "[2, 3, 4, 5, 6, 7, 8, 9,", "[9,", "clubs, diamonds, hearts, ", "")


@st.composite
def deals(draw):
    players = draw(st.one_of(st.integers(2, 5), st.integers(2, 26)))
    leftovers = draw(st.sampled_from(["remove", "deal"]))
    cards = PACK[52 % players :] if leftovers == "remove" else PACK
    return {
        "players": players,
        "dealer": draw(st.integers(0, players - 1)),
        "deck": random.Random(draw(st.integers(0, 2**32))).sample(cards, len(cards)),
        "options": {"leftovers": leftovers, "ace_value": draw(st.sampled_from([1, 11, 14]))},
    }


def referee(players, dealer, deck, options, most_battles=None):
    """The piles (top first) and counts at the end, and the cards shown. None if it is endless."""
    piles = [deque() for _ in range(players)]
    for at, card in enumerate(deck):
        piles[(dealer + 1 + at) % players].appendleft(card)
    leader, battles, wars, shown, positions = (dealer + 1) % players, 0, 0, set(), set()
    while sum(map(bool, piles)) > 1 and battles != most_battles:
        position = leader, tuple(tuple(card[:-1] for card in pile) for pile in piles)
        if position in positions:
            return None
        positions.add(position)
        fighters = [
            seat % players for seat in range(leader, leader + players) if piles[seat % players]
        ]
        table, last, length = [], {}, 1
        battles += 1
        while True:
            for seat in fighters:
                for _ in range(min(length, len(piles[seat]))):
                    table.append(piles[seat].popleft())
                    last[seat] = RANKS.index(table[-1][:-1])
            best = max(last[seat] for seat in fighters)
            fighters = [seat for seat in fighters if last[seat] == best]
            if len(fighters) == 1 or not any(piles[seat] for seat in fighters):
                break
            wars += 1
            length = options["ace_value"] if best == 12 else min(best + 2, 10)
        leader = fighters[0]
        piles[leader].extend(table)
        shown.update(table)
    return [list(pile) for pile in piles], battles, wars, shown


def finish(source, players, dealer, deck, options):
    return game_of(source, players, **options).start(0, dealer, [deck])


def follows_the_rules(source, deal):
    state, expected = finish(source, **deal), referee(**deal)
    assert state.outcome == ("finished" if expected else "endless")
    if expected:
        piles = [names(state.cards("pile", seat)) for seat in range(deal["players"])]
        assert (piles, state.value("battles"), state.value("wars")) == expected[:3]
        (winner,) = state.winners
        assert sorted(piles[winner]) == sorted(deal["deck"])
        assert state.scores == list(map(len, piles))


def ignores_suits(source, deal):
    deck, chooser = deal["deck"], random.Random(0)
    twins = {rank: [card for card in deck if card[:-1] == rank] for rank in RANKS}
    twins = {rank: chooser.sample(cards, len(cards)) for rank, cards in twins.items()}
    other = [twins[card[:-1]].pop() for card in deck]
    first, second = finish(source, **deal), finish(source, **deal | {"deck": other})
    assert (first.outcome, first.winners) == (second.outcome, second.winners)
    if first.outcome == "finished":
        assert first.value("battles") == second.value("battles")


def keeps_secrets(source, deal):
    # A whole game turns up nearly every card, so this one is cut short by the step limit.
    game = game_of(source, deal["players"], step_limit=4, **deal["options"])
    shown = referee(**deal, most_battles=3)[3]
    unseen = [card for card in deal["deck"] if card not in shown]
    disguise = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    properties.a_seat_cannot_tell_apart(game, 0, deal["dealer"], [deal["deck"]], [[]], [disguise])


@settings(max_examples=settings().max_examples * 4)
@given(deals())
def test_the_winner_holds_every_card_and_the_referee_agrees(deal):
    follows_the_rules("robbery", deal)


@given(deals())
def test_suits_never_matter(deal):
    ignores_suits("robbery", deal)


@given(deals())
def test_cards_never_turned_up_make_no_difference_to_a_seat(deal):
    keeps_secrets("robbery", deal)


@pytest.mark.parametrize(
    ("check", "old", "new"),
    [
        (
            follows_the_rules,
            "move table under leader.pile",
            "move sorted(table by rank) under leader.pile",
        ),
        (follows_the_rules, "K: 10", "K: 13"),
        (ignores_suits, "else: pips", "hearts: 1, else: pips"),
        (
            keeps_secrets,
            "player, ordered: true, seen_by: nobody",
            "player, ordered: true, seen_by: owner",
        ),
    ],
)
def test_the_properties_catch_a_planted_fault(check, old, new):
    @settings(max_examples=100, phases=[Phase.generate], report_multiple_bugs=False)
    @given(deals())
    def holds(deal):
        check(edited("robbery", old, new), deal)

    with pytest.raises(AssertionError):
        holds()


@back_ends
def test_a_tiny_pack_is_endless_exactly_where_a_position_repeats(back_end):
    game, seen = back_end(game_of(TINY, leftovers="deal")), set()
    for seed in range(150):
        deck = random.Random(seed).sample(names(game.pack), 6)
        state = game.start(0, 0, [deck])
        expected = referee(2, 0, deck, {"ace_value": 11})
        assert state.outcome == ("finished" if expected else "endless")
        assert bool(state.winners) == bool(expected)
        seen.add(state.outcome)
    assert seen == {"finished", "endless"}
